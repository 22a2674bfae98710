//! Old blocks are pruned, and their rounds kept with their proofs. Polls and rooms are in the state, and stay.
//!
//! A relay that has skipped blocks fetches their rounds from its peers, and checks them as a client would.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::beacon::Evidence;
use ostraka_crypto::{Digest, format_of};
use ostraka_machine::{
    Fatal, Height, Offence, RelayId, Time,
    store::{Store, Table, Write},
};
use ostraka_wire::{PeerMessage, transfer::Message};

use crate::{
    jobs::{OldRounds, Work},
    log::Log,
    outgoing::Outgoing,
    turns::Turns,
};

pub const ROUNDS_AT_ONCE: usize = 64;

#[derive(Default, BorshSerialize, BorshDeserialize)]
struct Marks {
    /// The rounds up to this one need no block.
    archived: Height,
    /// The blocks up to this one are gone.
    pruned: Height,
}
format_of!(Marks, "record of pruning", version 1, at most 17);

pub struct History {
    marks: Marks,
    pub turns: Turns,
    /// The rounds that a job is checking, and who sent them.
    checking: Option<(RelayId, Vec<Evidence>)>,
}

impl History {
    pub fn new(store: &(dyn Store + 'static)) -> Result<Self, Fatal> {
        Ok(Self {
            marks: store.read(&Table::History.key())?.unwrap_or_default(),
            turns: Turns::default(),
            checking: None,
        })
    }

    pub fn is_pruned(&self, height: Height) -> bool {
        height <= self.marks.pruned
    }

    /// How many old rounds are still to be fetched.
    pub fn missing(&self) -> u64 {
        self.marks.pruned.since(self.marks.archived)
    }

    pub fn skip_to(&mut self, height: Height) -> Write {
        self.marks.pruned = height - 1;
        self.write()
    }

    fn write(&self) -> Write {
        Write::put(Table::History.key(), &self.marks)
    }

    /// Runs on each tick, with the beacon's last round.
    pub fn tend(
        &mut self,
        log: &Log,
        now: Time,
        last_round: Height,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        let (params, first) = (*log.params(), self.marks.archived + 1);
        if self.missing() > 0 {
            if self.checking.is_none()
                && let Some(peer) = self.turns.next(now, params.timeout)
            {
                out.send(peer, PeerMessage::Transfer(Message::WantRounds(first)));
            }
            return Ok(());
        }
        // The beacon, and a relay that lands, need the first block of the last round's epoch.
        let kept = params.first_height(params.epoch(last_round));
        let kept = kept.min(log.height().saturating_sub(log.context.history.max(log.least_history())));
        let due = first..kept.min(first + ROUNDS_AT_ONCE as u64);
        if due.is_empty() {
            return Ok(());
        }
        for round in first.through(due.end - 1) {
            // A faulty peer may have sent us a long run of blocks without seals. Others have the proofs.
            let Some((output, evidence)) = Evidence::read(&*log.context.store, round)? else { break };
            out.effects.persist([evidence.archive(round, output)]);
            self.marks.archived = round;
        }
        self.marks.pruned = due.end - 1;
        let blocks = Table::Block.key();
        out.effects
            .persist([Write::Clear(blocks.clone().number(first), blocks.number(due.end)), self.write()]);
        Ok(())
    }

    pub fn on_rounds(&mut self, log: &Log, from: RelayId, mut rounds: Vec<Evidence>, out: &mut Outgoing) {
        let Some(charter) = log.context.charter.get().filter(|_| self.turns.answered(from)) else {
            return;
        };
        rounds.truncate(self.missing().min(ROUNDS_AT_ONCE as u64) as usize);
        if !rounds.is_empty() {
            let (network, key, first) = (log.context.network.id, charter.keys.seal, self.marks.archived + 1);
            out.run(Work::Rounds(Box::new(OldRounds { network, key, first, rounds: rounds.clone() })));
            self.checking = Some((from, rounds));
        }
    }

    pub fn on_checked(&mut self, now: Time, outputs: Vec<Digest>, out: &mut Outgoing) {
        let Some((from, rounds)) = self.checking.take() else { return };
        if outputs.len() < rounds.len() {
            out.effects.blame(from, Offence::Transfer);
        }
        for (evidence, output) in rounds.into_iter().zip(outputs) {
            self.marks.archived += 1;
            out.effects.persist([evidence.archive(self.marks.archived, output)]);
        }
        out.effects.persist([self.write()]);
        out.wake(now);
    }
}
