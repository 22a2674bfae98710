//! Drives the mixer: its jobs, and the ballots that leave it.

use std::rc::Rc;

use super::{Relay, Work, unless_damaged};
use crate::{
    ledger::{Refusal, Transaction},
    machine::{Effects, Machine, Request, Time},
    mix::mixer::{Input, Output},
    wire::PeerMessage,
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
