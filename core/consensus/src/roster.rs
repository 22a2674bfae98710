//! Which committee decides which blocks.

use std::{collections::BTreeMap, rc::Rc};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, format_of};
use ostraka_machine::{Height, RelayId, Term, committee::Committee};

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
