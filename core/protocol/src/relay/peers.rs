//! Whom a relay is linked to, and where it stands among them.

use std::collections::BTreeMap;

use super::{Output, Relay};
use crate::{
    committee::{Committee, RelayId},
    ledger::Refusal,
    machine::{Effect, Effects},
    poll::Encoded,
    rondo_bft::Height,
    roster::Addresses,
};

/// For so many blocks, those who have left or failed to join are still told what happens.
const LINGER: Height = 256;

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

impl Relay {
    pub(super) fn role(&self) -> Role {
        let present = self.seat.tenure(self.replica.height() + 1);
        if present.committee.contains(self.seat.me) {
            Role::Member
        } else if !self.seat.is_member(present.first - 1) {
            Role::Candidate
        } else if self.beacon.round() < present.first || self.pool.owing().next().is_some() {
            // The new term's first round shows that one of its honest relays has all the old rounds.
            Role::Leaving
        } else {
            Role::Retired
        }
    }

    /// Tells the driver, if they have changed.
    pub(super) fn review_peers(&mut self, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        let (next, mut peers) = (self.ledger.height() + 1, Peers::new());
        let mut add = |committee: &Committee, addresses: &Addresses| {
            for (id, member) in committee.members().iter().filter(|(id, _)| **id != self.seat.me) {
                let addresses = addresses.get(id).cloned().unwrap_or_default();
                peers.insert(*id, Peer { transport: member.transport, addresses });
            }
        };
        let present = self.seat.tenure(next);
        let previous = (next < present.first + LINGER || self.beacon.round() < present.first)
            .then(|| self.seat.tenure(present.first - 1));
        for tenure in previous.iter().chain([&present, self.ledger.roster().last()]) {
            add(&tenure.committee, &tenure.addresses);
        }
        if self.ledger.is_whole()
            && let Some((plan, attempt)) = self.ledger.handover()?
            && (attempt.is_running() || self.replica.time() < attempt.since + LINGER * self.params().period)
        {
            add(&plan.committee, &plan.addresses);
        }
        if peers != self.peers {
            self.peers = peers.clone();
            effects.push(Effect::Emit(Output::Peers(peers)));
        }
        Ok(())
    }
}
