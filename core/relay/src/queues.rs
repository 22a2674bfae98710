//! Transactions that wait for a worker's verdict.
//!
//! Sources take turns, and within one source sponsors, organisers and polls do. So a flood from one relay, or aimed at one poll, does
//! not keep out the rest. One job runs at a time: batches grow with the load, and another worker stays free
//! for proposals.

use std::collections::{BTreeMap, BTreeSet};

use ostraka_crypto::Digest;
use ostraka_ledger::Batch;
use ostraka_machine::{PollId, RelayId};

use crate::{
    jobs::JobId,
    pool::Pending,
    shares::{Owner, Rotation},
};

/// From one source. Then the longest lane gives way to the others.
const MAX_BALLOTS: usize = 1024;
const MAX_OTHERS: usize = 16;
const MAX_BATCH: usize = 128;

/// The relay that vouched for a transaction, which may be this one; or none, for a client or the mix.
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
    running: Option<(JobId, Owner, Vec<Unverified>)>,
    ids: BTreeSet<Digest>,
}

#[derive(Default)]
struct Queue {
    /// One for each poll's ballots, and nobody's for all else. An empty one is removed after its last job.
    lanes: BTreeMap<Owner, Lane>,
    rotation: Rotation,
}

#[derive(Default)]
struct Lane {
    items: Vec<Unverified>,
    /// Finding the bad signatures of a large batch is slow. So after one, this lane's batches start
    /// again from a single signature, and double.
    batch_limit: Option<usize>,
}

/// The first key after `last`, going round.
fn after<K: Ord + Copy>(last: K, mut keys: impl Iterator<Item = K> + Clone) -> Option<K> {
    keys.clone().find(|key| *key > last).or_else(|| keys.next())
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
        let queued = self.queues.values().flat_map(|queue| queue.lanes.values()).flat_map(|lane| &lane.items);
        queued.chain(self.running.iter().flat_map(|(.., batch)| batch)).filter_map(|item| match item.batch {
            Batch::Ring(poll, ..) if item.pending.accepted => Some(poll),
            _ => None,
        })
    }

    /// Returns false if there is no room.
    #[must_use]
    pub fn push(&mut self, source: Source, owner: Owner, item: Unverified) -> bool {
        let lanes = &mut self.queues.entry(source).or_default().lanes;
        let is_ballot = matches!(item.batch, Batch::Ring(..));
        let owner = if is_ballot { owner } else { Owner::NOBODY };
        let own = lanes.get(&owner).map_or(0, |lane| lane.items.len());
        let ballots = ..Owner::NOBODY;
        if !is_ballot && own >= MAX_OTHERS {
            return false;
        }
        if is_ballot && lanes.range(ballots).map(|(_, lane)| lane.items.len()).sum::<usize>() >= MAX_BALLOTS {
            let longest =
                lanes.range_mut(ballots).map(|(_, lane)| &mut lane.items).max_by_key(|items| items.len());
            let Some(dropped) = longest.filter(|items| items.len() > own + 1).and_then(Vec::pop) else {
                return false;
            };
            self.ids.remove(&dropped.id);
        }
        self.ids.insert(item.id);
        lanes.entry(owner).or_default().items.push(item);
        true
    }

    /// The next job's transactions, unless one is running or none waits.
    pub fn start(&mut self, job: JobId) -> Option<(Batch, &[Unverified])> {
        let sources =
            self.queues.iter().filter(|(_, queue)| !queue.lanes.is_empty()).map(|(source, _)| *source);
        self.turn = after(self.turn, sources).filter(|_| self.running.is_none())?;
        let queue = self.queues.get_mut(&self.turn)?;
        let owner = queue.rotation.choose(queue.lanes.keys().copied())?;
        let lane = queue.lanes.get_mut(&owner)?;
        let batch = lane.items.first()?.batch;
        let taken =
            lane.items.extract_if(.., |item| item.batch == batch).take(lane.batch_limit.unwrap_or(MAX_BATCH));
        Some((batch, &self.running.insert((job, owner, taken.collect())).2))
    }

    /// If that was the running job: its source, its valid transactions, and whether that is all of them.
    pub fn finish(&mut self, job: JobId, verdicts: &[bool]) -> Option<(Source, Vec<Pending>, bool)> {
        let (_, owner, batch) = self.running.take_if(|(running, ..)| *running == job)?;
        batch.iter().for_each(|item| _ = self.ids.remove(&item.id));
        let size = batch.len();
        let valid: Vec<Pending> = batch
            .into_iter()
            .zip(verdicts)
            .filter(|(_, valid)| **valid)
            .map(|(item, _)| item.pending)
            .collect();
        let (queue, clean) = (self.queues.get_mut(&self.turn)?, valid.len() == size);
        let lane = queue.lanes.get_mut(&owner)?;
        lane.batch_limit =
            if clean { lane.batch_limit.map(|limit| (2 * limit).min(MAX_BATCH)) } else { Some(1) };
        queue.lanes.retain(|_, lane| !lane.items.is_empty());
        Some((self.turn, valid, clean))
    }
}
