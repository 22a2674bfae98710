//! Transactions that wait for a worker's verdict.
//!
//! Each source has a queue of its own, and they take turns, so a flood from one does not keep out
//! what the others bring. One job runs at a time: batches grow with the load, and another worker
//! stays free for proposals.

use std::collections::{BTreeMap, BTreeSet};

use ostraka_crypto::Digest;

use super::{JobId, pool::Pending};
use crate::{committee::RelayId, ledger::Batch, poll::PollId};

const MAX_BALLOTS: usize = 1024;
const MAX_CHUNKS: usize = 16;
const MAX_BATCH: usize = 128;

/// The relay that vouched for a transaction; or none, for a client, the mix or ourselves.
pub type Source = Option<RelayId>;

pub struct Unverified {
    pub pending: Pending,
    pub id: Digest,
    pub batch: Batch,
}

#[derive(Default)]
pub struct Queues {
    queues: BTreeMap<Source, Queue>,
    /// Whose turn it is, or was last.
    turn: Source,
    running: Option<(JobId, Vec<Unverified>)>,
    ids: BTreeSet<Digest>,
}

#[derive(Default)]
struct Queue {
    items: Vec<Unverified>,
    /// Finding the bad signatures of a large batch is slow. So after one, this source's batches start
    /// again from a single signature, and double.
    batch_limit: Option<usize>,
}

impl Queues {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn contains(&self, id: &Digest) -> bool {
        self.ids.contains(id)
    }

    /// The polls for which a ballot that came in time has no verdict yet.
    pub fn owing(&self) -> impl Iterator<Item = PollId> {
        let queued = self.queues.values().flat_map(|queue| &queue.items);
        queued.chain(self.running.iter().flat_map(|(_, batch)| batch)).filter_map(|item| match item.batch {
            Batch::Ring(poll, _) if item.pending.accepted => Some(poll),
            _ => None,
        })
    }

    /// Returns false if the source's queue is full.
    #[must_use]
    pub fn push(&mut self, source: Source, item: Unverified) -> bool {
        let items = &mut self.queues.entry(source).or_default().items;
        let is_chunk = |item: &Unverified| matches!(item.batch, Batch::Chunk(_));
        let has_room = match item.batch {
            Batch::Ring(..) => items.len() < MAX_BALLOTS,
            Batch::Chunk(_) => items.iter().filter(|item| is_chunk(item)).count() < MAX_CHUNKS,
        };
        if has_room {
            self.ids.insert(item.id);
            items.push(item);
        }
        has_room
    }

    /// The next job's transactions, unless one is running or none waits.
    pub fn start(&mut self, job: JobId) -> Option<(Batch, &[Unverified])> {
        let sources =
            || self.queues.iter().filter(|(_, queue)| !queue.items.is_empty()).map(|(source, _)| *source);
        self.turn = sources()
            .find(|source| *source > self.turn)
            .or(sources().next())
            .filter(|_| self.running.is_none())?;
        let queue = self.queues.get_mut(&self.turn)?;
        let batch = queue.items.first()?.batch;
        let taken = queue
            .items
            .extract_if(.., |item| item.batch == batch)
            .take(queue.batch_limit.unwrap_or(MAX_BATCH));
        Some((batch, &self.running.insert((job, taken.collect())).1))
    }

    /// If that was the running job: its source, its valid transactions, and whether that is all of them.
    pub fn finish(&mut self, job: JobId, verdicts: &[bool]) -> Option<(Source, Vec<Pending>, bool)> {
        let (_, batch) = self.running.take_if(|(running, _)| *running == job)?;
        batch.iter().for_each(|item| _ = self.ids.remove(&item.id));
        let size = batch.len();
        let valid: Vec<Pending> = batch
            .into_iter()
            .zip(verdicts)
            .filter(|(_, valid)| **valid)
            .map(|(item, _)| item.pending)
            .collect();
        let (queue, clean) = (self.queues.get_mut(&self.turn)?, valid.len() == size);
        queue.batch_limit =
            if clean { queue.batch_limit.map(|limit| (2 * limit).min(MAX_BATCH)) } else { Some(1) };
        Some((self.turn, valid, clean))
    }
}
