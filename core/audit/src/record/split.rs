//! Divides an audit among threads that share nothing.
//!
//! Each reads the whole record, follows its hash chains, and verifies only its part of the proofs. The
//! parts follow from the record alone, so they need no messages to agree on them.

use std::num::NonZeroU8;

pub struct WorkSplit {
    me: usize,
    /// The work given to each so far, in rough multiples of decoding a group element.
    loads: Vec<u64>,
    /// How many proofs or batches we have come to, and whether the last was ours.
    turns: u32,
    is_ours: bool,
}

impl WorkSplit {
    pub fn alone() -> Self {
        Self { me: 0, loads: vec![0], turns: 0, is_ours: false }
    }

    /// Threads count from 0.
    pub fn among(threads: NonZeroU8, me: u8) -> Option<Self> {
        let loads = vec![0; threads.get().into()];
        (me < threads.get()).then_some(Self { me: me.into(), loads, ..Self::alone() })
    }

    /// Gives work to the least loaded, and says whether that is us.
    pub(super) fn assign(&mut self, cost: u64) -> bool {
        self.loads.iter_mut().enumerate().min_by_key(|(_, load)| **load).is_none_or(|(thread, load)| {
            *load += cost;
            thread == self.me
        })
    }

    /// Notes that we have come to work that was assigned.
    pub(super) fn turn(&mut self, is_ours: bool) -> bool {
        (self.turns, self.is_ours) = (self.turns + 1, is_ours);
        is_ours
    }

    /// Assigns work, and comes to it at once.
    pub(super) fn take(&mut self, cost: u64) -> bool {
        let is_ours = self.assign(cost);
        self.turn(is_ours)
    }

    /// One who passes over a false proof fails later, or not at all, and so has the greater rank.
    pub(super) fn rank(&self) -> u32 {
        2 * self.turns - u32::from(self.is_ours)
    }
}
