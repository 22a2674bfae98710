//! Copying the state from one relay to another, a run of [`ostraka_consensus::tree`]'s slots at a time.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::{
    block::Header,
    tree::{Changes, Path, Slot, leaf_digest, slot_key},
};
use ostraka_machine::{
    Fatal,
    store::{Key, Write},
};

use super::{Ledger, Position};
use crate::{
    error::LedgerError,
    refusal::{Refusal, require},
};

const MAX_RECORDS: u32 = 2_048;
/// An extract ends with the record that brings it to this size.
const BYTES: usize = 1 << 20;

/// All the records in a run of slots.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Extract {
    pub path: Path,
    pub records: Vec<(u32, Key, Vec<u8>)>,
}

impl Extract {
    pub fn bytes(&self) -> usize {
        self.records.iter().map(|(.., record)| record.len()).sum()
    }

    /// Whether its sender could not have put more in.
    pub fn is_full(&self) -> bool {
        self.records.len() >= MAX_RECORDS as usize || self.bytes() >= BYTES
    }
}

impl Ledger {
    /// The slot to copy from. It is the last that we have, so that a run is never empty.
    pub fn cursor(&self) -> u32 {
        self.position.root.slots.saturating_sub(1)
    }

    /// None unless we have that slot. The store must show all writes.
    pub fn extract(&self, first: u32) -> Result<Option<Extract>, Fatal> {
        let end = self.position.root.slots;
        if first >= end {
            return Ok(None);
        }
        let (mut extract, mut last, mut bytes) =
            (Extract { path: Path::default(), records: Vec::new() }, end - 1, 0);
        for Slot { index, digest, key } in
            self.store.read_range(&slot_key(first), &slot_key(end), MAX_RECORDS)?
        {
            let record = self.record(&key).filter(|record| leaf_digest(&key, record) == digest);
            let record =
                record.ok_or_else(|| Fatal::Damaged("a record does not match the state tree".into()))?;
            bytes += record.len();
            extract.records.push((index, key, record));
            if bytes >= BYTES || extract.records.len() == MAX_RECORDS as usize {
                last = index;
                break;
            }
        }
        extract.path = self.with_tree(|tree| tree.path(first, last))?;
        Ok(Some(extract))
    }

    /// Takes the next run of a final block's state. Until the last, the ledger is not [whole](Self::is_whole).
    pub fn absorb(
        &mut self,
        header: &Header,
        Extract { path, records }: Extract,
    ) -> Result<Vec<Write>, LedgerError> {
        let leaves = records.iter().map(|(index, key, record)| (*index, leaf_digest(key, record)));
        let is_next = path.first == self.cursor()
            && records.len() <= MAX_RECORDS as usize
            && records.is_sorted_by(|a, b| a.0 < b.0)
            && records.iter().all(|(_, key, _)| key.is_of_state());
        require(is_next && header.state.holds(&path, leaves.collect()), Refusal::Shape)?;

        let placed = records.iter().map(|(index, key, record)| (*index, key, &record[..]));
        let (root, mut changes): (_, Changes) = self.with_tree(|tree| tree.put(placed, path.last + 1))?;
        let is_whole = root.slots == header.state.slots;
        if is_whole && root != header.state {
            return Err(Fatal::Damaged("what it held does not lead to the network's state".into()).into());
        }
        changes.extend(records.into_iter().map(|(_, key, record)| (key, record)));
        Ok(self.advance(Position { height: header.height, time: header.time, root, is_whole }, changes)?)
    }
}
