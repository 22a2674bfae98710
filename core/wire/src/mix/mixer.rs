//! A relay's mix: peels each packet once, holds it for its delay, and rotates its key.
//!
//! A packet's replay tag is on disk before the packet moves on. Tags are kept for as long as their
//! key, and a key is erased shortly after its successor is logged.
//!
//! Peeling is a job, one batch at a time. After each the mixer rests for as long as the batch took to come back,
//! so the shorter a relay is of processor time, the less the mix takes. What does not fit the backlog is shed:
//! nearly all of it is cover, and a voter resends.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use ostraka_consensus::context::RelayContext;
use ostraka_crypto::{
    Digest,
    sphinx::{self, Peeled, ReplayTag},
};
use ostraka_ledger::{MixKey, Notice, ballot::Ballot, mix_key_possession};
use ostraka_machine::{
    Alarm, Effect, EffectList, Effects, Fatal, Height, Machine, Millis, RelayId, Time,
    store::{Key, Table, Write},
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::{
    MAX_DELAY_FACTOR, Payload,
    backlog::{Backlog, Sender},
    fragments::Fragment,
    peeling::{Inside, Job, Opened, StoredKey},
};

/// The most packets held at once. Further ones are dropped, and their senders resend.
pub const MAX_HELD: usize = 4096;
/// Each batch costs a write to the disk, so there is always a short rest for the next to gather in.
pub const LEAST_REST: Millis = 25;
const LONGEST_REST: Millis = 250;

pub enum Input {
    Tick,
    Packet(Sender, Vec<u8>),
    Peeled(Vec<Opened>),
    /// A current block's height and time, and this relay's mix key in its state.
    Block {
        height: Height,
        time: Time,
        logged: Option<MixKey>,
    },
}

pub enum Output {
    Exit(Ballot),
    Part(Fragment),
    /// Should go on the log. It is repeated until it is there.
    Announce(Box<Notice>),
}

pub struct Mixer {
    context: Rc<RelayContext>,
    keys: BTreeMap<u64, (StoredKey, sphinx::SecretKey)>,
    backlog: Backlog,
    /// When the running job began.
    peeling_since: Option<Time>,
    rests_until: Time,
    shed: u64,
    /// By release time and arrival.
    held: BTreeMap<(Time, u64), (RelayId, Vec<u8>)>,
    arrivals: u64,
    height: Height,
    rng: ChaCha20Rng,
    alarm: Alarm,
}

impl Mixer {
    pub fn new(context: Rc<RelayContext>, seed: [u8; 32]) -> Result<Self, Fatal> {
        let stored: Vec<StoredKey> = context.store.read_all(Table::MixSecret)?;
        Ok(Self {
            context,
            keys: stored.iter().map(|stored| (stored.serial, (stored.clone(), stored.key()))).collect(),
            backlog: Backlog::default(),
            peeling_since: None,
            rests_until: Time(0),
            shed: 0,
            held: BTreeMap::new(),
            arrivals: 0,
            height: Height(0),
            rng: ChaCha20Rng::from_seed(seed),
            alarm: Alarm::default(),
        })
    }

    /// How many packets it has had no room for.
    pub fn shed(&self) -> u64 {
        self.shed
    }

    pub fn held(&self) -> usize {
        self.held.len()
    }

    /// Whether packets for this logged key can be opened.
    pub fn holds(&self, logged: &MixKey) -> bool {
        self.keys.get(&logged.serial).is_some_and(|(_, key)| key.public().to_bytes() == logged.key)
    }

    /// Removes our layer from a packet of a room's cascade.
    pub fn peel(&self, packet: &[u8], context: &Digest) -> Option<(ReplayTag, Peeled)> {
        self.keys.values().rev().find_map(|(_, key)| key.peel(packet, context))
    }

    /// Returns when to come again, if only the rest holds packets back.
    fn peel_next(&mut self, now: Time, effects: &mut Effects<Self>) -> Option<Time> {
        if self.peeling_since.is_some() || self.backlog.is_empty() {
            return None;
        }
        // The clock may have been set back.
        if (now + 1..=now + LONGEST_REST).contains(&self.rests_until) {
            return Some(self.rests_until);
        }
        let keys = self.keys.values().rev().map(|(stored, _)| stored.clone()).collect();
        self.peeling_since = Some(now);
        effects.push(Effect::Run(Job { keys, packets: self.backlog.batch() }));
        None
    }

    fn on_peeled(&mut self, now: Time, packets: Vec<Opened>, effects: &mut Effects<Self>) {
        if let Some(since) = self.peeling_since.take() {
            self.rests_until = now + now.since(since).clamp(LEAST_REST, LONGEST_REST);
        }
        // The store does not show this step's writes.
        let mut tags = BTreeSet::new();
        for Opened { serial, tag, inside } in packets {
            let tag = tags_of(serial).id(tag);
            // A key that was erased meanwhile has taken its tags with it.
            let is_new = self.keys.contains_key(&serial) && self.context.store.get(&tag).is_none();
            if !is_new || !tags.insert(tag) {
                continue;
            }
            match inside {
                Inside::Packet { .. } if self.held.len() >= MAX_HELD => self.shed += 1,
                Inside::Packet { to, delay, packet } => {
                    if to != self.context.me && self.context.committee(self.height + 1).contains(to) {
                        let delay = delay.min(MAX_DELAY_FACTOR * self.context.network.params.hop_delay);
                        self.arrivals += 1;
                        self.held.insert((now + delay, self.arrivals), (to, packet));
                    }
                }
                Inside::Payload(Payload::BallotV2(ballot)) => {
                    effects.push(Effect::Emit(Output::Exit(ballot.into())))
                }
                Inside::Payload(Payload::Ballot(ballot)) => effects.push(Effect::Emit(Output::Exit(ballot))),
                Inside::Payload(Payload::Fragment(part)) => effects.push(Effect::Emit(Output::Part(part))),
                Inside::Payload(Payload::Cover) => {}
            }
        }
        effects.persist(tags.into_iter().map(|tag| Write::Put(tag, Vec::new())));
    }

    fn rotate(&mut self, time: Time, logged: Option<&MixKey>, effects: &mut Effects<Self>) {
        let params = &self.context.network.params;
        if let Some(logged) = logged.filter(|logged| time >= logged.since + params.mix_key_grace()) {
            for (serial, _) in self.keys.extract_if(..logged.serial, |_, _| true) {
                effects.persist([
                    Write::clear(Table::MixSecret.key().number(serial)),
                    Write::clear(tags_of(serial)),
                ]);
            }
        }
        if !self.context.is_member(self.height + 1) {
            if !std::mem::take(&mut self.keys).is_empty() {
                effects.persist([Table::MixSecret, Table::ReplayTag].map(|table| Write::clear(table.key())));
            }
            return;
        }
        if logged.is_some_and(|logged| self.holds(logged) && time < logged.since + params.mix_key_life) {
            return;
        }

        let serial = MixKey::next_serial(logged, self.context.tenure(self.height + 1).term);
        let (_, key) = self.keys.entry(serial).or_insert_with(|| {
            let stored = StoredKey { serial, seed: self.rng.random() };
            effects.persist([Write::put(Table::MixSecret.key().number(serial), &stored)]);
            (stored.clone(), stored.key())
        });
        let possession =
            key.prove_possession(mix_key_possession(&self.context.network.id, self.context.me, serial));
        effects.push(Effect::Emit(Output::Announce(Box::new(Notice::MixKey {
            serial,
            key: key.public(),
            possession,
        }))));
    }
}

fn tags_of(serial: u64) -> Key {
    Table::ReplayTag.key().number(serial)
}

impl Machine for Mixer {
    type Input = Input;
    /// A Sphinx packet.
    type Message = Vec<u8>;
    type Job = Job;
    type Output = Output;

    fn step(&mut self, now: Time, input: Input) -> Effects<Self> {
        let mut effects = EffectList::default();
        match input {
            Input::Tick => {}
            Input::Packet(sender, packet) => {
                self.shed += u64::from(self.backlog.push(sender, packet).is_some())
            }
            Input::Peeled(packets) => self.on_peeled(now, packets, &mut effects),
            Input::Block { height, time, logged } => {
                self.height = height;
                self.rotate(time, logged.as_ref(), &mut effects);
            }
        }
        for (_, (to, packet)) in self.held.extract_if(..(now + 1, 0), |_, _| true) {
            effects.push(Effect::Send(to, packet));
        }
        let resumes_at = self.peel_next(now, &mut effects);
        if let Some(at) = self.held.keys().next().map(|(at, _)| *at).into_iter().chain(resumes_at).min() {
            self.alarm.set(now, at, &mut effects);
        }
        effects
    }
}
