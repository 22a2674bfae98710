//! Old blocks are pruned, and their rounds kept with their proofs. Polls and rooms are in the state, and stay.
//!
//! A relay that has skipped blocks fetches their rounds from its peers, and checks them as a client would.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId, bls,
    encoding::{DecodeError, encode},
    format_of,
};

use super::{
    Relay, Work,
    transfer::{Message, Turns},
};
use crate::{
    beacon::{Evidence, GeneratorCache},
    committee::RelayId,
    ledger::Refusal,
    machine::{Effect, Effects, Offence, Time},
    rondo_bft::{Anchor, Height},
    store::{Store, Table, Write},
    wire::PeerMessage,
};

const ROUNDS_AT_ONCE: usize = 64;
const BYTES_AT_ONCE: usize = 1 << 20;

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

/// Consecutive rounds.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Job {
    pub network: NetworkId,
    pub key: bls::PublicKey,
    first: Height,
    rounds: Vec<Evidence>,
}

impl Job {
    /// Their outputs, up to the first that is false.
    pub fn run(&self, is_sealed: impl Fn(&Anchor) -> bool, generators: &mut GeneratorCache) -> Vec<Digest> {
        let check = |(round, evidence): (Height, &Evidence)| {
            let (header, output) = evidence.open(self.network, &is_sealed, generators).ok()?;
            (header.height == round).then_some(output)
        };
        (self.first..).zip(&self.rounds).map_while(check).collect()
    }
}

impl History {
    pub fn new(store: &(dyn Store + 'static)) -> Result<Self, DecodeError> {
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
    pub fn missing(&self) -> Height {
        self.marks.pruned - self.marks.archived
    }

    pub fn skip_to(&mut self, height: Height) -> Write {
        self.marks.pruned = height - 1;
        self.write()
    }

    fn write(&self) -> Write {
        Write::put(Table::History.key(), &self.marks)
    }
}

impl Relay {
    /// A relay that is less far behind is sure to find its next block.
    pub(super) fn least_history(&self) -> Height {
        2 * Height::from(self.params().epoch_blocks)
    }

    /// Runs on each tick.
    pub(super) fn tend_history(&mut self, now: Time, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        let (params, first) = (*self.params(), self.history.marks.archived + 1);
        if self.history.missing() > 0 {
            if self.history.checking.is_none()
                && let Some(peer) = self.history.turns.next(now, params.timeout)
            {
                effects.push(Effect::Send(peer, PeerMessage::Transfer(Message::WantRounds(first))));
            }
            return Ok(());
        }
        // The beacon, and a relay that lands, need the first block of the last round's epoch.
        let kept = params.first_height(params.epoch(self.beacon.round()));
        let kept =
            kept.min(self.replica.height().saturating_sub(self.seat.history.max(self.least_history())));
        let due = first..kept.min(first + ROUNDS_AT_ONCE as Height);
        if due.is_empty() {
            return Ok(());
        }
        for round in due.clone() {
            // A faulty peer may have sent us a long run of blocks without seals. Others have the proofs.
            let Some((output, evidence)) = Evidence::read(&*self.seat.store, round)? else { break };
            effects.persist([evidence.archive(round, output)]);
            self.history.marks.archived = round;
        }
        self.history.marks.pruned = due.end - 1;
        let blocks = Table::Block.key();
        effects.persist([
            Write::Clear(blocks.clone().number(first), blocks.number(due.end)),
            self.history.write(),
        ]);
        Ok(())
    }

    pub(super) fn serve_rounds(
        &mut self,
        now: Time,
        to: RelayId,
        first: Height,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let (mut rounds, mut bytes) = (Vec::new(), 0);
        for round in (first..=self.beacon.round()).take(ROUNDS_AT_ONCE) {
            let Some((_, evidence)) =
                Evidence::read(&*self.seat.store, round)?.filter(|_| bytes < BYTES_AT_ONCE)
            else {
                break;
            };
            bytes += encode(&evidence).len();
            rounds.push(evidence);
        }
        self.transfer.served.charge(to, now, bytes + 1_024 * rounds.len());
        effects.push(Effect::Send(to, PeerMessage::Transfer(Message::Rounds(rounds))));
        Ok(())
    }

    pub(super) fn on_rounds(
        &mut self,
        from: RelayId,
        mut rounds: Vec<Evidence>,
        effects: &mut Effects<Self>,
    ) {
        let Some(charter) = self.seat.charter.get().filter(|_| self.history.turns.answered(from)) else {
            return;
        };
        rounds.truncate(self.history.missing().min(ROUNDS_AT_ONCE as Height) as usize);
        if !rounds.is_empty() {
            let (network, key, first) =
                (self.seat.network.id, charter.keys.seal, self.history.marks.archived + 1);
            self.run(Work::Rounds(Box::new(Job { network, key, first, rounds: rounds.clone() })), effects);
            self.history.checking = Some((from, rounds));
        }
    }

    pub(super) fn on_rounds_checked(&mut self, now: Time, outputs: Vec<Digest>, effects: &mut Effects<Self>) {
        let Some((from, rounds)) = self.history.checking.take() else { return };
        if outputs.len() < rounds.len() {
            effects.blame(from, Offence::Transfer);
        }
        for (evidence, output) in rounds.into_iter().zip(outputs) {
            self.history.marks.archived += 1;
            effects.persist([evidence.archive(self.history.marks.archived, output)]);
        }
        effects.persist([self.history.write()]);
        effects.push(Effect::Wake(now));
    }
}
