//! The records that the log determines, and where each is stored.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::tree::{Path, Root, leaf_digest};
use ostraka_crypto::{Digest, encoding::decode, format_of, sphinx};
use ostraka_machine::{
    DrawId, Encoded, MeetingId, PollId, RegisterId, RelayId, RollId, RoomId, Term, Time,
    chain::Chain,
    store::{Key, Table},
};

use crate::officials::BoardId;

/// A record that a client can have proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Leaf {
    Tenure(Term),
    MixKeys,
    Organiser(Encoded),
    Roll(RollId),
    Poll(PollId),
    Epoch,
    Draw(DrawId),
    Room(RoomId),
    Succession,
    /// That of the last handover.
    Plan,
    Register(RegisterId),
    /// By the invitation's key.
    Enrolled(RegisterId, Encoded),
    RollChanges(PollId),
    Mailers,
    /// For the committee of this term.
    Mandate(Term),
    Docket(BoardId),
    /// The officials' last decision to let this key be retired.
    Permit(BoardId, Encoded),
    /// By [`crate::statements::statements_id`].
    Statements(Digest),
    Meeting(MeetingId),
}

impl Leaf {
    pub fn key(&self) -> Key {
        match self {
            Self::Tenure(term) => Table::Tenure.key().number(*term),
            Self::Succession => Table::Succession.key(),
            Self::Plan => Table::Plan.key(),
            Self::MixKeys => Table::MixKeys.key(),
            Self::Organiser(key) => Table::Organiser.key().id(key),
            Self::Roll(id) => Table::Roll.key().id(id),
            Self::Poll(id) => Table::Poll.key().id(id),
            Self::Register(id) => Table::Register.key().id(id),
            Self::Enrolled(id, guest) => Table::Enrolled.key().id(id).id(guest),
            Self::RollChanges(id) => Table::RollChanges.key().id(id),
            Self::Mailers => Table::Mailers.key(),
            Self::Mandate(term) => Table::Mandate.key().number(*term),
            Self::Docket(id) => Table::Docket.key().id(id.0),
            Self::Permit(id, key) => Table::Permit.key().id(id.0).id(key),
            Self::Statements(id) => Table::Statements.key().id(id),
            Self::Meeting(id) => Table::Meeting.key().id(id),
            Self::Epoch => Table::Epoch.key(),
            Self::Draw(id) => Table::Draw.key().id(id),
            Self::Room(id) => Table::Room.key().id(id),
        }
    }
}

/// Where a ring's entries are, by position.
pub fn list_key(poll: &PollId, ring: u16, position: u32) -> Key {
    Table::ListEntry.key().id(poll).number(ring).number(position)
}

/// Each relay's current mix key.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct MixKeys(pub BTreeMap<RelayId, MixKey>);
format_of!(MixKeys, "list of mix keys", version 1, at most 16 << 10);

impl MixKeys {
    pub fn decoded(&self) -> BTreeMap<RelayId, sphinx::PublicKey> {
        self.0.iter().filter_map(|(id, logged)| Some((*id, decode("mix key", &logged.key).ok()?))).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct MixKey {
    pub serial: u64,
    /// Checked when it was logged. Decoding costs a multiplication, so it waits until it is needed.
    pub key: Encoded,
    /// The time of the block that logged it.
    pub since: Time,
}

impl MixKey {
    /// A relay's first serial comes from the term, so that its old notices are void if it leaves and returns.
    pub fn next_serial(logged: Option<&Self>, term: Term) -> u64 {
        logged.map_or(u64::from(term) << 32, |logged| logged.serial + 1)
    }
}

/// A roll is frozen once it is full.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct RollState {
    pub organiser: Encoded,
    pub size: u32,
    pub filled: u32,
    pub last_key: Encoded,
    pub chunks: Chain,
}
format_of!(RollState, "roll record", version 1, at most 128);

/// One chunk's keys without their proofs, which is what rings are read from.
#[derive(BorshSerialize, BorshDeserialize)]
pub(crate) struct RollKeys(pub Vec<Encoded>);
format_of!(RollKeys, "chunk of a roll", version 1, at most 128 << 10);

/// How many organisers a relay has admitted.
#[derive(Default, BorshSerialize, BorshDeserialize)]
pub(crate) struct Admissions(pub u32);
format_of!(Admissions, "count of admissions", version 1, at most 5);

/// A record with its path to a state root.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Proven {
    pub record: Vec<u8>,
    pub path: Path,
}

impl Proven {
    pub fn proves(&self, leaf: &Leaf, state: &Root) -> bool {
        state.holds(&self.path, [(self.path.first, leaf_digest(&leaf.key(), &self.record))].into())
    }
}
