//! What stops a relay, and what must not.

use std::rc::Rc;

use ostraka_consensus::context::RelayContext;
use ostraka_ledger::{
    Leaf,
    handover::{Proposal, Raise},
};
use ostraka_machine::{Fatal, Height, RulesVersion, store::Write};
use ostraka_relay::Relay;
use ostraka_sim::{
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED},
};
use ostraka_wire::{Request, Response};

/// Relay 3 runs a release that knows only the first rules.
fn mixed() -> Sim {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    sim.stage.players.iter_mut().for_each(|player| player.history = 0);
    sim.stage.players[3].known_rules = RulesVersion::FIRST;
    sim.heal().unwrap();
    sim
}

fn raise(sim: &mut Sim, from: Height) {
    let proposal = Proposal::Rules(Raise { to: RulesVersion::LATEST, from });
    (0..3).for_each(|relay| sim.log(sim.approval_of(relay, 0, &proposal)).unwrap());
}

fn await_stop(sim: &mut Sim) {
    assert!(sim.run_until(600_000, |sim| sim.stage.players[3].is_outdated).unwrap());
}

fn upgrade(sim: &mut Sim) {
    sim.stage.players[3].known_rules = RulesVersion::LATEST;
    sim.restart(3, 1);
    sim.heal().unwrap();
    assert_eq!(sim.stage.faults, []);
}

#[test]
fn an_old_release_serves_until_the_rules_rise_and_then_stops() {
    let mut sim = mixed();
    let from = sim.stage.height() + 20;
    raise(&mut sim, from);
    await_stop(&mut sim);
    assert_eq!(sim.stage.players[3].height, from - 1);
    upgrade(&mut sim);
}

#[test]
fn an_old_release_that_was_away_stops_too_whether_it_fetches_blocks_or_the_state() {
    for (downtime, lands) in [(7_000, false), (120_000, true)] {
        let mut sim = mixed();
        sim.restart(3, downtime);
        raise(&mut sim, Height(0));
        await_stop(&mut sim);
        assert_eq!(sim.stage.players[3].landings > 0, lands);
        upgrade(&mut sim);
    }
}

#[test]
fn an_old_release_does_not_start_on_a_log_of_later_rules() {
    let mut sim = mixed();
    raise(&mut sim, Height(0));
    let context = keys::context(4, 1, false, Rc::clone(&sim.hosts[1].disk) as _);
    let context = RelayContext { known_rules: RulesVersion::FIRST, ..context };
    let refusal = Relay::new(context, None, keys::beacon_secret(1), Vec::new(), sim.now, [0; 32]).err();
    assert!(matches!(&refusal, Some(Fatal::Outdated(_))));
    assert!(refusal.unwrap().to_string().contains("upgrade this relay"));
}

/// Taken for a refusal, it would lose the ballot without a word.
#[test]
fn a_damaged_record_stops_the_relay_and_a_missing_poll_does_not() {
    let mut sim = mixed();
    let election = Election::plan(&sim, 4, 4, FOUNDED + 600_000);
    assert!(matches!(sim.ask(1, Request::Spec(election.id)), Ok(Some(Response::Refused(_)))));
    election.open(&mut sim).unwrap();
    let ballot = election.ballot(&mut sim, 0, 0);
    sim.hosts[1].disk.apply(Write::Put(Leaf::Poll(election.id).key(), vec![1, 2, 3]));
    // It reads the poll again after the next block.
    let violation = sim.run_for(2_000).and_then(|()| sim.drop_off(1, &ballot)).unwrap_err();
    assert!(violation.kind == "halt" && violation.detail.contains("poll state"), "{violation:?}");
}
