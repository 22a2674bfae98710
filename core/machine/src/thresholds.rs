//! How many parties there can be, and how many of them are enough.

pub const MIN_RELAYS: usize = 4;
pub const MAX_RELAYS: usize = 256;

/// How many of n parties are enough, when t = ⌊(n - 1) / 3⌋ may be Byzantine.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    pub parties: usize,
}

impl Thresholds {
    /// t.
    pub fn tolerated(self) -> usize {
        self.parties.saturating_sub(1) / 3
    }

    /// t + 1: so many include an honest party.
    pub fn some_honest(self) -> usize {
        self.tolerated() + 1
    }

    /// n - t: the honest alone are so many, and any two such sets share an honest party.
    pub fn quorum(self) -> usize {
        self.parties - self.tolerated()
    }
}
