//! A committee of whole relays, and the promises that honest ones must keep in every scenario.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use ostraka_crypto::{Digest, encoding::Format, schnorr::SecretKey};
use ostraka_protocol::{
    committee::RelayId,
    genesis::Network,
    ledger::Verifier,
    machine::{Fault, Time},
    poll::Encoded,
    relay::{Input, Job, Output, Pending, Relay},
    rondo_bft::{BlockId, Header, Height, Message, Phase, Sound, View},
    seat::{Notary, Seat},
    store::{Table, Write},
    wire::{PeerMessage, Request, Response},
};
use rand::{RngExt, SeedableRng};

use crate::{
    Rng, Verdict, Violation,
    behaviour::Behaviour,
    bugs::Bug,
    disk::Disk,
    ensure,
    keys::{self, FOUNDED, PARAMS},
    weather::Weather,
    world::{Flight, HostId, Stage, World},
};

/// The most that an honest clock is off.
const MAX_SKEW: i64 = 400;
/// Enough for t Byzantine leaders in a row at the longest timeout.
const RECOVERY: Time = 20 * 60_000;

/// What determines a run, beside its scenario.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub relays: u16,
    pub seed: u64,
    pub bug: Option<Bug>,
    /// Real BLS signatures instead of the model.
    pub real: bool,
    /// Prints what happens on stderr.
    pub trace: bool,
}

impl Setup {
    pub fn new(relays: u16, seed: u64) -> Self {
        Self { relays, seed, bug: None, real: false, trace: false }
    }

    pub fn rng(&self) -> Rng {
        Rng::from_seed(Digest::of("simulation", &(self.relays, self.seed)).0)
    }

    /// t.
    pub fn tolerated(&self) -> usize {
        usize::from(self.relays - 1) / 3
    }
}

pub struct Player {
    pub id: RelayId,
    pub behaviour: Behaviour,
    pub height: Height,
    pub view: View,
    notary: Box<dyn Notary>,
}

pub struct Federation {
    pub setup: Setup,
    pub network: Rc<Network>,
    pub organiser: SecretKey,
    pub players: Vec<Player>,
    pub weather: Weather,
    /// What honest relays have delivered, from height 1.
    pub log: Vec<Header>,
    /// The honest relays that have accepted a ballot with each tag.
    pub accepted: BTreeMap<Encoded, BTreeSet<RelayId>>,
    pub faults: Vec<Fault>,
    /// Collects every message sent, if set.
    pub tap: Option<Vec<PeerMessage>>,
    votes: BTreeMap<(HostId, View, Height, Phase), BlockId>,
    answer: Option<Response>,
    verifier: Verifier,
}

pub type Sim = World<Federation>;

impl Sim {
    /// One host for each entry.
    pub fn found(setup: Setup, cast: &[(RelayId, Behaviour)], rng: Rng) -> Self {
        if setup.trace {
            eprintln!("hosts: {cast:?}");
        }
        let network = keys::network(setup.relays);
        let player = |&(id, behaviour): &_| Player {
            id,
            behaviour,
            height: 0,
            view: 0,
            notary: keys::notary(id, setup.real),
        };
        let federation = Federation {
            setup,
            organiser: SecretKey::from_seed(&network.id, &[0; 32]),
            network,
            players: cast.iter().map(player).collect(),
            weather: Weather::Calm,
            log: Vec::new(),
            accepted: BTreeMap::new(),
            faults: Vec::new(),
            tap: None,
            votes: BTreeMap::new(),
            answer: None,
            verifier: Verifier::default(),
        };
        let mut sim =
            Self::new(federation, &cast.iter().map(|(id, _)| *id).collect::<Vec<_>>(), FOUNDED, rng);
        for (host, (_, behaviour)) in sim.hosts.iter_mut().zip(cast) {
            host.skew = behaviour.skew() + sim.rng.random_range(-MAX_SKEW..=MAX_SKEW);
        }
        sim
    }

    /// Honest relays, except where `byzantine` says otherwise.
    pub fn with(setup: Setup, byzantine: &[(RelayId, Behaviour)]) -> Self {
        let behaviour =
            |id| byzantine.iter().find(|(other, _)| *other == id).map_or(Behaviour::Honest, |(_, b)| *b);
        Self::found(setup, &(0..setup.relays).map(|id| (id, behaviour(id))).collect::<Vec<_>>(), setup.rng())
    }

    pub fn honest(&self) -> Vec<HostId> {
        (0..self.hosts.len()).filter(|&host| self.stage.is_honest(host)).collect()
    }

    /// Calms the network. Every honest relay must then catch up and deliver more blocks.
    pub fn heal(&mut self) -> Verdict {
        self.stage.weather = Weather::Calm;
        let (goal, honest) = (self.stage.log.len() as Height + 5, self.honest());
        let reached = self
            .run_until(RECOVERY, |sim| honest.iter().all(|&host| sim.stage.players[host].height >= goal))?;
        let positions =
            || self.stage.players.iter().map(|player| (player.height, player.view)).collect::<Vec<_>>();
        ensure(reached, "stall", || {
            format!("height {goal} was not reached; (height, view) by host: {:?}", positions())
        })
    }

    /// A client's request, answered at once. None if the host is down.
    pub fn ask(&mut self, host: HostId, request: Request) -> Verdict<Option<Response>> {
        self.step(host, Input::Asked(0, request))?;
        Ok(self.stage.answer.take())
    }
}

impl Federation {
    pub fn is_honest(&self, host: HostId) -> bool {
        self.players[host].behaviour == Behaviour::Honest
    }

    fn delivered(&mut self, now: Time, host: HostId, header: Header) -> Verdict {
        let height = header.height;
        ensure(height == self.players[host].height + 1, "gap", || {
            format!("host {host} delivered {height} out of turn")
        })?;
        if let Some(known) = self.log.get(height as usize - 1) {
            return ensure(*known == header, "fork", || format!("{:?} and {:?}", known.id(), header.id()));
        }
        let (parent, earliest) =
            self.log.last().map_or((self.network.id, FOUNDED), |last| (last.id().hash, last.time));
        ensure(header.parent == parent, "fork", || format!("{:?} has another parent", header.id()))?;
        let latest = now + PARAMS.tolerance + MAX_SKEW as Time;
        ensure((earliest + PARAMS.period..=latest).contains(&header.time), "block-time", || {
            format!("{header:?} at {now}")
        })?;
        self.log.push(header);
        Ok(())
    }
}

impl Stage for Federation {
    type Machine = Relay;

    fn boot(&mut self, host: HostId, store: Rc<Disk>, now: Time, rng: &mut Rng) -> Verdict<Relay> {
        let me = self.players[host].id;
        let rules = self.setup.bug.map_or(Box::new(Sound) as Box<_>, |bug| Box::new(bug) as Box<_>);
        let seat = Seat {
            network: self.network.clone(),
            me,
            notary: keys::notary(me, self.setup.real),
            rules,
            store,
        };
        let relay = Relay::new(seat, vec![self.organiser.public()], now, rng.random());
        relay.map_err(|cause| Violation {
            kind: "halt",
            detail: format!("host {host} cannot restart: {cause}"),
        })
    }

    fn tick() -> Input {
        Input::Tick
    }

    fn received(from: RelayId, message: PeerMessage) -> Input {
        Input::Received(from, message)
    }

    fn work(&mut self, host: HostId, job: Job, rng: &mut Rng) -> Input {
        let gullible = self.players[host].behaviour == Behaviour::Stuffer;
        Input::Verified(
            job.id,
            self.verifier.run(&job.work, rng).into_iter().map(|valid| valid || gullible).collect(),
        )
    }

    fn transmit(
        &mut self,
        now: Time,
        flight: Flight<PeerMessage>,
        rng: &mut Rng,
    ) -> Verdict<Vec<Flight<PeerMessage>>> {
        let Flight { from, to, .. } = flight;
        if let Some(tap) = &mut self.tap {
            tap.push(flight.message.clone());
        }
        if let PeerMessage::Bft(Message::Vote(vote, _)) = &flight.message
            && self.is_honest(from)
        {
            let first =
                self.votes.entry((from, vote.view, vote.block.height, vote.phase)).or_insert(vote.block);
            ensure(*first == vote.block, "double-vote", || {
                format!("host {from} voted for {first:?}, then {vote:?}")
            })?;
        }
        let (sender, receiver) = (&self.players[from], &self.players[to]);
        let mut flights = Vec::new();
        for message in sender.behaviour.outgoing(flight, rng) {
            let flight = Flight { from, to, delay: 0, message };
            for delay in self.weather.delays(&flight, sender.view, rng) {
                let reflex = receiver.behaviour.reflex(&flight.message, &self.network.id, &*receiver.notary);
                flights.extend(reflex.map(|message| Flight {
                    from: to,
                    to: from,
                    delay: delay + 1,
                    message,
                }));
                let seen = receiver.behaviour.incoming(now, flight.message.clone());
                flights.extend(seen.map(|message| Flight { from, to, delay, message }));
            }
        }
        Ok(flights)
    }

    fn wrote(&mut self, host: HostId, write: &Write) {
        if let Write::Put(key, record) = write
            && key.is_in(Table::Pending)
            && self.is_honest(host)
            && let Ok(Pending { transaction, accepted: true }) = Pending::from_bytes(record)
            && let Some(ballot) = transaction.ballot()
        {
            self.accepted.entry(ballot.contents.link_tag).or_default().insert(self.players[host].id);
        }
    }

    fn emitted(&mut self, now: Time, host: HostId, output: Output) -> Verdict {
        let trace = |event: std::fmt::Arguments| eprintln!("{:>8} ms  host {host} {event}", now - FOUNDED);
        match output {
            Output::Answer(_, response) => self.answer = Some(response),
            Output::Entered { view, leader } => {
                self.setup.trace.then(|| trace(format_args!("enters view {view}, led by {leader}")));
                self.players[host].view = view;
            }
            Output::Delivered(header) => {
                self.setup.trace.then(|| trace(format_args!("delivers {:?}", header.id())));
                if self.is_honest(host) {
                    self.delivered(now, host, header)?;
                }
                self.players[host].height += 1;
            }
        }
        Ok(())
    }

    fn blamed(&mut self, host: HostId, fault: Fault) -> Verdict {
        if !self.is_honest(host) {
            return Ok(());
        }
        self.faults.push(fault);
        let innocent = self
            .players
            .iter()
            .any(|player| player.id == fault.culprit && player.behaviour == Behaviour::Honest);
        ensure(!innocent || self.setup.bug.is_some(), "slander", || {
            format!("host {host} says that {fault:?}")
        })
    }
}
