//! The beacon's place in a relay, and the rounds that a relay serves.

use ostraka_consensus::beacon::{self, Beacon, Evidence, Published};
use ostraka_crypto::{Digest, encoding::Format};
use ostraka_ledger::{LedgerError, Refusal};
use ostraka_machine::{Alarm, Fatal, ForOwner, Height, Machine, Millis, Time};
use ostraka_wire::{PeerMessage, Response};

use crate::{
    jobs::Work,
    log::Log,
    outgoing::{Outgoing, Output},
};

/// A request for the next round is held this long, so that a client hears of it at once.
const PATIENCE: Millis = 1_000;
/// Each connection asks one thing at a time, so this is above the most connections.
const MAX_LISTENERS: usize = 16_384;

pub struct Rounds {
    pub beacon: Beacon,
    secret: beacon::Secret,
    /// The last height reported as sealed.
    sealed: Height,
    waiting: Vec<Listener>,
    alarm: Alarm,
}

struct Listener {
    ticket: u32,
    until: Time,
    round: Height,
}

fn stored_beacon(log: &Log, secret: &beacon::Secret) -> Result<Beacon, Fatal> {
    let tip = log.replica.tip().map(|tip| tip.block.clone());
    Beacon::new(log.context.clone(), secret.clone(), tip, Some(log.replica.view()))
}

/// A round's output and its proof.
pub fn round(log: &Log, round: Height) -> Result<Option<(Digest, Published)>, Fatal> {
    let found = Evidence::read(&*log.context.store, round)?.zip(log.context.charter.get());
    Ok(found
        .map(|((output, evidence), charter)| (output, Published { charter: charter.to_bytes(), evidence })))
}

fn response(log: &Log, number: Height) -> Result<Response, LedgerError> {
    Ok(Response::Round(Box::new(round(log, number)?.ok_or(Refusal::NoRound)?.1)))
}

impl Rounds {
    pub fn new(log: &Log, secret: beacon::Secret) -> Result<Self, Fatal> {
        let beacon = stored_beacon(log, &secret)?;
        Ok(Self { beacon, secret, sealed: Height(0), waiting: Vec::new(), alarm: Alarm::default() })
    }

    pub fn resume(&mut self, log: &Log) -> Result<(), Fatal> {
        stored_beacon(log, &self.secret).map(|beacon| self.beacon = beacon)
    }

    /// Reports the last block's seal, once.
    pub fn note_seal(&mut self, log: &Log, out: &mut Outgoing) {
        if self.sealed < log.height() && log.replica.tip().is_some_and(|tip| tip.anchor().is_some()) {
            self.sealed = log.height();
            out.emit(Output::Sealed(self.sealed));
        }
    }

    /// The last round that is finished and under a seal.
    pub fn latest(&self) -> Height {
        self.beacon.round().min(self.sealed)
    }

    pub fn on_request(
        &mut self,
        log: &Log,
        now: Time,
        ticket: u32,
        round: Option<Height>,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        let round = round.unwrap_or(self.latest().max(Height::FIRST));
        let is_near = (self.latest() + 1..=log.height() + 1).contains(&round);
        if !is_near || self.waiting.len() >= MAX_LISTENERS {
            return out.reply(ticket, response(log, round));
        }
        self.waiting.push(Listener { ticket, until: now + PATIENCE, round });
        Ok(())
    }

    /// Runs on each tick, when the store shows every round.
    pub fn serve_listeners(&mut self, log: &Log, now: Time, out: &mut Outgoing) -> Result<(), Fatal> {
        let latest = self.latest();
        let mut due: Vec<_> =
            self.waiting.extract_if(.., |it| it.round <= latest || it.until <= now).collect();
        due.sort_by_key(|listener| listener.round);
        for listeners in due.chunk_by(|a, b| a.round == b.round) {
            let response =
                listeners.first().map_or(Err(Refusal::NoRound.into()), |first| response(log, first.round));
            listeners.iter().try_for_each(|listener| out.reply(listener.ticket, response.clone()))?;
        }
        Ok(())
    }

    /// Runs at the end of each step, with what [`Self::latest`] was at its start.
    pub fn announce(&mut self, now: Time, before: Height, out: &mut Outgoing) {
        let is_news = self.latest() > before;
        if is_news {
            out.emit(Output::Published(self.latest()));
        }
        if let Some(first) = self.waiting.first() {
            self.alarm.set(now, if is_news { now } else { first.until }, &mut out.effects);
        }
    }

    /// Returns whether the coming epoch's dealings have just been gathered.
    #[must_use]
    pub fn step(&mut self, now: Time, input: beacon::Input, out: &mut Outgoing) -> bool {
        let mut is_gathered = false;
        for request in out.effects.adopt(self.beacon.step(now, input), PeerMessage::Beacon) {
            match request {
                ForOwner::Run(job) => drop(out.run(Work::Beacon(Box::new(job)))),
                ForOwner::Emit(beacon::Output::Gathered) => is_gathered = true,
                ForOwner::Emit(beacon::Output::Round(round, output)) => {
                    out.emit(Output::Round(round, output))
                }
            }
        }
        is_gathered
    }
}
