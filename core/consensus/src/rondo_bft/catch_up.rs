//! A replica that is behind fetches decided blocks and checks each one's seal, or
//! its commitQC against the committee of its height.
//!
//! Heights are unproved claims, so peers are asked in turn. A liar costs one wait.

use std::collections::BTreeMap;

use ostraka_crypto::encoding::Format;
use ostraka_machine::{Effect, Fatal, Height, Offence, RelayId, Time, pace::Pace, store::Table};

use super::{Message, Replica, Step};
use crate::block::{Decided, MAX_TRANSACTION_BYTES};

const MAX_BLOCKS: usize = 64;

#[derive(Default)]
pub struct CatchUp {
    claims: BTreeMap<RelayId, Height>,
    /// The peer asked last.
    source: RelayId,
    /// When to stop waiting for it.
    pub deadline: Option<Time>,
    served: Pace,
}

impl CatchUp {
    pub fn claim(&mut self, peer: RelayId, height: Height) {
        self.claims.insert(peer, height);
    }
}

impl Replica {
    pub(super) fn fetch_if_behind(&mut self, step: &mut Step) {
        let (height, timeout) = (self.height(), self.context.network.params.timeout);
        let state = &mut self.catch_up;
        match state.deadline {
            Some(deadline) if step.now < deadline => return,
            Some(_) => drop(state.claims.remove(&state.source)),
            None => {}
        }
        state.claims.retain(|_, claim| *claim > height);
        let next = state.claims.keys().find(|peer| **peer > state.source).or(state.claims.keys().next());
        state.deadline = next.map(|_| step.now + timeout);
        if let Some(&peer) = next {
            state.source = peer;
            step.effects.push(Effect::Send(peer, Message::Fetch(height + 1)));
        }
    }

    pub(super) fn on_fetch(&mut self, step: &mut Step, from: RelayId, first: Height) {
        if !self.catch_up.served.allows(from, step.now) {
            return;
        }
        let (mut blocks, mut bytes) = (Vec::new(), 0);
        for height in first.through(self.height()).take(MAX_BLOCKS) {
            let Some(record) = self.context.store.get(&Table::Block.key().number(height)) else { break };
            match Decided::from_bytes(&record) {
                Ok(block) => blocks.push(block),
                Err(error) => {
                    return step
                        .effects
                        .push(Effect::Halt(Fatal::Damaged(format!("stored block {height}: {error}"))));
                }
            }
            bytes += record.len();
            if bytes > MAX_TRANSACTION_BYTES {
                break;
            }
        }
        self.catch_up.served.charge(from, step.now, bytes);
        step.effects.push(Effect::Send(from, Message::Blocks(blocks)));
    }

    pub(super) fn on_blocks(&mut self, step: &mut Step, from: RelayId, blocks: Vec<Decided>) {
        let before = self.height();
        // The ledger has yet to run these blocks, and they may fix the committee of later ones.
        let known = before + 1..self.context.network.params.horizon(before) - 1;
        for decided in
            blocks.into_iter().take(MAX_BLOCKS).filter(|it| known.contains(&it.block.header.height))
        {
            if !self.extends_tip(&decided.block.header) {
                break;
            }
            if !self.is_final(&decided) {
                step.effects.blame(from, Offence::Certificate);
                break;
            }
            self.deliver(step, decided);
        }
        if from == self.catch_up.source && self.catch_up.deadline.take().is_some() && self.height() == before
        {
            self.catch_up.claims.remove(&from);
        }
    }
}
