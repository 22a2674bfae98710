//! Transactions that wait for a worker's verdict.
//!
//! Sources take turns, and within one source sponsors, organisers and polls do. So a flood from one relay, or aimed at one poll, does
//! not keep out the rest. One job runs at a time: batches grow with the load, and another worker stays free
//! for proposals.
//!
//! A job costs a multiplication of its ring's size, however few ballots it has. So it takes its ring's ballots from
//! all sources, and then their poll rests while more gather. The leader's ballots end a rest: they and the others of
//! their ring are about to be proposed, and would otherwise be verified once more, with consensus waiting.

use std::{
    collections::{BTreeMap, BTreeSet},
    iter::repeat,
};

use ostraka_crypto::Digest;
use ostraka_ledger::Batch;
use ostraka_machine::{Millis, PollId, RelayId, Time};

use crate::{
    blocks::PATIENCE_BLOCKS,
    jobs::JobId,
    pool::Pending,
    shares::{Owner, Rotation},
};

/// From one source. Then the longest lane gives way to the others.
const MAX_BALLOTS: usize = 1024;
const MAX_OTHERS: usize = 16;
const MAX_BATCH: usize = 128;
/// A poll rests for so many times as long as its last job took, so the shorter a relay is of time, the larger its batches.
const REST_FACTOR: u64 = 3;
const LONGEST_REST: Millis = 500;
/// No ballot waits for rests for longer. The others soon complain of a leader that leaves theirs out.
const LONGEST_WAIT_PERIODS: u64 = PATIENCE_BLOCKS - 4;
/// For so long a lane with forgeries is remembered, though it is empty. Otherwise they could gather in a rest.
const GRUDGE: Millis = 60_000;
/// A source with so many ballots waiting does not rest, since it will soon have no room.
const CROWDED: usize = MAX_BALLOTS / 4 * 3;

/// The relay that vouched for a transaction, which may be this one; or none, for a client or the mix.
pub type Source = Option<RelayId>;

pub struct Unverified {
    pub pending: Pending,
    pub id: Digest,
    pub batch: Batch,
    pub source: Source,
    pub since: Time,
}

/// What decides whether a poll may rest.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub now: Time,
    pub period: Millis,
    /// None if this relay leads.
    pub leader: Option<RelayId>,
    /// Whether the poll's deadline has come, so that others must hear of its ballots at once.
    pub is_ending: &'a dyn Fn(&PollId) -> bool,
}

impl Moment<'_> {
    /// Others are twice as patient as the leader, so that it sets the pace.
    fn scaled(&self, span: Millis) -> Millis {
        if self.leader.is_some() { 2 * span } else { span }
    }
}

struct Running {
    job: JobId,
    owner: Owner,
    began: Time,
    items: Vec<Unverified>,
}

#[derive(Default)]
pub struct Queues {
    queues: BTreeMap<Source, Queue>,
    /// Whose turn it is, or was last.
    turn: Source,
    running: Option<Running>,
    /// Until when each poll rests.
    rests: BTreeMap<Owner, Time>,
    ids: BTreeSet<Digest>,
}

#[derive(Default)]
struct Queue {
    /// One for each poll's ballots, and nobody's for all else. An empty one is removed before the next job, unless it had forgeries.
    lanes: BTreeMap<Owner, Lane>,
    rotation: Rotation,
}

#[derive(Default)]
struct Lane {
    items: Vec<Unverified>,
    /// Finding the bad signatures of a large batch is slow. So after one, this lane's batches start
    /// again from a single signature, and double.
    batch_limit: Option<usize>,
    forged_at: Option<Time>,
}

impl Queue {
    /// The lanes that need not wait.
    fn due<'a>(
        &'a self,
        rests: &'a BTreeMap<Owner, Time>,
        moment: &'a Moment,
    ) -> impl Iterator<Item = (Owner, &'a Lane)> + Clone {
        let is_crowded = self.lanes.values().map(|lane| lane.items.len()).sum::<usize>() >= CROWDED;
        self.lanes.iter().map(|(owner, lane)| (*owner, lane)).filter(move |(owner, lane)| {
            !lane.items.is_empty() && (is_crowded || !rests.contains_key(owner) || !lane.may_rest(moment))
        })
    }
}

impl Lane {
    fn has_forgeries(&self) -> bool {
        let has_ballots = self.items.first().is_some_and(|item| matches!(item.batch, Batch::Ring(..)));
        has_ballots && self.batch_limit.is_some_and(|limit| limit < MAX_BATCH)
    }

    fn may_rest(&self, moment: &Moment) -> bool {
        let is_patient = |oldest: &Unverified| {
            matches!(oldest.batch, Batch::Ring(poll, ..) if !(moment.is_ending)(&poll))
                && moment.now.since(oldest.since) < moment.scaled(LONGEST_WAIT_PERIODS * moment.period)
                && oldest.source.is_none_or(|relay| Some(relay) != moment.leader)
        };
        !self.has_forgeries() && self.items.first().is_some_and(is_patient)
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
        queued.chain(self.running.iter().flat_map(|running| &running.items)).filter_map(|item| {
            match item.batch {
                Batch::Ring(poll, ..) if item.pending.accepted => Some(poll),
                _ => None,
            }
        })
    }

    /// Returns false if there is no room.
    #[must_use]
    pub fn push(&mut self, owner: Owner, item: Unverified) -> bool {
        let lanes = &mut self.queues.entry(item.source).or_default().lanes;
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

    /// Drops what a block has logged meanwhile.
    pub fn forget(&mut self, logged: &BTreeSet<Digest>) {
        for lane in self.queues.values_mut().flat_map(|queue| queue.lanes.values_mut()) {
            lane.items.retain(|item| !(logged.contains(&item.id) && self.ids.remove(&item.id)));
        }
    }

    /// When to try again, if rests hold ballots back.
    pub fn resumes_at(&self) -> Option<Time> {
        self.rests.values().copied().min().filter(|_| self.running.is_none() && !self.ids.is_empty())
    }

    /// The next job's transactions, unless one is running or none is due.
    pub fn start(&mut self, job: JobId, moment: &Moment) -> Option<(Batch, &[Unverified])> {
        let Self { queues, rests, running: running @ None, turn, .. } = self else { return None };
        // The clock may have been set back.
        rests.retain(|_, until| (moment.now + 1..=moment.now + 2 * LONGEST_REST).contains(until));
        let is_kept = |lane: &Lane| {
            !lane.items.is_empty() || lane.forged_at.is_some_and(|at| moment.now.since(at) < GRUDGE)
        };
        queues.values_mut().for_each(|queue| queue.lanes.retain(|_, lane| is_kept(lane)));
        let sources = queues.iter().filter(|(_, queue)| queue.due(rests, moment).next().is_some());
        *turn = after(*turn, sources.map(|(source, _)| *source))?;

        let queue = queues.get_mut(turn)?;
        let owners = Vec::from_iter(queue.due(rests, moment).map(|(owner, _)| owner));
        let owner = queue.rotation.choose(owners.into_iter())?;
        let is_shared = owner != Owner::NOBODY && !queue.lanes.get(&owner)?.has_forgeries();
        // A poll has one turn after each rest, and its oldest ballot gets it, whatever the source.
        let lanes = queues.values().flat_map(|queue| queue.due(rests, moment));
        let shared = lanes.filter(|(other, lane)| is_shared && *other == owner && !lane.has_forgeries());
        let oldest = shared
            .filter_map(|(_, lane)| lane.items.first())
            .min_by_key(|item| (item.since, item.source != *turn));
        let source = oldest.map_or(*turn, |item| item.source);
        let (batch, mut items) = queues.get_mut(&source)?.lanes.get_mut(&owner)?.take_batch()?;
        let others = queues.values_mut().filter_map(|queue| queue.lanes.get_mut(&owner));
        for other in others.filter(|other| is_shared && !other.has_forgeries()) {
            let room = MAX_BATCH - items.len();
            items.extend(other.items.extract_if(.., |item| item.batch == batch).take(room));
        }
        Some((batch, &running.insert(Running { job, owner, began: moment.now, items }).items))
    }

    /// If that was the running job: its transactions, and whether each is valid.
    pub fn finish(&mut self, job: JobId, verdicts: &[bool], moment: &Moment) -> Vec<(Unverified, bool)> {
        let Some(Running { owner, began, items, .. }) = self.running.take_if(|it| it.job == job) else {
            return Vec::new();
        };
        items.iter().for_each(|item| _ = self.ids.remove(&item.id));
        if items.len() < MAX_BATCH / 2 && !verdicts.contains(&false) {
            let rest = (REST_FACTOR * moment.now.since(began)).min(LONGEST_REST);
            self.rests.insert(owner, moment.now + moment.scaled(rest));
        }
        let judged = Vec::from_iter(items.into_iter().zip(verdicts.iter().copied().chain(repeat(false))));
        for source in BTreeSet::from_iter(judged.iter().map(|(item, _)| item.source)) {
            let is_clean = judged.iter().all(|(item, valid)| *valid || item.source != source);
            if let Some(lane) = self.queues.get_mut(&source).and_then(|queue| queue.lanes.get_mut(&owner)) {
                let doubled = lane.batch_limit.map(|limit| (2 * limit).min(MAX_BATCH));
                (lane.batch_limit, lane.forged_at) =
                    if is_clean { (doubled, lane.forged_at) } else { (Some(1), Some(moment.now)) };
            }
        }
        judged
    }
}

#[cfg(test)]
mod tests;
