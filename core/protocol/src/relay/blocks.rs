//! What the log asks of the ledger: building, checking and delivering blocks.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_crypto::encoding::Format;

use super::{JobId, Relay, Work, unless_damaged};
use crate::{
    beacon::Setting,
    ledger::{Batch, Body, MAX_BLOCK_BATCHES, Refusal, Space, Transaction, Verification},
    machine::{Effect, Effects, Time},
    rondo_bft::{self, Block, BlockId, Header},
    wire::PeerMessage,
};

/// After this many blocks a pending transaction is sent to all relays again.
const REPEAT_AFTER_BLOCKS: u64 = 3;
const REPEAT_BYTES: usize = 128 << 10;
/// This many blocks after its turn, the leader is leaving it out. A backlog adds to the number.
pub const PATIENCE_BLOCKS: u64 = 10;

/// A proposal that waits for jobs. They run one by one, so the first failure spares us the rest.
pub struct Review {
    block: BlockId,
    running: JobId,
    remaining: Vec<Verification>,
}

impl Relay {
    /// Builds the block that the log has asked for, unless it opens an epoch whose dealings are not gathered yet.
    pub(super) fn build(&mut self, now: Time) -> Result<(), Refusal> {
        let params = *self.params();
        let Some(header) = self.unbuilt.take().filter(|header| header.height == self.ledger.height() + 1)
        else {
            return Ok(());
        };
        let epoch = params.epoch(header.height);
        let subset = self.beacon.subset(epoch).cloned();
        if subset.is_none() && header.height == params.first_height(epoch) {
            self.unbuilt = Some(header);
            return Ok(());
        }
        let time = header.time.max(now);
        let (mut draft, mut space) = (self.ledger.draft(time), Space::default());
        let beacon = draft.begin(subset.as_ref())?;
        let fitting = self.pool.in_turn().into_iter().filter(|t| space.take(t) && draft.apply(t).is_ok());
        let body = Body { subset, transactions: fitting.cloned().collect() }.to_bytes();
        let header =
            Header { time, body: Block::body_digest(&body), state: draft.root()?.0, beacon, ..header };
        self.to_replica.push_back(rondo_bft::Input::Built(Block { header, body }));
        Ok(())
    }

    pub(super) fn check(&mut self, block: &Block, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        // The same step may have delivered this height already, or a state transfer have passed it.
        if block.header.height != self.ledger.height() + 1 {
            return Ok(());
        }
        let id = block.header.id();
        match unless_damaged(self.open_questions(block))? {
            Ok(remaining) => self.review_next(id, remaining, effects),
            Err(_) => self.to_replica.push_back(rondo_bft::Input::Checked { block: id, valid: false }),
        }
        Ok(())
    }

    /// Checks all but what is left to jobs. Only what is not in the pool needs verifying.
    fn open_questions(&self, block: &Block) -> Result<Vec<Verification>, Refusal> {
        let (body, draft, _) = self.ledger.execute(block)?;
        let mut batches: BTreeMap<Batch, Vec<&Transaction>> = BTreeMap::new();
        for transaction in
            body.transactions.iter().filter(|transaction| !self.pool.contains(&transaction.id()))
        {
            draft.check_signatures(&self.seat, transaction)?;
            if let Some(batch) = Batch::of(transaction) {
                batches.entry(batch).or_default().push(transaction);
            }
        }
        let setting = || Setting::of(&self.seat, self.params().epoch(block.header.height));
        let subset = body.subset.map(|subset| Ok(Verification::Subset(setting(), subset)));
        batches
            .into_iter()
            .map(|(batch, transactions)| draft.verification(&self.seat, batch, &transactions))
            .chain(subset)
            .collect()
    }

    fn review_next(&mut self, block: BlockId, mut remaining: Vec<Verification>, effects: &mut Effects<Self>) {
        let Some(work) = remaining.pop() else {
            return self.to_replica.push_back(rondo_bft::Input::Checked { block, valid: true });
        };
        self.review = Some(Review { block, running: self.run(Work::Verify(work), effects), remaining });
    }

    pub(super) fn on_review_verdicts(&mut self, job: JobId, verdicts: &[bool], effects: &mut Effects<Self>) {
        let Some(Review { block, remaining, .. }) = self.review.take_if(|review| review.running == job)
        else {
            return;
        };
        if !verdicts.is_empty() && verdicts.iter().all(|valid| *valid) {
            self.review_next(block, remaining, effects);
        } else {
            self.to_replica.push_back(rondo_bft::Input::Checked { block, valid: false });
        }
    }

    pub(super) fn deliver(&mut self, block: &Rc<Block>, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        let height = block.header.height;
        if height <= self.ledger.height() {
            return Ok(());
        }
        let (body, writes) = self.ledger.deliver(block).map_err(|cause| match cause {
            Refusal::Damaged(_) => cause,
            _ => Refusal::Damaged(format!("the decided block {height} does not apply to it: {cause}")),
        })?;
        self.review = None;
        self.seat.roster.replace(self.ledger.roster().clone());
        effects.persist(writes);
        self.note_endings(&body);
        effects.persist(self.pool.settle(&body, &self.ledger));
        Ok(())
    }

    /// Reminds the others of what has waited, and complains of a leader that leaves it out.
    pub(super) fn press_debts(&mut self, effects: &mut Effects<Self>) {
        let height = self.replica.height();
        let overdue =
            height.checked_sub(REPEAT_AFTER_BLOCKS).map(|since| self.pool.owed_since(since, REPEAT_BYTES));
        if let Some(overdue) = overdue.filter(|overdue| !overdue.is_empty()) {
            effects.push(Effect::Broadcast(PeerMessage::Pending(overdue)));
        }
        // Reminders carry one piece of a post in each block.
        let patience = PATIENCE_BLOCKS + (self.pool.len() / MAX_BLOCK_BATCHES + self.pool.posts()) as u64;
        if self.pool.oldest_debt().is_some_and(|since| height >= since.max(self.view_began) + patience) {
            self.to_replica.push_back(rondo_bft::Input::Complain);
        }
    }
}
