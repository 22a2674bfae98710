//! Key generation with Byzantine parties, through partitions, loss, long delays and crashes.
//!
//! One seed in eight shares a BLS key, and the others a ristretto255 key. In one seed in three, an
//! honest party is down until all the others have their keys. In half of the seeds, the schedule
//! splits the parties over the first proposal.

use ostraka_agreement::adkg::{Counters, Input};
use ostraka_crypto::sharing::{G2, Group, Ristretto};
use ostraka_machine::Millis;
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::Figures;
use crate::{
    Verdict,
    ceremony::{Ceremony, Conditions},
    ensure,
    federation::Setup,
    sabotage::Sabotage,
    world::{HostId, World},
};

/// How long a calm network may take.
const PATIENCE: Millis = 5 * 60_000;
/// Longer than the storms and the calm after them.
const SLEEP: Millis = 2 * PATIENCE;

pub fn run(setup: Setup) -> Verdict<Figures> {
    if setup.seed % 8 == 7 { run_in::<G2>(setup) } else { run_in::<Ristretto>(setup) }
}

pub fn run_in<G: Group>(setup: Setup) -> Verdict<Figures> {
    let mut sim = Ceremony::<G>::open(setup, setup.rng());
    let sleeper = cast(&mut sim, setup.seed % 3 == 2);
    if let Some(host) = sleeper {
        sim.stage.cut_off = Some(host);
        sim.crash(host, SLEEP);
    }
    sim.stage.contested = sim.rng.random();
    let mut crashes = 0;
    for _ in 0..8 {
        if !sim.stage.is_done() {
            crashes += storm(&mut sim)?;
        }
    }
    finish(&mut sim, PATIENCE)?;

    // One that has finished restarts, and must give the same keys and the same help again.
    let veteran = *sim.stage.keys.keys().next().unwrap();
    sim.crash(veteran, 1);
    sim.step(veteran, Input::Tick)?;
    sim.run_for(10_000)?;
    sim.stage.cut_off = None;
    finish(&mut sim, SLEEP + PATIENCE)?;
    sim.stage.check_sharings(&mut sim.rng)?;

    let honest = sim.stage.honest();
    let machines = || honest.iter().filter_map(|&host| sim.hosts[host].machine.as_ref());
    let total = |count: fn(Counters) -> u32| machines().map(|m| u64::from(count(m.counters()))).sum();
    Ok(Figures::from([
        ("blsRuns", u64::from(G::NAME == G2::NAME)),
        ("sleepers", u64::from(sleeper.is_some())),
        ("crashes", crashes + 1),
        ("blames", sim.stage.faults.len() as u64),
        ("complaints", total(|counters| counters.complaints)),
        ("recoveries", total(|counters| counters.recoveries)),
        ("coins", total(|counters| counters.coins)),
        ("corrections", total(|counters| counters.corrections)),
        ("fallbacks", total(|counters| counters.fallbacks)),
        ("honestParties", honest.len() as u64),
        ("honestBytes", sim.stage.bytes),
    ]))
}

/// Calms the network, and waits for every honest host that is not cut off.
pub fn finish<G: Group>(sim: &mut World<Ceremony<G>>, span: Millis) -> Verdict {
    sim.stage.conditions = Conditions::calm(sim.hosts.len());
    let done = sim.run_until(span, |sim| sim.stage.is_done())?;
    ensure(done, "stall", || format!("only hosts {:?} have keys", sim.stage.keys.keys()))
}

/// Chooses the saboteurs, and the sleeper if there is one.
///
/// The others cannot finish without a quorum, so a sleeper either counts among the t faults or has
/// t saboteurs that wrong nobody else.
fn cast<G: Group>(sim: &mut World<Ceremony<G>>, sleeps: bool) -> Option<HostId> {
    let (rng, t) = (&mut sim.rng, sim.stage.setup.tolerated());
    let mut hosts: Vec<HostId> = (0..sim.hosts.len()).collect();
    hosts.shuffle(rng);
    let (corrupt, honest) = hosts.split_at(t);
    let mild = sleeps && rng.random();
    for &host in corrupt.iter().skip(usize::from(sleeps && !mild)) {
        let choices =
            if mild { &[Sabotage::BadShares, Sabotage::FalseComplaints][..] } else { &Sabotage::ALL };
        let victims = if mild { 1 } else { rng.random_range(1..=t + 1) };
        let sabotage = *choices.choose(rng).unwrap();
        if sim.stage.setup.trace {
            eprintln!("host {host} is {sabotage:?}");
        }
        sim.stage.corrupt(host, sabotage, &honest[..victims]);
    }
    sleeps.then_some(honest[0])
}

/// A spell of one kind of bad weather. Returns how many crashes it ordered.
fn storm<G: Group>(sim: &mut World<Ceremony<G>>) -> Verdict<u64> {
    let (hosts, pace) = (sim.hosts.len(), sim.stage.conditions.worsen(&mut sim.rng));
    let mut crashes = 0;
    for _ in 0..sim.rng.random_range(1..6) {
        let host = sim.rng.random_range(0..hosts);
        if sim.rng.random_ratio(1, 4) && sim.stage.cut_off != Some(host) {
            let downtime = *[1, 100, 8_000].choose(&mut sim.rng).unwrap();
            sim.crash(host, downtime);
            crashes += 1;
        }
        let span = sim.rng.random_range(1..4 * pace);
        sim.run_for(span)?;
    }
    Ok(crashes)
}
