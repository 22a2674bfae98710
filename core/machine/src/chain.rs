//! A hash chain: its length and its head commit to a list that only grows.

use std::marker::PhantomData;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::Digest;

/// What a kind of chain holds. Its label keeps it apart from all other kinds.
pub trait Kind {
    type Item: BorshSerialize + ?Sized;
    const LABEL: &'static str;
}

/// Any bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pieces;

impl Kind for Pieces {
    type Item = [u8];
    const LABEL: &'static str = "piece";
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct ChainOf<K> {
    pub length: u32,
    pub head: Digest,
    #[borsh(skip, bound(deserialize = ""))]
    kind: PhantomData<K>,
}

pub type Chain = ChainOf<Pieces>;

impl<K: Kind> ChainOf<K> {
    pub fn new(length: u32, head: Digest) -> Self {
        Self { length, head, kind: PhantomData }
    }

    #[must_use]
    pub fn push(self, item: &K::Item) -> Self {
        Self::new(self.length.saturating_add(1), Digest::of(K::LABEL, &(self.head, item)))
    }
}
