//! Whom a node contacts at one level, and in which order: sections III-C and III-E.

use std::{collections::VecDeque, ops::Range};

use super::overlay::{Overlay, Position};

pub struct Outgoing {
    /// The contribution prioritisation vector, turned so that the next is in front, without the peers
    /// that need no more from us.
    contacts: VecDeque<Position>,
    /// How many of them lack what we have now.
    owed: usize,
}

impl Outgoing {
    pub fn new(overlay: &Overlay, me: Position, peers: Range<Position>) -> Self {
        let mut contacts: Vec<Position> = peers.collect();
        contacts.sort_by_cached_key(|&peer| overlay.priority(peer, me));
        Self { owed: contacts.len(), contacts: contacts.into() }
    }

    pub fn is_owing(&self) -> bool {
        self.owed > 0
    }

    /// Our contribution has grown.
    pub fn renew(&mut self) {
        self.owed = self.contacts.len();
    }

    pub fn excuse(&mut self, peer: Position) {
        if let Some(place) = self.contacts.iter().position(|contact| *contact == peer) {
            self.contacts.remove(place);
            self.owed -= usize::from(place < self.owed);
        }
    }

    pub fn next_peer(&mut self) -> Option<Position> {
        self.owed = self.owed.checked_sub(1)?;
        self.contacts.rotate_left(1);
        self.contacts.back().copied()
    }
}
