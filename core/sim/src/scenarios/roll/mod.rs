//! A version 2 poll of two questions, whose roll changes while its voters recast and race on two devices. It meets t
//! Byzantine relays, storms, a hostile organiser, and outages across the deadline and the close.
//!
//! One seed in five has real signatures at four relays, and its record is audited.

mod moves;
mod promises;

use std::collections::BTreeMap;

use ostraka_ballot::{Kind, Question};
use ostraka_crypto::Digest;
use ostraka_ledger::{Order, ballot::Ballot, limits::MAX_OUTAGES, poll::PollState};
use ostraka_machine::{Millis, RulesVersion, Time};
use ostraka_wire::Request;
use rand::{RngExt, seq::IndexedRandom};

use super::{Figures, bft::storm, corrupt};
use crate::{
    Verdict,
    behaviour::Behaviour::{self, *},
    election::Election,
    ensure,
    federation::{Setup, Sim},
    keys::{FOUNDED, PARAMS},
    weather::Weather,
};

const VICES: [Behaviour; 10] = [
    Censor(Time(0)),
    Stuffer,
    Stuffer,
    Silent,
    Forger,
    Equivocator,
    Hurrier,
    Staller,
    BadShuffler,
    BadOpener,
];
const VOTERS: u32 = 8;
/// This voter is left alone, and votes only after an outage.
const LATECOMER: usize = 0;
const SPAN: Millis = 90_000;
/// The voting time that an outage across the deadline takes away.
const LOST: Millis = 25_000;
/// Longer than faulty leaders could stall the log for.
const OUTAGE: Millis = 400_000;

struct Run {
    sim: Sim,
    election: Election,
    /// Every ballot that a voter's device has made, with its voter and its option, by the digest of its contents.
    cast: BTreeMap<Digest, (usize, u16)>,
    /// The last of each voter's devices.
    latest: BTreeMap<(usize, usize), Ballot>,
    /// The ballots that an honest relay's list has shown, and those that it had to.
    receipts: BTreeMap<Digest, Ballot>,
    /// What the organiser has sent, to send again.
    orders: Vec<Request>,
    races: u64,
}

pub fn run(setup: Setup) -> Verdict<Figures> {
    let real = setup.real || (setup.relays == 4 && setup.seed % 5 == 4);
    let (setup, mut rng) = (Setup { real, rules: RulesVersion::SECOND, ..setup }, setup.rng());
    let corrupt = corrupt(&setup, &mut rng);
    let byzantine: Vec<_> = corrupt.iter().map(|&id| (id, *VICES.choose(&mut rng).unwrap())).collect();
    let mut run = Run::open(Sim::with(setup, &byzantine))?;

    let is_stormy = rng.random_ratio(1, 3);
    // Some polls have too few ballots to open.
    for _ in 0..*[4, 50, 50, 50, 50, 50].choose(&mut rng).unwrap() {
        if run.sim.now + LOST + 15_000 > run.state().closes_at {
            break;
        }
        run.any_move()?;
        if is_stormy && rng.random_ratio(1, 12) {
            storm(&mut run.sim)?;
            run.sim.stage.weather = Weather::Calm;
        }
        run.pass(rng.random_range(0..1_500))?;
    }

    let outages = match setup.seed % 4 {
        0 => run.end_early().map(|()| 0)?,
        1 => run.outages_across_deadline(*[1, 1, 2, MAX_OUTAGES + 1].choose(&mut rng).unwrap())?,
        _ => 0,
    };
    run.last_moments()?;
    if setup.seed % 4 == 2 || rng.random_ratio(1, 4) {
        run.outage_across_close()?;
    }
    run.election.await_count(&mut run.sim)?;
    run.sim.heal()?;

    let moved = run.state().safeguards.unwrap().outages.len();
    ensure(moved == outages, "wrong-deadline", || format!("{outages} outages moved it {moved} times"))?;
    run.check()
}

impl Run {
    fn open(mut sim: Sim) -> Verdict<Self> {
        sim.heal()?;
        let election = Election::plan(&sim, VOTERS, 4, FOUNDED);
        election.roll.orders.iter().try_for_each(|order| sim.log_order(order.clone()))?;
        let election = election.edited(|spec| {
            let options = ["A", "B", "C"].map(String::from).into();
            spec.form.questions.push(Question::new("Who?", Kind::One { options, seats: 1 }));
            spec.closes_at = sim.now + SPAN;
        });
        sim.log_order(Order::open(election.spec.clone()))?;
        let (cast, latest, receipts, orders) = Default::default();
        Ok(Self { sim, election, cast, latest, receipts, orders, races: 0 })
    }

    fn state(&self) -> PollState {
        self.election.state(&self.sim, self.sim.foremost()).unwrap()
    }

    fn listed(&self) -> Vec<Ballot> {
        let rings = 0..self.election.rings.len() as u16;
        rings.flat_map(|ring| self.election.ballots(&self.sim, self.sim.foremost(), ring)).collect()
    }

    /// Then each voter looks at the list.
    fn pass(&mut self, span: Millis) -> Verdict {
        self.sim.run_for(span)?;
        self.receipts
            .extend(self.listed().into_iter().map(|ballot| (ballot.contents.entry().contents, ballot)));
        Ok(())
    }

    fn pass_until(&mut self, time: Time) -> Verdict {
        self.pass(time.since(self.sim.now))
    }

    fn end_early(&mut self) -> Verdict {
        self.order(Order::End(self.election.id))?;
        self.any_move()?;
        self.sim.log_order(Order::End(self.election.id))
    }

    /// Changes race the deadline, and ballots the end of acceptance.
    fn last_moments(&mut self) -> Verdict {
        let state = self.state();
        for moment in [state.closes_at, state.acceptance_ends(&PARAMS)] {
            self.pass_until(moment.saturating_sub(2 * PARAMS.period))?;
            for _ in 0..8 {
                self.any_move()?;
                self.pass(PARAMS.period / 3)?;
            }
        }
        Ok(())
    }

    /// All relays stop, or just too many for a quorum. Returns once every honest one has delivered a block since.
    fn outage(&mut self) -> Verdict {
        let (is_total, sim) = (self.sim.rng.random(), &mut self.sim);
        let stopped = if is_total { sim.hosts.len() } else { sim.stage.setup.tolerated() + 1 };
        let (end, first) = (sim.now + OUTAGE, sim.rng.random_range(0..sim.hosts.len()));
        let hosts: Vec<_> = (0..sim.hosts.len()).cycle().skip(first).take(stopped).collect();
        hosts.into_iter().for_each(|host| sim.restart(host, OUTAGE));
        let has_resumed = |sim: &Sim| {
            let time_at = |host: usize| {
                sim.stage.log.get(sim.stage.players[host].height.0 as usize - 1).map(|it| it.time)
            };
            sim.honest()
                .into_iter()
                .all(|host| time_at(host).is_some_and(|time| time + 2 * PARAMS.tolerance >= end))
        };
        ensure(sim.run_until(OUTAGE + 1_200_000, has_resumed)?, "stall", || "the log never resumed".into())
    }

    /// Returns how many must have moved the deadline.
    fn outages_across_deadline(&mut self, count: usize) -> Verdict<usize> {
        for number in 0..count {
            let before = self.state().closes_at;
            self.pass_until(before.saturating_sub(LOST))?;
            self.any_move()?;
            self.outage()?;
            let (state, log) = (self.state(), &self.sim.stage.log);
            // The last block may have come at the deadline or after it, if the outage before left little time.
            let Some([from, until]) = log.array_windows().find(|[a, b]| a.time < before && before <= b.time)
            else {
                unreachable!("the log has resumed after the deadline")
            };
            if until.time.since(from.time) < OUTAGE / 2 {
                return Ok(number);
            }
            let due = if number < MAX_OUTAGES { until.time + before.since(from.time) } else { before };
            ensure(state.closes_at == due, "wrong-deadline", || {
                format!("it is {}, not {due}", state.closes_at)
            })?;
            if number == 0 {
                self.vote_after_outage(due)?;
            }
        }
        Ok(count.min(MAX_OUTAGES))
    }

    /// Relays whose clocks have passed the old deadline must accept again.
    fn vote_after_outage(&mut self, deadline: Time) -> Verdict {
        let ballot = self.first_ballot(LATECOMER, 0);
        if self.sim.now + LOST / 2 < deadline {
            self.receipts.insert(ballot.contents.entry().contents, ballot.clone());
        }
        while self.sim.now < deadline && !self.listed().contains(&ballot) {
            self.sim.honest().into_iter().try_for_each(|host| self.sim.drop_off(host, &ballot))?;
            self.pass(PARAMS.period)?;
        }
        Ok(())
    }

    /// While the relays drain, close, count or certify.
    fn outage_across_close(&mut self) -> Verdict {
        let (deadline, wait) = (self.state().closes_at, self.sim.rng.random_range(0..10_000));
        self.sim
            .run_until(1_200_000, |sim| sim.stage.log.last().is_some_and(|last| last.time >= deadline))?;
        self.pass(wait)?;
        self.outage()
    }
}
