//! A roll: the keys of those who may vote.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, encoding::encode, schnorr::PublicKey};
use ostraka_machine::{Encoded, RollId, chain::Chain};

use crate::limits::CHUNK_KEYS;

/// Part of a roll. Keys ascend through the whole roll, which rules out duplicates and hides the
/// order of the organiser's own list.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct RollChunk {
    /// The head of the [`ostraka_machine::chain::Chain`] of all the chunks' keys, so that a poll's id fixes its voters.
    pub name: Digest,
    /// The size of the whole roll.
    pub size: u32,
    pub index: u32,
    pub keys: Vec<RollKey>,
}

/// A [`ostraka_crypto::schnorr::ProvenKey`], which is decoded and checked in a job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct RollKey {
    pub key: Encoded,
    pub possession: [u8; 64],
}

pub fn roll_id(organiser: &PublicKey, name: &Digest) -> RollId {
    RollId(Digest::of("roll", &(organiser, name)))
}

/// The chain of a roll of these keys, which ascend. Its head is the roll's name.
pub fn chunks_of(keys: &[impl BorshSerialize]) -> Chain {
    keys.chunks(CHUNK_KEYS as usize).fold(Chain::default(), |chain, keys| chain.push(&encode(keys)))
}

/// How a poll's roll has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct RollCounts {
    pub added: u32,
    pub replaced: u32,
    pub removed: u32,
    /// The ballots of replaced and removed links.
    pub struck: u32,
    /// Requests to retire a link that wait for its tag. They lapse at the deadline.
    pub pending: u32,
}

/// The weight of a poll's first roll, and of the slots that [`RollCounts`] counts. All of it is public.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RollWeights {
    pub first: u32,
    pub added: u32,
    pub replaced: u32,
    pub removed: u32,
    pub struck: u32,
    pub pending: u32,
}

impl RollWeights {
    /// Of the links that are valid now.
    pub fn total(&self) -> u32 {
        self.first.saturating_add(self.added).saturating_sub(self.removed)
    }
}
