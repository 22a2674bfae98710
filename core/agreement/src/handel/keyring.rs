//! Real signatures for Handel: the answer to its job, and its sums.

use std::{cell::RefCell, rc::Rc};

use ostraka_crypto::bls::{Adder, Hashed, KeySums, PublicKey};
use ostraka_machine::committee::Certificate;

use super::{Add, Overlay};

/// The nodes' keys in the order of the tree, where an aggregate's signers are mostly neighbours. It does
/// not depend on the statement, so it can be made before that is known.
pub struct Keyring {
    overlay: Rc<Overlay>,
    sums: KeySums,
}

impl Keyring {
    /// None without a key for each node. Their proofs of possession must have been checked.
    pub fn new(overlay: Rc<Overlay>, keys: &[PublicKey]) -> Option<Self> {
        let key = |position| keys.get(usize::from(overlay.node(position)?));
        let placed: Vec<_> = (0..overlay.count()).map(key).collect::<Option<_>>()?;
        Some(Self { sums: KeySums::new(placed), overlay })
    }

    pub fn overlay(&self) -> &Rc<Overlay> {
        &self.overlay
    }

    /// Whether the signers are nodes and all signed.
    pub fn verify(&self, statement: &Hashed, Certificate { signers, signature }: &Certificate) -> bool {
        let key = self.overlay.runs(signers).and_then(|runs| self.sums.of(&runs));
        key.is_some_and(|key| signature.verify_hashed(&key, statement))
    }
}

/// For one machine.
pub fn adder() -> Box<Add> {
    let adder = RefCell::new(Adder::default());
    Box::new(move |terms| adder.borrow_mut().add(terms))
}

#[cfg(test)]
mod tests {
    use ostraka_crypto::{Digest, bls::SecretKey};

    use super::*;

    #[test]
    fn a_certificate_holds_for_exactly_its_signers() {
        let (statement, overlay) = (Digest([1; 32]), Rc::new(Overlay::new(5, &Digest::default())));
        let secrets = [0, 1, 2, 3, 4].map(|seed| SecretKey::from_seed(&[seed; 32]));
        let keys = secrets.each_ref().map(SecretKey::public);
        let [a, _, c, d, _] = secrets.map(|secret| secret.sign(&statement));
        let made = Keyring::new(overlay.clone(), &keys).zip(adder()(&[a, c, d]));
        for claimed in 0..64 {
            let signers = (0..6).filter(|node| claimed >> node & 1 == 1).collect();
            let holds = made.as_ref().is_some_and(|(keyring, signature)| {
                keyring.verify(&Hashed::new(&statement), &Certificate { signers, signature: *signature })
            });
            assert_eq!(holds, claimed == 0b1101);
        }
        assert!(Keyring::new(overlay, &[]).is_none());
    }
}
