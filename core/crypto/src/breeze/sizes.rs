//! The exact lengths of Breeze's encodings, and the bounds that its decoders enforce.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, io};

use super::{Commitment, Dealing, Party, RoundProof, Shares};
use crate::{encoding::invalid, format_of};

pub const MIN_PARTIES: usize = 4;
pub const MAX_PARTIES: usize = 256;
pub const MAX_BATCH: usize = 1024;

pub(super) const LARGEST: Sizes = Sizes { parties: MAX_PARTIES, batch: MAX_BATCH };

/// A scalar, an element or a digest.
const WORD: usize = 32;
const COUNT: usize = 4;
const PARTY: usize = 2;
const SIGNATURE: usize = 2 * WORD;
/// An ephemeral key, its proof of knowledge and a list of one padded pair.
const ENVELOPE: usize = 3 * WORD + COUNT + 2 * WORD;

/// Lengths in bytes of Borsh encodings. A [`crate::encoding::Format`] adds its version byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub parties: usize,
    pub batch: usize,
}

impl Sizes {
    pub const ACKNOWLEDGEMENT: usize = SIGNATURE;
    pub const COMPLAINT: usize = 3 * WORD;

    pub const fn commitment(self) -> usize {
        PARTY + COUNT + WORD * (self.batch + 2)
    }

    pub const fn shares(self) -> usize {
        let branch = COUNT + WORD * self.depth();
        let proof = COUNT + self.folds() * (3 * WORD + branch) + WORD;
        COUNT + WORD * (self.batch + 1) + branch + proof
    }

    /// With this many parties missing from the signers, which is at most t.
    pub const fn dealing(self, missing: usize) -> usize {
        let signers = COUNT + self.parties.saturating_sub(missing) * (PARTY + SIGNATURE);
        let parcels = COUNT + missing * (PARTY + ENVELOPE + COUNT + self.shares());
        self.commitment() + signers + parcels + SIGNATURE
    }

    /// The most that the t + 1 dealings of an epoch take.
    pub const fn epoch(self) -> usize {
        (self.faults() + 1) * self.dealing(self.faults())
    }

    pub const fn round_proof(self) -> usize {
        COUNT + (self.faults() + 1) * (PARTY + WORD)
    }

    pub(super) const fn faults(self) -> usize {
        self.parties.saturating_sub(1) / 3
    }

    pub(super) const fn depth(self) -> usize {
        self.parties.next_power_of_two().ilog2() as usize
    }

    pub(super) const fn folds(self) -> usize {
        (self.faults() + 1).next_power_of_two().ilog2() as usize
    }
}

format_of!(Commitment, "Breeze commitment", version 1, at most 1 + LARGEST.commitment());
format_of!(Shares, "batch of shares", version 1, at most 1 + LARGEST.shares());
format_of!(Dealing, "Breeze dealing", version 1, at most 1 + LARGEST.dealing(LARGEST.faults()));
format_of!(RoundProof, "round proof", version 1, at most 1 + LARGEST.round_proof());

/// Borsh's list, refused by its count before any item is read.
pub(super) fn list<R: io::Read, T: BorshDeserialize, const MAX: usize>(reader: &mut R) -> io::Result<Vec<T>> {
    let count = u32::deserialize_reader(reader)?;
    if count as usize > MAX {
        return Err(invalid("a list is too long"));
    }
    match T::vec_from_reader(count, reader)? {
        Some(bytes) => Ok(bytes),
        None => (0..count).map(|_| T::deserialize_reader(reader)).collect(),
    }
}

/// Borsh's map, bounded likewise.
pub(super) fn map<R: io::Read, T: BorshDeserialize, const MAX: usize>(
    reader: &mut R,
) -> io::Result<BTreeMap<Party, T>> {
    let entries = list::<R, (Party, T), MAX>(reader)?;
    if !entries.is_sorted_by(|a, b| a.0 < b.0) {
        return Err(invalid("parties are not in ascending order"));
    }
    Ok(entries.into_iter().collect())
}
