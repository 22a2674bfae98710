//! A room's ballot: a TDH2 sealing under a Fujisaki-Suzuki signature.
//!
//! That scheme has no link tag for the sealing's label to bind. So A0 hashes the ElGamal elements alone,
//! which fixes the signer's A1; the label binds A1; and the ring's challenge covers the whole sealing.
//! Another member who copies the ciphertexts gets another A1, and cannot redo the proof for it.

use borsh::{BorshDeserialize, BorshSerialize};
use rand::CryptoRng;

use super::{
    Row, SealingKey,
    tdh2::{Label, Sealed, Unproved},
};
use crate::{
    encoding::encode,
    group::Element,
    ring::{
        Issue, IssueName, Mark, RingError,
        fujisaki_suzuki::{Line, Signature, Verifier},
    },
    schnorr::SecretKey,
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct SignedRow {
    pub sealed: Sealed,
    pub signature: Signature,
}

impl SignedRow {
    pub fn new(
        issue: Issue,
        signer: &SecretKey,
        key: &SealingKey,
        message: &[u8],
        rng: &mut impl CryptoRng,
    ) -> Result<Self, RingError> {
        let unproved = Unproved::new(key, message, rng);
        let line = Line::new(issue, signer, &encode(&unproved.row()))?;
        let sealed = unproved.prove(label(issue.name(), line.slope()));
        Ok(Self { signature: line.sign(&encode(&sealed), rng), sealed })
    }

    /// The row and the signature's marks, if a member sealed `length` bytes to the key and signed them.
    pub fn verify(&self, verifier: &Verifier, key: &Element, length: usize) -> Option<(Row, Vec<Mark>)> {
        let row = self.sealed.verify(key, label(verifier.issue(), self.signature.slope()), length)?;
        let marks = verifier.verify(&self.signature, &encode(&row), &encode(&self.sealed))?;
        Some((row, marks))
    }

    pub fn encoded_bytes(length: usize, members: usize) -> usize {
        Sealed::encoded_bytes(length) + Signature::encoded_bytes(members)
    }
}

fn label(issue: IssueName, slope: Element) -> Label {
    Label { network: issue.network, instance: issue.instance, tag: *slope.bytes() }
}
