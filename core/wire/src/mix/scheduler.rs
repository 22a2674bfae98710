//! Sends a voter's packets: one at each moment of a Poisson process, for as long as the page is open.
//!
//! A ballot takes the place of a cover packet, so the moments do not show when the voter cast, how
//! often the ballot was resent, or when it arrived.
//!
//! A motion's drain is too short for the long gaps that such a process now and then leaves. There the moments are
//! steady: as many, and as independent of the ballot, but never far from the mean apart.
//!
//! A page may be closed at any moment, so a new ballot takes every packet until each relay has been left out of
//! one of its routes. No single relay can lose it after that.
//!
//! Where a poll's ballots take several packets, all packets leave in runs of that many on one route, cover too. So a
//! run shows a first relay nothing, and a ballot in parts meets no more relays than a whole one.

use std::{collections::BTreeMap, convert::Infallible};

use ostraka_consensus::genesis::{Params, ROUTE_HOPS};
use ostraka_crypto::{
    encoding::Format,
    sphinx::{self, Hop},
};
use ostraka_ledger::ballot::Ballot;
use ostraka_machine::{Alarm, Effect, EffectList, Effects, Machine, Millis, RelayId, Time};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha20Rng;

use super::{MAX_DELAY_FACTOR, POLLS, Payload, cadence::Cadence, fragments::Splitting};

pub enum Input {
    /// `unlisted` says that a current look at the list shows no ballot of this voter. Without that,
    /// only cover leaves: another device may have voted, and our ballot would reveal the voter.
    Tick { unlisted: bool },
    /// The live relays and their current mix keys.
    Relays(BTreeMap<RelayId, sphinx::PublicKey>),
    /// Send this ballot until further notice; or, with none, only cover.
    Carry(Option<Ballot>),
    /// The relays will soon accept no more. The next packet carries the ballot, without a wait for the list.
    Hurry,
    /// Before the first tick, in a poll whose ballots may not fit a packet.
    Split(Splitting),
    /// Before the first tick. Without it, the fullest.
    Keep(Cadence),
}

/// The ballot has left for the nth time.
#[derive(Debug, PartialEq, Eq)]
pub struct Sent(pub u32);

pub struct PacketScheduler {
    params: Params,
    relays: BTreeMap<RelayId, sphinx::PublicKey>,
    parcel: Option<Parcel>,
    splitting: Option<Splitting>,
    /// The one that has packets left.
    run: Option<Run>,
    cadence: Cadence,
    next_packet: Time,
    /// Moments have a generator of their own, so that nothing else can shift them.
    clock_rng: ChaCha20Rng,
    rng: ChaCha20Rng,
    alarm: Alarm,
}

struct Run {
    route: Vec<RelayId>,
    sent: usize,
    has_ballot: bool,
}

struct Parcel {
    payloads: Vec<Vec<u8>>,
    attempts: u32,
    due: Time,
    last_route: Vec<RelayId>,
    /// How many earlier routes each relay was on.
    tries: BTreeMap<RelayId, u32>,
}

impl Parcel {
    /// Makes shuffled relays start with those on the fewest earlier routes, in any order but the last route's.
    /// That leaves each relay out as soon as any choice of routes can.
    fn reroute(&self, relays: &mut Vec<RelayId>, rng: &mut ChaCha20Rng) {
        relays.sort_by_key(|relay| self.tries.get(relay));
        relays.truncate(ROUTE_HOPS);
        relays.shuffle(rng);
        if *relays == self.last_route && relays.len() == ROUTE_HOPS {
            relays.swap(1, 2);
        }
    }

    /// Whether it has gone by several routes, and no one relay that could be spared was on them all.
    fn is_spread(&self, relays: usize) -> bool {
        self.attempts > 1 && (relays <= ROUTE_HOPS || self.tries.values().all(|tries| *tries < self.attempts))
    }
}

impl PacketScheduler {
    pub fn new(params: Params, now: Time, seed: [u8; 32]) -> Self {
        let mut rng = ChaCha20Rng::from_seed(seed);
        let mut clock_rng = ChaCha20Rng::from_rng(&mut rng);
        let next_packet = now + exponential(params.packet_interval, &mut clock_rng);
        Self {
            params,
            relays: BTreeMap::new(),
            parcel: None,
            splitting: None,
            run: None,
            cadence: Cadence::fullest(&params),
            next_packet,
            clock_rng,
            rng,
            alarm: Alarm::default(),
        }
    }

    fn gap(&mut self) -> Millis {
        let mean = self.cadence.interval;
        match self.cadence.is_steady {
            true => ((0.5 + self.clock_rng.random::<f64>()) * mean as f64).ceil() as Millis,
            false => exponential(mean, &mut self.clock_rng),
        }
    }

    fn begin_run(&mut self, now: Time, unlisted: bool) -> Option<Run> {
        let parcel = self.parcel.as_ref().filter(|parcel| unlisted && parcel.due <= now);
        let mut relays: Vec<RelayId> = self.relays.keys().copied().collect();
        relays.shuffle(&mut self.rng);
        if let Some(parcel) = parcel {
            parcel.reroute(&mut relays, &mut self.rng);
        }
        Some(Run { route: relays.get(..ROUTE_HOPS)?.to_vec(), sent: 0, has_ballot: parcel.is_some() })
    }

    fn send(&mut self, now: Time, unlisted: bool, effects: &mut Effects<Self>) -> Option<()> {
        let run = self.run.take().filter(|run| run.route.iter().all(|relay| self.relays.contains_key(relay)));
        let Run { route, sent, has_ballot } = run.or_else(|| self.begin_run(now, unlisted))?;
        let has_ballot = has_ballot && unlisted;
        if sent + 1 < self.splitting.as_ref().map_or(1, |splitting| splitting.packets) {
            self.run = Some(Run { route: route.clone(), sent: sent + 1, has_ballot });
        }
        let parcel = self.parcel.as_mut().filter(|_| has_ballot);

        let hop = |address: &RelayId| {
            let delay_ms = exponential(self.params.hop_delay, &mut self.rng) as u32;
            Some(Hop { address: *address, key: *self.relays.get(address)?, delay_ms })
        };
        let hops: Vec<Hop> = route.iter().map(hop).collect::<Option<_>>()?;
        let cover = Payload::Cover.to_bytes();
        let payload = parcel.as_ref().and_then(|parcel| parcel.payloads.get(sent)).unwrap_or(&cover);
        let packet = sphinx::wrap(payload, self.cadence.payload as usize, &hops, &POLLS, &mut self.rng)?;
        effects.push(Effect::Send(*route.first()?, packet));

        let parcel = parcel.filter(|parcel| sent + 1 == parcel.payloads.len())?;
        parcel.attempts += 1;
        route.iter().for_each(|relay| *parcel.tries.entry(*relay).or_default() += 1);
        parcel.last_route = route;
        if parcel.is_spread(self.relays.len()) {
            // Enough for the mix and a block. A needless copy takes only a cover packet's place.
            parcel.due = now + self.params.period + 6 * self.params.hop_delay;
        }
        effects.push(Effect::Emit(Sent(parcel.attempts)));
        Some(())
    }
}

impl Machine for PacketScheduler {
    type Input = Input;
    /// A Sphinx packet.
    type Message = Vec<u8>;
    type Job = Infallible;
    type Output = Sent;

    fn step(&mut self, now: Time, input: Input) -> Effects<Self> {
        let mut effects = EffectList::default();
        match input {
            Input::Relays(relays) => self.relays = relays,
            Input::Carry(ballot) => {
                let payloads = ballot.map(|ballot| match &self.splitting {
                    Some(splitting) => splitting.payloads(ballot, &self.params),
                    None => vec![ballot.into()],
                });
                self.run.iter_mut().for_each(|run| run.has_ballot = false);
                self.parcel = payloads.map(|payloads| Parcel {
                    payloads: payloads.iter().map(Payload::to_bytes).collect(),
                    attempts: 0,
                    due: now,
                    last_route: Vec::new(),
                    tries: BTreeMap::new(),
                });
            }
            Input::Split(splitting) => self.splitting = Some(splitting),
            Input::Keep(cadence) => {
                self.cadence = cadence;
                self.next_packet = now + self.gap();
            }
            Input::Hurry => self.parcel.iter_mut().for_each(|parcel| parcel.due = now),
            Input::Tick { unlisted } if now >= self.next_packet => {
                self.next_packet = now + self.gap();
                self.send(now, unlisted, &mut effects);
            }
            Input::Tick { .. } => {}
        }
        self.alarm.set(now, self.next_packet, &mut effects);
        effects
    }
}

/// An exponentially distributed span of at least a millisecond.
fn exponential(mean: Millis, rng: &mut ChaCha20Rng) -> Millis {
    let span = -(1.0 - rng.random::<f64>()).ln() * mean as f64;
    (span.ceil() as Millis).clamp(1, MAX_DELAY_FACTOR * mean)
}
