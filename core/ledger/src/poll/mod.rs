//! A poll: its definition, and its state on the log.
//!
//! [`Spec`] and [`PollState`] are what the logic uses, and have no bytes of their own. Ids, signatures and leaves are
//! made from the frozen types in `versions`, so these two can grow without changing any.

mod versions;

use std::collections::BTreeSet;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_ballot::Form;
use ostraka_consensus::{beacon::Round, genesis::Params};
use ostraka_crypto::{
    Digest, NetworkId, Transcript,
    ring::Ring,
    schnorr::{self, PublicKey},
};
use ostraka_machine::{
    Encoded, Height, Millis, PollId, RegisterId, RelayId, RollId, Term, Time, chain::Chain,
    committee::Certificate,
};
pub use versions::SpecV1;

use crate::{
    ballot::List,
    tally::{Outcome, Plaintexts, Progress, Shape, answers_in},
};

/// With two periods, by which a voter's sight of the log may lag, the longest drain of a brief poll.
const BRIEF_MIX: Millis = 3_000;

/// Everything that an organiser fixes when opening a poll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    pub organiser: PublicKey,
    pub roll: RollId,
    /// Keeps two polls with the same contents apart.
    pub nonce: [u8; 16],
    pub form: Form,
    /// A larger roll is split evenly into rings of at most this size.
    pub ring_size: u16,
    pub opens_at: Time,
    pub closes_at: Time,
    /// The organiser's register that lists it, so that its members' pages find it.
    pub register: Option<RegisterId>,
    /// A motion in a meeting, whose voters are online and wait for the result. Its drain is short.
    pub is_brief: bool,
}

impl Spec {
    pub fn id(&self) -> PollId {
        SpecV1::from(self.clone()).id()
    }

    /// `lots` is the round of [`Closed::lots_round`], which nobody knew until the ballots were final.
    pub fn count(&self, Plaintexts { ballots, traced, .. }: &Plaintexts, lots: &Round) -> Outcome {
        let answers = answers_in(ballots, self.form.width());
        let tally = self.form.tally(answers, &Digest::of("lots", &(self.id(), lots.randomness)).0);
        Outcome { tally, traced: traced.clone(), lots: lots.clone(), opened: ballots.clone() }
    }
}

/// The sizes of the rings of a roll, which differ by at most one.
pub fn ring_sizes(roll: u32, ring_size: u16) -> impl Iterator<Item = u32> {
    let rings = roll.div_ceil(ring_size.max(1).into());
    (0..rings).map(move |ring| roll / rings + u32::from(ring < roll % rings))
}

/// A poll's leaf of the state tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PollState {
    pub organiser: Encoded,
    /// The relay that admitted the organiser. Relays share their room and their time out by it.
    pub sponsor: RelayId,
    pub orders: Orders,
    pub is_brief: bool,
    /// The roll's chunks. Its head is the roll's name.
    pub roll: Chain,
    /// The length of every ballot's answers, before they are sealed.
    pub width: u32,
    pub opens_at: Time,
    /// The deadline as it stands. Ending or cancelling the poll brings it forward.
    pub closes_at: Time,
    /// Once it is set, the lists are final.
    pub closed: Option<Closed>,
    pub rings: Vec<RingState>,
}

/// The organiser's signatures on all that it has ordered for one poll.
///
/// Frozen, as part of version 1 of a poll's state.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Orders {
    pub open: schnorr::Signature,
    pub extensions: Vec<Extension>,
    pub end: Option<schnorr::Signature>,
    pub cancel: Option<schnorr::Signature>,
}

/// Frozen, as part of version 1 of a poll's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Extension {
    /// Of the block that logged it.
    pub time: Time,
    pub closes_at: Time,
    pub order: schnorr::Signature,
}

/// Frozen, as part of version 1 of a poll's state.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Closed {
    /// Of the closing block.
    pub height: Height,
    pub time: Time,
    pub term: Term,
    /// A quorum's signatures on [`PollState::closing_statement`].
    pub drained: Certificate,
    pub tally: Progress,
}

/// Frozen, as part of version 1 of a poll's state.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct RingState {
    /// Rolls are sorted, so this tells a voter which ring to fetch without asking for their key.
    pub first_key: Encoded,
    pub size: u32,
    /// The ring's digest.
    pub keys: Digest,
    pub list: List,
    /// The same ballots whole, with their proofs.
    pub ballots: Chain,
    /// How many members have a ballot in the list.
    pub voted: u32,
}

impl RingState {
    /// A ring of these keys before anyone has voted.
    pub fn new(keys: &[Encoded]) -> Self {
        Self {
            first_key: keys.first().copied().unwrap_or_default(),
            size: keys.len() as u32,
            keys: Ring::digest_of(keys),
            list: List::default(),
            ballots: Chain::default(),
            voted: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Scheduled,
    Open,
    /// Past the deadline. Relays still accept what was in the mix.
    Draining,
    /// Relays accept nothing more, and wait until all that they accepted is logged.
    Closing,
    /// The lists are final, and the relays shuffle and decrypt.
    Counting,
    Counted,
    Cancelled,
}

impl Closed {
    /// The committees that closed it and counted it, but for the founders.
    pub fn later_terms(&self) -> BTreeSet<Term> {
        [self.term, self.tally.term].into_iter().filter(|term| *term > 0).collect()
    }

    /// The round of the beacon that breaks the poll's ties.
    pub fn lots_round(&self) -> Height {
        self.height.saturating_add(1)
    }
}

impl PollState {
    /// The stage at a block's time.
    pub fn stage(&self, time: Time, params: &Params) -> Stage {
        match &self.closed {
            Some(closed) if closed.tally.step().is_none() => Stage::Counted,
            Some(_) => Stage::Counting,
            None if self.orders.cancel.is_some() => Stage::Cancelled,
            None if time >= self.acceptance_ends(params) => Stage::Closing,
            None if time >= self.closes_at => Stage::Draining,
            None if time >= self.opens_at => Stage::Open,
            None => Stage::Scheduled,
        }
    }

    pub fn acceptance_ends(&self, params: &Params) -> Time {
        let longest = if self.is_brief { 2 * params.period + BRIEF_MIX } else { Millis::MAX };
        self.closes_at.saturating_add(params.drain.min(longest))
    }

    pub fn was_extended_to(&self, deadline: Time) -> bool {
        self.orders.extensions.iter().any(|extension| extension.closes_at == deadline)
    }

    pub fn tally(&self) -> Option<&Progress> {
        self.closed.as_ref().map(|closed| &closed.tally)
    }

    /// The shape of a tally of the lists as they stand, by a committee in which `enough` is t + 1.
    pub fn shape(&self, enough: usize) -> Shape {
        let sum = |part: fn(&RingState) -> u32| self.rings.iter().map(part).fold(0, u32::saturating_add);
        let traced = sum(|ring| ring.list.length.saturating_sub(ring.voted));
        Shape { rows: sum(|ring| ring.voted), width: self.width, traced, enough: enough as u16 }
    }

    /// The only ring that could hold this key.
    pub fn ring_of(&self, key: &PublicKey) -> u16 {
        self.rings.iter().skip(1).filter(|ring| ring.first_key <= *key.bytes()).count() as u16
    }

    /// What a relay signs to say that every ballot that it accepted is in the log.
    pub fn closing_statement(&self, network: &NetworkId, poll: &PollId) -> Digest {
        Transcript::new("poll drained", network).with("poll", poll).with("deadline", &self.closes_at).digest()
    }
}
