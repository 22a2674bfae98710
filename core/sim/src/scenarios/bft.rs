//! The log with t Byzantine relays, through partitions, loss, long delays and crashes of any number of
//! relays. One seed in three meets the scheduling adversary of [`super::twins`] instead.

use rand::{RngExt, seq::IndexedRandom};

use super::{corrupt, twins::outlast_schedule};
use crate::{
    Verdict,
    behaviour::Behaviour,
    federation::{Setup, Sim},
    weather::Weather,
};

pub fn run(setup: Setup) -> Verdict<Sim> {
    let mut rng = setup.rng();
    let corrupt = corrupt(&setup, &mut rng);
    let scheduled = rng.random_ratio(1, 3);
    // The scheduler leaves bare quorums, so its accomplices must be ones that vote.
    let voting = [Behaviour::Equivocator, Behaviour::Forgetful];
    let behaviours = if scheduled { &voting[..] } else { &Behaviour::AGAINST_THE_LOG };
    let mut behaviour = || *behaviours.choose(&mut rng).unwrap();
    let cast: Vec<_> = (0..setup.relays)
        .map(|id| (id, if corrupt.contains(&id) { behaviour() } else { Behaviour::Honest }))
        .collect();
    let mut sim = Sim::found(setup, &cast, rng);
    if scheduled {
        outlast_schedule(&mut sim)?;
    } else {
        (0..12).try_for_each(|_| storm(&mut sim))?;
    }
    sim.heal()?;
    Ok(sim)
}

/// A few seconds of one kind of bad weather, with crashes.
pub fn storm(sim: &mut Sim) -> Verdict {
    let (rng, hosts) = (&mut sim.rng, sim.hosts.len());
    let apart = *[0.0, 0.0, 0.2, 0.5].choose(rng).unwrap();
    sim.stage.weather = Weather::Storm {
        groups: (0..hosts).map(|_| u8::from(rng.random_bool(apart))).collect(),
        loss: *[0.0, 0.05, 0.3].choose(rng).unwrap(),
        max_delay: *[20, 200, 1_000, 6_000].choose(rng).unwrap(),
    };
    for _ in 0..sim.rng.random_range(1..8) {
        if sim.rng.random_ratio(1, 3) {
            let (host, downtime) =
                (sim.rng.random_range(0..hosts), *[1, 100, 8_000].choose(&mut sim.rng).unwrap());
            sim.crash(host, downtime);
        }
        let span = sim.rng.random_range(100..2_000);
        sim.run_for(span)?;
    }
    Ok(())
}
