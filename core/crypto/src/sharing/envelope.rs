//! Shares encrypted to one recipient, and the complaint that opens them to everyone.
//!
//! A complaint reveals one Diffie-Hellman point, and only for an ephemeral key whose logarithm the
//! dealer proved to know for this circle, this dealer and this recipient. So it reveals nothing that
//! the dealer did not know. Without that proof, a dealer could copy or rescale an honest dealer's
//! ephemeral key, and the complaint against the copy would open the honest dealer's share.
//!
//! Keys are in ristretto255 whatever the shares' group. The ciphertext is malleable on its own; a
//! [`super::dealing::Dealing`] signs it.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{
    Circle, Group, Party, Ristretto, Scalar,
    pedersen::Opening,
    proof::{Proof, Statement},
};
use crate::{
    Transcript,
    schnorr::{self, PublicKey, SecretKey, Signature},
};

/// Who sends an envelope to whom.
#[derive(Clone, Copy)]
pub struct Address<'a, G: Group> {
    pub circle: &'a Circle<G>,
    pub dealer: Party,
    pub recipient: Party,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Envelope<G: Group> {
    pub ephemeral: PublicKey,
    /// Its signature on the address: a proof of knowledge in the form that verifies in batches.
    pub knowledge: Signature,
    /// Each share plus a pad hashed from the Diffie-Hellman point.
    pub padded: Vec<Opening<G>>,
}

/// The Diffie-Hellman point of one envelope, and the proof that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Complaint {
    pub shared: Ristretto,
    pub equality: Proof<Ristretto, 1>,
}

impl<G: Group> Address<'_, G> {
    fn transcript(&self, purpose: &'static str) -> Transcript {
        self.circle.transcript(purpose).with("dealer", &self.dealer).with("recipient", &self.recipient)
    }

    fn key(&self) -> Option<Ristretto> {
        self.circle.keys().get(&self.recipient).map(|key| Ristretto(key.point()))
    }

    fn pads(&self, ephemeral: PublicKey, shared: Ristretto) -> impl Iterator<Item = Opening<G>> {
        let keyed = self.transcript("share pad").with("ephemeral", &ephemeral).with("shared", &shared);
        (0u32..).map(move |index| {
            let pad = |label| Scalar::hash(keyed.clone().with("index", &index), label);
            Opening { value: pad("value"), blinding: pad("blinding") }
        })
    }
}

impl<G: Group> Envelope<G> {
    /// Nothing if the recipient is not in the circle. The seed is secret.
    pub fn seal(address: Address<G>, shares: &[Opening<G>], seed: &[u8; 32]) -> Option<Self> {
        let seeded = address.transcript("ephemeral secret").with("seed", seed).with("shares", shares);
        let secret = SecretKey::derive(seeded);
        let pads = address.pads(secret.public(), Ristretto(address.key()?.0 * secret.scalar()));
        Some(Self {
            ephemeral: secret.public(),
            knowledge: secret.sign(address.transcript("ephemeral key")),
            padded: shares.iter().zip(pads).map(|(share, pad)| share + &pad).collect(),
        })
    }

    /// Whether the dealer made the ephemeral key for this address.
    pub fn is_fresh(&self, address: Address<G>) -> bool {
        self.knowledge.verify(&self.ephemeral, address.transcript("ephemeral key"))
    }

    /// Whether each [is fresh](Self::is_fresh) for its recipient, under weights hashed from them all.
    pub fn are_fresh(circle: &Circle<G>, dealer: Party, envelopes: &BTreeMap<Party, Self>) -> bool {
        let seeded = circle.transcript("ephemeral keys").with("dealer", &dealer).with("envelopes", envelopes);
        schnorr::verify_all(envelopes.iter().map(|(&recipient, envelope)| {
            let weight = u128::from_le_bytes(seeded.clone().with("recipient", &recipient).squeeze("weight"));
            let statement = Address { circle, dealer, recipient }.transcript("ephemeral key");
            (weight.into(), &envelope.ephemeral, &envelope.knowledge, statement)
        }))
    }

    pub fn open(&self, address: Address<G>, key: &SecretKey) -> Vec<Opening<G>> {
        self.unpad(address, self.shared(key))
    }

    /// Nothing unless the envelope [is fresh](Self::is_fresh).
    pub fn complain(&self, address: Address<G>, key: &SecretKey) -> Option<Complaint> {
        if !self.is_fresh(address) {
            return None;
        }
        let shared = self.shared(key);
        Some(Complaint { shared, equality: self.equality(address, shared)?.prove([Scalar(*key.scalar())]) })
    }

    /// What the recipient found inside, if the complaint is genuine.
    pub fn open_by(&self, address: Address<G>, complaint: &Complaint) -> Option<Vec<Opening<G>>> {
        let genuine = self.equality(address, complaint.shared)?.verify(&complaint.equality);
        genuine.then(|| self.unpad(address, complaint.shared))
    }

    fn shared(&self, key: &SecretKey) -> Ristretto {
        Ristretto(self.ephemeral.point() * key.scalar())
    }

    fn equality(&self, address: Address<G>, shared: Ristretto) -> Option<Statement<Ristretto, 1>> {
        let ephemeral = Ristretto(self.ephemeral.point());
        Some(Statement::equality(address.transcript("complaint"), address.key()?, ephemeral, shared))
    }

    fn unpad(&self, address: Address<G>, shared: Ristretto) -> Vec<Opening<G>> {
        self.padded
            .iter()
            .zip(address.pads(self.ephemeral, shared))
            .map(|(padded, pad)| padded - &pad)
            .collect()
    }
}
