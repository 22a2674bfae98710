//! The beacon's place in a relay, and the rounds that a relay serves.

use ostraka_crypto::{Digest, encoding::Format};

use super::{Output, Relay, Work, answers::reply};
use crate::{
    beacon::{self, Evidence, Published},
    ledger::Refusal,
    machine::{self, Alarm, Effect, Effects, Machine, Time},
    rondo_bft::Height,
    wire::{PeerMessage, Response},
};

/// A request for the next round is held this long, so that a client hears of it at once.
const PATIENCE: Time = 1_000;
/// Each connection asks one thing at a time, so this is above the most connections.
const MAX_LISTENERS: usize = 16_384;

#[derive(Default)]
pub struct Listeners {
    waiting: Vec<Listener>,
    alarm: Alarm,
}

struct Listener {
    ticket: u32,
    until: Time,
    round: Height,
}

impl Relay {
    /// The last round that is finished and under a seal.
    pub fn latest_round(&self) -> Height {
        self.beacon.round().min(self.sealed)
    }

    /// A round's output and its proof.
    pub fn round(&self, round: Height) -> Result<(Digest, Published), Refusal> {
        let found = Evidence::read(&*self.seat.store, round)?.zip(self.seat.charter.get());
        let ((output, evidence), charter) = found.ok_or(Refusal::NoRound)?;
        Ok((output, Published { charter: charter.to_bytes(), evidence }))
    }

    fn round_response(&self, round: Height) -> Result<Response, Refusal> {
        self.round(round).map(|(_, published)| Response::Round(Box::new(published)))
    }

    pub(super) fn on_round_request(
        &mut self,
        now: Time,
        ticket: u32,
        round: Option<Height>,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let round = round.unwrap_or(self.latest_round().max(1));
        let is_near = (self.latest_round() + 1..=self.replica.height() + 1).contains(&round);
        if !is_near || self.listeners.waiting.len() >= MAX_LISTENERS {
            return reply(ticket, self.round_response(round), effects);
        }
        self.listeners.waiting.push(Listener { ticket, until: now + PATIENCE, round });
        Ok(())
    }

    /// Runs on each tick, when the store shows every round.
    pub(super) fn serve_listeners(&mut self, now: Time, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        let latest = self.latest_round();
        let mut due: Vec<_> =
            self.listeners.waiting.extract_if(.., |it| it.round <= latest || it.until <= now).collect();
        due.sort_by_key(|listener| listener.round);
        for listeners in due.chunk_by(|a, b| a.round == b.round) {
            let response =
                listeners.first().map_or(Err(Refusal::NoRound), |first| self.round_response(first.round));
            listeners.iter().try_for_each(|listener| reply(listener.ticket, response.clone(), effects))?;
        }
        Ok(())
    }

    /// Runs at the end of each step, with what [`Self::latest_round`] was at its start.
    pub(super) fn announce_rounds(&mut self, now: Time, before: Height, effects: &mut Effects<Self>) {
        let is_news = self.latest_round() > before;
        if is_news {
            effects.push(Effect::Emit(Output::Published(self.latest_round())));
        }
        if let Some(first) = self.listeners.waiting.first() {
            self.listeners.alarm.set(now, if is_news { now } else { first.until }, effects);
        }
    }

    pub(super) fn run_beacon(
        &mut self,
        now: Time,
        input: beacon::Input,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        for request in effects.adopt(self.beacon.step(now, input), PeerMessage::Beacon) {
            match request {
                machine::Request::Run(job) => drop(self.run(Work::Beacon(Box::new(job)), effects)),
                machine::Request::Emit(beacon::Output::Gathered) => self.build(now)?,
                machine::Request::Emit(beacon::Output::Round(round, output)) => {
                    effects.push(Effect::Emit(Output::Round(round, output)));
                }
            }
        }
        Ok(())
    }
}
