//! The organiser's and the voters' side of a simulated poll.

use std::rc::Rc;

use ostraka_ballot::{Answer, Form, Kind, Question};
use ostraka_crypto::{
    encoding::Format,
    ring::{Issue, Ring},
    schnorr::SecretKey,
    sphinx::{self, Hop},
};
use ostraka_protocol::{
    client::NewRoll,
    ledger::{Leaf, MixKeys, Order, Refusal, SignedOrder, list_key},
    machine::Time,
    mix::Cargo,
    poll::{Ballot, BlankBallot, Contents, Outcome, PollId, PollState, Spec, outcome, ring_sizes},
    store::{Store, Table},
    wire::{Request, Response},
};
use rand::seq::IndexedRandom;

use crate::{Rng, Verdict, ensure, federation::Sim, keys::PARAMS, world::HostId};

/// A yes/no poll and everyone's keys.
pub struct Election {
    pub spec: Spec,
    pub id: PollId,
    /// In the roll's order.
    pub voters: Vec<SecretKey>,
    pub rings: Vec<Ring>,
    pub roll: NewRoll,
}

impl Election {
    pub fn plan(sim: &Sim, voters: u32, ring_size: u16, closes_at: Time) -> Self {
        let (network, organiser) = (sim.stage.network.id, sim.stage.organiser.public());
        let key = |voter: u32| SecretKey::from_seed(&network, &ostraka_crypto::Digest::of("voter", &voter).0);
        let mut voters: Vec<SecretKey> = (0..voters).map(key).collect();
        voters.sort_by_key(|voter| *voter.public().bytes());
        let proven: Vec<_> = voters.iter().map(|voter| voter.prove_possession(&network)).collect();
        let roll = NewRoll::new(&organiser, &proven).unwrap();
        let mut keys = voters.iter().map(SecretKey::public);
        let ring = |size| Ring::new(keys.by_ref().take(size as usize).collect()).unwrap();
        let rings = ring_sizes(voters.len() as u32, ring_size).map(ring).collect();
        let questions = vec![Question { prompt: "Agreed?".into(), kind: Kind::YesNo }];
        let form = Form { title: "Motion".into(), description: String::new(), questions };
        let spec = Spec { organiser, roll: roll.id, nonce: [0; 16], form, ring_size, opens_at: 0, closes_at };
        Self { id: spec.id(), spec, voters, rings, roll }
    }

    pub fn open(&self, sim: &mut Sim) -> Verdict {
        let mut orders = self.roll.orders.iter().cloned().chain([Order::Open(Box::new(self.spec.clone()))]);
        orders.try_for_each(|order| sim.log_order(order))
    }

    pub fn ballot(&self, sim: &mut Sim, voter: usize, option: u16) -> Ballot {
        let key = &self.voters[voter];
        let index = self.rings.iter().position(|ring| ring.contains(&key.public())).unwrap();
        let issue = Issue { network: sim.stage.network.id, instance: self.id, ring: &self.rings[index] };
        let answers = self.spec.form.encode(&[Answer::Choice { options: vec![option] }]).unwrap();
        BlankBallot::new(issue, index as u16, key, &mut sim.rng).unwrap().sign(answers)
    }

    pub fn state(&self, sim: &Sim, host: HostId) -> Option<PollState> {
        sim.leaf(host, Leaf::Poll(self.id))
    }

    /// One ring's list, as that host has it.
    pub fn list(&self, sim: &Sim, host: HostId, ring: u16) -> Vec<Contents> {
        let key = |position| list_key(Table::Ballot, &self.id, ring, position);
        sim.store(host).read_range(&key(0), &key(u32::MAX), u32::MAX).unwrap()
    }

    pub fn is_listed(&self, sim: &Sim, host: HostId, ballot: &Ballot) -> bool {
        self.list(sim, host, ballot.ring).contains(&ballot.contents)
    }

    pub fn outcome(&self, sim: &Sim, host: HostId) -> Outcome {
        let rings =
            (0..).zip(&self.rings).map(|(index, ring)| (Some(ring.clone()), self.list(sim, host, index)));
        outcome(sim.stage.network.id, &self.spec, &rings.collect::<Vec<_>>())
    }

    /// Every honest relay must come to see the poll closed.
    pub fn await_close(&self, sim: &mut Sim) -> Verdict {
        for _ in 0..1_200 {
            let closed = |host| self.state(sim, host).is_some_and(|state| state.closed.is_some());
            if sim.honest().into_iter().all(closed) {
                return Ok(());
            }
            sim.run_for(PARAMS.period)?;
        }
        ensure(false, "stall", || "the poll did not close".into())
    }
}

impl Sim {
    pub fn store(&self, host: HostId) -> Rc<dyn Store> {
        self.hosts[host].disk.clone()
    }

    pub fn leaf<T: Format>(&self, host: HostId, leaf: Leaf) -> Option<T> {
        self.store(host).read(&leaf.key()).unwrap()
    }

    pub fn mix_keys(&self, host: HostId) -> MixKeys {
        self.leaf(host, Leaf::MixKeys).unwrap_or_default()
    }

    pub fn order(&self, order: Order) -> Request {
        Request::Order(Box::new(SignedOrder::new(&self.stage.network.id, &self.stage.organiser, order)))
    }

    /// Hands the order to honest relays until one says that it is logged.
    pub fn log_order(&mut self, order: Order) -> Verdict {
        let (request, honest) = (self.order(order), self.honest());
        let mut last = None;
        for _ in 0..600 {
            let host = *honest.choose(&mut self.rng).unwrap();
            last = self.ask(host, request.clone())?;
            if last == Some(Response::Refused(Refusal::Logged)) {
                return self.run_for(PARAMS.period / 2);
            }
            self.run_for(PARAMS.period / 2)?;
        }
        ensure(false, "stall", || format!("an order was never logged; the last answer was {last:?}"))
    }

    /// A packet for these hosts' current keys, as the first of them knows them, with no delays.
    pub fn packet(&self, route: &[HostId], cargo: &Cargo, rng: &mut Rng) -> Option<Request> {
        let keys = self.mix_keys(route[0]).decoded();
        let hop = |&host: &HostId| {
            let address = self.hosts[host].id;
            Some(Hop { address, key: *keys.get(&address)?, delay_ms: 0 })
        };
        let hops: Vec<Hop> = route.iter().map(hop).collect::<Option<_>>()?;
        sphinx::wrap(&cargo.to_bytes(), PARAMS.payload as usize, &hops, rng).map(Request::Packet)
    }

    /// Makes the ballot leave the mix at this host, now.
    pub fn drop_off(&mut self, host: HostId, ballot: &Ballot) -> Verdict {
        let mut rng = rand::SeedableRng::from_rng(&mut self.rng);
        let packet = self.packet(&[host], &Cargo::Ballot(ballot.clone()), &mut rng);
        packet.map_or(Ok(()), |packet| self.ask(host, packet).map(drop))
    }
}
