//! Reads a tally job's inputs from the store a little at a time, so that consensus never waits long.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Range,
};

use ostraka_crypto::Digest;
use ostraka_ledger::{
    Ledger,
    ballot::{Ballot, Contents},
    poll::PollState,
    shelf::Shelf,
    tally::{
        Progress, Step,
        work::{Job, Task},
    },
};
use ostraka_machine::{Encoded, Fatal, RelayId};

const BYTES_PER_STEP: usize = 1 << 20;

pub struct Gathering {
    pub job: Job,
    /// Each shelf with the positions that are still to be read.
    unread: VecDeque<(Shelf, Range<u32>)>,
    rings: Vec<Digest>,
    latest: Latest,
}

/// Where each tag's latest ballot is in its ring's list.
#[derive(Default)]
struct Latest(BTreeMap<Encoded, usize>);

impl Latest {
    /// Empties the ballot that this one replaces, so that recasts do not multiply a job's memory.
    fn push(&mut self, list: &mut Vec<Contents>, ballot: Contents) {
        if let Some(replaced) = self.0.insert(ballot.link_tag, list.len()).and_then(|at| list.get_mut(at)) {
            replaced.sealed = Vec::new();
        }
        list.push(ballot);
    }
}

impl Gathering {
    /// `openers` are the relays whose openings the job needs. All posts that it needs are whole.
    pub fn new(job: Job, poll: &PollState, tally: &Progress, openers: &[RelayId], chunk: u32) -> Self {
        let (id, step) = (job.setting.poll, job.task.step());
        let shuffles = (0..).map(Step::Shuffle).zip(tally.shuffles.iter().map(|(relay, _)| *relay));
        let before = shuffles.filter(|(earlier, _)| *earlier < step).last();
        let posts = before
            .into_iter()
            .chain(matches!(job.task, Task::Check(_)).then_some((step, job.author)))
            .chain(openers.iter().map(|relay| (Step::Opening, *relay)));
        let posts =
            posts.map(|(step, relay)| (Shelf::Post(id, step, relay), 0..tally.shape.pieces(step, chunk)));
        let mut gathering = Self::of_ballots(job, poll);
        gathering.unread.extend(posts);
        gathering
    }

    /// For a job that has its posts already.
    pub fn of_ballots(job: Job, poll: &PollState) -> Self {
        let (id, step) = (job.setting.poll, job.task.step());
        let rings = (0..).zip(&poll.rings).filter(|(_, ring)| match step {
            Step::Shuffle(0) => true,
            Step::Opening | Step::Plaintexts if poll.sums().is_some() => true,
            Step::Plaintexts => poll.traced() > 0 && ring.list.length > ring.voted,
            _ => false,
        });
        Self {
            unread: rings.map(|(index, ring)| (Shelf::Ballots(id, index), 0..ring.ballots.length)).collect(),
            rings: poll.rings.iter().map(|ring| ring.keys).collect(),
            latest: Latest::default(),
            job,
        }
    }

    /// Returns whether the job has all its inputs.
    pub fn read_on(&mut self, ledger: &Ledger) -> Result<bool, Fatal> {
        let mut read = 0;
        while let Some((shelf, positions)) = self.unread.front_mut().filter(|_| read < BYTES_PER_STEP) {
            let Some(position) = positions.next() else {
                self.unread.pop_front();
                continue;
            };
            let bytes = ledger.piece(shelf, position)?.bytes;
            read += bytes.len();
            match *shelf {
                Shelf::Post(_, step, relay) => self.job.posts.entry((step, relay)).or_default().extend(bytes),
                Shelf::Ballots(_, ring) => {
                    let ring = self.rings.get(usize::from(ring)).filter(|_| position == 0);
                    self.job.lists.extend(ring.map(|ring| (*ring, Vec::new())));
                    if let Some((_, list)) = self.job.lists.last_mut() {
                        let is_second = !self.job.setting.is_first_version();
                        let ballot = Ballot::from_piece(&bytes, is_second).map_err(Fatal::damaged)?.contents;
                        if is_second { self.latest.push(list, ballot) } else { list.push(ballot) }
                    }
                }
                Shelf::Roll(_)
                | Shelf::Changes(_)
                | Shelf::Decisions(_)
                | Shelf::Statements(_)
                | Shelf::Polls(_)
                | Shelf::Enrolments(_)
                | Shelf::Meeting(_)
                | Shelf::Meetings(_)
                | Shelf::Room(_)
                | Shelf::Exhibits(..)
                | Shelf::Dealing(..) => {}
            }
        }
        Ok(self.unread.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_tags_last_ballot_keeps_its_bytes() {
        let (mut latest, mut list) = (Latest::default(), Vec::new());
        for (tag, byte) in [(1, 1), (2, 2), (1, 3), (1, 4)] {
            latest.push(&mut list, Contents { link_tag: [tag; 32], mark: [0; 32], sealed: vec![byte] });
        }
        assert_eq!(Vec::from_iter(list.into_iter().map(|it| it.sealed)), [vec![], vec![2], vec![], vec![4]]);
    }
}
