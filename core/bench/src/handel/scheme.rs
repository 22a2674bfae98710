//! The signatures that the nodes gather.

use std::rc::Rc;

use ostraka_agreement::handel::{self, Add, Keyring, Overlay};
use ostraka_crypto::{
    Digest,
    bls::{Hashed, PublicKey, SecretKey, Signature},
    sharing::Party,
};
use ostraka_machine::committee::Certificate;
use ostraka_sim::keys;

use crate::Outcome;

const STATEMENT: Digest = Digest([5; 32]);

pub trait Scheme {
    fn overlay(&self) -> Rc<Overlay>;
    /// Signs, and hashes the statement for verifying.
    fn sign(&self, node: Party) -> Signature;
    /// Well formed, and nobody's signature on the statement.
    fn forgery(&self) -> Signature;
    fn adder(&self) -> Box<Add>;
    /// A node's job.
    fn verify(&self, claim: &Certificate) -> bool;
    /// The benchmark's own check of a result.
    fn is_genuine(&self, certificate: &Certificate) -> bool;
}

pub struct Bls {
    secrets: Vec<SecretKey>,
    keys: Vec<PublicKey>,
    keyring: Keyring,
    statement: Hashed,
    forgery: Signature,
}

impl Bls {
    pub fn new(nodes: Party, overlay: Rc<Overlay>) -> Outcome<Self> {
        let secrets: Vec<_> = (0..nodes).map(keys::secret).collect();
        let keys: Vec<_> = secrets.iter().map(SecretKey::public).collect();
        let keyring = Keyring::new(overlay, &keys).ok_or("a node has no key")?;
        let forgery = keys::secret(nodes).sign(&STATEMENT);
        Ok(Self { secrets, keys, keyring, statement: Hashed::new(&STATEMENT), forgery })
    }
}

impl Scheme for Bls {
    fn overlay(&self) -> Rc<Overlay> {
        self.keyring.overlay().clone()
    }

    fn sign(&self, node: Party) -> Signature {
        std::hint::black_box(Hashed::new(&STATEMENT));
        self.secrets[usize::from(node)].sign(&STATEMENT)
    }

    fn forgery(&self) -> Signature {
        self.forgery
    }

    fn adder(&self) -> Box<Add> {
        handel::adder()
    }

    fn verify(&self, claim: &Certificate) -> bool {
        self.keyring.verify(&self.statement, claim)
    }

    fn is_genuine(&self, Certificate { signers, signature }: &Certificate) -> bool {
        signature.verify(signers.iter().map(|node| &self.keys[usize::from(*node)]), &STATEMENT)
    }
}
