//! Reconstruction: figure 5, with bare shares. Rounds finish in order, and the log never waits for them.
//!
//! A relay forgets its shares of an epoch once it has finished all its rounds. From then on it helps
//! the others with proofs, which is also how a relay that was away fills its gap.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest,
    breeze::{Generators, Reconstructor, RoundProof, Share},
    encoding::DecodeError,
    format_of,
    group::Element,
};

use super::{Beacon, GeneratorCache, Message, Output, Step, holding::Holding, preparation::Held};
use crate::{
    committee::RelayId,
    machine::{Effect, Offence, Time},
    rondo_bft::Height,
    seat::Seat,
    store::{Table, Write},
};

/// How many unfinished rounds we keep shares for, and the most rounds in one message.
const WINDOW: u64 = 64;
/// What serving one proof counts for, in bytes. It is mostly a read from the disk.
const PROOF_COST: usize = 1_024;
/// A false proof is paid for with this much, which keeps its sender waiting for a second.
const FALSE_PROOF_COST: usize = 8 << 20;
const MAX_LAG: Height = 8;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Finished {
    pub output: Digest,
    pub proof: RoundProof,
}
format_of!(Finished, "beacon round", version 1, at most 4 << 10);

#[derive(Default, BorshSerialize, BorshDeserialize)]
struct LastRound(Height);
format_of!(LastRound, "last round", version 1, at most 9);

#[derive(Default)]
pub struct Rounds {
    /// This round and all before it are finished.
    last: Height,
    /// The last round that we have sent our share of.
    released: Height,
    /// When the next share may leave, if only its time holds it back.
    pub release_at: Option<Time>,
    /// Each sender's first.
    shares: BTreeMap<Height, BTreeMap<RelayId, Share>>,
    /// How many shares of the next round were too few.
    tried: usize,
    /// The round that we were waiting for at the last tick.
    awaited: Option<Height>,
    generators: GeneratorCache,
    /// For the epoch of the next round.
    reconstructor: Option<Reconstructor>,
}

impl Rounds {
    pub fn resume(seat: &Seat) -> Result<Self, DecodeError> {
        let LastRound(last) = seat.store.read(&Table::LastRound.key())?.unwrap_or_default();
        Ok(Self { last, released: last, ..Self::default() })
    }
}

impl Beacon {
    /// The last finished round.
    pub fn round(&self) -> Height {
        self.rounds.last
    }

    /// Whether it keeps up with the log.
    pub fn is_current(&self) -> bool {
        self.height() <= self.rounds.last + MAX_LAG || self.rounds.release_at.is_some()
    }

    pub(super) fn on_shares(&mut self, from: RelayId, shares: BTreeMap<Height, Share>) {
        let next = self.rounds.last + 1;
        for (&round, &share) in shares.range(next..next + WINDOW) {
            if self.seat.committee(round).contains(from) {
                self.rounds.shares.entry(round).or_default().entry(from).or_insert(share);
            }
        }
    }

    /// Runs at the end of each step.
    pub(super) fn advance_rounds(&mut self, step: &mut Step) -> Result<(), DecodeError> {
        self.rounds.release_at = None;
        loop {
            let round = self.rounds.last + 1;
            if self.holding.is_none() {
                let roster = &self.seat.network.roster;
                let Some(block) = self.block(roster.first_height(roster.epoch(round)))? else {
                    return Ok(());
                };
                self.holding = Some(Holding::new(&self.seat, &block)?);
                self.rounds.reconstructor = self.generators(round).as_ref().map(Reconstructor::new);
            }
            self.release(step)?;

            let count = self.rounds.shares.get(&round).map_or(0, BTreeMap::len);
            if count <= self.rounds.tried.max(self.seat.committee(round).thresholds().tolerated()) {
                return Ok(());
            }
            let Some(commitment) = self.commitment(round)? else { return Ok(()) };
            let Rounds { reconstructor, shares, .. } = &mut self.rounds;
            let found = reconstructor.as_mut().zip(shares.get(&round));
            let Some(found) = found.and_then(|(it, shares)| it.reconstruct(round, &commitment, shares))
            else {
                self.rounds.tried = count;
                return Ok(());
            };
            found.liars.into_iter().for_each(|liar| step.effects.blame(liar, Offence::Share));
            self.finish(step, Finished { output: found.output, proof: found.proof });
        }
    }

    /// A share is not bound to its block, so it leaves only once that block is delivered. It also waits
    /// for the block's time, which a hurrying leader may have set ahead of our clock.
    fn release(&mut self, step: &mut Step) -> Result<(), DecodeError> {
        let (Some(holding), Rounds { last, released, .. }) = (&self.holding, &self.rounds) else {
            return Ok(());
        };
        let is_all_due = self.tip.as_ref().is_some_and(|tip| tip.header.time <= step.now);
        let mut shares = BTreeMap::new();
        for round in (*released).max(last.saturating_sub(1)) + 1..=self.height().min(last + WINDOW) {
            let Some(share) = holding.share(round) else { continue };
            if !is_all_due {
                // A block that the store does not show yet is looked at again in the next step.
                let time = self.block(round)?.map_or(step.now + 1, |block| block.header.time);
                if time > step.now {
                    self.rounds.release_at = Some(time);
                    break;
                }
            }
            shares.insert(round, share);
        }
        if let Some((&round, _)) = shares.last_key_value() {
            self.rounds.released = round;
            step.effects.push(Effect::Broadcast(Message::Shares(shares.clone())));
            self.on_shares(self.seat.me, shares);
        }
        Ok(())
    }

    fn finish(&mut self, step: &mut Step, finished: Finished) {
        let (roster, round) = (&self.seat.network.roster, self.rounds.last + 1);
        step.effects.persist([
            Write::put(Table::Round.key().number(round), &finished),
            Write::put(Table::LastRound.key(), &LastRound(round)),
        ]);
        step.effects.push(Effect::Emit(Output::Round(round, finished.output)));
        (self.rounds.last, self.rounds.tried) = (round, 0);
        self.rounds.shares.remove(&round);
        if roster.epoch(round + 1) != roster.epoch(round) {
            self.holding = None;
            step.effects.persist([Write::clear(Held::of_epoch(roster.epoch(round)))]);
        }
    }

    fn generators(&mut self, round: Height) -> Option<Generators> {
        self.rounds.generators.get(self.seat.network.id, self.seat.committee(round).members().len())
    }

    fn commitment(&self, round: Height) -> Result<Option<Element>, DecodeError> {
        Ok(self.block(round)?.and_then(|block| Element::from_bytes(block.header.beacon.commitment)))
    }

    pub(super) fn repeat_rounds(&mut self, step: &mut Step) {
        let next = self.rounds.last + 1;
        let awaited = Some(next).filter(|next| *next <= self.height());
        let waited = std::mem::replace(&mut self.rounds.awaited, awaited);
        if awaited.is_some() && (awaited == waited || next + 1 < self.height()) {
            self.rounds.released = self.rounds.last;
            step.effects.push(Effect::Broadcast(Message::Missing(next)));
        }
    }

    pub(super) fn on_missing(
        &mut self,
        step: &mut Step,
        from: RelayId,
        first: Height,
    ) -> Result<(), DecodeError> {
        if !(1..=self.rounds.last).contains(&first) || !self.served.allows(from, step.now) {
            return Ok(());
        }
        let table = Table::Round.key();
        let rounds: Vec<Finished> =
            self.seat.store.read_range(&table.clone().number(first), &table.end(), WINDOW as u32)?;
        self.served.charge(from, step.now, PROOF_COST * rounds.len());
        self.send(step, from, Message::Proofs(first, rounds.into_iter().map(|round| round.proof).collect()));
        Ok(())
    }

    pub(super) fn on_proofs(
        &mut self,
        step: &mut Step,
        from: RelayId,
        first: Height,
        proofs: Vec<RoundProof>,
    ) -> Result<(), DecodeError> {
        let before = self.rounds.last;
        let Some(known) = (before + 1)
            .checked_sub(first)
            .filter(|known| *known < WINDOW && self.served.allows(from, step.now))
        else {
            return Ok(());
        };
        for proof in proofs.into_iter().take(WINDOW as usize).skip(known as usize) {
            let round = self.rounds.last + 1;
            let Some((commitment, generators)) = self.commitment(round)?.zip(self.generators(round)) else {
                break;
            };
            let Some(output) = proof.verify(&generators, round, &commitment) else {
                step.effects.blame(from, Offence::Share);
                self.served.charge(from, step.now, FALSE_PROOF_COST);
                return Ok(());
            };
            self.finish(step, Finished { output, proof });
        }
        // Only the first to answer is asked for more.
        if (before + 1..self.height()).contains(&self.rounds.last) {
            self.send(step, from, Message::Missing(self.rounds.last + 1));
        }
        Ok(())
    }
}
