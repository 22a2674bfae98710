//! What a relay reports about itself.

use ostraka_relay::{Role, Status};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RelayStatus {
    ready: bool,
    recovering: bool,
    role: RelayRole,
    /// Whether the dealing key has done its work.
    founded: bool,
    key_shares: bool,
    uncounted: usize,
    height: u64,
    time: u64,
    view: u64,
    leader: u16,
    epoch: u64,
    term: u32,
    /// The version of the rules that its next block follows.
    rules: u16,
    /// The version that the operators have agreed on. It may lie ahead.
    agreed_rules: u16,
    /// How many the committee has.
    relays: usize,
    round: u64,
    missing_rounds: u64,
    pending: usize,
    unverified: usize,
    held_packets: usize,
    shed_packets: u64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RelayRole {
    Candidate,
    Member,
    Leaving,
    Retired,
}

impl From<Status> for RelayStatus {
    fn from(status: Status) -> Self {
        Self {
            ready: status.ready,
            recovering: status.recovering,
            role: match status.role {
                Role::Candidate => RelayRole::Candidate,
                Role::Member => RelayRole::Member,
                Role::Leaving => RelayRole::Leaving,
                Role::Retired => RelayRole::Retired,
            },
            founded: status.founded,
            key_shares: status.key_shares,
            uncounted: status.uncounted,
            height: status.height.0,
            time: status.time.0,
            view: status.view.0,
            leader: status.leader,
            epoch: status.epoch,
            term: status.term,
            rules: status.rules.0,
            agreed_rules: status.upgrade.map_or(status.rules, |upgrade| upgrade.to).0,
            relays: status.relays,
            round: status.round.0,
            missing_rounds: status.missing_rounds,
            pending: status.pending,
            unverified: status.unverified,
            held_packets: status.held_packets,
            shed_packets: status.shed_packets,
        }
    }
}
