//! Large things on the log: a roll, a ring's ballots, a step of a tally, a room's entries.
//!
//! Each is a hash chain of pieces, and the state holds its head. A client reads from the last piece
//! to the first, so it can check each answer at once and change relays at any point.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, format_of, sharing::Party};
use ostraka_machine::{
    MeetingId, PollId, RegisterId, RelayId, RollId, RoomId,
    store::{Key, Table},
};

use crate::{officials::BoardId, tally::Step};

pub const MAX_PIECE_BYTES: usize = 512 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub enum Shelf {
    /// Each piece is a list of [`crate::RollKey`].
    Roll(RollId),
    /// Each piece is a [`crate::ballot::Ballot`] of this ring.
    Ballots(PollId, u16),
    /// The pieces together are one relay's part in one step.
    Post(PollId, Step, RelayId),
    /// Each piece is a [`crate::room::acts::Entry`].
    Room(RoomId),
    /// The one piece is this seat's dealing of lots for the seating with this item number.
    Dealing(RoomId, u16, Party),
    /// Each piece is a poll's id.
    Polls(RegisterId),
    /// Each piece is a [`crate::register::Enrolment`].
    Enrolments(RegisterId),
    /// Each piece is a [`crate::changes::LoggedChange`].
    Changes(PollId),
    /// Each piece is a [`crate::officials::Decision`].
    Decisions(BoardId),
    /// By [`crate::statements::statements_id`]. The pieces together are a list of texts.
    Statements(Digest),
    /// The one piece is the attachment of the room's so-manieth entry, from 1: a [`crate::room::exhibits::Handing`]'s.
    Exhibits(RoomId, u32),
    /// Each piece is a [`crate::meeting::acts::Entry`].
    Meeting(MeetingId),
    /// Each piece is a [`crate::meeting::acts::Announcement`].
    Meetings(RegisterId),
}

impl Shelf {
    pub fn key(&self, position: u32) -> Key {
        Table::Shelf.key().id(Digest::of("shelf", self)).number(position)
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
