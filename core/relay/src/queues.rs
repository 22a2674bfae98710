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

impl Lane {
    fn has_forgeries(&self) -> bool {
        let has_ballots = self.items.first().is_some_and(|item| matches!(item.batch, Batch::Ring(..)));
        has_ballots && self.batch_limit.is_some_and(|limit| limit < MAX_BATCH)
    }

    /// Forgeries cost a ring each, so a full lane is minutes long. Among them the newest go first, and each copy
    /// that a voter sends has its chance at once.
    fn take_batch(&mut self) -> Option<(Batch, Vec<Unverified>)> {
        let is_newest_first = self.has_forgeries();
        if is_newest_first {
            self.items.reverse();
        }
        let (batch, limit) = (self.items.first()?.batch, self.batch_limit.unwrap_or(MAX_BATCH));
        let taken = self.items.extract_if(.., |item| item.batch == batch).take(limit).collect();
        if is_newest_first {
            self.items.reverse();
        }
        Some((batch, taken))
    }
}

/// The first key after `last`, going round.
fn after<K: Ord + Copy>(last: K, mut keys: impl Iterator<Item = K> + Clone) -> Option<K> {
    keys.clone().find(|key| *key > last).or_else(|| keys.next())
}

impl Queues {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether it is here already. In a lane with forgeries, it then counts as the newest.
    pub fn renew(&mut self, id: &Digest) -> bool {
        if !self.ids.contains(id) {
            return false;
        }
        let lanes = self.queues.values_mut().flat_map(|queue| queue.lanes.values_mut());
        for Lane { items, .. } in lanes.filter(|lane| lane.has_forgeries()) {
            let found = items.iter().position(|item| item.id == *id).map(|at| items.remove(at));
            items.extend(found);
        }
        true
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
        let (batch, taken) = queue.lanes.get_mut(&owner)?.take_batch()?;
        Some((batch, &self.running.insert((job, owner, taken)).2))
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

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use ostraka_ledger::ballot::{Ballot, Contents};

    use super::*;

    fn push(queues: &mut Queues, number: u8) {
        let (poll, contents) =
            (PollId(Digest([0; 32])), Contents { link_tag: [number; 32], mark: [0; 32], sealed: vec![] });
        let transaction = Rc::new(Ballot { poll, ring: 0, contents, proof: vec![], header: None }.into());
        let (pending, batch) = (Pending { transaction, accepted: true }, Batch::Ring(poll, 0, 0));
        assert!(queues.push(None, Owner::NOBODY, Unverified { pending, id: Digest([number; 32]), batch }));
    }

    fn start(queues: &mut Queues) -> Vec<u8> {
        queues.start(1).into_iter().flat_map(|(_, items)| items).map(|item| item.id.0[0]).collect()
    }

    #[test]
    fn after_a_forgery_the_newest_and_the_resent_go_first_and_none_is_lost() {
        let queues = &mut Queues::default();
        (1..=2).for_each(|number| push(queues, number));
        assert_eq!(start(queues), [1, 2]);
        (3..=6).for_each(|number| push(queues, number));
        queues.finish(1, &[true, false]);
        assert_eq!(start(queues), [6]);
        assert!(queues.renew(&Digest([3; 32])) && !queues.renew(&Digest([2; 32])));
        queues.finish(1, &[false]);
        assert_eq!(start(queues), [3]);
        queues.finish(1, &[true]);
        assert_eq!(start(queues), [5, 4]);
    }
}
