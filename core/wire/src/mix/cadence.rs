//! How often a page sends a packet, and how large. It follows from the poll's public state alone, so all pages of a poll
//! agree, and nothing that a voter does changes it.

use ostraka_consensus::genesis::{Params, SHORT_PAYLOAD};
use ostraka_crypto::ring::MAX_RING;
use ostraka_ledger::{ballot::Ballot, poll::PollState};
use ostraka_machine::Millis;

/// A large poll has more pages online to hide among, and more to serve. A small one keeps all its cover.
const INTERVAL_PER_VOTER: Millis = 3;
/// The least cover, unless the genesis asks for less.
const LONGEST_INTERVAL: Millis = 3_000;
/// A ballot that is cast at the deadline needs four runs of packets, and the drain has time for so many on average.
const RUNS_PER_DRAIN: Millis = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cadence {
    /// The mean time between two packets.
    pub interval: Millis,
    /// Whether the gaps stay near that mean, and are not exponential.
    pub is_steady: bool,
    pub payload: u32,
}

impl Cadence {
    /// It suits every ballot of every poll.
    pub fn fullest(params: &Params) -> Self {
        Self { interval: params.packet_interval, is_steady: false, payload: params.payload }
    }

    pub fn of(poll: &PollState, params: &Params) -> Self {
        let by_roll = INTERVAL_PER_VOTER * Millis::from(poll.first_roll_size());
        let run = by_roll.min(LONGEST_INTERVAL).min(params.drain / RUNS_PER_DRAIN);
        let interval = if poll.is_brief { 0 } else { run / poll.packets(params).max(1) as Millis };
        // Relays of the first release, which may carry a version 1 poll, take only the genesis's size.
        let is_short = poll.safeguards.is_some()
            && poll.sums().is_none()
            && 2 + Ballot::most_v2_bytes(poll.width as usize, MAX_RING as u32) <= SHORT_PAYLOAD as usize;
        Self {
            interval: interval.max(params.packet_interval),
            is_steady: poll.is_motion(),
            payload: if is_short { SHORT_PAYLOAD } else { params.payload },
        }
    }
}
