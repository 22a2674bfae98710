//! What a relay says of itself.

use ostraka_ledger::handover::Upgrade;
use ostraka_machine::{Height, RelayId, RulesVersion, Term, Time, View};

use crate::peers::Role;

#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub height: Height,
    pub time: Time,
    pub view: View,
    pub leader: RelayId,
    pub epoch: u64,
    /// That of the last block.
    pub term: Term,
    /// Those of the next block.
    pub rules: RulesVersion,
    /// The last that the operators agreed on. It may lie ahead.
    pub upgrade: Option<Upgrade>,
    pub relays: usize,
    pub role: Role,
    /// Old rounds that it has yet to fetch.
    pub missing_rounds: u64,
    /// Whether the dealing key has done its work.
    pub founded: bool,
    /// The latest that the beacon has published.
    pub round: Height,
    /// The last block and round are current, and this relay's mix key and admissions are in the log.
    pub ready: bool,
    /// Whether it abstains, because it may have forgotten votes.
    pub recovering: bool,
    /// Whether it holds its shares of the network's keys.
    pub key_shares: bool,
    pub uncounted: usize,
    pub pending: usize,
    pub unverified: usize,
    pub held_packets: usize,
    /// Since the start.
    pub shed_packets: u64,
}
