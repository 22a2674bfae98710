//! What the log asks of the ledger: building, checking and delivering blocks.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use ostraka_crypto::encoding::Format;

use super::{Job, JobId, Relay};
use crate::{
    ledger::{Batch, Body, Refusal, Room, Transaction},
    machine::{Effect, Effects},
    rondo_bft::{self, Block, BlockId, Header},
    wire::PeerMessage,
};

/// After this many blocks a pending transaction is sent to all relays again.
const REPEAT_AFTER_BLOCKS: u64 = 3;
const REPEAT_BYTES: usize = 128 << 10;
/// After this many blocks without it, the leader is leaving it out. A backlog adds to the number.
pub const PATIENCE_BLOCKS: u64 = 10;

/// A proposal that waits for jobs.
pub struct Review {
    block: BlockId,
    jobs: BTreeSet<JobId>,
}

impl Relay {
    pub(super) fn build(&self, header: Header) -> Block {
        let (mut draft, mut room) = (self.ledger.draft(header.time), Room::default());
        let fitting = self.pool.transactions().filter(|t| room.take(t) && draft.apply(t).is_ok());
        let body = Body(fitting.cloned().collect()).to_bytes();
        Block { header: Header { body: Block::body_digest(&body), state: draft.root(), ..header }, body }
    }

    pub(super) fn check(&mut self, block: &Block, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        // The same step may have delivered this height already.
        if block.header.height != self.replica.height() + 1 {
            return Ok(());
        }
        let id = block.header.id();
        match self.start_review(block, effects) {
            Ok(jobs) if !jobs.is_empty() => self.review = Some(Review { block: id, jobs }),
            Err(damage @ Refusal::Damaged(_)) => return Err(damage),
            verdict => {
                self.to_replica.push_back(rondo_bft::Input::Checked { block: id, valid: verdict.is_ok() })
            }
        }
        Ok(())
    }

    /// Only what is not in the pool needs verifying.
    fn start_review(
        &mut self,
        block: &Block,
        effects: &mut Effects<Self>,
    ) -> Result<BTreeSet<JobId>, Refusal> {
        let (body, draft) = self.ledger.execute(block)?;
        let mut batches: BTreeMap<Batch, Vec<&Transaction>> = BTreeMap::new();
        for transaction in body.0.iter().filter(|transaction| !self.pool.contains(&transaction.id())) {
            draft.check_signatures(&self.seat, transaction)?;
            if let Some(batch) = Batch::of(transaction) {
                batches.entry(batch).or_default().push(transaction);
            }
        }
        let mut jobs = BTreeSet::new();
        for (batch, transactions) in batches {
            self.jobs += 1;
            jobs.insert(self.jobs);
            effects.push(Effect::Run(Job { id: self.jobs, work: draft.verification(batch, &transactions)? }));
        }
        Ok(jobs)
    }

    pub(super) fn on_review_verdicts(&mut self, job: JobId, verdicts: &[bool]) {
        let valid = !verdicts.is_empty() && verdicts.iter().all(|valid| *valid);
        let ends = |review: &mut Review| review.jobs.remove(&job) && (!valid || review.jobs.is_empty());
        if let Some(Review { block, .. }) = self.review.take_if(ends) {
            self.to_replica.push_back(rondo_bft::Input::Checked { block, valid });
        }
    }

    pub(super) fn deliver(&mut self, block: &Rc<Block>, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        let height = block.header.height;
        let (body, writes) = self.ledger.deliver(block).map_err(|cause| match cause {
            Refusal::Damaged(_) => cause,
            _ => Refusal::Damaged(format!("the decided block {height} does not apply to it: {cause}")),
        })?;
        effects.persist(writes);
        effects.persist(self.pool.settle(&body, &self.ledger));
        Ok(())
    }

    /// Reminds the others of what has waited, and complains of a leader that leaves it out.
    pub(super) fn press_debts(&mut self, effects: &mut Effects<Self>) {
        let height = self.replica.height();
        let overdue =
            height.checked_sub(REPEAT_AFTER_BLOCKS).map(|since| self.pool.waiting_since(since, REPEAT_BYTES));
        if let Some(overdue) = overdue.filter(|overdue| !overdue.is_empty()) {
            effects.push(Effect::Broadcast(PeerMessage::Pending(overdue)));
        }
        let patience = PATIENCE_BLOCKS + self.pool.len() as u64 / 64;
        if self.pool.oldest_debt().is_some_and(|since| height >= since.max(self.view_began) + patience) {
            self.to_replica.push_back(rondo_bft::Input::Complain);
        }
    }
}
