//! A few seeds of every scenario, and the planted bugs. `npm run sim` runs many more.

use ostraka_consensus::block::Phase;
use ostraka_machine::Height;
use ostraka_sim::{
    Verdict,
    bugs::Bug,
    federation::{Setup, Sim},
    scenarios::{
        Figures, Scenario, beacon, bft, churn, meeting, motion, officials, poll, roll, sums, tally, twins,
        upgrade,
    },
    weather::{Announcement, Plan, Weather},
};

fn sound(scenario: Scenario, seeds: u64) {
    for (relays, seed) in
        [4, 5, 7, 10].into_iter().flat_map(|relays| (0..seeds).map(move |seed| (relays, seed)))
    {
        assert_eq!(scenario(Setup::new(relays, seed)).err(), None, "{relays} relays, seed {seed}");
    }
}

#[test]
fn bft_neither_forks_nor_stalls() {
    sound(bft::run, 15);
}

#[test]
fn twins_neither_fork_nor_stall() {
    sound(twins::run, 10);
}

#[test]
fn polls_count_every_accepted_ballot() {
    sound(poll::run, 2);
}

#[test]
fn rolls_change_with_no_tag_counted_twice_and_no_receipt_lost() {
    let mut totals = Figures::new();
    for (relays, seed) in (0..8).map(|seed| (4, seed)).chain([(7, 1), (7, 2)]) {
        let figures = roll::run(Setup::new(relays, seed));
        for (name, count) in
            figures.unwrap_or_else(|broken| panic!("{relays} relays, seed {seed}: {broken:?}"))
        {
            *totals.entry(name).or_default() += count;
        }
    }
    for name in ["added", "replaced", "removed", "struck", "recasts", "races", "outages", "audits"] {
        assert!(totals[name] > 0, "no run had any of {name}: {totals:?}");
    }
}

#[test]
fn no_organiser_gets_round_the_officials() {
    let mut totals = Figures::new();
    for seed in 0..10 {
        let figures = officials::run(Setup::new(4, seed));
        for (name, count) in figures.unwrap_or_else(|broken| panic!("seed {seed}: {broken:?}")) {
            *totals.entry(name).or_default() += count;
        }
    }
    for name in ["extended", "ended", "retired", "officialsRemoved", "withdrawals", "audits"] {
        assert!(totals[name] > 0, "no run had any of {name}: {totals:?}");
    }
}

#[test]
fn a_meetings_motions_are_put_to_those_who_may_vote_or_are_marked() {
    let mut totals = Figures::new();
    for seed in 0..6 {
        let figures = meeting::run(Setup::new(4, seed));
        for (name, count) in figures.unwrap_or_else(|broken| panic!("seed {seed}: {broken:?}")) {
            *totals.entry(name).or_default() += count;
        }
    }
    for name in ["refused", "regular", "irregular", "missed", "giversCame", "proxyBallots", "audits"] {
        assert!(totals.get(name) > Some(&0), "no run had any of {name}: {totals:?}");
    }
}

#[test]
fn sums_are_of_the_rolls_weights_and_of_nothing_that_cheats_make() {
    let mut totals = Figures::new();
    for (relays, seed) in (0..7).map(|seed| (4, seed)).chain([(7, 1)]) {
        let figures = sums::run(Setup::new(relays, seed));
        for (name, count) in
            figures.unwrap_or_else(|broken| panic!("{relays} relays, seed {seed}: {broken:?}"))
        {
            *totals.entry(name).or_default() += count;
        }
    }
    let cheats = ["weightsClaimed", "cellsForged", "weightsTaken", "falsePostsNoticed"];
    for name in cheats.into_iter().chain(["added", "replaced", "struck", "recasts", "unopened", "audits"]) {
        assert!(totals.get(name) > Some(&0), "no run had any of {name}: {totals:?}");
    }
}

#[test]
fn motions_lose_no_ballot_and_are_counted_directly_or_else_on_the_log() {
    let mut totals = Figures::new();
    for (relays, seed) in (1..8).chain(10..16).map(|seed| (4, seed)).chain([(7, 2), (7, 3)]) {
        let figures = motion::run(Setup::new(relays, seed));
        for (name, count) in
            figures.unwrap_or_else(|broken| panic!("{relays} relays, seed {seed}: {broken:?}"))
        {
            *totals.entry(name).or_default() += count;
        }
    }
    for name in ["countedDirectly", "countedOnTheLog", "falseShuffles", "audits"] {
        assert!(totals[name] > 0, "no run had any of {name}: {totals:?}");
    }
}

#[test]
fn tallies_give_the_right_result() {
    sound(tally::run, 3);
}

#[test]
fn the_beacon_has_one_value_for_every_round() {
    sound(beacon::run, 3);
}

#[test]
fn committees_change_with_no_fork_and_no_lost_key() {
    for (relays, seed) in [(4, 0), (4, 1), (4, 2), (7, 1)] {
        assert_eq!(churn::run(Setup::new(relays, seed)).err(), None, "{relays} founders, seed {seed}");
    }
}

#[test]
fn releases_mix_and_the_rules_rise_with_a_poll_open() {
    let stopped = [0, 1, 2].map(|seed| upgrade::run(Setup::new(4, seed)).unwrap()["stoppedForUpgrade"]);
    assert_eq!(stopped, [0, 1, 1]);
}

#[test]
fn real_signatures_decide_what_the_model_decides() {
    for (scenario, seed) in [(bft::run as Scenario, 1), (bft::run, 2), (twins::run, 1)] {
        let log = |real| {
            let sim = scenario(Setup { real, ..Setup::new(4, seed) }).unwrap();
            sim.stage.log.iter().map(|header| (header.view, header.time)).collect::<Vec<_>>()
        };
        assert_eq!(log(true), log(false));
    }
}

#[test]
fn a_seed_replays_exactly() {
    for scenario in [bft::run, twins::run, poll::run] {
        let run =
            |seed| scenario(Setup::new(4, seed)).map(|sim| (sim.steps, sim.now, sim.stage.log)).unwrap();
        assert_eq!(run(3), run(3));
        assert_ne!(run(3), run(4));
    }
}

fn finds(scenario: Scenario, bug: Bug) {
    let forks =
        |seed| scenario(Setup { bug: Some(bug), ..Setup::new(4, seed) }).is_err_and(|v| v.kind == "fork");
    let seed = (0..1_000).find(|seed| forks(*seed)).unwrap_or_else(|| panic!("{bug:?} went unnoticed"));
    assert_eq!(scenario(Setup::new(4, seed)).err(), None);
}

#[test]
fn both_scenarios_find_a_lowered_quorum() {
    finds(bft::run, Bug::LoweredQuorum);
    finds(twins::run, Bug::LoweredQuorum);
}

#[test]
fn both_scenarios_find_a_forgotten_lock() {
    finds(bft::run, Bug::ForgottenLock);
    finds(twins::run, Bug::ForgottenLock);
}

#[test]
fn both_scenarios_find_the_papers_ranking() {
    finds(bft::run, Bug::PaperRanking);
    finds(twins::run, Bug::PaperRanking);
}

/// Four honest relays. Only 0 sees a prepareQC for b, then only 1 sees one for b'. Without 1, relay 2
/// decides b; without 2, relay 3 must not decide b'.
#[test]
fn the_papers_ranking_forks_with_no_byzantine_relay() {
    let run = |bug| -> Verdict {
        let plan = |absent: usize, last: Phase| Plan {
            sides: (0..4).map(|host| host == absent).collect(),
            cut: Announcement::Qc(last),
            hearers: Vec::new(),
            catch_up: false,
        };
        let mut sim = Sim::with(Setup { bug, ..Setup::new(4, 0) }, &[]);
        let views = [(3, Phase::Prepare), (0, Phase::Prepare), (1, Phase::Commit), (2, Phase::Commit)];
        sim.stage.weather = Weather::Schedule(views.map(|(absent, last)| plan(absent, last)).to_vec());
        assert!(sim.run_until(600_000, |sim| sim.stage.players[3].height == Height(1))?);
        sim.heal()
    };
    assert_eq!(run(Some(Bug::PaperRanking)).unwrap_err().kind, "fork");
    assert_eq!(run(None), Ok(()));
}
