//! A transaction's way into the pool: the cheap checks, a job if it needs one, and word to the others.

use std::{
    collections::{BTreeSet, VecDeque},
    rc::Rc,
};

use ostraka_crypto::Digest;

use super::{Job, JobId, Relay, pool::Pending};
use crate::{
    committee::RelayId,
    ledger::{Batch, Notice, Refusal, Transaction},
    machine::{Effect, Effects, Offence},
    poll::{PollId, Stage},
    wire::PeerMessage,
};

const MAX_QUEUED_BALLOTS: usize = 4096;
const MAX_QUEUED_CHUNKS: usize = 32;
const MAX_BATCH: usize = 128;

/// What waits for a worker. One job runs at a time: batches grow with the load, and another worker
/// stays free for proposals.
#[derive(Default)]
pub struct Intake {
    queue: VecDeque<Unverified>,
    running: Option<(JobId, Vec<Unverified>)>,
    ids: BTreeSet<Digest>,
}

struct Unverified {
    pending: Pending,
    id: Digest,
    batch: Batch,
    /// The relay that vouched for it.
    from: Option<RelayId>,
}

impl Intake {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether a ballot that came in time for the poll has no verdict yet.
    pub fn owes(&self, poll: &PollId) -> bool {
        let mut all = self.queue.iter().chain(self.running.iter().flat_map(|(_, batch)| batch));
        all.any(|item| item.pending.accepted && matches!(item.batch, Batch::Ring(id, _) if id == *poll))
    }

    fn has_room(&self, batch: Batch) -> bool {
        let chunks = || self.queue.iter().filter(|item| matches!(item.batch, Batch::Chunk(_))).count();
        match batch {
            Batch::Ring(..) => self.queue.len() < MAX_QUEUED_BALLOTS,
            Batch::Chunk(_) => chunks() < MAX_QUEUED_CHUNKS,
        }
    }
}

impl Relay {
    /// Takes a transaction from a relay, or with no `from` from a client, the mix or ourselves.
    pub(super) fn take(
        &mut self,
        transaction: Rc<Transaction>,
        from: Option<RelayId>,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let id = transaction.id();
        if self.intake.ids.contains(&id) || self.pool.covers(&transaction) {
            return Ok(());
        }
        let mut draft = self.ledger.next();
        draft.apply(&transaction)?;
        let accepted = match transaction.ballot() {
            Some(ballot) => {
                draft.poll(&ballot.poll)?.stage(self.replica.time(), self.params()) != Stage::Closing
            }
            None => true,
        };
        // Another relay may have accepted it in time, and cannot sign the close until it is logged.
        if !accepted && from.is_none() {
            return Err(Refusal::NotOpen);
        }
        let batch = Batch::of(&transaction);
        if !self.pool.has_room(&transaction) || batch.is_some_and(|batch| !self.intake.has_room(batch)) {
            return Err(Refusal::Busy);
        }
        draft.check_signatures(&self.seat, &transaction)?;

        let pending = Pending { transaction, accepted };
        match batch {
            Some(batch) => {
                self.intake.ids.insert(id);
                self.intake.queue.push_back(Unverified { pending, id, batch, from });
            }
            None => self.admit(vec![(pending, from)], effects),
        }
        Ok(())
    }

    /// Signs a notice of our own and takes it. The caller repeats it until it is logged.
    pub(super) fn announce(&mut self, notice: Box<Notice>, effects: &mut Effects<Self>) {
        let relay = self.seat.me;
        let signature = self.seat.notary.sign(&notice.statement(&self.seat.network.id, relay));
        self.take(Rc::new(Transaction::Notice { relay, notice, signature }), None, effects).ok();
    }

    pub(super) fn verify_next(&mut self, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        let Some(batch) =
            self.intake.queue.front().filter(|_| self.intake.running.is_none()).map(|item| item.batch)
        else {
            return Ok(());
        };
        let mut taken = Vec::new();
        for item in std::mem::take(&mut self.intake.queue) {
            if item.batch == batch && taken.len() < MAX_BATCH {
                taken.push(item);
            } else {
                self.intake.queue.push_back(item);
            }
        }
        let transactions: Vec<&Transaction> = taken.iter().map(|item| &*item.pending.transaction).collect();
        let work = self.ledger.next().verification(batch, &transactions)?;
        self.jobs += 1;
        self.intake.running = Some((self.jobs, taken));
        effects.push(Effect::Run(Job { id: self.jobs, work }));
        Ok(())
    }

    pub(super) fn on_intake_verdicts(&mut self, job: JobId, verdicts: &[bool], effects: &mut Effects<Self>) {
        let Some((_, batch)) = self.intake.running.take_if(|(id, _)| *id == job) else { return };
        let mut valid = Vec::new();
        for (index, Unverified { pending, id, from, .. }) in batch.into_iter().enumerate() {
            self.intake.ids.remove(&id);
            if verdicts.get(index) == Some(&true) {
                valid.push((pending, from));
            } else if let Some(relay) = from {
                effects.blame(relay, Offence::Transaction);
            }
        }
        self.admit(valid, effects);
    }

    /// Pools verified transactions, and sends all relays those that no relay sent us.
    fn admit(&mut self, verified: Vec<(Pending, Option<RelayId>)>, effects: &mut Effects<Self>) {
        let mut news = Vec::new();
        for (pending, from) in verified {
            // The log may have moved while the job ran.
            if self.pool.covers(&pending.transaction)
                || self.ledger.next().apply(&pending.transaction).is_err()
            {
                continue;
            }
            news.extend(from.is_none().then(|| pending.transaction.clone()));
            effects.persist(self.pool.insert(pending, &self.ledger, self.replica.height()));
        }
        if !news.is_empty() {
            effects.push(Effect::Broadcast(PeerMessage::Pending(news)));
        }
    }
}
