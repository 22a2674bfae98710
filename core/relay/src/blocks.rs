//! What the log asks of the ledger: building, checking and delivering blocks.

use std::collections::BTreeMap;

use ostraka_consensus::{
    beacon::{Beacon, Setting},
    block::{Block, BlockId, Header},
    rondo_bft,
};
use ostraka_crypto::encoding::Format;
use ostraka_ledger::{
    Batch, Body, LedgerError, LedgerResult, MAX_BLOCK_BATCHES, Space, Transaction, Verification,
};
use ostraka_machine::{Fatal, Height, Time};
use ostraka_wire::PeerMessage;

use crate::{
    jobs::{JobId, Work},
    log::Log,
    outgoing::Outgoing,
    pool::Pool,
};

/// After this many blocks a pending transaction is sent to all relays again.
const REPEAT_AFTER_BLOCKS: u64 = 3;
const REPEAT_BYTES: usize = 128 << 10;
/// This many blocks after its turn, the leader is leaving it out. A backlog adds to the number.
pub const PATIENCE_BLOCKS: u64 = 10;

/// A proposal that waits for jobs. They run one by one, so the first failure spares us the rest.
struct Review {
    block: BlockId,
    running: JobId,
    remaining: Vec<Verification>,
}

pub struct Blocks {
    /// The header of a block that waits for its dealings.
    unbuilt: Option<Header>,
    review: Option<Review>,
    /// The height when the current view began.
    view_began: Height,
}

/// A leader that holds the close or the count of a motion does not keep the meeting waiting for the period to pass.
pub fn hurry(log: &Log, pool: &Pool) -> Option<rondo_bft::Input> {
    let may_hurry = log.replica.leader() == log.context.me && !log.replica.is_hurried();
    (may_hurry && pool.closes().any(|poll| log.ledger.is_ended_motion(&poll)))
        .then_some(rondo_bft::Input::Hurry)
}

impl Blocks {
    pub fn new(height: Height) -> Self {
        Self { unbuilt: None, review: None, view_began: height }
    }

    pub fn enter_view(&mut self, log: &Log) {
        (self.view_began, self.review) = (log.height(), None);
    }

    pub fn ask_for(&mut self, header: Header) {
        self.unbuilt = Some(header);
    }

    /// Builds the block that the log has asked for, unless it opens an epoch whose dealings are not gathered yet.
    pub fn build(
        &mut self,
        log: &Log,
        pool: &Pool,
        beacon: &Beacon,
        now: Time,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        let params = *log.params();
        let Some(header) = self.unbuilt.take().filter(|header| header.height == log.ledger.height() + 1)
        else {
            return Ok(());
        };
        log.require_rules()?;
        let epoch = params.epoch(header.height);
        let subset = beacon.subset(epoch).cloned();
        if subset.is_none() && header.height == params.first_height(epoch) {
            self.unbuilt = Some(header);
            return Ok(());
        }
        let time = header.time.max(now);
        let (mut draft, mut space) = (log.ledger.draft(time), Space::default());
        let beacon = draft.begin(subset.as_ref()).or_damaged()?;
        let mut transactions = Vec::new();
        for transaction in pool.in_turn() {
            if space.take(transaction) && draft.apply(transaction).unless_fatal()?.is_ok() {
                transactions.push(transaction.clone());
            }
        }
        let body = Body { subset, transactions }.to_bytes();
        let header =
            Header { time, body: Block::body_digest(&body), state: draft.root()?.0, beacon, ..header };
        out.to_replica.push_back(rondo_bft::Input::Built(Block { header, body }));
        Ok(())
    }

    pub fn check(&mut self, log: &Log, pool: &Pool, block: &Block, out: &mut Outgoing) -> Result<(), Fatal> {
        // The same step may have delivered this height already, or a state transfer have passed it.
        if block.header.height != log.ledger.height() + 1 {
            return Ok(());
        }
        log.require_rules()?;
        let id = block.header.id();
        match Self::open_questions(log, pool, block).unless_fatal()? {
            Ok(remaining) => self.review_next(id, remaining, out),
            Err(_) => out.to_replica.push_back(rondo_bft::Input::Checked { block: id, valid: false }),
        }
        Ok(())
    }

    /// Checks all but what is left to jobs. Only what is not in the pool needs verifying.
    fn open_questions(log: &Log, pool: &Pool, block: &Block) -> Result<Vec<Verification>, LedgerError> {
        let (body, draft, _) = log.ledger.execute(block)?;
        let mut batches: BTreeMap<Batch, Vec<&Transaction>> = BTreeMap::new();
        for transaction in body.transactions.iter().filter(|transaction| !pool.contains(&transaction.id())) {
            draft.check_signatures(&log.context, transaction)?;
            if let Some(batch) = Batch::of(transaction) {
                batches.entry(batch).or_default().push(transaction);
            }
        }
        let setting = || Setting::of(&log.context, log.params().epoch(block.header.height));
        let subset = body.subset.map(|subset| Ok(Verification::Subset(setting(), subset)));
        batches
            .into_iter()
            .map(|(batch, transactions)| draft.verification(&log.context, batch, &transactions))
            .chain(subset)
            .collect()
    }

    fn review_next(&mut self, block: BlockId, mut remaining: Vec<Verification>, out: &mut Outgoing) {
        let Some(work) = remaining.pop() else {
            return out.to_replica.push_back(rondo_bft::Input::Checked { block, valid: true });
        };
        self.review = Some(Review { block, running: out.run(Work::Verify(work)), remaining });
    }

    pub fn on_verdicts(&mut self, job: JobId, verdicts: &[bool], out: &mut Outgoing) {
        let Some(Review { block, remaining, .. }) = self.review.take_if(|review| review.running == job)
        else {
            return;
        };
        if !verdicts.is_empty() && verdicts.iter().all(|valid| *valid) {
            self.review_next(block, remaining, out);
        } else {
            out.to_replica.push_back(rondo_bft::Input::Checked { block, valid: false });
        }
    }

    /// Returns its body, unless a state transfer has passed it.
    pub fn deliver(
        &mut self,
        log: &mut Log,
        block: &Block,
        out: &mut Outgoing,
    ) -> Result<Option<Body>, Fatal> {
        let height = block.header.height;
        if height <= log.ledger.height() {
            return Ok(None);
        }
        log.require_rules()?;
        let misfit =
            |cause| Fatal::Damaged(format!("the decided block {height} does not apply to it: {cause}"));
        let (body, writes) = log.ledger.deliver(block).unless_fatal()?.map_err(misfit)?;
        self.review = None;
        log.share_roster();
        out.effects.persist(writes);
        Ok(Some(body))
    }

    /// Reminds the others of what has waited, and complains of a leader that leaves it out.
    pub fn press_debts(&self, log: &Log, pool: &Pool, out: &mut Outgoing) {
        let height = log.height();
        let overdue = height
            .0
            .checked_sub(REPEAT_AFTER_BLOCKS)
            .map(|since| pool.owed_since(Height(since), REPEAT_BYTES));
        if let Some(overdue) = overdue.filter(|overdue| !overdue.is_empty()) {
            out.broadcast(PeerMessage::Pending(overdue));
        }
        // Reminders carry one notice of a post in each block.
        let patience = PATIENCE_BLOCKS + (pool.len() / MAX_BLOCK_BATCHES + pool.posts()) as u64;
        if pool.oldest_debt().is_some_and(|since| height >= since.max(self.view_began) + patience) {
            out.to_replica.push_back(rondo_bft::Input::Complain);
        }
    }
}
