//! What travels between relays, and between a client and a relay.
//!
//! An appended variant is sent only under rules that every running relay knows it by.

use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::{
    beacon::{self, Published},
    block::Anchor,
    founding,
    genesis::{MAX_SUBSET_BYTES, Network},
    rondo_bft,
};
use ostraka_crypto::{
    Digest, bls,
    encoding::{DecodeError, Format},
    format_of,
};
use ostraka_ledger::{
    Leaf, Proven, Refusal, SignedOrder, TimedOrder, Transaction,
    ballot::Entry,
    changes::Retirement,
    direct_count::SignedPost,
    handover::SignedApproval,
    meeting,
    officials::Stance,
    poll::{Spec, SpecV1, SpecV2},
    register::Enrolment,
    room::{
        acts::Submission,
        cascade::{Batch, Cast, Place},
    },
    shelf::Shelf,
};
use ostraka_machine::{Encoded, Height, PollId, Time};

use crate::transfer;

/// The most leaves in one [`Request::Read`].
pub const MAX_LEAVES: usize = 4;
/// A [`Response::Pieces`] ends with the piece that brings it to this size.
pub const PAGE_BYTES: usize = 128 << 10;
/// The longest message between relays, but for an epoch's dealings.
const MAX_PLAIN_MESSAGE: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum PeerMessage {
    Bft(rondo_bft::Message),
    /// Verified transactions that are not logged yet.
    Pending(Vec<Rc<Transaction>>),
    /// The sender's signature on the poll's closing statement.
    Drained(PollId, bls::Signature),
    Packet(Vec<u8>),
    Founding(founding::Message),
    Beacon(beacon::Message),
    Batch(Batch),
    Transfer(transfer::Message),
    /// The sender's signature on the poll's final statement.
    Counted(PollId, bls::Signature),
    /// The sender's part in a motion's direct count.
    Post(Box<SignedPost>),
    /// The final statement that the sender's direct count has led to, and its signature on that.
    CountedDirectly(PollId, Digest, bls::Signature),
}
format_of!(PeerMessage, "relay message", version 1, at most MAX_PLAIN_MESSAGE + MAX_SUBSET_BYTES);

/// There is no request for one ballot: it would link an address to that ballot.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Request {
    /// Leaves of the current state, and all of one ring's list from a position on.
    Read {
        leaves: Vec<Leaf>,
        list: Option<Position>,
    },
    Spec(PollId),
    Ring(PollId, u16),
    /// Pieces of a roll, a room or a closed poll: from the one before the second position, back to the first.
    Pieces(Shelf, u32, u32),
    Order(Box<SignedOrder>),
    Packet(Vec<u8>),
    /// A round of the beacon, or the latest.
    Round(Option<Height>),
    Act(Box<Submission>),
    Cast(Box<Cast>),
    /// The ballots that have left this cascade, from its last relay.
    Batch(Place),
    Approval(Box<SignedApproval>),
    Enrolment(Box<Enrolment>),
    TimedOrder(Box<TimedOrder>),
    Retirement(Box<Retirement>),
    Stance(Box<Stance>),
    MeetingAct(Box<meeting::acts::Act>),
}
format_of!(Request, "request", version 1, at most 512 << 10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Position {
    pub poll: PollId,
    pub ring: u16,
    pub from: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Response {
    Reading(Box<Reading>),
    Spec(Box<SpecV1>),
    Ring(Vec<Encoded>),
    /// The last first, and the head of the chain without them.
    Pieces(Vec<Vec<u8>>, Digest),
    /// Promises nothing. Only the log shows that an order or a ballot arrived.
    Taken,
    Refused(Refusal),
    Round(Box<Published>),
    Batch(Vec<Vec<u8>>),
    SpecV2(Box<SpecV2>),
}
// The longest is a reading of a full ring in which everybody has recast as often as they can.
format_of!(Response, "response", version 1, at most 3 << 20);

impl From<Spec> for Response {
    fn from(spec: Spec) -> Self {
        spec.frozen().map_or_else(Self::Spec, Self::SpecV2)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Reading {
    /// The relay's own clock, for a device whose clock is wrong.
    pub clock: Time,
    /// Encoded, since a client needs it only once.
    pub charter: Vec<u8>,
    pub anchor: Anchor,
    /// In the order asked for. Absence is not proved.
    pub leaves: Vec<Option<Proven>>,
    pub entries: Vec<Entry>,
}

impl PeerMessage {
    /// Also refuses a mix packet of any size but the network's two.
    pub fn decode(bytes: &[u8], network: &Network) -> Result<Self, DecodeError> {
        match Self::from_bytes(bytes)? {
            Self::Packet(packet) if !network.params.is_packet_size(packet.len()) => Err(misfit()),
            message => Ok(message),
        }
    }
}

impl Request {
    /// Also refuses a mix packet of any size but the network's two.
    pub fn decode(bytes: &[u8], network: &Network) -> Result<Self, DecodeError> {
        match Self::from_bytes(bytes)? {
            Self::Packet(packet) if !network.params.is_packet_size(packet.len()) => Err(misfit()),
            request => Ok(request),
        }
    }
}

fn misfit() -> DecodeError {
    DecodeError::Malformed { name: "mix packet", cause: "it has the wrong size".into() }
}
