//! The bytes of a poll's definition and state. A released type never changes, nor does any type inside it.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_ballot::Form;
use ostraka_crypto::{Digest, format_of, schnorr::PublicKey};
use ostraka_machine::{Encoded, PollId, RegisterId, RelayId, RollId, Time, chain::Chain};

use super::{Closed, Orders, PollState, RingState, Spec};

/// Orders, responses and records hold it bare, with no version before it.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct SpecV1 {
    pub organiser: PublicKey,
    pub roll: RollId,
    pub nonce: [u8; 16],
    pub form: Form,
    pub ring_size: u16,
    pub opens_at: Time,
    pub closes_at: Time,
    pub register: Option<RegisterId>,
    pub is_brief: bool,
}

impl From<Spec> for SpecV1 {
    fn from(from: Spec) -> Self {
        let Spec { organiser, roll, nonce, form, ring_size, opens_at, closes_at, register, is_brief } = from;
        Self { organiser, roll, nonce, form, ring_size, opens_at, closes_at, register, is_brief }
    }
}

impl From<SpecV1> for Spec {
    fn from(from: SpecV1) -> Self {
        let SpecV1 { organiser, roll, nonce, form, ring_size, opens_at, closes_at, register, is_brief } =
            from;
        Self { organiser, roll, nonce, form, ring_size, opens_at, closes_at, register, is_brief }
    }
}

impl SpecV1 {
    pub fn id(&self) -> PollId {
        PollId(Digest::of("poll", self))
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
enum Specs {
    V1(SpecV1) = 1,
}
format_of!(Spec, "poll definition", versions up to 1 as Specs, at most 512 << 10);

impl From<Spec> for Specs {
    fn from(value: Spec) -> Self {
        Self::V1(value.into())
    }
}

impl From<Specs> for Spec {
    fn from(Specs::V1(stored): Specs) -> Self {
        stored.into()
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
struct PollStateV1 {
    organiser: Encoded,
    sponsor: RelayId,
    orders: Orders,
    is_brief: bool,
    roll: Chain,
    width: u32,
    opens_at: Time,
    closes_at: Time,
    closed: Option<Closed>,
    rings: Vec<RingState>,
}

impl From<PollState> for PollStateV1 {
    fn from(from: PollState) -> Self {
        let PollState {
            organiser,
            sponsor,
            orders,
            is_brief,
            roll,
            width,
            opens_at,
            closes_at,
            closed,
            rings,
        } = from;
        Self { organiser, sponsor, orders, is_brief, roll, width, opens_at, closes_at, closed, rings }
    }
}

impl From<PollStateV1> for PollState {
    fn from(from: PollStateV1) -> Self {
        let PollStateV1 {
            organiser,
            sponsor,
            orders,
            is_brief,
            roll,
            width,
            opens_at,
            closes_at,
            closed,
            rings,
        } = from;
        Self { organiser, sponsor, orders, is_brief, roll, width, opens_at, closes_at, closed, rings }
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
enum PollStates {
    V1(PollStateV1) = 1,
}
format_of!(PollState, "poll state", versions up to 1 as PollStates, at most 192 << 10);

impl From<PollState> for PollStates {
    fn from(value: PollState) -> Self {
        Self::V1(value.into())
    }
}

impl From<PollStates> for PollState {
    fn from(PollStates::V1(stored): PollStates) -> Self {
        stored.into()
    }
}
