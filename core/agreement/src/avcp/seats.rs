//! A set of seats in one word, since an agreement keeps thousands of them.

use std::ops::BitOr;

use ostraka_crypto::sharing::Party;

pub const MAX_SEATS: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u128);

impl Seats {
    /// Whether the seat is new.
    pub fn insert(&mut self, seat: Party) -> bool {
        let before = self.0;
        self.0 |= 1u128.checked_shl(seat.into()).unwrap_or(0);
        self.0 != before
    }

    pub fn contains(self, seat: Party) -> bool {
        self.0.checked_shr(seat.into()).is_some_and(|bits| bits & 1 == 1)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = Party> {
        (0..MAX_SEATS as Party).filter(move |seat| self.contains(*seat))
    }
}

impl BitOr for Seats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
