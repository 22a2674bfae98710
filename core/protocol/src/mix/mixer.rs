//! A relay's mix: peels each packet once, holds it for its delay, and rotates its key.
//!
//! A packet's replay tag is on disk before the packet moves on. Tags are kept for as long as their
//! key, and a key is erased shortly after its successor is logged.

use std::{collections::BTreeMap, convert::Infallible, rc::Rc};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest,
    encoding::{DecodeError, Format},
    format_of,
    sphinx::{self, Peeled, ReplayTag},
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use zeroize::ZeroizeOnDrop;

use super::{Cargo, MAX_DELAY_FACTOR, POLLS};
use crate::{
    committee::RelayId,
    ledger::{MixKey, Notice, mix_key_possession},
    machine::{Alarm, Effect, Effects, Machine, Time},
    poll::Ballot,
    rondo_bft::Height,
    seat::Seat,
    store::{Key, Table, Write},
};

/// The most packets held at once. Further ones are dropped, and their senders resend.
pub const MAX_HELD: usize = 4096;

pub enum Input {
    Tick,
    Packet(Vec<u8>),
    /// A current block's height and time, and this relay's mix key in its state.
    Block {
        height: Height,
        time: Time,
        logged: Option<MixKey>,
    },
}

pub enum Output {
    Exit(Ballot),
    /// Should go on the log. It is repeated until it is there.
    Announce(Box<Notice>),
}

#[derive(BorshSerialize, BorshDeserialize, ZeroizeOnDrop)]
struct StoredKey {
    serial: u64,
    seed: [u8; 32],
}
format_of!(StoredKey, "mix secret", version 1, at most 41);

pub struct Mixer {
    seat: Rc<Seat>,
    keys: BTreeMap<u64, sphinx::SecretKey>,
    /// By release time and arrival.
    held: BTreeMap<(Time, u64), (RelayId, Vec<u8>)>,
    arrivals: u64,
    height: Height,
    rng: ChaCha20Rng,
    alarm: Alarm,
}

impl Mixer {
    pub fn new(seat: Rc<Seat>, seed: [u8; 32]) -> Result<Self, DecodeError> {
        let stored: Vec<StoredKey> = seat.store.read_all(Table::MixSecret)?;
        let keys = stored.iter().map(|key| (key.serial, sphinx::SecretKey::from_seed(&key.seed))).collect();
        let rng = ChaCha20Rng::from_seed(seed);
        Ok(Self { seat, keys, held: BTreeMap::new(), arrivals: 0, height: 0, rng, alarm: Alarm::default() })
    }

    pub fn held(&self) -> usize {
        self.held.len()
    }

    /// Whether packets for this logged key can be opened.
    pub fn holds(&self, logged: &MixKey) -> bool {
        self.keys.get(&logged.serial).is_some_and(|key| key.public().to_bytes() == logged.key)
    }

    /// Removes our layer, and says with which key.
    pub fn peel(&self, packet: &[u8], context: &Digest) -> Option<(u64, (ReplayTag, Peeled))> {
        self.keys.iter().rev().find_map(|(serial, key)| Some((*serial, key.peel(packet, context)?)))
    }

    /// A packet that does not open is nobody's fault that we could name, and is dropped in silence.
    fn on_packet(&mut self, now: Time, packet: &[u8], effects: &mut Effects<Self>) {
        if self.held.len() >= MAX_HELD {
            return;
        }
        let Some((serial, (tag, peeled))) = self.peel(packet, &POLLS) else { return };
        let tag = tags_of(serial).id(tag);
        if self.seat.store.get(&tag).is_some() {
            return;
        }
        effects.persist([Write::Put(tag, Vec::new())]);
        match peeled {
            Peeled::Forward { address, delay_ms, packet } => {
                if address != self.seat.me && self.seat.committee(self.height + 1).contains(address) {
                    let delay = delay_ms.min(MAX_DELAY_FACTOR * self.seat.network.params.hop_delay);
                    self.arrivals += 1;
                    self.held.insert((now + delay, self.arrivals), (address, packet));
                }
            }
            Peeled::Deliver(cargo) => {
                if let Ok(Cargo::Ballot(ballot)) = Cargo::from_bytes(&cargo) {
                    effects.push(Effect::Emit(Output::Exit(ballot)));
                }
            }
        }
    }

    fn rotate(&mut self, time: Time, logged: Option<&MixKey>, effects: &mut Effects<Self>) {
        let params = &self.seat.network.params;
        if let Some(logged) = logged.filter(|logged| time >= logged.since + params.mix_key_grace()) {
            for (serial, _) in self.keys.extract_if(..logged.serial, |_, _| true) {
                effects.persist([
                    Write::clear(Table::MixSecret.key().number(serial)),
                    Write::clear(tags_of(serial)),
                ]);
            }
        }
        if !self.seat.is_member(self.height + 1) {
            if !std::mem::take(&mut self.keys).is_empty() {
                effects.persist([Table::MixSecret, Table::ReplayTag].map(|table| Write::clear(table.key())));
            }
            return;
        }
        if logged.is_some_and(|logged| self.holds(logged) && time < logged.since + params.mix_key_life) {
            return;
        }

        let serial = MixKey::next_serial(logged, self.seat.tenure(self.height + 1).term);
        let key = self.keys.entry(serial).or_insert_with(|| {
            let stored = StoredKey { serial, seed: self.rng.random() };
            effects.persist([Write::put(Table::MixSecret.key().number(serial), &stored)]);
            sphinx::SecretKey::from_seed(&stored.seed)
        });
        let possession =
            key.prove_possession(mix_key_possession(&self.seat.network.id, self.seat.me, serial));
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
    type Job = Infallible;
    type Output = Output;

    fn step(&mut self, now: Time, input: Input) -> Effects<Self> {
        let mut effects = Effects::default();
        match input {
            Input::Tick => {}
            Input::Packet(packet) => self.on_packet(now, &packet, &mut effects),
            Input::Block { height, time, logged } => {
                self.height = height;
                self.rotate(time, logged.as_ref(), &mut effects);
            }
        }
        for (_, (to, packet)) in self.held.extract_if(..(now + 1, 0), |_, _| true) {
            effects.push(Effect::Send(to, packet));
        }
        if let Some(((at, _), _)) = self.held.first_key_value() {
            self.alarm.set(now, *at, &mut effects);
        }
        effects
    }
}
