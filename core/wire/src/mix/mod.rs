//! The mix: Sphinx packets with Poisson delays and cover traffic, after Piotrowska et al., "The
//! Loopix Anonymity System". The [`PacketScheduler`] is a voter's side and the [`Mixer`] a relay's.
//!
//! The first relay of a route sees an address and no ballot, and the last a ballot and no address.
//! On a quiet network, timing alone can still connect the two.

pub mod backlog;
pub mod cadence;
pub mod fragments;
pub mod mixer;
pub mod peeling;
pub mod scheduler;

use borsh::{BorshDeserialize, BorshSerialize};
pub use mixer::Mixer;
use ostraka_crypto::{Digest, format_of};
use ostraka_ledger::ballot::{Ballot, BallotV2};
pub use scheduler::PacketScheduler;

/// The Sphinx context of all polls' packets. Each cascade of a room has its own.
pub const POLLS: Digest = Digest([0; 32]);
/// No delay exceeds this many mean delays.
const MAX_DELAY_FACTOR: u64 = 12;

/// What the last hop finds.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Payload {
    Cover,
    Ballot(Ballot),
    BallotV2(BallotV2),
    Fragment(fragments::Fragment),
}

impl From<Ballot> for Payload {
    fn from(ballot: Ballot) -> Self {
        BallotV2::of(ballot).map_or_else(Self::Ballot, Self::BallotV2)
    }
}

format_of!(Payload, "mix payload", version 1, at most 32 << 10);
