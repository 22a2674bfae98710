//! Drives the mixer: its jobs, its answers to clients, and the ballots that leave it.

use std::rc::Rc;

use super::{Relay, Work, answers::reply, unless_damaged};
use crate::{
    ledger::{Refusal, Transaction},
    machine::{Effects, Machine, Request, Time},
    mix::mixer::{Input, Output},
    wire::{PeerMessage, Response},
};

impl Relay {
    pub(super) fn mix(
        &mut self,
        now: Time,
        input: Input,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        for request in effects.adopt(self.mixer.step(now, input), PeerMessage::Packet) {
            match request {
                Request::Run(job) => drop(self.run(Work::Peel(job), effects)),
                Request::Emit(Output::Taken(ticket)) => reply(ticket, Ok(Response::Taken), effects)?,
                Request::Emit(Output::Shed(ticket)) => reply(ticket, Err(Refusal::Busy), effects)?,
                // A state transfer began while it was peeled.
                Request::Emit(Output::Exit(_)) if !self.ledger.is_whole() => {}
                // There is nobody to tell of a refusal: the voter's page learns from the list.
                Request::Emit(Output::Exit(ballot)) => {
                    unless_damaged(self.take(Rc::new(Transaction::Ballot(ballot)), None, effects))?.ok();
                }
                Request::Emit(Output::Announce(notice)) => self.announce(notice, effects),
            }
        }
        Ok(())
    }
}
