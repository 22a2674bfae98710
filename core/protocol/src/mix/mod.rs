//! The mix: Sphinx packets with Poisson delays and cover traffic, after Piotrowska et al., "The
//! Loopix Anonymity System". The [`Courier`] is a voter's side and the [`Mixer`] a relay's.
//!
//! The first relay of a route sees an address and no ballot, and the last a ballot and no address.
//! On a quiet network, timing alone can still connect the two.

pub mod backlog;
pub mod courier;
pub mod mixer;
pub mod peeling;

use borsh::{BorshDeserialize, BorshSerialize};
pub use courier::Courier;
pub use mixer::Mixer;
use ostraka_crypto::{Digest, encoding::Format, format_of};

use crate::poll::Ballot;

/// The Sphinx context of all polls' packets. Each cascade of a room has its own.
pub const POLLS: Digest = Digest([0; 32]);
/// The hops of a poll's route.
pub const ROUTE_HOPS: usize = 3;
/// No delay exceeds this many mean delays.
const MAX_DELAY_FACTOR: u64 = 12;

/// What the last hop finds.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Cargo {
    Cover,
    Ballot(Ballot),
}
format_of!(Cargo, "mix payload", version 1, at most 32 << 10);

impl Cargo {
    /// The payload that a ballot with answers of this width needs on a ring of this size.
    pub fn ballot_bytes(width: usize, ring_size: u32) -> usize {
        Self::Cover.to_bytes().len() + Ballot::encoded_bytes(width, ring_size)
    }
}
