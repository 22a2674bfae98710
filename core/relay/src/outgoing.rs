//! What a relay's duties ask for in one step.

use std::collections::VecDeque;

use ostraka_consensus::{block::Header, rondo_bft};
use ostraka_crypto::Digest;
use ostraka_ledger::{LedgerError, LedgerResult};
use ostraka_machine::{Effect, EffectList, Fatal, Height, RelayId, Time, View};
use ostraka_wire::{PeerMessage, Response};

use crate::{
    jobs::{Job, JobId, JobIds, Work},
    peers::Peers,
};

pub enum Output {
    Answer(u32, Response),
    Delivered(Header),
    /// The last delivered block has its seal.
    Sealed(Height),
    /// The beacon has finished this round.
    Round(Height, Digest),
    /// [`crate::Relay::round`] has all rounds up to this one.
    Published(Height),
    /// Whom to be linked to from now on. Until the first, the founders.
    Peers(Peers),
    /// A state transfer has made this the last block, and the round before it the last round.
    Landed(Height),
    Entered {
        view: View,
        leader: RelayId,
    },
}

/// The effects are of one step. The rest goes on from step to step.
#[derive(Default)]
pub struct Outgoing {
    pub effects: EffectList<PeerMessage, Job, Output>,
    pub jobs: JobIds,
    /// Inputs wait here until the replica's earlier effects are dealt with, so that writes stay in order.
    pub to_replica: VecDeque<rondo_bft::Input>,
}

impl Outgoing {
    pub fn run(&mut self, work: Work) -> JobId {
        let id = self.jobs.take();
        self.effects.push(Effect::Run(Job { id, work }));
        id
    }

    pub fn send(&mut self, to: RelayId, message: PeerMessage) {
        self.effects.push(Effect::Send(to, message));
    }

    pub fn broadcast(&mut self, message: PeerMessage) {
        self.effects.push(Effect::Broadcast(message));
    }

    pub fn emit(&mut self, output: Output) {
        self.effects.push(Effect::Emit(output));
    }

    pub fn wake(&mut self, at: Time) {
        self.effects.push(Effect::Wake(at));
    }

    pub fn reply(&mut self, ticket: u32, response: Result<Response, LedgerError>) -> Result<(), Fatal> {
        self.emit(Output::Answer(ticket, response.unless_fatal()?.unwrap_or_else(Response::Refused)));
        Ok(())
    }
}
