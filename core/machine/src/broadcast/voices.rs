//! One vote from each party.

use std::collections::BTreeMap;

use ostraka_crypto::sharing::Party;

use crate::{machine::Offence, outbox::Outbox};

pub struct Voices<V> {
    votes: BTreeMap<Party, V>,
    counts: BTreeMap<V, usize>,
}

impl<V> Default for Voices<V> {
    fn default() -> Self {
        Self { votes: BTreeMap::new(), counts: BTreeMap::new() }
    }
}

impl<V: Copy + Ord> Voices<V> {
    /// A party's first vote stands, and a different second one is blamed.
    pub fn record<N>(&mut self, from: Party, vote: V, out: &mut Outbox<N>) {
        match self.votes.insert(from, vote) {
            None => *self.counts.entry(vote).or_default() += 1,
            Some(first) if first == vote => {}
            Some(first) => {
                self.votes.insert(from, first);
                out.blame(from, Offence::Contradiction);
            }
        }
    }

    pub fn total(&self) -> usize {
        self.votes.len()
    }

    pub fn count(&self, vote: V) -> usize {
        self.counts.get(&vote).copied().unwrap_or(0)
    }

    /// A vote that enough parties cast.
    pub fn find(&self, is_enough: impl Fn(usize) -> bool) -> Option<V> {
        self.counts.iter().find(|(_, count)| is_enough(**count)).map(|(vote, _)| *vote)
    }

    pub fn voters(&self, vote: V) -> impl Iterator<Item = Party> {
        self.votes.iter().filter(move |(_, cast)| **cast == vote).map(|(party, _)| *party)
    }
}
