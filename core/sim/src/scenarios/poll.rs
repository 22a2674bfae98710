//! A whole poll through the mix, with real ring signatures and packets, t Byzantine relays, a storm,
//! a double voter, a forged ballot, and ballots that reach the relays at the last moment and too late.

use ostraka_ballot::QuestionResult;
use ostraka_ledger::{ballot::Ballot, poll::Stage};
use ostraka_machine::{Effect, Machine, Time};
use ostraka_wire::{
    Request,
    mix::{PacketScheduler, scheduler::Input},
};
use rand::{RngExt, seq::IndexedRandom};

use super::{bft::storm, corrupt};
use crate::{
    Verdict,
    behaviour::Behaviour,
    election::Election,
    ensure,
    federation::{Setup, Sim},
    keys::{FOUNDED, PARAMS},
};

const DEADLINE: Time = Time(FOUNDED.0 + 240_000);
/// Voters below this number use the mix as a page does. The next three each have a part of their own.
const ORDINARY: usize = 6;

pub fn run(setup: Setup) -> Verdict<Sim> {
    let mut rng = setup.rng();
    let mut corrupt = corrupt(&setup, &mut rng);
    if rng.random() && !corrupt.contains(&0) {
        corrupt[0] = 0;
    }
    use Behaviour::*;
    let behaviours = [Censor(Time(0)), Censor(DEADLINE), Censor(DEADLINE), Stuffer, Replayer, Silent, Forger];
    let byzantine: Vec<_> = corrupt.iter().map(|&id| (id, *behaviours.choose(&mut rng).unwrap())).collect();
    let mut sim = Sim::with(setup, &byzantine);
    let honest = sim.honest();
    let election = Election::plan(&sim, ORDINARY as u32 + 3, 5, DEADLINE);
    election.open(&mut sim)?;

    let options: Vec<u16> = election.voters.iter().map(|_| sim.rng.random_range(0..3)).collect();
    let ballots: Vec<Ballot> =
        (0..options.len()).map(|voter| election.ballot(&mut sim, voter, options[voter])).collect();
    let [last_moment, late, unsent] = [0, 1, 2].map(|part| &ballots[ORDINARY + part]);
    let mut forged = unsent.clone();
    forged.contents.sealed[9] ^= 1;
    (0..sim.hosts.len()).try_for_each(|host| sim.drop_off(host, &forged))?;

    let stormy = sim.rng.random();
    carry(&mut sim, &election, &ballots[..ORDINARY], stormy)?;
    let second = election.ballot(&mut sim, 0, (options[0] + 1) % 3);
    sim.drop_off(honest[0], &second)?;

    // Each honest relay's own last moment: the block before its acceptance ends.
    let ends = DEADLINE + PARAMS.drain;
    let time_at = |sim: &Sim, host: usize| {
        sim.hosts[host].machine.as_ref().map_or(Time(0), |relay| relay.status(Time(0)).time)
    };
    sim.run_until(3_600_000, |sim| {
        honest.iter().any(|&host| time_at(sim, host) + 2 * PARAMS.period >= ends)
    })?;
    honest.iter().take(setup.tolerated() + 1).try_for_each(|&host| sim.drop_off(host, last_moment))?;
    sim.run_until(3_600_000, |sim| time_at(sim, honest[0]).min(sim.clock(honest[0])) >= ends)?;
    sim.drop_off(honest[0], late)?;
    election.await_count(&mut sim)?;

    let listed = |ballot| election.is_listed(&sim, honest[0], ballot);
    ensure(!listed(&forged) && !listed(late), "stuffing", || "a forged or late ballot was logged".into())?;
    let mut expected = [0; 3];
    for (ballot, option) in ballots.iter().zip(&options) {
        let acceptors = sim.stage.accepted.get(&ballot.contents.link_tag).map_or(0, |relays| relays.len());
        ensure(listed(ballot) || acceptors <= setup.tolerated(), "lost-ballot", || {
            format!("{acceptors} honest relays accepted it")
        })?;
        expected[usize::from(*option)] += u32::from(listed(ballot));
    }
    let traced: Vec<_> = listed(&second).then(|| *election.voters[0].public().bytes()).into_iter().collect();
    for &host in &honest {
        let outcome = election.outcome(&sim, host);
        let right = matches!(&outcome.tally.questions[..], [QuestionResult::Count { count }] if count.totals() == expected);
        ensure(right && outcome.traced == traced, "wrong-result", || {
            format!("{outcome:?}, not {expected:?}")
        })?;
    }
    sim.heal()?;
    Ok(sim)
}

/// Runs a scheduler for each ballot until all are listed.
fn carry(sim: &mut Sim, election: &Election, ballots: &[Ballot], stormy: bool) -> Verdict {
    let witness = sim.honest()[0];
    let mut schedulers: Vec<_> = ballots
        .iter()
        .map(|ballot| (ballot, PacketScheduler::new(PARAMS, sim.now, sim.rng.random())))
        .collect();
    for (ballot, scheduler) in &mut schedulers {
        drop(scheduler.step(sim.now, Input::Carry(Some((*ballot).clone()))));
    }
    for round in 0.. {
        schedulers.retain(|(ballot, _)| !election.is_listed(sim, witness, ballot));
        if schedulers.is_empty() {
            break;
        }
        let stage = election.state(sim, witness).map(|state| state.stage(sim.now, &PARAMS));
        ensure(stage.is_none_or(|stage| stage == Stage::Open), "lost-ballot", || {
            "a scheduler never got through".into()
        })?;

        let keys = sim.mix_keys(witness).decoded();
        for (_, scheduler) in &mut schedulers {
            drop(scheduler.step(sim.now, Input::Relays(keys.clone())));
            for effect in scheduler.step(sim.now, Input::Tick { unlisted: true }) {
                if let Effect::Send(to, packet) = effect {
                    sim.ask(to.into(), Request::Packet(packet))?;
                }
            }
        }
        match round {
            3..6 if stormy => storm(sim)?,
            6 => sim.stage.weather = crate::weather::Weather::Calm,
            _ => sim.run_for(300)?,
        }
    }
    sim.heal()
}
