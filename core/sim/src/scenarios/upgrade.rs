//! Relays take a new release one at a time, with storms, crashes and t Byzantine relays, while a poll is open. Then
//! the operators raise the rules.
//!
//! On two seeds in three, one honest relay has been left on the old release. It must stop before the first block of
//! the new rules, and carry on once it is upgraded. An old release is played by today's code, knowing fewer rules.

use ostraka_ballot::QuestionResult;
use ostraka_ledger::handover::{Proposal, Raise, Upgrade};
use ostraka_machine::{Height, RulesVersion};
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::{Figures, bft::storm};
use crate::{
    Rng, Verdict,
    behaviour::Behaviour::{self, *},
    election::Election,
    ensure,
    federation::{Setup, Sim},
    keys::{FOUNDED, PARAMS},
    world::HostId,
};

const OLD: RulesVersion = RulesVersion::FIRST;
const NEW: RulesVersion = RulesVersion::LATEST;
const VICES: [Behaviour; 7] = [Silent, Equivocator, Forger, Unsealer, Garbler, Usurper, BadShuffler];

pub fn run(setup: Setup) -> Verdict<Figures> {
    let mut rng = setup.rng();
    let corrupt = super::corrupt(&setup, &mut rng);
    let byzantine: Vec<_> = corrupt.iter().map(|id| (*id, *VICES.choose(&mut rng).unwrap())).collect();
    let mut sim = Sim::with(setup, &byzantine);
    // With few blocks kept, a relay that was stopped for long needs a state transfer.
    sim.stage.players.iter_mut().for_each(|player| (player.known_rules, player.history) = (OLD, 0));
    sim.heal()?;
    let election = Election::plan(&sim, u32::from(setup.relays) + 1, 4, FOUNDED + 86_400_000);
    election.open(&mut sim)?;
    let mut expected = [0; 3];
    let mut vote = |sim: &mut Sim, voter, rng: &mut Rng| {
        let option = rng.random_range(0..3);
        expected[usize::from(option)] += 1;
        election.vote(sim, voter, option)
    };

    // The Byzantine operators would stop everybody, and one honest operator is early.
    let raise = Raise { to: NEW, from: Height(0) };
    for &relay in &corrupt {
        sim.log(sim.approval_of(relay, 0, &Proposal::Rules(Raise { to: RulesVersion(u16::MAX), ..raise })))?;
    }
    sim.log(sim.approval_of(sim.hosts[sim.honest()[0]].id, 0, &Proposal::Rules(raise)))?;

    let laggard = (!setup.seed.is_multiple_of(3)).then(|| *sim.honest().choose(&mut rng).unwrap());
    let mut hosts: Vec<HostId> = (0..sim.hosts.len()).filter(|host| Some(*host) != laggard).collect();
    hosts.shuffle(&mut rng);
    for host in hosts {
        upgrade(&mut sim, host, &mut rng);
        vote(&mut sim, host, &mut rng)?;
        (0..rng.random_range(0..2)).try_for_each(|_| storm(&mut sim))?;
        sim.heal()?;
    }
    ensure(sim.succession().upgrade.is_none(), "early-rules", || "the rules rose without a quorum".into())?;

    let from = if rng.random() { sim.stage.height() + 12 } else { Height(0) };
    let stopped = approve(&mut sim, Raise { from, ..raise }, laggard, &mut rng)?;
    if let Some(host) = laggard {
        sim.run_for(rng.random_range(0..30_000))?;
        upgrade(&mut sim, host, &mut rng);
    }
    sim.heal()?;
    let Some(Upgrade { from: first, .. }) =
        sim.succession().upgrade.filter(|it| it.to == NEW && it.from >= from)
    else {
        return ensure(false, "wrong-rules", || format!("{:?}", sim.succession())).map(|()| Figures::new());
    };
    ensure(stopped.is_none_or(|height| height < first), "unknown-rules", || {
        format!("an old release delivered block {stopped:?}, and the rules rose at {first}")
    })?;
    sim.run_until(600_000, |sim| sim.stage.height() >= first)?;

    vote(&mut sim, setup.relays.into(), &mut rng)?;
    let outcome = election.finish(&mut sim)?;
    let is_right = matches!(&outcome.tally.questions[..], [QuestionResult::Count { count }] if count.totals() == expected);
    ensure(is_right, "wrong-result", || format!("{outcome:?}, not {expected:?}"))?;
    sim.heal()?;
    for host in sim.honest() {
        let rules = sim.hosts[host].machine.as_ref().map(|relay| relay.status(sim.now).rules);
        ensure(rules == Some(NEW), "wrong-rules", || format!("host {host} follows {rules:?}"))?;
    }

    let mut figures = super::log_figures(&sim);
    figures.insert("stoppedForUpgrade", stopped.is_some().into());
    figures.insert("stateTransfers", sim.stage.players.iter().map(|player| player.landings).sum());
    Ok(figures)
}

/// A running relay is killed in the midst of a step.
fn upgrade(sim: &mut Sim, host: HostId, rng: &mut Rng) {
    let (player, downtime) = (&mut sim.stage.players[host], *[1, 2_000, 20_000].choose(rng).unwrap());
    player.known_rules = NEW;
    if player.is_outdated { sim.restart(host, downtime) } else { sim.crash(host, downtime) }
}

/// The honest operators approve, while a relay crashes as it writes that. Returns where the laggard stopped.
fn approve(sim: &mut Sim, raise: Raise, laggard: Option<HostId>, rng: &mut Rng) -> Verdict<Option<Height>> {
    let honest = sim.honest();
    let approval = |host: &HostId| sim.approval_of(sim.hosts[*host].id, 0, &Proposal::Rules(raise));
    let approvals: Vec<_> = honest.iter().map(approval).collect();
    let unlucky =
        *honest.iter().filter(|host| Some(**host) != laggard).collect::<Vec<_>>().choose(rng).unwrap();
    sim.crash_at_write(*unlucky, rng.random_range(0..3), 3_000);

    let limit = sim.now + 1_200_000;
    let is_done = |sim: &Sim| match laggard {
        Some(host) => sim.stage.players[host].is_outdated,
        None => sim.succession().upgrade.is_some(),
    };
    while !is_done(sim) {
        for approval in &approvals {
            sim.ask(*honest.choose(rng).unwrap(), approval.clone())?;
        }
        sim.run_for(PARAMS.period)?;
        ensure(sim.now < limit, "stall", || format!("the rules never rose: {:?}", sim.succession()))?;
    }
    Ok(laggard.map(|host| sim.stage.players[host].height))
}
