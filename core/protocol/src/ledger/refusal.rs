//! Why a transaction cannot go on the log, and the limits that it must keep.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{encoding::DecodeError, ring::MAX_RING};

use crate::{
    draw::MAX_DRAW_DAYS,
    poll::{MAX_POLL_DAYS, MAX_RINGS, MIN_RING_SIZE},
};

pub const MIN_ROLL: u32 = 2;
pub const MAX_ROLL: u32 = 100_000;
pub const MAX_ORGANISERS_PER_RELAY: u32 = 1_000;
pub const MAX_ROLLS_PER_ORGANISER: u32 = 10_000;
pub const MAX_KEYS_PER_ORGANISER: u32 = 2_000_000;
pub const MAX_POLLS_PER_ORGANISER: u32 = 10_000;
pub const MAX_UNCLOSED_PER_ORGANISER: u32 = 200;
pub const MAX_DRAWS_PER_ORGANISER: u32 = 10_000;
pub const MAX_ROOMS_PER_ORGANISER: u32 = 1_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, BorshSerialize, BorshDeserialize)]
pub enum Refusal {
    #[error("this is already in the log")]
    Logged,
    #[error("the signature is invalid")]
    Signature,
    #[error("no relay has admitted this organiser; ask a relay's operator")]
    NotAdmitted,
    #[error("this belongs to another organiser")]
    NotOwner,
    #[error("the quota of {limit} {what} is used up")]
    Quota { what: String, limit: u32 },
    #[error("a roll has {MIN_ROLL} to {MAX_ROLL} voters")]
    RollSize,
    #[error("a roll's chunks must come in order, with ascending keys and no key twice, and match its name")]
    RollOrder,
    #[error("the roll is not in the log, or not all of it")]
    NoRoll,
    #[error("the ring size must be from {MIN_RING_SIZE} to {MAX_RING}, and give at most {MAX_RINGS} rings")]
    RingSize,
    #[error("the deadline must be in the future, after the opening and within {MAX_POLL_DAYS} days")]
    Deadline,
    #[error("{0}")]
    Form(String),
    #[error(
        "a ballot of this poll takes {needed} bytes and a mix packet holds {payload}; ask fewer or shorter questions"
    )]
    TooWide { needed: u32, payload: u32 },
    #[error("with these questions a poll can have at most {most} voters; ask fewer or shorter questions")]
    TooLarge { most: u32 },
    #[error("there is no such poll")]
    NoPoll,
    #[error("the poll is not open")]
    NotOpen,
    #[error("the poll cannot close yet")]
    NotDrained,
    #[error("the ballot does not have this poll's shape")]
    Shape,
    #[error("the relay is busy; try again shortly")]
    Busy,
    /// Not the transaction's fault.
    #[error("the relay's database is damaged: {0}")]
    Damaged(String),
    #[error("the beacon has not produced this round yet")]
    NoRound,
    #[error("there is no such draw")]
    NoDraw,
    #[error("a draw's round must be in the future, and within {MAX_DRAW_DAYS} days")]
    DrawRound,
    #[error("there is no such meeting")]
    NoRoom,
    /// By a room's rules.
    #[error("{0}")]
    OutOfOrder(String),
    #[error(
        "the relay that admitted this organiser has revoked it; ask a relay's operator to admit a new key"
    )]
    Revoked,
    #[error("this relay is not in the committee")]
    NotMember,
    /// By the rules of a handover.
    #[error("{0}")]
    Handover(String),
    #[error("there is no such register")]
    NoRegister,
    #[error("the poll was cancelled")]
    Cancelled,
    #[error("the poll's deadline has passed")]
    PastDeadline,
    #[error("the new deadline must be after the present one, and within {MAX_POLL_DAYS} days")]
    Extension,
}

impl From<DecodeError> for Refusal {
    fn from(error: DecodeError) -> Self {
        Self::Damaged(error.to_string())
    }
}

pub(crate) fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}

/// The quota's use after adding `more`.
pub(super) fn spend(used: u32, more: u32, limit: u32, what: &str) -> Result<u32, Refusal> {
    used.checked_add(more)
        .filter(|total| *total <= limit)
        .ok_or_else(|| Refusal::Quota { what: what.into(), limit })
}
