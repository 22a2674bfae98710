//! The stored inputs of one run, in order. It holds secrets.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    encoding::{DecodeError, Format},
    sharing::{Circle, Group, Party},
};

use super::message::{Message, Note};
use crate::store::{Key, Store, Table, Write};

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Entry<G: Group> {
    /// The first entry.
    Seed([u8; 32]),
    /// The new notes of one message, with their numbers.
    Heard(Party, Vec<(u32, Note<G>)>),
    /// Whether this dealer's dealing is well formed.
    Checked(Party, bool),
}

impl<G: Group> Format for Entry<G> {
    const NAME: &'static str = "key generation journal entry";
    const VERSION: u8 = 1;
    /// No note is shorter than its number.
    const MAX_BYTES: usize = 2 * Message::<G>::MAX_BYTES;
}

pub struct Journal {
    prefix: Key,
    length: u64,
}

impl Journal {
    /// A journal with a gap is refused: its party could contradict itself.
    pub fn open<G: Group>(
        circle: &Circle<G>,
        store: &dyn Store,
    ) -> Result<(Self, Vec<Entry<G>>), DecodeError> {
        let mut journal = Self { prefix: Table::KeyJournal.key().id(circle.id()), length: 0 };
        let mut entries = Vec::new();
        for (key, bytes) in store.scan(&journal.prefix, &journal.prefix.end(), u32::MAX) {
            let entry = Entry::from_bytes(&bytes)?;
            if key != journal.next_key() || matches!(entry, Entry::Seed(_)) != entries.is_empty() {
                return Err(DecodeError::Malformed {
                    name: Entry::<G>::NAME,
                    cause: "it is out of order".into(),
                });
            }
            entries.push(entry);
        }
        Ok((journal, entries))
    }

    pub fn append<G: Group>(&mut self, entry: &Entry<G>) -> Write {
        Write::put(self.next_key(), entry)
    }

    pub fn erase(self) -> Write {
        Write::clear(self.prefix)
    }

    fn next_key(&mut self) -> Key {
        self.length += 1;
        self.prefix.clone().number(self.length - 1)
    }
}
