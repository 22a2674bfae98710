//! Large things on the log: a roll, a ring's ballots, a step of a tally, a room's entries.
//!
//! Each is a hash chain of pieces, and the state holds its head. A client reads from the last piece
//! to the first, so it can check each answer at once and change relays at any point.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, format_of, sharing::Party};

use crate::{
    committee::RelayId,
    poll::{PollId, RollId},
    register::RegisterId,
    room::{ItemNumber, RoomId},
    store::{Key, Table},
    tally::Step,
};

pub const MAX_PIECE_BYTES: usize = 512 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub enum Shelf {
    /// Each piece is a list of [`crate::ledger::RollKey`].
    Roll(RollId),
    /// Each piece is a [`crate::poll::Ballot`] of this ring.
    Ballots(PollId, u16),
    /// The pieces together are one relay's part in one step.
    Post(PollId, Step, RelayId),
    /// Each piece is a [`crate::room::acts::Entry`].
    Room(RoomId),
    /// The one piece is this seat's dealing of lots for this seating.
    Dealing(RoomId, ItemNumber, Party),
    /// Each piece is a poll's id.
    Polls(RegisterId),
    /// Each piece is a [`crate::register::Enrolment`].
    Enrolments(RegisterId),
}

impl Shelf {
    pub fn key(&self, position: u32) -> Key {
        Table::Shelf.key().id(Digest::of("shelf", self)).number(position)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Chain {
    pub length: u32,
    pub head: Digest,
}

impl Chain {
    #[must_use]
    pub fn push(self, piece: &[u8]) -> Self {
        Self { length: self.length.saturating_add(1), head: Digest::of("piece", &(self.head, piece)) }
    }
}

/// As a relay stores it.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Piece {
    /// The head of the chain without it.
    pub before: Digest,
    pub bytes: Vec<u8>,
}
format_of!(Piece, "piece", version 1, at most MAX_PIECE_BYTES + 64);
