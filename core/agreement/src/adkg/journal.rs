//! The stored inputs of one run, in order. It holds secrets.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    format_of,
    sharing::{Circle, Group, Party},
};
use ostraka_machine::{
    Fatal,
    links::{Heard, MAX_MESSAGE_BYTES, MAX_NOTES},
    store::{Key, Store, Table, Write, stored},
};

use super::message::Note;

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Entry<G: Group> {
    /// The first entry.
    Seed([u8; 32]),
    Heard(Party, Heard<Note<G>>),
    /// Whether this dealer's dealing is well formed.
    Checked(Party, bool),
    /// All that is left of a closed run, so that it cannot begin again with another dealing.
    Closed,
}

/// A message, and a number for each of its notes.
const MAX_ENTRY_BYTES: usize = MAX_MESSAGE_BYTES + 4 * MAX_NOTES;
format_of!(Entry<G>, "key generation journal entry", version 1, at most MAX_ENTRY_BYTES, for [G: Group]);

pub struct Journal {
    prefix: Key,
    length: u64,
}

impl Journal {
    pub fn new<G: Group>(circle: &Circle<G>) -> Self {
        Self { prefix: Table::KeyJournal.key().id(circle.id()), length: 0 }
    }

    /// What an earlier life stored, to pass to [`Self::read`] in turn.
    pub fn records(&self, store: &dyn Store) -> Vec<(Key, Vec<u8>)> {
        store.scan(&self.prefix, &self.prefix.end(), u32::MAX)
    }

    /// A journal with a gap is refused: its party could contradict itself.
    pub fn read<G: Group>(&mut self, key: &Key, record: &[u8]) -> Result<Entry<G>, Fatal> {
        let entry = stored(record)?;
        if matches!(entry, Entry::Seed(_) | Entry::Closed) != (self.length == 0) || *key != self.next_key() {
            return Err(Fatal::damaged("an entry is out of order"));
        }
        Ok(entry)
    }

    pub fn append<G: Group>(&mut self, entry: &Entry<G>) -> Write {
        Write::put(self.next_key(), entry)
    }

    pub fn erase<G: Group>(self) -> [Write; 2] {
        [Write::clear(self.prefix.clone()), Write::put(self.prefix.number(0u64), &Entry::<G>::Closed)]
    }

    fn next_key(&mut self) -> Key {
        self.length += 1;
        self.prefix.clone().number(self.length - 1)
    }
}
