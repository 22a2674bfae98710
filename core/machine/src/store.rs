//! A relay's or a seat's disk: one ordered map from keys to versioned records.
//!
//! Machines read it directly and change it only through [`Write`] effects.

use std::{cell::RefCell, collections::BTreeMap};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::encoding::Format;

use crate::fatal::Fatal;

/// The first byte of a key. The numbers are part of the stored format and of state proofs.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Table {
    // The state: first what clients read, then the rest.
    Tenure = 1,
    MixKeys = 2,
    Organiser = 3,
    Roll = 4,
    Poll = 5,
    Epoch = 6,
    Draw = 7,
    Room = 8,
    Succession = 9,
    Plan = 10,
    Register = 11,
    Enrolled = 12,
    RollChanges = 13,
    Mailers = 14,
    Mandate = 15,
    Statements = 20,
    Docket = 24,
    Permit = 25,
    Meeting = 26,
    Admissions = 33,
    RollKeys = 34,
    PollSpec = 35,
    Signer = 36,
    ListEntry = 37,
    Shelf = 38,
    Proceedings = 39,
    Dealing = 40,
    Approval = 41,
    RegisterRoll = 44,
    StatementBytes = 45,
    Standing = 46,
    // The tree over the state, and how far the state has come.
    Slot = 48,
    Node = 49,
    Place = 50,
    Ledger = 51,
    /// The polls that are not counted yet.
    Active = 52,
    // This relay's own.
    Block = 63,
    Tip = 64,
    Promises = 65,
    High = 66,
    Pending = 67,
    MixSecret = 68,
    ReplayTag = 69,
    TallyNotes = 70,
    TallyOutput = 71,
    BeaconShares = 72,
    /// The output is the same on every relay, and the proof need not be.
    Round = 73,
    LastRound = 74,
    /// The cascades whose batch this relay has released.
    Released = 75,
    History = 76,
    /// Its transport key for a handover, and the shares that came by it.
    Inbox = 77,
    /// The block whose state it is copying.
    Goal = 78,
    /// What its batch for the coming epoch is dealt from.
    BeaconSeed = 79,
    KeyJournal = 80,
    Charter = 81,
    Shares = 82,
    /// Present once every founder has its shares.
    Founded = 83,
    // A member's device, in one room. It has a key journal too.
    Progress = 96,
    Pass = 97,
    Slip = 98,
    LotsJournal = 99,
    ItemJournal = 100,
}

/// Keys sort as their parts do.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Key(pub Vec<u8>);

impl Table {
    pub fn key(self) -> Key {
        Key(vec![self as u8])
    }
}

impl Key {
    #[must_use]
    pub fn id(mut self, id: impl AsRef<[u8]>) -> Self {
        self.0.extend(id.as_ref());
        self
    }

    #[must_use]
    pub fn number(self, number: impl Into<u64>) -> Self {
        self.id(number.into().to_be_bytes())
    }

    /// A key above all that start with this one, and below all greater ones that do not.
    pub fn end(&self) -> Self {
        self.clone().id([0xff; 96])
    }

    pub fn is_of_state(&self) -> bool {
        self.0.first().is_some_and(|table| *table < Table::Slot as u8)
    }

    pub fn is_in(&self, table: Table) -> bool {
        self.0.first() == Some(&(table as u8))
    }
}

/// Values may be secret, so a write has no `Debug`.
pub enum Write {
    Put(Key, Vec<u8>),
    /// Removes the keys from the first up to, but not including, the second.
    Clear(Key, Key),
}

impl Write {
    pub fn put(key: Key, record: &impl Format) -> Self {
        Self::Put(key, record.to_bytes())
    }

    /// Removes the key and all that start with it.
    pub fn clear(prefix: Key) -> Self {
        let end = prefix.end();
        Self::Clear(prefix, end)
    }
}

pub trait Store {
    fn get(&self, key: &Key) -> Option<Vec<u8>>;

    /// The first `limit` records from `from` up to, but not including, `to`.
    fn scan(&self, from: &Key, to: &Key, limit: u32) -> Vec<(Key, Vec<u8>)>;
}

/// Decodes what we wrote ourselves.
pub fn stored<T: Format>(record: &[u8]) -> Result<T, Fatal> {
    T::from_bytes(record).map_err(Fatal::damaged)
}

impl dyn Store {
    pub fn read<T: Format>(&self, key: &Key) -> Result<Option<T>, Fatal> {
        self.get(key).map(|bytes| stored(&bytes)).transpose()
    }

    pub fn read_range<T: Format>(&self, from: &Key, to: &Key, limit: u32) -> Result<Vec<T>, Fatal> {
        self.scan(from, to, limit).iter().map(|(_, bytes)| stored(bytes)).collect()
    }

    pub fn read_all<T: Format>(&self, table: Table) -> Result<Vec<T>, Fatal> {
        self.read_range(&table.key(), &table.key().end(), u32::MAX)
    }
}

/// A store in memory.
#[derive(Default)]
pub struct Memory(RefCell<BTreeMap<Key, Vec<u8>>>);

impl Memory {
    pub fn apply(&self, write: Write) {
        let mut records = self.0.borrow_mut();
        match write {
            Write::Put(key, record) => drop(records.insert(key, record)),
            Write::Clear(from, to) => records.extract_if(from..to, |_, _| true).for_each(drop),
        }
    }
}

impl Store for Memory {
    fn get(&self, key: &Key) -> Option<Vec<u8>> {
        self.0.borrow().get(key).cloned()
    }

    fn scan(&self, from: &Key, to: &Key, limit: u32) -> Vec<(Key, Vec<u8>)> {
        let records = self.0.borrow();
        let range = records.range(from..).take_while(|(key, _)| *key < to).take(limit as usize);
        range.map(|(key, record)| (key.clone(), record.clone())).collect()
    }
}
