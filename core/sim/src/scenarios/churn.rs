//! Two or three changes of committee, with Byzantine relays in each, storms, and crashes at the writes of the
//! handover. Odd seeds have unequal stakes. Relays keep two epochs of blocks, so newcomers and laggards need a
//! state transfer. A poll is open from the start, and is closed during the last change or after it.

use ostraka_ballot::QuestionResult;
use ostraka_consensus::{
    beacon::{Evidence, GeneratorCache},
    block::Anchor,
};
use ostraka_ledger::{
    Order,
    handover::{Plan, Stage},
};
use ostraka_machine::{Height, Millis, RelayId, Signers, store::Table};
use ostraka_relay::Relay;
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{Figures, bft::storm};
use crate::{
    Rng, Verdict,
    behaviour::Behaviour::{self, *},
    election::Election,
    ensure,
    federation::{Setup, Sim},
    keys::{self, FOUNDED},
    succession::amendment,
    weather::Weather,
};

const SPARE: u16 = 6;
const PATIENCE: Millis = 120_000;
const VICES: [Behaviour; 14] = [
    Swindler,
    Swindler,
    Swindler,
    Usurper,
    Usurper,
    Obstructor,
    Obstructor,
    Silent,
    Equivocator,
    Forger,
    Unsealer,
    Garbler,
    BadShuffler,
    BadOpener,
];

pub fn run(setup: Setup) -> Verdict<Figures> {
    let (mut rng, mut figures) = (setup.rng(), Figures::new());
    let mut corrupt = super::corrupt(&setup, &mut rng);
    corrupt.extend((setup.relays..setup.relays + SPARE).filter(|_| rng.random_ratio(1, 3)));
    let mut behaviour = |id| if corrupt.contains(&id) { *VICES.choose(&mut rng).unwrap() } else { Honest };
    let cast: Vec<_> = (0..setup.relays + SPARE).map(|id| (id, behaviour(id))).collect();
    let mut sim = Sim::found(setup, &cast, setup.rng());
    sim.stage.players.iter_mut().for_each(|player| player.history = 0);
    sim.heal()?;

    let changes = rng.random_range(2..=3);
    let election = Election::plan(&sim, 4, 4, FOUNDED + 86_400_000);
    election.open(&mut sim)?;
    let mut expected = [0; 3];
    for change in 0..changes {
        sim.heal()?;
        let plan = next_plan(&sim, &corrupt.iter().copied().collect(), setup.seed % 2 == 1, &mut rng);
        sim.approve(&plan)?;
        let option = rng.random_range(0..3);
        expected[usize::from(option)] += 1;
        election.vote(&mut sim, change, option)?;
        if change + 1 == changes && rng.random() {
            sim.log_order(Order::End(election.id))?;
        }
        outlast(&mut sim, &plan, &mut figures, &mut rng)?;
    }

    let outcome = election.finish(&mut sim)?;
    let right = matches!(&outcome.tally.questions[..], [QuestionResult::Count { count }] if count.totals() == expected);
    ensure(right, "wrong-result", || format!("{outcome:?}, not {expected:?}"))?;
    audit_rounds(&mut sim)?;
    let closed = election.state(&sim, sim.honest()[0]).unwrap().closed.unwrap();
    figures.extend(super::log_figures(&sim));
    figures.insert("restartedTallies", (closed.term != closed.tally.term).into());
    figures.insert("stateTransfers", sim.stage.players.iter().map(|player| player.landings).sum());
    Ok(figures)
}

/// A random change that leaves the Byzantine relays no more stake than is tolerated.
fn next_plan(sim: &Sim, corrupt: &Signers, is_staked: bool, rng: &mut Rng) -> Plan {
    let (members, known) = (sim.stage.present().committee.ids(), sim.succession().numbers.len() as RelayId);
    loop {
        let returning =
            (0..known).filter(|id| !members.contains(id) && rng.random_ratio(1, 6)).collect::<Vec<_>>();
        let fresh = (known..sim.hosts.len() as RelayId).take(rng.random_range(0..=4));
        let joining: Vec<_> = returning.into_iter().chain(fresh).collect();
        let count = rng.random_range(0..=4);
        let leaving = members.iter().copied().sample(rng, count);
        let staying = members.iter().chain(&joining).filter(|id| is_staked && !leaving.contains(id));
        let stakes: Vec<_> = staying.map(|id| (*id, *[10, 10, 13, 20, 27].choose(rng).unwrap())).collect();
        let is_safe = |plan: &Plan| {
            let weights = plan.committee.weights();
            weights.stake(corrupt) <= weights.tolerated() && weights.by_shares().parties <= 16
        };
        if let Some(plan) = sim.plan(amendment(&joining, &leaving, &stakes), PATIENCE).ok().filter(is_safe) {
            return plan;
        }
    }
}

/// Sees one handover to its end.
fn outlast(sim: &mut Sim, plan: &Plan, figures: &mut Figures, rng: &mut Rng) -> Verdict {
    let mut count = |name, more: usize| *figures.entry(name).or_default() += more as u64;
    let (old, hosts) = (sim.stage.present().clone(), 0..sim.hosts.len());
    let involved = &old.committee.ids() | &plan.committee.ids();
    for &id in &involved {
        sim.crash_at_write(id.into(), rng.random_range(0..12), *[1, 100, 8_000].choose(rng).unwrap());
    }
    let storms = rng.random_range(0..4);
    (0..storms).try_for_each(|_| storm(sim))?;
    sim.stage.weather = Weather::Calm;
    let stage = sim.await_handover()?;
    (0..rng.random_range(0..2)).try_for_each(|_| storm(sim))?;
    sim.heal()?;
    count("crashesAtWrites", involved.iter().filter(|id| !sim.defuse(usize::from(**id))).count());
    sim.heal()?;

    let attempt = sim.succession().attempt.unwrap();
    let is_corrupt = |id: &RelayId| !sim.stage.is_honest(usize::from(*id));
    ensure(attempt.struck.iter().all(is_corrupt), "slander", || format!("{:?} were struck", attempt.struck))?;
    count("struckDealers", attempt.struck.len());
    if let Stage::Failed(_, awaited) = &stage {
        // Only a Byzantine newcomer can stop a handover on a network that heals in time.
        let is_explained = awaited.iter().any(|id| is_corrupt(id) && !old.committee.contains(*id));
        ensure(is_explained && sim.stage.present().term == old.term, "failed-handover", || {
            format!("{attempt:?}")
        })?;
        count("failedHandovers", 1);
    } else {
        ensure(sim.stage.present().committee == plan.committee, "wrong-committee", || {
            format!("{attempt:?}")
        })?;
        count("handovers", 1);
        count(
            "unequalHandovers",
            (plan.committee.thresholds().parties > plan.committee.members().len()).into(),
        );
        let is_gone =
            |host: &usize| sim.stage.is_honest(*host) && !plan.committee.contains(sim.hosts[*host].id);
        let leavers: Vec<_> =
            hosts.filter(|host| is_gone(host) && old.committee.contains(sim.hosts[*host].id)).collect();
        let has_erased = |sim: &Sim| {
            leavers.iter().all(|host| {
                sim.store(*host).scan(&Table::Shares.key(), &Table::Shares.key().end(), 1).is_empty()
            })
        };
        ensure(sim.run_until(60_000, has_erased)?, "kept-key", || {
            format!("one of {leavers:?} left with its shares")
        })?;
    }
    for host in sim.honest() {
        let checked = sim.hosts[host].machine.as_ref().map_or(Ok(()), Relay::check_keys);
        ensure(checked.is_ok(), "halt", || format!("host {host} would not restart: {checked:?}"))?;
    }
    count("membersWithoutShares", sim.audit_keys()?.len());
    Ok(())
}

/// Every honest member can prove every round, also those from before it joined.
fn audit_rounds(sim: &mut Sim) -> Verdict {
    sim.heal()?;
    let last = sim.stage.log.len() as u64;
    let has_all = |sim: &Sim| {
        let is_whole = |host: usize| {
            let status = sim.hosts[host].machine.as_ref().map(|relay| relay.status(sim.now));
            status.is_some_and(|status| status.missing_rounds == 0 && status.round >= Height(last))
        };
        sim.honest().into_iter().all(is_whole)
    };
    ensure(sim.run_until(600_000, has_all)?, "gap", || "old rounds were never fetched".into())?;
    let (network, mut generators) = (sim.stage.network.id, GeneratorCache::default());
    for (host, round) in sim.honest().into_iter().flat_map(|host| (1..=last).map(move |round| (host, round)))
    {
        let is_sealed = |it: &Anchor| {
            sim.stage.setup.real || keys::is_modelled_seal(&it.header.id().seal_statement(&network), &it.seal)
        };
        let (expected, found) = (
            sim.stage.witness.outputs[round as usize - 1],
            Evidence::read(&*sim.store(host), Height(round)).unwrap(),
        );
        // Opening the shares is dear, so each host's are checked for one round in eight.
        let is_right = found.is_some_and(|(output, evidence)| {
            output == expected
                && evidence.headers[0] == sim.stage.log[round as usize - 1]
                && (!(round + host as u64).is_multiple_of(8)
                    || evidence
                        .open(network, is_sealed, &mut generators)
                        .is_ok_and(|(_, opened)| opened == expected))
        });
        ensure(is_right, "gap", || format!("host {host} cannot prove round {round}"))?;
    }
    Ok(())
}
