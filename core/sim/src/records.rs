//! Records of polls on four relays: real ones, forged ones, and large ones for the benchmark.

use std::thread;

use ostraka_audit::{
    Check, Failure,
    record::{Audit, Auditor, Head, MAGIC, write_frame},
};
use ostraka_ballot::Answer;
use ostraka_client::{Archive, PollFollower, Query, Reader, Source};
use ostraka_crypto::{
    encoding::{Format, decode, encode},
    ring::{Issue, MAX_RING},
    sealed::{Row, shuffle::Shuffle},
    sharing::Scalar,
};
use ostraka_ledger::{
    Leaf,
    ballot::{Ballot, BlankBallot, List},
    poll::PollState,
    tally::{
        Plaintexts, Post,
        work::{Lists, Setting, first_rows},
    },
};
use ostraka_machine::chain::Chain;
use ostraka_wire::Response;
use rand::SeedableRng;

use crate::{
    Rng,
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED, PARAMS},
};

/// Each answer comes from another relay, and with other bytes for the charter, as founders may hold.
pub fn run(sim: &mut Sim, query: &mut dyn Query, reader: &mut Reader) {
    for relay in sim.honest().into_iter().map(|host| host as u16).cycle() {
        let Some(asked) = query.request() else { break };
        let mut response = sim.ask(relay.into(), asked).unwrap().unwrap();
        if let (Response::Reading(reading), Some(_)) = (&mut response, reader.charter()) {
            reading.charter.reverse();
        }
        query.accept(reader, Source { relay, now: sim.now }, response).unwrap();
    }
}

pub fn download(sim: &mut Sim, election: &Election) -> Vec<u8> {
    let mut reader = Reader::new(sim.stage.network.clone());
    let mut follower = PollFollower::new(keys::network(4), election.id, None);
    run(sim, &mut follower, &mut reader);
    let mut archive = Archive::new(&reader, &follower).unwrap();
    run(sim, &mut archive, &mut reader);
    archive.take()
}

pub fn frames(record: &[u8]) -> Vec<Vec<u8>> {
    let mut rest = &record[MAGIC.len()..];
    let next = || {
        let (length, tail) = rest.split_first_chunk()?;
        let (frame, tail) = tail.split_at(u32::from_le_bytes(*length) as usize);
        rest = tail;
        Some(frame.to_vec())
    };
    std::iter::from_fn(next).collect()
}

pub fn join(frames: &[Vec<u8>]) -> Vec<u8> {
    let mut record = MAGIC.to_vec();
    frames.iter().for_each(|frame| write_frame(&mut record, frame));
    record
}

/// All relays together: they redo every step after the one that they falsify, and seal the state.
pub struct Forgery {
    pub head: Head,
    pub state: PollState,
    pub lots: Vec<u8>,
    pub roll: Vec<Vec<u8>>,
    pub rings: Vec<Vec<Ballot>>,
    pub shufflers: Vec<u16>,
    /// Applied to the last shuffle's input, and to its output.
    pub before_shuffle: fn(&mut Vec<Row>),
    pub after_shuffle: fn(&mut Vec<Row>),
    /// Added to the shares that they open with.
    pub share_error: u64,
    pub plaintexts: fn(&mut Plaintexts),
}

impl Forgery {
    pub fn of(record: &[u8]) -> Self {
        let all = frames(record);
        let head = Head::from_bytes(&all[0]).unwrap();
        let state = PollState::from_bytes(&head.poll.record).unwrap();
        let mut rest = all.into_iter().skip(1);
        let mut next = |count: u32| rest.by_ref().take(count as usize).collect::<Vec<_>>();
        let ballots =
            |frames: Vec<Vec<u8>>| frames.iter().map(|frame| decode("ballot", frame).unwrap()).collect();
        Self {
            lots: next(1).concat(),
            roll: next(state.roll.length),
            rings: state.rings.iter().map(|ring| ballots(next(ring.list.length))).collect(),
            state,
            shufflers: vec![0, 1],
            before_shuffle: |_| (),
            after_shuffle: |_| (),
            share_error: 0,
            plaintexts: |_| (),
            head,
        }
    }

    pub fn record(mut self) -> Vec<u8> {
        let (network, dealt, rng) = (keys::network(4).id, keys::dealt(4), &mut Setup::new(4, 1).rng());
        let chain = |post: &[u8]| post.chunks(PARAMS.chunk as usize).fold(Chain::default(), Chain::push);
        let mut body = [vec![self.lots], self.roll].concat();
        let mut lists = Lists::new();
        for (state, ballots) in self.state.rings.iter_mut().zip(&self.rings) {
            state.list =
                ballots.iter().fold(List::default(), |list, ballot| list.push(&ballot.contents.entry()));
            state.ballots =
                ballots.iter().fold(Chain::default(), |chain, ballot| chain.push(&encode(ballot)));
            body.extend(ballots.iter().map(encode));
            lists.push((state.keys, ballots.iter().map(|ballot| ballot.contents.clone()).collect()));
        }

        let shape = self.state.shape(2);
        let setting =
            Setting { network, poll: self.head.spec.id(), key: self.head.charter.keys.ballot, shape };
        let (tally, mut rows) = (&mut self.state.closed.as_mut().unwrap().tally, first_rows(&lists).unwrap());
        (tally.shape, tally.shuffles) = (shape, Vec::new());
        for (number, &relay) in self.shufflers.iter().enumerate() {
            let is_last = number + 1 == self.shufflers.len();
            is_last.then(|| (self.before_shuffle)(&mut rows));
            let mut shuffle: Shuffle =
                decode("shuffle", &setting.shuffle(relay, &rows, rng).unwrap()).unwrap();
            is_last.then(|| (self.after_shuffle)(&mut shuffle.output));
            tally.shuffles.push((relay, chain(&encode(&shuffle))));
            body.push(encode(&shuffle));
            rows = shuffle.output;
        }

        let open = |error: u64| {
            [2, 3].map(|relay| {
                (
                    relay,
                    setting.open_partly(
                        relay,
                        &(dealt.shares[usize::from(relay)].ballot.own[&relay] + Scalar(error.into())),
                        &rows,
                    ),
                )
            })
        };
        let (honest, openings) = (open(0), open(self.share_error));
        let mut plaintexts = setting
            .open(&rows, &honest.iter().map(|(relay, post)| (*relay, &post[..])).collect(), &lists)
            .unwrap();
        (self.plaintexts)(&mut plaintexts);
        tally.plaintexts = Some((0, chain(&encode(&plaintexts))));
        tally.openings = openings
            .iter()
            .map(|(relay, post)| (*relay, Post { pieces: chain(post), attesters: [*relay].into() }))
            .collect();
        body.extend([encode(&plaintexts)].into_iter().chain(openings.map(|(_, post)| post)));

        let anchor = &mut self.head.anchor;
        (anchor.header.state, self.head.poll) =
            keys::state_of(Leaf::Poll(setting.poll), self.state.to_bytes());
        anchor.seal = keys::seal(4, &anchor.header);
        join(&[vec![self.head.to_bytes()], body].concat())
    }
}

/// A yes/no poll with a full turnout, in the rings that the product would make. Every proof is real.
/// To save time the ballots skip the mix and the log: they are put into the record of an empty poll.
pub fn full_turnout(voters: u32) -> Vec<u8> {
    let mut sim = Sim::with(Setup { real: true, ..Setup::new(4, 0) }, &[]);
    let election = Election::plan(&sim, voters, MAX_RING as u16, FOUNDED + 600_000);
    election.open(&mut sim).unwrap();
    election.finish(&mut sim).unwrap();
    let mut poll = Forgery::of(&download(&mut sim, &election));
    let (network, ballot_key, election) = (sim.stage.network.id, sim.ballot_key(), &election);
    let cast = |index: usize, voter: usize| {
        let rng = &mut Setup::new(4, voter as u64).rng();
        let issue = Issue { network, instance: election.id.0, ring: &election.rings[index] };
        let answers =
            election.spec.form.encode(&[Answer::Choice { options: vec![voter as u16 % 3] }]).unwrap();
        BlankBallot::new(issue, index as u16, &election.voters[voter], ballot_key, rng)
            .unwrap()
            .cast(&answers, rng)
    };
    let (threads, mut first) = (thread::available_parallelism().map_or(1, usize::from), 0);
    for (index, (state, ballots)) in poll.state.rings.iter_mut().zip(&mut poll.rings).enumerate() {
        let members: Vec<usize> = (first..).take(state.size as usize).collect();
        *ballots = thread::scope(|scope| {
            let work = |part: &[usize]| part.iter().map(|voter| cast(index, *voter)).collect::<Vec<_>>();
            let parts = members.chunks(members.len().div_ceil(threads));
            let workers: Vec<_> = parts.map(|part| scope.spawn(move || work(part))).collect();
            workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
        });
        (state.voted, first) = (state.size, first + members.len());
    }
    poll.record()
}

/// Of a record of four founders, read in small pieces.
pub fn audit(record: &[u8]) -> Result<Audit, Failure> {
    let (mut auditor, rng) = (Auditor::new(Some(keys::network(4).id)), &mut Rng::seed_from_u64(0));
    record.chunks(1_000).try_for_each(|bytes| auditor.push(bytes, rng))?;
    auditor.finish()
}

pub fn failure(record: &[u8]) -> Option<Check> {
    audit(record).err().map(|failure| failure.check)
}
