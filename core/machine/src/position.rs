//! Points on three lines: the log's heights, its views, and time.
//!
//! Each is a type of its own, so that one cannot pass for another. A distance between two points is a plain
//! number: of blocks, of views or of [`Millis`].

use std::{
    fmt,
    ops::{Add, AddAssign, Sub, SubAssign},
};

use borsh::{BorshDeserialize, BorshSerialize};

/// A span of time.
pub type Millis = u64;

macro_rules! position {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
        pub struct $name(pub u64);

        impl $name {
            pub const MAX: Self = Self(u64::MAX);

            /// How far it is past the other, or 0.
            pub fn since(self, earlier: Self) -> u64 {
                self.0.saturating_sub(earlier.0)
            }

            pub fn checked_since(self, earlier: Self) -> Option<u64> {
                self.0.checked_sub(earlier.0)
            }

            #[must_use]
            pub fn saturating_add(self, distance: u64) -> Self {
                Self(self.0.saturating_add(distance))
            }

            #[must_use]
            pub fn saturating_sub(self, distance: u64) -> Self {
                Self(self.0.saturating_sub(distance))
            }
        }

        impl Add<u64> for $name {
            type Output = Self;

            fn add(self, distance: u64) -> Self {
                Self(self.0 + distance)
            }
        }

        impl AddAssign<u64> for $name {
            fn add_assign(&mut self, distance: u64) {
                self.0 += distance;
            }
        }

        impl Sub<u64> for $name {
            type Output = Self;

            fn sub(self, distance: u64) -> Self {
                Self(self.0 - distance)
            }
        }

        impl SubAssign<u64> for $name {
            fn sub_assign(&mut self, distance: u64) {
                self.0 -= distance;
            }
        }

        impl From<$name> for u64 {
            fn from(position: $name) -> Self {
                position.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

position! {
    /// A block's number, from 1, which is also the number of its round of the beacon.
    Height
}
position! {
    /// One leader's turn.
    View
}
position! {
    /// In milliseconds since the Unix epoch.
    Time
}

impl Height {
    pub const FIRST: Self = Self(1);

    /// It and all later ones, up to and including the last.
    pub fn through(self, last: Self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (self.0..=last.0).map(Self)
    }

    pub fn onwards(self) -> impl Iterator<Item = Self> {
        self.through(Self::MAX)
    }
}

impl Time {
    /// By a clock that is so far ahead.
    #[must_use]
    pub fn shifted(self, offset: i64) -> Self {
        Self(self.0.saturating_add_signed(offset))
    }
}
