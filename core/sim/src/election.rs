//! The organiser's and the voters' side of a simulated poll.

use std::rc::Rc;

use ostraka_ballot::{Answer, Form, Kind, Question};
use ostraka_client::NewRoll;
use ostraka_consensus::{beacon::Round, charter::Charter};
use ostraka_crypto::{
    Digest, NetworkId,
    encoding::{Format, decode},
    group::Element,
    ring::{Issue, Ring},
    schnorr::{PublicKey, SecretKey},
    sphinx::{self, Hop},
};
use ostraka_ledger::{
    Leaf, MixKey, MixKeys, Order, Refusal, SignedOrder,
    ballot::{Ballot, BlankBallot, Contents},
    poll::{PollState, Spec, ring_sizes},
    shelf::{Piece, Shelf},
    tally::{Outcome, Plaintexts, Step},
};
use ostraka_machine::{
    Height, PollId, Time,
    chain::Chain,
    store::{Store, Table},
};
use ostraka_relay::{Finding, Input};
use ostraka_wire::{
    Request, Response,
    mix::{
        Payload,
        peeling::{Inside, Opened},
    },
};
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    Rng, Verdict, ensure,
    federation::Sim,
    keys::{self, PARAMS},
    world::HostId,
};

/// A yes/no poll and everyone's keys.
pub struct Election {
    pub spec: Spec,
    pub id: PollId,
    /// In the roll's order.
    pub voters: Vec<SecretKey>,
    pub rings: Vec<Ring>,
    pub roll: NewRoll,
}

/// The voters' keys in the roll's order, and the roll.
pub fn enrol(network: &NetworkId, organiser: &PublicKey, voters: u32) -> (Vec<SecretKey>, NewRoll) {
    let key = |voter: u32| SecretKey::from_seed(network, &Digest::of("voter", &voter).0);
    let mut voters: Vec<SecretKey> = (0..voters).map(key).collect();
    voters.sort_by_key(|voter| *voter.public().bytes());
    let proven: Vec<_> = voters.iter().map(|voter| voter.prove_possession(network)).collect();
    (voters, NewRoll::new(organiser, &proven).unwrap())
}

impl Election {
    pub fn plan(sim: &Sim, voters: u32, ring_size: u16, closes_at: Time) -> Self {
        let (network, organiser) = (sim.stage.network.id, sim.stage.organiser.public());
        let (voters, roll) = enrol(&network, &organiser, voters);
        let mut keys = voters.iter().map(SecretKey::public);
        let ring = |size| Ring::new(keys.by_ref().take(size as usize).collect()).unwrap();
        let rings = ring_sizes(voters.len() as u32, ring_size).map(ring).collect();
        let questions = vec![Question::new("Agreed?", Kind::YesNo)];
        let form = Form::new("Motion", questions);
        let spec = Spec {
            organiser,
            roll: roll.id,
            nonce: [0; 16],
            form,
            ring_size,
            opens_at: Time(0),
            closes_at,
            register: None,
            is_brief: false,
        };
        Self { id: spec.id(), spec, voters, rings, roll }
    }

    pub fn open(&self, sim: &mut Sim) -> Verdict {
        let mut orders = self.roll.orders.iter().cloned().chain([Order::open(self.spec.clone())]);
        orders.try_for_each(|order| sim.log_order(order))
    }

    pub fn blank(&self, sim: &mut Sim, voter: usize) -> BlankBallot {
        let key = &self.voters[voter];
        let index = self.rings.iter().position(|ring| ring.contains(&key.public())).unwrap();
        let issue = Issue { network: sim.stage.network.id, instance: self.id.0, ring: &self.rings[index] };
        BlankBallot::new(issue, index as u16, key, sim.ballot_key(), &mut sim.rng).unwrap()
    }

    pub fn ballot(&self, sim: &mut Sim, voter: usize, option: u16) -> Ballot {
        let answers = self.spec.form.encode(&[Answer::Choice { options: vec![option] }]).unwrap();
        self.blank(sim, voter).cast(&answers, &mut sim.rng)
    }

    pub fn state(&self, sim: &Sim, host: HostId) -> Option<PollState> {
        sim.leaf(host, Leaf::Poll(self.id))
    }

    /// One ring's list, as that host has it.
    pub fn list(&self, sim: &Sim, host: HostId, ring: u16) -> Vec<Contents> {
        let pieces = sim.pieces(host, Shelf::Ballots(self.id, ring));
        pieces.iter().map(|piece| decode::<Ballot>("ballot", piece).unwrap().contents).collect()
    }

    pub fn is_listed(&self, sim: &Sim, host: HostId, ballot: &Ballot) -> bool {
        self.list(sim, host, ballot.ring).contains(&ballot.contents)
    }

    /// Of a counted poll.
    pub fn outcome(&self, sim: &Sim, host: HostId) -> Outcome {
        let closed = self.state(sim, host).unwrap().closed.unwrap();
        let read = |(relay, _): (_, Chain)| {
            decode("plaintexts", &sim.pieces(host, Shelf::Post(self.id, Step::Plaintexts, relay)).concat())
                .unwrap()
        };
        self.spec.count(
            &closed.tally.plaintexts.map_or(Plaintexts::default(), read),
            &sim.round(closed.lots_round()),
        )
    }

    /// As a voter's page does, it resends until the list shows the ballot.
    pub fn vote(&self, sim: &mut Sim, voter: usize, option: u16) -> Verdict {
        let (ballot, limit) = (self.ballot(sim, voter, option), sim.now + 43_200_000);
        while !sim.honest().into_iter().any(|host| self.is_listed(sim, host, &ballot)) {
            sim.honest().into_iter().try_for_each(|host| sim.drop_off(host, &ballot))?;
            sim.run_for(1_500)?;
            ensure(sim.now < limit, "stall", || "a ballot was never listed".into())?;
        }
        Ok(())
    }

    /// Every honest relay must come to see the poll closed.
    pub fn await_close(&self, sim: &mut Sim) -> Verdict {
        self.await_state(sim, "close", |state| state.closed.is_some())
    }

    pub fn await_count(&self, sim: &mut Sim) -> Verdict {
        self.await_state(sim, "get counted", |state| {
            state.tally().is_some_and(|tally| tally.step().is_none())
        })?;
        let closed = self.state(sim, sim.honest()[0]).unwrap().closed.unwrap();
        let has_lots = |sim: &Sim| {
            sim.honest().into_iter().all(|host| sim.stage.players[host].round >= closed.lots_round())
        };
        ensure(sim.run_until(1_200_000, has_lots)?, "stall", || "the round for the lots never came".into())
    }

    /// Brings the deadline forward, and returns the result.
    pub fn finish(&self, sim: &mut Sim) -> Verdict<Outcome> {
        sim.log_order(Order::End(self.id))?;
        self.await_count(sim)?;
        Ok(self.outcome(sim, sim.honest()[0]))
    }

    fn await_state(&self, sim: &mut Sim, what: &str, holds: fn(PollState) -> bool) -> Verdict {
        for _ in 0..2_400 {
            if sim.honest().into_iter().all(|host| self.state(sim, host).is_some_and(holds)) {
                return Ok(());
            }
            sim.run_for(PARAMS.period)?;
        }
        let state = self.state(sim, sim.honest()[0]).and_then(|state| state.closed);
        ensure(false, "stall", || format!("the poll did not {what}: {state:?}"))
    }
}

impl Sim {
    pub fn store(&self, host: HostId) -> Rc<dyn Store> {
        self.hosts[host].disk.clone()
    }

    pub fn leaf<T: Format>(&self, host: HostId, leaf: Leaf) -> Option<T> {
        self.store(host).read(&leaf.key()).unwrap()
    }

    pub fn pieces(&self, host: HostId, shelf: Shelf) -> Vec<Vec<u8>> {
        let pieces = self.store(host).read_range::<Piece>(&shelf.key(0), &shelf.key(u32::MAX), u32::MAX);
        pieces.unwrap().into_iter().map(|piece| piece.bytes).collect()
    }

    /// As honest relays have finished it.
    pub fn round(&self, round: Height) -> Round {
        let (header, roster) = (&self.stage.log[round.0 as usize - 1], &self.stage.roster);
        Round {
            round,
            randomness: self.stage.witness.outputs[round.0 as usize - 1],
            time: header.time,
            epoch: PARAMS.epoch(round),
            leader: roster.at(round).committee.leader(header.view),
            dealers: header.beacon.dealers.clone(),
        }
    }

    /// After a ceremony, once some host has the charter.
    pub fn ballot_key(&self) -> Element {
        let stored = |host| self.store(host).read::<Charter>(&Table::Charter.key()).unwrap();
        match self.stage.setup.ceremony {
            true => self.honest().into_iter().find_map(stored).unwrap().keys.ballot,
            false => keys::dealt(self.stage.setup.relays).shares[0].public_keys.1.0.into(),
        }
    }

    pub fn mix_keys(&self, host: HostId) -> MixKeys {
        self.leaf(host, Leaf::MixKeys).unwrap_or_default()
    }

    pub fn order(&self, order: Order) -> Request {
        Request::Order(Box::new(SignedOrder::new(&self.stage.network.id, &self.stage.organiser, order)))
    }

    /// Hands the order to honest relays until one says that it is logged.
    pub fn log_order(&mut self, order: Order) -> Verdict {
        let request = self.order(order);
        self.log(request)
    }

    pub fn log(&mut self, request: Request) -> Verdict {
        let mut last = None;
        for _ in 0..600 {
            let host = *self.honest().choose(&mut self.rng).unwrap();
            last = self.ask(host, request.clone())?;
            if last == Some(Response::Refused(Refusal::Logged)) {
                return self.run_for(PARAMS.period / 2);
            }
            self.run_for(PARAMS.period / 2)?;
        }
        ensure(false, "stall", || format!("an order was never logged; the last answer was {last:?}"))
    }

    /// A packet for these hosts' current keys, as the first of them knows them, with no delays.
    pub fn packet(&self, route: &[HostId], payload: &Payload, rng: &mut Rng) -> Option<Request> {
        let keys = self.mix_keys(route[0]).decoded();
        let hop = |&host: &HostId| {
            let address = self.hosts[host].id;
            Some(Hop { address, key: *keys.get(&address)?, delay_ms: 0 })
        };
        let hops: Vec<Hop> = route.iter().map(hop).collect::<Option<_>>()?;
        sphinx::wrap(&payload.to_bytes(), PARAMS.payload as usize, &hops, &ostraka_wire::mix::POLLS, rng)
            .map(Request::Packet)
    }

    /// Makes the ballot leave the mix at this host, now.
    pub fn drop_off(&mut self, host: HostId, ballot: &Ballot) -> Verdict {
        let Some(MixKey { serial, .. }) = self.mix_keys(host).0.get(&self.hosts[host].id).copied() else {
            return Ok(());
        };
        let opened = Opened {
            serial,
            tag: self.rng.random(),
            inside: Inside::Payload(Payload::Ballot(ballot.clone())),
        };
        self.step(host, Input::Worked(0, Finding::Peeled(vec![opened])))
    }
}
