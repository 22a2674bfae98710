//! Whom a relay is linked to, and where it stands among them.

use std::collections::BTreeMap;

use ostraka_consensus::roster::Addresses;
use ostraka_machine::{Encoded, Fatal, Height, RelayId, committee::Committee};

use crate::log::Log;

/// For so many blocks, those who have left or failed to join are still told what happens.
const LINGER: u64 = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Peer {
    pub transport: Encoded,
    pub addresses: Vec<String>,
}

pub type Peers = BTreeMap<RelayId, Peer>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It has never been in the committee, as far as its log goes.
    Candidate,
    Member,
    /// Its term is over, and the others may still need its ballots or its beacon's shares.
    Leaving,
    /// It can be stopped.
    Retired,
}

impl Role {
    /// `last_round` is the beacon's.
    pub(crate) fn of(log: &Log, last_round: Height, owes_ballots: bool) -> Self {
        let present = log.context.tenure(log.height() + 1);
        if present.committee.contains(log.context.me) {
            Self::Member
        } else if !log.context.is_member(present.first - 1) {
            Self::Candidate
        } else if last_round < present.first || owes_ballots {
            // The new term's first round shows that one of its honest relays has all the old rounds.
            Self::Leaving
        } else {
            Self::Retired
        }
    }
}

pub fn peers(log: &Log, last_round: Height) -> Result<Peers, Fatal> {
    let (next, mut peers) = (log.ledger.height() + 1, Peers::new());
    let mut add = |committee: &Committee, addresses: &Addresses| {
        for (id, member) in committee.members().iter().filter(|(id, _)| **id != log.context.me) {
            let addresses = addresses.get(id).cloned().unwrap_or_default();
            peers.insert(*id, Peer { transport: member.transport, addresses });
        }
    };
    let present = log.context.tenure(next);
    let previous = (next < present.first + LINGER || last_round < present.first)
        .then(|| log.context.tenure(present.first - 1));
    for tenure in previous.iter().chain([&present, log.ledger.roster().last()]) {
        add(&tenure.committee, &tenure.addresses);
    }
    if log.ledger.is_whole()
        && let Some((plan, attempt)) = log.ledger.handover()?
        && (attempt.is_running() || log.replica.time() < attempt.since + LINGER * log.params().period)
    {
        add(&plan.committee, &plan.addresses);
    }
    Ok(peers)
}
