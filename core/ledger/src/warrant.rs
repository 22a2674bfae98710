//! How someone who knows only the genesis can tell who a later committee is.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::{block::Anchor, roster::Tenure};
use ostraka_crypto::{NetworkId, bls, encoding::Format, format_of};
use ostraka_machine::Term;

use crate::state::{Leaf, Proven};

/// A tenure under the network's seal. It stays true, though not current, for ever.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Warrant {
    /// Encoded, since a client needs it only once.
    pub charter: Vec<u8>,
    pub anchor: Anchor,
    pub term: Term,
    pub tenure: Proven,
}
format_of!(Warrant, "proof of a committee", version 1, at most Tenure::MAX_BYTES + (8 << 10));

impl Warrant {
    /// The caller has the key from a checked charter.
    pub fn verify(&self, network: &NetworkId, key: &bls::PublicKey) -> Option<Tenure> {
        let is_proven = self.tenure.proves(&Leaf::Tenure(self.term), &self.anchor.header.state);
        (is_proven && self.anchor.is_sealed(network, key))
            .then(|| Tenure::from_bytes(&self.tenure.record).ok())?
    }
}
