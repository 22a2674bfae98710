//! What the network does to messages.

use ostraka_consensus::{beacon, block::Phase, rondo_bft::Message};
use ostraka_machine::{Millis, View};
use ostraka_wire::PeerMessage;
use rand::RngExt;

use crate::{
    Rng,
    world::{Flight, HostId},
};

pub enum Weather {
    /// Everything arrives within 50 ms, in any order.
    Calm,
    /// Messages cross only within a group, and may be lost, repeated or very late.
    Storm { groups: Vec<u8>, loss: f64, max_delay: Millis },
    /// Calm, but only these hosts' dealings reach the leader promptly.
    Favouring(Vec<HostId>),
    /// An adversary that reads the log's messages and has a plan for each of the first views.
    Schedule(Vec<Plan>),
}

/// The leader's four messages for a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Announcement {
    Proposal,
    Qc(Phase),
}

/// One view of a [`Weather::Schedule`].
#[derive(Clone, Debug)]
pub struct Plan {
    /// The view's messages cross only between hosts on one side.
    pub sides: Vec<bool>,
    /// This announcement reaches only `hearers`, and later ones nobody.
    pub cut: Announcement,
    pub hearers: Vec<HostId>,
    /// Whether hosts that are behind can fetch blocks during the view.
    pub catch_up: bool,
}

impl Weather {
    /// The delay of each copy that arrives. `view` is the last that the sender has reported.
    pub fn delays(&self, flight: &Flight<PeerMessage>, view: View, rng: &mut Rng) -> Vec<Millis> {
        let (copies, max_delay) = match self {
            Self::Favouring(hosts)
                if matches!(flight.message, PeerMessage::Beacon(beacon::Message::Dealing { .. }))
                    && !hosts.contains(&flight.from) =>
            {
                return vec![rng.random_range(2_000..3_000)];
            }
            Self::Calm | Self::Favouring(_) => (1, 50),
            Self::Storm { groups, loss, max_delay } => {
                let arrives = groups[flight.from] == groups[flight.to] && !rng.random_bool(*loss);
                (usize::from(arrives) * (1 + usize::from(rng.random_ratio(1, 20))), *max_delay)
            }
            Self::Schedule(plans) => {
                let view = if let PeerMessage::Bft(Message::NewView { view, .. }) = flight.message {
                    view
                } else {
                    view
                };
                (usize::from(plans.get(view.0 as usize).is_none_or(|plan| plan.allows(flight))), 50)
            }
        };
        (0..copies).map(|_| rng.random_range(1..=max_delay)).collect()
    }
}

impl Plan {
    fn allows(&self, flight: &Flight<PeerMessage>) -> bool {
        let together = self.sides[flight.from] == self.sides[flight.to];
        let heard =
            |what| together && (what < self.cut || (what == self.cut && self.hearers.contains(&flight.to)));
        match &flight.message {
            // Wishes always pass, so that the views go by.
            PeerMessage::Bft(Message::Status { .. }) => true,
            PeerMessage::Bft(Message::Fetch(_) | Message::Blocks(_)) => self.catch_up,
            // The next proposal would give the decision away.
            PeerMessage::Bft(Message::Propose(next))
                if next.parent.as_ref().is_some_and(|parent| parent.view() == next.view) =>
            {
                heard(Announcement::Qc(Phase::Commit))
            }
            PeerMessage::Bft(Message::Propose(_)) => heard(Announcement::Proposal),
            PeerMessage::Bft(Message::Advance(qc)) => heard(Announcement::Qc(qc.vote.phase)),
            PeerMessage::Bft(Message::Sealed(..)) => heard(Announcement::Qc(Phase::Commit)),
            _ => together,
        }
    }
}
