//! What version 2 adds to a poll's definition and to its state.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::genesis::Params;
use ostraka_crypto::{Digest, schnorr::PublicKey};
use ostraka_machine::{
    Height, Millis, Term, Time,
    chain::Chain,
    committee::{Certificate, Committee},
};

use crate::{
    ballot::SumsShape,
    makers::{Makers, PollMailer},
    officials::{Board, BoardId},
    roll::RollCounts,
};

/// A page downloads its ring's keys and list, and signs over all of it. A larger one hides better, and keeps a phone waiting.
/// A stored plan that names no size has this one in its id.
pub const DEFAULT_RING_SIZE: u16 = 1_024;
const DEFAULT_MINIMUM: u32 = 3;
/// As a view's timeout, in consensus.
const MAX_DOUBLINGS: usize = ostraka_consensus::rondo_bft::MAX_DOUBLINGS as usize;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Safeguards {
    /// Who the organiser says they are. It may be empty.
    pub convener: String,
    /// The key of the secret that all its links share. A register of version 1 links has none.
    pub door: Option<PublicKey>,
    /// With fewer ballots standing, none is opened.
    pub minimum: u32,
    /// Whether the mailer may look who has voted, to remind only the others.
    pub reminds_only_absent: bool,
    pub makers: Makers,
    pub mailer: Option<PollMailer>,
    pub pin: Pin,
    /// In a register's poll, that register's as it is at the opening.
    pub board: Option<Board>,
    /// If the form is weighted, of each position in the roll. Otherwise empty.
    pub weights: Vec<u32>,
}

pub fn default_minimum(roll_size: u32) -> u32 {
    DEFAULT_MINIMUM.min(roll_size)
}

/// The committee that the organiser knew. The poll's id covers it, and a record's chain of terms starts there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Pin {
    pub term: Term,
    pub committee: Digest,
}

impl Pin {
    pub fn of(term: Term, committee: &Committee) -> Self {
        Self { term, committee: Digest::of("committee", committee) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct SafeguardState {
    /// Of the block that logged the poll.
    pub opened: Height,
    /// These four follow from the definition.
    pub door: Option<PublicKey>,
    pub minimum: u32,
    /// The group elements of each question that is shuffled.
    pub piles: Vec<u16>,
    pub sums: Option<SumsShape>,
    /// Each piece is a [`crate::changes::LoggedChange`].
    pub changes: Chain,
    pub counts: RollCounts,
    /// How many keys have joined each ring.
    pub editions: Vec<u16>,
    pub outages: Vec<Outage>,
    pub oversight: Option<Oversight>,
    /// It comes after the tally, and the poll is counted only then.
    pub certified: Option<Certified>,
}

impl SafeguardState {
    /// The round of the beacon that the poll's fingerprint hashes.
    pub fn fingerprint_round(&self) -> Height {
        self.opened.saturating_add(1)
    }
}

/// A poll's officials, as they are now or were at its deadline.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Oversight {
    pub id: BoardId,
    pub board: Board,
}

/// The log stood still from one block's time until the next's, and the deadline lay between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Outage {
    pub from: Time,
    pub until: Time,
}

impl Outage {
    /// Whether it is longer than any gap that this many faulty leaders could make, by their silence and their dates.
    pub fn is_long(&self, params: &Params, faulty: usize) -> bool {
        let views: Millis = (0..faulty).map(|view| params.timeout << view.min(MAX_DOUBLINGS)).sum();
        self.until.since(self.from) > 60_000 + params.period + 2 * params.tolerance + views
    }

    /// The new deadline, if the old one fell in it: as far after its end as voting time was lost.
    pub fn moves(&self, opens_at: Time, deadline: Time) -> Option<Time> {
        (self.from < deadline && deadline <= self.until)
            .then(|| self.until.saturating_add(deadline.since(self.from.max(opens_at))))
    }
}

/// A quorum's signatures, by their own keys, on [`super::PollState::final_statement`].
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Certified {
    pub term: Term,
    pub certificate: Certificate,
}
