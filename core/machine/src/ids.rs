//! The numbers and names that all protocols share.

use std::{collections::BTreeSet, fmt};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::Digest;

/// A relay's number, which stays the same in every term and is never another's.
pub type RelayId = u16;

pub type Signers = BTreeSet<RelayId>;

/// Committees are numbered from 0, the founders'.
pub type Term = u32;

/// A voter's public key or a tag, not yet decoded.
pub type Encoded = [u8; 32];

/// A digest that names one kind of thing, and cannot pass for the name of another.
macro_rules! id {
    ($name:ident) => {
        #[derive(
            Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize,
        )]
        pub struct $name(pub Digest);

        impl AsRef<[u8]> for $name {
            fn as_ref(&self) -> &[u8] {
                self.0.as_ref()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id!(PollId);
id!(RollId);
id!(RegisterId);
id!(DrawId);
id!(RoomId);
id!(MeetingId);

/// A version of the rules that blocks follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct RulesVersion(pub u16);

impl RulesVersion {
    /// Of a network whose genesis states no other.
    pub const FIRST: Self = Self(1);
    /// Polls have safeguards, orders expire, and relays admit mailers.
    pub const SECOND: Self = Self(2);
    /// The highest that this release knows.
    pub const LATEST: Self = Self::SECOND;
}

impl fmt::Display for RulesVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
