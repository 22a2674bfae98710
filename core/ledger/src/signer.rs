//! The first ballot stands. A signer's second, different ballot is kept as evidence against them, and any other
//! is a repeat.
//!
//! The log, the pool, the tally, the auditor and a voter's page all take the rule from here.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, format_of};
use ostraka_machine::Encoded;

use crate::ballot::Entry;

/// What a ballot is, after the earlier ones with its link tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BallotRole {
    Vote,
    Evidence,
    Repeat,
}

/// What a list holds from one link tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Signer {
    /// The ballot that counts.
    pub first: Digest,
    /// Whether a different ballot has revealed the signer.
    pub traced: bool,
}
format_of!(Signer, "signer record", version 1, at most 34);

impl Signer {
    /// Takes the signer's next ballot, by the digest of its contents.
    pub fn take(known: &mut Option<Self>, ballot: Digest) -> BallotRole {
        match known {
            None => {
                *known = Some(Self { first: ballot, traced: false });
                BallotRole::Vote
            }
            Some(Self { first, traced: traced @ false }) if *first != ballot => {
                *traced = true;
                BallotRole::Evidence
            }
            Some(_) => BallotRole::Repeat,
        }
    }
}

/// Follows one list from its start, and keeps what the caller wants to know of each signer's ballots.
pub struct SignerList<T>(BTreeMap<Encoded, (Option<Signer>, Listed<T>)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listed<T> {
    pub vote: T,
    pub evidence: Option<T>,
}

impl<T> Default for SignerList<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Copy> SignerList<T> {
    pub fn take(&mut self, entry: &Entry, note: T) -> BallotRole {
        let (signer, listed) =
            self.0.entry(entry.tag).or_insert((None, Listed { vote: note, evidence: None }));
        let role = Signer::take(signer, entry.contents);
        if role == BallotRole::Evidence {
            listed.evidence = Some(note);
        }
        role
    }

    pub fn get(&self, tag: &Encoded) -> Option<Listed<T>> {
        self.0.get(tag).map(|(_, listed)| *listed)
    }

    /// In the order of their tags.
    pub fn all(&self) -> impl Iterator<Item = Listed<T>> {
        self.0.values().map(|(_, listed)| *listed)
    }
}

#[cfg(test)]
mod tests {
    use super::{BallotRole::*, *};

    #[test]
    fn the_first_ballot_stands_and_only_one_other_is_evidence() {
        let mut signers = SignerList::default();
        let cast = [(1, 1), (2, 2), (1, 1), (1, 3), (1, 3), (1, 4)];
        let roles =
            cast.map(|(tag, it)| signers.take(&Entry { tag: [tag; 32], contents: Digest([it; 32]) }, it));
        assert_eq!(roles, [Vote, Vote, Repeat, Evidence, Repeat, Repeat]);
        let listed = [Listed { vote: 1, evidence: Some(3) }, Listed { vote: 2, evidence: None }];
        assert_eq!(Vec::from_iter(signers.all()), listed);
    }
}
