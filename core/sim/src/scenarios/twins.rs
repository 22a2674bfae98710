//! Bano et al., "Twins: BFT Systems Made Robust": each of t relays runs twice with one key, and an
//! adversary splits the hosts anew in each view. Twins equivocate and forget by their nature.
//!
//! The adversary also stops each view at a chosen phase, which leaves certificates and locks
//! scattered. In half of the seeds the second twins are forgetful leaders too.

use ostraka_consensus::block::Phase;
use ostraka_machine::{Millis, View};
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::corrupt;
use crate::{
    Verdict,
    behaviour::Behaviour,
    federation::{Setup, Sim},
    weather::{Announcement, Plan, Weather},
    world::HostId,
};

const VIEWS: usize = 12;
const LONGEST_VIEW: Millis = 120_000;

pub fn run(setup: Setup) -> Verdict<Sim> {
    let mut rng = setup.rng();
    let twinned = corrupt(&setup, &mut rng);
    let second = if rng.random() { Behaviour::Twin } else { Behaviour::Forgetful };
    let firsts = (0..setup.relays)
        .map(|id| (id, if twinned.contains(&id) { Behaviour::Twin } else { Behaviour::Honest }));
    let cast: Vec<_> = firsts.chain(twinned.iter().map(|&id| (id, second))).collect();
    let mut sim = Sim::found(setup, &cast, rng);
    outlast_schedule(&mut sim)?;
    sim.heal()?;
    Ok(sim)
}

/// Runs until the adversary's plans are used up.
pub fn outlast_schedule(sim: &mut Sim) -> Verdict {
    let (focused, honest) = (sim.rng.random(), sim.honest());
    let mut plans: Vec<Plan> = (0..VIEWS).map(|view| plan(sim, view, focused)).collect();
    for view in 0..VIEWS {
        let is_over = |sim: &Sim| honest.iter().any(|&host| sim.stage.players[host].view > View(view as u64));
        sim.stage.weather = Weather::Schedule(plans.clone());
        let enough = sim.stage.log.len() + 3;
        sim.run_until(LONGEST_VIEW, |sim| is_over(sim) || sim.stage.log.len() >= enough)?;
        // A view that makes progress would never end by itself.
        if !is_over(sim) {
            (plans[view].cut, plans[view].hearers) = (Announcement::Proposal, Vec::new());
            sim.stage.weather = Weather::Schedule(plans.clone());
            sim.run_until(LONGEST_VIEW, is_over)?;
        }
    }
    Ok(())
}

/// A focused adversary always leaves the leader a bare quorum without the last leader, who knows the
/// most, and lets only the leader see its last certificate. Otherwise all of that varies.
fn plan(sim: &mut Sim, view: usize, focused: bool) -> Plan {
    let (relays, tolerated) = (usize::from(sim.stage.setup.relays), sim.stage.setup.tolerated());
    let (ids, rng): (Vec<_>, _) = (sim.hosts.iter().map(|host| usize::from(host.id)).collect(), &mut sim.rng);

    let mut cut_off: Vec<HostId> = (0..relays).filter(|&host| host != view % relays).collect();
    cut_off.shuffle(rng);
    if focused {
        cut_off.sort_by_key(|&host| (host + 1) % relays != view % relays);
    }
    cut_off.truncate(if focused {
        tolerated
    } else {
        *[tolerated, tolerated, relays / 2, 0].choose(rng).unwrap()
    });
    let mut sides: Vec<bool> = (0..relays).map(|host| cut_off.contains(&host)).collect();
    for &first in &ids[relays..] {
        sides.push(!sides[first]);
        if !focused && rng.random() {
            let second = sides.len() - 1;
            sides.swap(first, second);
        }
    }

    let [prepared, locked, decided] = [Phase::Prepare, Phase::PreCommit, Phase::Commit].map(Announcement::Qc);
    let cuts = [prepared, decided, decided, locked, Announcement::Proposal];
    let share = if focused { 0.0 } else { *[0.0, 0.3, 0.9].choose(rng).unwrap() };
    Plan {
        sides,
        cut: *cuts[..if focused { 2 } else { 5 }].choose(rng).unwrap(),
        hearers: (0..ids.len()).filter(|_| rng.random_bool(share)).collect(),
        catch_up: rng.random_ratio(1, if focused { 5 } else { 3 }),
    }
}
