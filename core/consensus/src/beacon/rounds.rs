//! Reconstruction: figure 5, with bare shares. Rounds finish in order, and the log never waits for them.
//!
//! A relay forgets its shares of an epoch once it has finished all its rounds. From then on it helps
//! the others with proofs, which is also how a relay that was away fills its gap.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, bls,
    breeze::{Generators, Reconstructor, RoundProof, Share},
    format_of,
    group::Element,
    sharing::{Party, holder},
};
use ostraka_machine::{
    Effect, Fatal, Height, Offence, RelayId, Time,
    store::{Table, Write},
};

use super::{Beacon, GeneratorCache, Message, Output, Step, holding::Holding, preparation::Held};
use crate::{block::Header, context::RelayContext, genesis::Params};

/// How many unfinished rounds we keep shares for, and the most rounds in one message.
const WINDOW: u64 = 64;
/// What serving one proof counts for, in bytes. It is mostly a read from the disk.
const PROOF_COST: usize = 1_024;
/// A false proof is paid for with this much, which keeps its sender waiting for a second.
const FALSE_PROOF_COST: usize = 8 << 20;
const MAX_LAG: u64 = 8;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Finished {
    pub output: Digest,
    pub proof: RoundProof,
    /// The headers and the seal of its [`super::Evidence`], once its block is no longer kept.
    pub vouched: Option<(Vec<Header>, bls::Signature)>,
}
format_of!(Finished, "beacon round", version 1, at most 256 << 10);

/// The writes that make the beacon resume at the first round of an epoch. That round must be known to be
/// finished: no honest relay releases a share of it before all earlier rounds are, so nobody needs ours of those.
pub fn leap(params: &Params, first: Height) -> [Write; 2] {
    let old_shares = Write::Clear(Held::of_epoch(0), Held::of_epoch(params.epoch(first)));
    [Write::put(Table::LastRound.key(), &LastRound(first - 1)), old_shares]
}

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
    shares: BTreeMap<Height, BTreeMap<Party, Share>>,
    /// How many shares of the next round were too few.
    tried: usize,
    /// The round that we were waiting for at the last tick.
    awaited: Option<Height>,
    generators: GeneratorCache,
    /// For the epoch of the next round.
    reconstructor: Option<Reconstructor>,
}

impl Rounds {
    pub fn resume(context: &RelayContext) -> Result<Self, Fatal> {
        let LastRound(last) = context.store.read(&Table::LastRound.key())?.unwrap_or_default();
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

    pub(super) fn on_shares(&mut self, from: RelayId, party: Party, shares: BTreeMap<Height, Share>) {
        let next = self.rounds.last + 1;
        let horizon = self.context.network.params.horizon(self.height());
        for (&round, &share) in shares.range(next..horizon.clamp(next, next + WINDOW)) {
            if holder(party) == from && self.context.committee(round).has_party(party) {
                self.rounds.shares.entry(round).or_default().entry(party).or_insert(share);
            }
        }
    }

    /// Runs at the end of each step.
    pub(super) fn advance_rounds(&mut self, step: &mut Step) -> Result<(), Fatal> {
        self.rounds.release_at = None;
        loop {
            let round = self.rounds.last + 1;
            if self.holding.is_none() {
                let params = &self.context.network.params;
                let Some(block) = self.block(params.first_height(params.epoch(round)))? else {
                    return Ok(());
                };
                self.holding = Some(Holding::new(&self.context, &block)?);
                self.rounds.reconstructor = self.generators(round).as_ref().map(Reconstructor::new);
            }
            self.release(step)?;

            let count = self.rounds.shares.get(&round).map_or(0, BTreeMap::len);
            if count <= self.rounds.tried.max(self.context.committee(round).thresholds().tolerated()) {
                return Ok(());
            }
            let Some(commitment) = self.commitment(round)? else { return Ok(()) };
            let Rounds { reconstructor, shares, .. } = &mut self.rounds;
            let found = reconstructor.as_mut().zip(shares.get(&round));
            let Some(found) = found.and_then(|(it, shares)| it.reconstruct(round.0, &commitment, shares))
            else {
                self.rounds.tried = count;
                return Ok(());
            };
            found.liars.into_iter().for_each(|liar| step.effects.blame(holder(liar), Offence::Share));
            self.finish(step, Finished { output: found.output, proof: found.proof, vouched: None });
        }
    }

    /// A share is not bound to its block, so it leaves only once that block is delivered. It also waits
    /// for the block's time, which a hurrying leader may have set ahead of our clock.
    fn release(&mut self, step: &mut Step) -> Result<(), Fatal> {
        let (Some(holding), Rounds { last, released, .. }) = (&self.holding, &self.rounds) else {
            return Ok(());
        };
        let is_all_due = self.tip.as_ref().is_some_and(|tip| tip.header.time <= step.now);
        let (mut shares, mut last_released) = (BTreeMap::<Party, BTreeMap<Height, Share>>::new(), *released);
        for round in ((*released).max(last.saturating_sub(1)) + 1).through(self.height().min(*last + WINDOW))
        {
            if holding.shares(round).next().is_none() {
                continue;
            }
            if !is_all_due {
                // A block that the store does not show yet is looked at again in the next step.
                let time = self.block(round)?.map_or(step.now + 1, |block| block.header.time);
                if time > step.now {
                    self.rounds.release_at = Some(time);
                    break;
                }
            }
            holding
                .shares(round)
                .for_each(|(party, share)| _ = shares.entry(party).or_default().insert(round, share));
            last_released = round;
        }
        self.rounds.released = last_released;
        for (party, shares) in shares {
            step.effects.push(Effect::Broadcast(Message::Shares(party, shares.clone())));
            self.on_shares(self.context.me, party, shares);
        }
        Ok(())
    }

    fn finish(&mut self, step: &mut Step, finished: Finished) {
        let (params, round) = (&self.context.network.params, self.rounds.last + 1);
        step.effects.persist([
            Write::put(Table::Round.key().number(round), &finished),
            Write::put(Table::LastRound.key(), &LastRound(round)),
        ]);
        step.effects.push(Effect::Emit(Output::Round(round, finished.output)));
        (self.rounds.last, self.rounds.tried) = (round, 0);
        self.rounds.shares.remove(&round);
        if params.epoch(round + 1) != params.epoch(round) {
            self.holding = None;
            step.effects.persist([Write::clear(Held::of_epoch(params.epoch(round)))]);
        }
    }

    fn generators(&mut self, round: Height) -> Option<Generators> {
        self.rounds
            .generators
            .get(self.context.network.id, self.context.committee(round).thresholds().parties)
    }

    fn commitment(&self, round: Height) -> Result<Option<Element>, Fatal> {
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

    pub(super) fn on_missing(&mut self, step: &mut Step, from: RelayId, first: Height) -> Result<(), Fatal> {
        if !(Height::FIRST..=self.rounds.last).contains(&first) || !self.served.allows(from, step.now) {
            return Ok(());
        }
        // After a state transfer some may be missing.
        let stored = first
            .through(first + WINDOW - 1)
            .map(|round| self.context.store.read(&Table::Round.key().number(round)));
        let rounds: Vec<Finished> = stored.map_while(Result::transpose).collect::<Result<_, _>>()?;
        if rounds.is_empty() {
            return Ok(());
        }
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
    ) -> Result<(), Fatal> {
        let before = self.rounds.last;
        let Some(known) = (before + 1)
            .checked_since(first)
            .filter(|known| *known < WINDOW && self.served.allows(from, step.now))
        else {
            return Ok(());
        };
        for proof in proofs.into_iter().take(WINDOW as usize).skip(known as usize) {
            let round = self.rounds.last + 1;
            let Some((commitment, generators)) = self.commitment(round)?.zip(self.generators(round)) else {
                break;
            };
            let Some(output) = proof.verify(&generators, round.0, &commitment) else {
                step.effects.blame(from, Offence::Share);
                self.served.charge(from, step.now, FALSE_PROOF_COST);
                return Ok(());
            };
            self.finish(step, Finished { output, proof, vouched: None });
        }
        // Only the first to answer is asked for more.
        if (before + 1..self.height()).contains(&self.rounds.last) {
            self.send(step, from, Message::Missing(self.rounds.last + 1));
        }
        Ok(())
    }
}
