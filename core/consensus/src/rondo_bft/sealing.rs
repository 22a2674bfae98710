//! Block seals: Xiang et al., "The Latency Price of Threshold Cryptosystem in Blockchains",
//! algorithm 3. A seal is the network key's signature on a block, and exists only if the block is final.
//!
//! - Fast: a commit vote bears a share of the high sharing. n - t of them are as good as a commitQC,
//!   so the leader sends the seal as its decide message, and replicas check nothing else.
//! - Slow: a replica that delivers a block without a seal sends all a share of the low sharing.
//!   Any t + 1 of them include an honest one.
//!
//! With unequal stakes the thresholds are those of [`ostraka_machine::stake`]. A quorum's commit votes may then fall short
//! of the high one; the leader decides at once, and whichever path finishes first gives the seal.
//!
//! Departures from the paper: fast shares go to the leader alone, as votes do, and only in the view
//! that the block was first proposed in; see [`crate::safety::Safety::bears_fast_share`]. The slow path runs
//! only when the fast one has failed, and only for the last block, whose seal vouches for all before it.

use std::collections::BTreeMap;

use ostraka_crypto::{
    bls,
    sharing::{holder, parties_of},
};
use ostraka_machine::{
    Effect, Offence, RelayId,
    store::{Table, Write},
};

use super::{Message, Replica, Step};
use crate::{
    block::{BlockId, Decided, Finality, Vote},
    charter::Sharing,
    context::{RelayContext, Votes},
};

#[derive(Default)]
pub struct SlowPath {
    /// Each replica's latest. It may be for a block that we have yet to deliver.
    shares: BTreeMap<RelayId, (BlockId, Vec<bls::Signature>)>,
    /// The block that we have sent our share for.
    sent: Option<BlockId>,
}

impl SlowPath {
    pub fn repeat(&mut self) {
        self.sent = None;
    }
}

/// The seal, if the shares, by party, are enough. Only if it fails are they checked singly, and the bad ones
/// blamed and removed.
pub fn combine(
    context: &RelayContext,
    sharing: Sharing,
    block: &BlockId,
    signed: &mut Votes,
    step: &mut Step,
) -> Option<bls::Signature> {
    let needed = sharing.threshold(&context.committee(block.height));
    while signed.len() >= needed {
        let statement = block.seal_statement(&context.network.id);
        let chosen: Votes = signed.iter().take(needed).map(|(signer, share)| (*signer, *share)).collect();
        let seal = context.signer.interpolate(&statement, &chosen);
        if seal.is_some_and(|seal| context.is_sealed(block, &seal)) {
            return seal;
        }
        let Some(shares) = context.shares(block.height) else { break };
        let before = signed.len();
        for share in
            chosen.into_iter().filter(|one| !context.signer.is_seal_share(&shares, sharing, &statement, *one))
        {
            step.effects.blame(holder(share.0), Offence::Signature);
            signed.retain(|party, _| holder(*party) != holder(share.0));
        }
        if signed.len() == before {
            break;
        }
    }
    if signed.len() >= needed {
        // We cannot tell whose fault it is, and must not try the same shares again.
        signed.clear();
    }
    None
}

impl Replica {
    pub(super) fn fast_shares(&self, vote: &Vote) -> Vec<bls::Signature> {
        let shares =
            self.context.safety.bears_fast_share(vote).then(|| self.shares(Sharing::High, &vote.block));
        shares.flatten().unwrap_or_default()
    }

    fn shares(&self, sharing: Sharing, block: &BlockId) -> Option<Vec<bls::Signature>> {
        let statement = block.seal_statement(&self.context.network.id);
        Some(self.context.signer.seal_shares(&*self.context.shares(block.height)?, sharing, &statement))
    }

    fn unsealed_tip(&self) -> Option<BlockId> {
        match &self.tip.as_ref()?.finality {
            Finality::Certificate(qc) => Some(qc.vote.block),
            Finality::Seal(..) => None,
        }
    }

    pub(super) fn on_sealed(&mut self, step: &mut Step, from: RelayId, id: BlockId, seal: bls::Signature) {
        let next = self.known_block(&id);
        if next.is_none() && self.unsealed_tip() != Some(id) {
            if id.height > self.height() {
                self.catch_up.claim(from, id.height);
            }
            return;
        }
        if from != self.context.me && !self.context.is_sealed(&id, &seal) {
            return step.effects.blame(from, Offence::Certificate);
        }
        match next {
            Some(block) => self.deliver(step, Decided { block, finality: Finality::Seal(id, seal) }),
            None => self.seal_tip(step, id, seal),
        }
    }

    pub(super) fn on_slow_share(
        &mut self,
        step: &mut Step,
        from: RelayId,
        id: BlockId,
        mut shares: Vec<bls::Signature>,
    ) {
        match self.tip.as_ref().map(|tip| &tip.finality) {
            Some(&Finality::Seal(sealed, seal)) if sealed == id => {
                self.send(step, from, Message::Sealed(id, seal))
            }
            _ => {
                shares.truncate(parties_of(from).count());
                self.slow_path.shares.insert(from, (id, shares));
            }
        }
    }

    /// Runs at the end of each step.
    pub(super) fn seal_slowly(&mut self, step: &mut Step) {
        let Some(id) = self.unsealed_tip() else { return };
        if self.slow_path.sent.replace(id) != Some(id)
            && let Some(shares) = self.shares(Sharing::Low, &id)
        {
            step.effects.push(Effect::Broadcast(Message::SlowShare(id, shares.clone())));
            self.slow_path.shares.insert(self.context.me, (id, shares));
        }
        let of_tip = self.slow_path.shares.iter().filter(|(_, (block, _))| *block == id);
        let committee = self.context.committee(id.height);
        let mut signed: Votes = of_tip
            .flat_map(|(signer, (_, shares))| committee.parties_of(*signer).zip(shares.iter().copied()))
            .collect();
        match combine(&self.context, Sharing::Low, &id, &mut signed, step) {
            Some(seal) => self.seal_tip(step, id, seal),
            None => {
                self.slow_path.shares.retain(|signer, (block, _)| *block != id || signed.contains_key(signer))
            }
        }
    }

    fn seal_tip(&mut self, step: &mut Step, id: BlockId, seal: bls::Signature) {
        if let Some(tip) = &mut self.tip {
            tip.finality = Finality::Seal(id, seal);
            step.effects.persist([Write::put(Table::Block.key().number(id.height), tip)]);
        }
    }
}
