//! Raising the rules.

use ostraka_crypto::encoding::Format;
use ostraka_ledger::{
    Leaf, Refusal,
    handover::{Proposal, Raise, Stage, Succession, Upgrade},
};
use ostraka_machine::{Height, RelayId, RulesVersion};
use ostraka_sim::{
    Rng,
    federation::{Setup, Sim},
    keys::PARAMS,
    mutation::mutations,
    succession::{PATIENCE, amendment, change},
};
use rand::SeedableRng;

use crate::ledger::refusal;

const RAISE: Raise = Raise { to: RulesVersion(2), from: Height(0) };

fn four() -> Sim {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    sim.heal().unwrap();
    sim
}

fn approve(sim: &mut Sim, relays: &[RelayId], raise: Raise) {
    let serial = sim.succession().serial;
    relays
        .iter()
        .for_each(|relay| sim.log(sim.approval_of(*relay, serial, &Proposal::Rules(raise))).unwrap());
}

fn rules(sim: &Sim) -> u16 {
    sim.hosts[1].machine.as_ref().unwrap().status(sim.now).rules.0
}

/// A release that knows only version 1 must be able to read the leaf, and so reach the same state root.
#[test]
fn short_of_a_quorum_for_one_raise_the_leaf_keeps_its_first_version() {
    let mut sim = four();
    approve(&mut sim, &[0, 1], RAISE);
    approve(&mut sim, &[2], Raise { from: Height(9), ..RAISE });
    let stored = |sim: &Sim| sim.store(1).get(&Leaf::Succession.key()).unwrap()[0];
    assert_eq!((rules(&sim), stored(&sim)), (1, 1));
    approve(&mut sim, &[3], RAISE);
    assert_eq!((rules(&sim), stored(&sim)), (2, 2));
}

#[test]
fn the_rules_rise_at_the_stated_height_and_a_later_quorum_can_move_that() {
    let mut sim = four();
    approve(&mut sim, &[0, 1, 2], Raise { from: Height(1_000_000), ..RAISE });
    let from = sim.stage.height() + 20;
    approve(&mut sim, &[0, 1, 2], Raise { from, ..RAISE });
    for (height, expected) in [(from - 2, 1), (from - 1, 2)] {
        assert!(sim.run_until(60_000, |sim| sim.stage.players[1].height == height).unwrap());
        assert_eq!(rules(&sim), expected, "after block {height}");
    }
    sim.restart(1, 1);
    sim.heal().unwrap();
    assert_eq!(rules(&sim), 2);
}

#[test]
fn the_rules_never_fall_and_approvals_serve_once() {
    let mut sim = four();
    let replay = sim.approval_of(3, 0, &Proposal::Rules(RAISE));
    approve(&mut sim, &[0, 1, 2], RAISE);
    assert_eq!(refusal(&mut sim, replay), Some(Refusal::Logged));
    for to in [1, 2] {
        let raise = Raise { to: RulesVersion(to), ..RAISE };
        approve(&mut sim, &[0, 1], raise);
        let last = sim.approval_of(2, 1, &Proposal::Rules(raise));
        let cause = "the network already follows version 2 of the rules";
        assert_eq!(refusal(&mut sim, last), Some(Refusal::Handover(cause.into())));
        sim.run_for(PARAMS.period).unwrap();
    }
}

#[test]
fn a_handover_keeps_the_rules_and_a_raise_keeps_the_handover() {
    let mut sim = four();
    assert!(matches!(change(&mut sim, amendment(&[], &[], &[])), Stage::Scheduled { term: 1, .. }));
    approve(&mut sim, &[0, 1, 2], RAISE);
    assert!(sim.succession().attempt.is_some());
    assert!(matches!(change(&mut sim, amendment(&[], &[], &[])), Stage::Scheduled { term: 2, .. }));
    assert_eq!(rules(&sim), 2);
}

#[test]
fn both_versions_of_a_proposal_and_of_the_leaf_have_one_encoding() {
    let (sim, rng) = (four(), &mut Rng::seed_from_u64(0));
    let plan = sim.plan(amendment(&[], &[], &[]), PATIENCE).unwrap();
    assert_eq!(Proposal::Committee(plan.clone()).to_bytes(), plan.to_bytes());
    assert!(!mutations(&[Proposal::Rules(RAISE), Proposal::Committee(plan)], 300, rng).is_empty());
    let upgrade = Some(Upgrade { before: RulesVersion::FIRST, to: RAISE.to, from: Height(7) });
    assert!(
        !mutations(&[sim.succession(), Succession { upgrade, ..sim.succession() }], 2_000, rng).is_empty()
    );
}
