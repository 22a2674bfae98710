//! Lets a machine that assumes reliable links and no restarts run without either.
//!
//! Every input is stored, with its time, before anything that follows from it is sent. A restart replays
//! them, so the machine says the same again, and [`ostraka_machine::links`] delivers each note once.

use std::{
    collections::{BTreeMap, BTreeSet},
    convert::Infallible,
};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    encoding::{DecodeError, Format},
    format_of,
    sharing::Party,
};
use ostraka_machine::{
    Alarm, Effect, EffectList, Effects, Machine, Offence, Time,
    links::{Heard, Links, Message},
    store::{Key, Store, Write},
};

/// A machine that is a function of its inputs and their times. Its owner reads its state, which a replay
/// restores, so it emits nothing.
pub trait Replayable:
    Machine<Input = Cue<Self::Note, Self::Event>, Message = Vec<Self::Note>, Output = Infallible>
{
    type Note: Clone + BorshSerialize + BorshDeserialize;
    /// A job's finding, or news from the owner.
    type Event: BorshSerialize + BorshDeserialize;
}

pub enum Cue<N, E> {
    /// Also the first input.
    Tick,
    Notes(Party, Vec<N>),
    Event(E),
}

pub type JobNumber = u32;

pub enum Input<M: Replayable> {
    Tick,
    Received(Party, Message<M::Note>),
    /// The peer may have missed anything so far.
    Linked(Party),
    Told(M::Event),
    Worked(JobNumber, M::Event),
}

#[derive(BorshSerialize, BorshDeserialize)]
struct Entry<N, E>(Time, Cause<N, E>);

#[derive(BorshSerialize, BorshDeserialize)]
enum Cause<N, E> {
    Tick,
    Heard(Party, Heard<N>),
    Event(Option<JobNumber>, E),
}

format_of!(
    Entry<N, E>, "entry of a seat's journal", version 1, at most 4 << 20,
    for [N: BorshSerialize + BorshDeserialize, E: BorshSerialize + BorshDeserialize]
);

pub struct Durable<M: Replayable> {
    inner: M,
    links: Links<M::Note>,
    prefix: Key,
    length: u64,
    /// The last entry's. The machine never sees time run backwards.
    time: Time,
    wakes: BTreeSet<Time>,
    /// Those not yet handed out in this life.
    jobs: BTreeMap<JobNumber, M::Job>,
    numbered: JobNumber,
    alarm: Alarm,
}

impl<M: Replayable> Durable<M> {
    /// Resumes from the journal under this prefix. The machine must be built as it was in each earlier life.
    pub fn new(inner: M, links: Links<M::Note>, prefix: Key, store: &dyn Store) -> Result<Self, DecodeError> {
        let records = store.scan(&prefix, &prefix.end(), u32::MAX);
        let (wakes, jobs, alarm) = ([Time(0)].into(), BTreeMap::new(), Alarm::default());
        let mut durable =
            Self { inner, links, prefix, length: 0, time: Time(0), wakes, jobs, numbered: 0, alarm };
        for (key, record) in records {
            // With a gap, we could contradict ourselves.
            if key != durable.next_key() {
                let name = Entry::<M::Note, M::Event>::NAME;
                return Err(DecodeError::Malformed { name, cause: "it is out of order".into() });
            }
            let entry = Entry::from_bytes(&record)?;
            if let Cause::Heard(from, heard) = &entry.1 {
                durable.links.recall(*from, heard);
            }
            drop(durable.apply(entry));
        }
        durable.links.presume_sent();
        Ok(durable)
    }

    pub fn inner(&self) -> &M {
        &self.inner
    }

    fn next_key(&mut self) -> Key {
        self.length += 1;
        self.prefix.clone().number(self.length - 1)
    }

    fn record(&mut self, now: Time, cause: Cause<M::Note, M::Event>, effects: &mut Effects<Self>) {
        let entry = Entry(now.max(self.time), cause);
        effects.persist([Write::put(self.next_key(), &entry)]);
        self.apply(entry).into_iter().for_each(|effect| effects.push(effect));
    }

    /// The only way to the machine, live or in replay. Returns what only a live step passes on.
    fn apply(&mut self, Entry(time, cause): Entry<M::Note, M::Event>) -> Effects<Self> {
        let cue = match cause {
            Cause::Tick => {
                self.wakes.retain(|at| *at > time);
                Cue::Tick
            }
            Cause::Heard(from, heard) => Cue::Notes(from, heard.into_iter().map(|(_, note)| note).collect()),
            Cause::Event(job, event) => {
                job.and_then(|job| self.jobs.remove(&job));
                Cue::Event(event)
            }
        };
        self.time = time;
        let mut passed = EffectList::default();
        for effect in self.inner.step(time, cue) {
            match effect {
                Effect::Send(to, notes) => {
                    notes.into_iter().for_each(|note| self.links.write(Some(to), note))
                }
                Effect::Broadcast(notes) => notes.into_iter().for_each(|note| self.links.write(None, note)),
                Effect::Wake(at) => _ = self.wakes.insert(at),
                Effect::Run(job) => {
                    self.numbered += 1;
                    self.jobs.insert(self.numbered, job);
                }
                Effect::Persist(write) => passed.push(Effect::Persist(write)),
                Effect::Blame(fault) => passed.push(Effect::Blame(fault)),
                Effect::Halt(cause) => passed.push(Effect::Halt(cause)),
            }
        }
        passed
    }
}

impl<M: Replayable> Machine for Durable<M> {
    type Input = Input<M>;
    type Message = Message<M::Note>;
    type Job = (JobNumber, M::Job);
    type Output = Infallible;

    fn step(&mut self, now: Time, input: Input<M>) -> Effects<Self> {
        let mut effects = EffectList::default();
        if self.wakes.first().is_some_and(|at| *at <= now) {
            self.record(now, Cause::Tick, &mut effects);
        }
        match input {
            Input::Tick => {}
            Input::Linked(peer) => self.links.rewind(peer),
            Input::Told(event) => self.record(now, Cause::Event(None, event), &mut effects),
            Input::Worked(job, event) => self.record(now, Cause::Event(Some(job), event), &mut effects),
            Input::Received(from, message) => {
                let (heard, is_excess) = self.links.receive(from, message, &mut effects);
                if is_excess {
                    effects.blame(from, Offence::Excess);
                }
                if !heard.is_empty() {
                    self.record(now, Cause::Heard(from, heard), &mut effects);
                }
            }
        }
        std::mem::take(&mut self.jobs).into_iter().for_each(|job| effects.push(Effect::Run(job)));
        self.links.flush(now, &mut effects);
        if let Some(&at) = self.wakes.first() {
            self.alarm.set(now, at, &mut effects);
        }
        effects
    }
}
