//! Packets that wait to be peeled.
//!
//! Forwarded packets come first, since other relays have already worked on them. So when there are too many,
//! it is new ones that are turned away. Relays take turns, as do clients' addresses, and the longest queue gives way.

use std::collections::VecDeque;

use ostraka_machine::RelayId;

pub const MAX_FORWARDED: usize = 1_024;
pub const MAX_ENTERING: usize = 256;
/// What comes of a batch is stored and sent on in one step, which consensus waits for.
pub const BATCH: usize = 64;
/// These places of a batch are kept for clients, so that no relay can shut them out. The rest is enough for all later
/// hops of that many packets.
const ENTERING_PLACES: usize = 8;

#[derive(Clone, Copy)]
pub enum Sender {
    /// With a number that is the same for all connections from one address.
    Client(u32),
    Relay(RelayId),
}

#[derive(Default)]
pub struct Backlog {
    forwarded: Turns<Vec<u8>, MAX_FORWARDED>,
    entering: Turns<Vec<u8>, MAX_ENTERING>,
}

impl Backlog {
    pub fn is_empty(&self) -> bool {
        self.forwarded.len + self.entering.len == 0
    }

    /// Returns the packet that was dropped for want of room.
    pub fn push(&mut self, sender: Sender, packet: Vec<u8>) -> Option<Vec<u8>> {
        match sender {
            Sender::Relay(relay) => self.forwarded.push(relay.into(), packet),
            Sender::Client(origin) => self.entering.push(origin, packet),
        }
    }

    pub fn batch(&mut self) -> Vec<Vec<u8>> {
        let places = BATCH.saturating_sub(self.forwarded.len).max(ENTERING_PLACES);
        self.entering.by_ref().take(places).chain(self.forwarded.by_ref()).take(BATCH).collect()
    }
}

/// Queues that yield an item each in turn, and hold `MOST` together.
#[derive(Default)]
struct Turns<T, const MOST: usize> {
    /// None is empty.
    queues: VecDeque<(u32, VecDeque<T>)>,
    len: usize,
}

impl<T, const MOST: usize> Turns<T, MOST> {
    /// Returns what had to go.
    fn push(&mut self, owner: u32, item: T) -> Option<T> {
        match self.queues.iter_mut().find(|(known, _)| *known == owner) {
            Some((_, queue)) => queue.push_back(item),
            None => self.queues.push_back((owner, [item].into())),
        }
        if self.len < MOST {
            self.len += 1;
            return None;
        }
        let dropped = self.queues.iter_mut().max_by_key(|(_, queue)| queue.len())?.1.pop_back();
        self.queues.retain(|(_, queue)| !queue.is_empty());
        dropped
    }
}

impl<T, const MOST: usize> Iterator for Turns<T, MOST> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let (owner, mut queue) = self.queues.pop_front()?;
        let item = queue.pop_front();
        self.len -= 1;
        if !queue.is_empty() {
            self.queues.push_back((owner, queue));
        }
        item
    }
}
