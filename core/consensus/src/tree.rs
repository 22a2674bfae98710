//! The Merkle tree over the state. It lives in the store, so its size costs neither memory nor time to start.
//!
//! Each write of a record takes the next free slot and empties the one that the record had. So the slots from
//! some point on are exactly what has changed since, and a relay that is behind needs no snapshot: it
//! copies them in order, proving each run against whatever root is current, until it reaches the end.
//!
//! An empty slot, and a node over empty slots alone, is all zeros and is not stored.

use std::collections::{BTreeMap, btree_map::Entry};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, encoding::Format, format_of};
use ostraka_machine::{
    Fatal,
    store::{Key, Table, stored},
};

/// Records by key. An empty one stands for its removal.
pub type Changes = BTreeMap<Key, Vec<u8>>;

const EMPTY: Digest = Digest([0; 32]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Root {
    pub hash: Digest,
    /// How many have been taken.
    pub slots: u32,
}

/// Ties a run of slots to a root.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Path {
    pub first: u32,
    pub last: u32,
    /// From the bottom up, and left before right.
    siblings: Vec<Digest>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Slot {
    pub index: u32,
    pub digest: Digest,
    pub key: Key,
}
format_of!(Slot, "slot of the state tree", version 1, at most 256);

#[derive(BorshSerialize, BorshDeserialize)]
struct Node(Digest);
format_of!(Node, "node of the state tree", version 1, at most 33);

#[derive(BorshSerialize, BorshDeserialize)]
struct Place(u32);
format_of!(Place, "place in the state tree", version 1, at most 5);

pub fn leaf_digest(key: &Key, record: &[u8]) -> Digest {
    Digest::of("state leaf", &(key, record))
}

pub fn slot_key(index: u32) -> Key {
    Table::Slot.key().number(index)
}

fn node_key(level: u32, index: u32) -> Key {
    Table::Node.key().id([level as u8]).id(index.to_be_bytes())
}

fn place_key(key: &Key) -> Key {
    Table::Place.key().id(&key.0)
}

/// The parents of these nodes. Any other is empty.
fn parents(row: &BTreeMap<u32, Digest>) -> BTreeMap<u32, Digest> {
    let parent = |index: &u32| {
        let children = [index & !1, index | 1].map(|child| row.get(&child).copied().unwrap_or(EMPTY));
        (index / 2, if children == [EMPTY; 2] { EMPTY } else { Digest::of("state node", &children) })
    };
    row.keys().filter(|index| *index % 2 == 0 || !row.contains_key(&(*index - 1))).map(parent).collect()
}

/// The nodes beside a run of slots, at one level.
fn borders(first: u32, last: u32, level: u32) -> impl Iterator<Item = u32> {
    let (first, last) = (first >> level, last >> level);
    [(first % 2 == 1).then(|| first - 1), (last % 2 == 0).then(|| last + 1)].into_iter().flatten()
}

impl Root {
    fn depth(&self) -> u32 {
        u64::from(self.slots).next_power_of_two().ilog2()
    }

    /// Whether the path's run holds these leaves, by slot, and no others.
    pub fn holds(&self, Path { first, last, siblings }: &Path, mut row: BTreeMap<u32, Digest>) -> bool {
        if first > last || *last >= self.slots || !row.keys().all(|index| (first..=last).contains(&index)) {
            return false;
        }
        let mut siblings = siblings.iter();
        for level in 0..self.depth() {
            for index in borders(*first, *last, level) {
                let Some(sibling) = siblings.next() else { return false };
                row.insert(index, *sibling);
            }
            row = parents(&row);
        }
        siblings.next().is_none() && row.get(&0) == Some(&self.hash)
    }
}

pub struct Tree<'a> {
    pub root: Root,
    pub read: &'a dyn Fn(&Key) -> Option<Vec<u8>>,
}

impl Tree<'_> {
    fn get<T: Format>(&self, key: &Key) -> Result<Option<T>, Fatal> {
        (self.read)(key).map(|bytes| stored(&bytes)).transpose()
    }

    fn node(&self, level: u32, index: u32) -> Result<Digest, Fatal> {
        Ok(match level {
            0 => self.get::<Slot>(&slot_key(index))?.map_or(EMPTY, |slot| slot.digest),
            _ => self.get::<Node>(&node_key(level, index))?.map_or(EMPTY, |node| node.0),
        })
    }

    pub fn place(&self, key: &Key) -> Result<Option<u32>, Fatal> {
        Ok(self.get(&place_key(key))?.map(|Place(index)| index))
    }

    pub fn path(&self, first: u32, last: u32) -> Result<Path, Fatal> {
        let beside = |level| borders(first, last, level).map(move |index| self.node(level, index));
        Ok(Path { first, last, siblings: (0..self.root.depth()).flat_map(beside).collect::<Result<_, _>>()? })
    }

    /// Puts records in the next slots.
    pub fn append(&self, records: &Changes) -> Result<(Root, Changes), Fatal> {
        let placed =
            (self.root.slots..u32::MAX).zip(records).map(|(index, (key, record))| (index, key, &record[..]));
        self.put(placed, self.root.slots.saturating_add(records.len() as u32))
    }

    /// The root, and the tree's own changes, once so many slots are taken and these records are in theirs.
    pub fn put<'a>(
        &self,
        records: impl Iterator<Item = (u32, &'a Key, &'a [u8])>,
        slots: u32,
    ) -> Result<(Root, Changes), Fatal> {
        let (mut root, mut row, mut changes) = (Root { slots, ..self.root }, BTreeMap::new(), Changes::new());
        for (index, key, record) in records {
            if let Some(old) = self.place(key)? {
                row.insert(old, EMPTY);
                changes.insert(slot_key(old), Vec::new());
            }
            let digest = leaf_digest(key, record);
            row.insert(index, digest);
            changes.insert(slot_key(index), Slot { index, digest, key: key.clone() }.to_bytes());
            changes.insert(place_key(key), Place(index).to_bytes());
        }
        for level in 0..root.depth() {
            // A tree that grows taller has new nodes above its old root.
            let top = (level == self.root.depth()).then_some(0);
            for index in
                row.keys().map(|index| index ^ 1).chain(top).chain(top.map(|_| 1)).collect::<Vec<_>>()
            {
                if let Entry::Vacant(place) = row.entry(index) {
                    place.insert(self.node(level, index)?);
                }
            }
            row = parents(&row);
            let stored = |digest| if digest == EMPTY { Vec::new() } else { Node(digest).to_bytes() };
            changes.extend(row.iter().map(|(index, digest)| (node_key(level + 1, *index), stored(*digest))));
        }
        root.hash = row.get(&0).copied().unwrap_or(root.hash);
        Ok((root, changes))
    }
}
