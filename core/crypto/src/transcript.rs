//! The one transcript that every challenge, generator and signed statement comes from.
//!
//! It cannot be made without a purpose and a network, so no proof can omit either.

use borsh::BorshSerialize;
use curve25519_dalek::{RistrettoPoint, Scalar};

use crate::{Digest, NetworkId, encoding::encode};

/// A Merlin transcript whose messages are Borsh encodings.
#[derive(Clone)]
pub struct Transcript(merlin::Transcript);

impl Transcript {
    pub fn new(purpose: &'static str, network: &NetworkId) -> Self {
        Self(merlin::Transcript::new(b"ostraka/1")).with("purpose", purpose).with("network", network)
    }

    #[must_use]
    pub fn with(mut self, label: &'static str, value: &(impl BorshSerialize + ?Sized)) -> Self {
        self.0.append_message(label.as_bytes(), &encode(value));
        self
    }

    pub fn scalar(self, label: &'static str) -> Scalar {
        Scalar::from_bytes_mod_order_wide(&self.squeeze(label))
    }

    /// A point whose discrete logarithm to any other is unknown.
    pub fn point(self, label: &'static str) -> RistrettoPoint {
        RistrettoPoint::from_uniform_bytes(&self.squeeze(label))
    }

    /// The statement as 32 bytes, for a signature scheme with a hash of its own.
    pub fn digest(self) -> Digest {
        Digest(self.squeeze("digest"))
    }

    pub(crate) fn squeeze<const N: usize>(mut self, label: &'static str) -> [u8; N] {
        let mut bytes = [0; N];
        self.0.challenge_bytes(label.as_bytes(), &mut bytes);
        bytes
    }
}
