//! Which committee decides which blocks, and how someone who knows only the genesis can tell.

use std::{collections::BTreeMap, rc::Rc};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, NetworkId, bls, encoding::Format, format_of};

use crate::{
    committee::{Committee, RelayId},
    ledger::{Leaf, Proven},
    rondo_bft::{Anchor, Height},
};

/// Committees are numbered from 0, the founders'.
pub type Term = u32;

/// Where relays may be reached. These are hints: a relay proves its key when dialled.
pub type Addresses = BTreeMap<RelayId, Vec<String>>;

/// One committee's time in charge. It lasts until the next begins.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Tenure {
    pub term: Term,
    /// The first block of an epoch.
    pub first: Height,
    pub committee: Rc<Committee>,
    pub addresses: Addresses,
    /// The digest of its [`crate::charter::Holders`]. The founders' is in the charter.
    pub holders: Option<Digest>,
}
format_of!(Tenure, "committee", version 1, at most 257 << 10);

/// Every tenure that the log has fixed.
#[derive(Clone, Debug)]
pub struct Roster {
    founders: Rc<Tenure>,
    successors: Vec<Rc<Tenure>>,
}

impl Roster {
    pub fn new(founders: Rc<Tenure>) -> Self {
        Self { founders, successors: Vec::new() }
    }

    /// Ignores one that is known.
    pub fn extend(&mut self, tenure: Tenure) {
        if tenure.term > self.last().term {
            self.successors.push(Rc::new(tenure));
        }
    }

    /// It may not have begun.
    pub fn last(&self) -> &Rc<Tenure> {
        self.successors.last().unwrap_or(&self.founders)
    }

    pub fn of_term(&self, term: Term) -> Option<&Rc<Tenure>> {
        self.successors.iter().chain([&self.founders]).find(|tenure| tenure.term == term)
    }

    /// The one that decides the block at this height. It is fixed by the end of the epoch before last.
    pub fn at(&self, height: Height) -> &Rc<Tenure> {
        self.successors.iter().rfind(|tenure| tenure.first <= height).unwrap_or(&self.founders)
    }
}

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
