//! A poll's count with real shuffles and openings, t Byzantine relays, storms and crashes. There may be
//! no ballot or one, a ballot of nonsense and a double voter. One seed in 25 generates its keys for real.

use ostraka_ballot::QuestionResult;
use ostraka_ledger::{Order, tally::Step};
use ostraka_machine::Offence;
use rand::{RngExt, seq::IndexedRandom};

use super::{Figures, bft::storm, corrupt};
use crate::{
    Verdict,
    behaviour::Behaviour,
    election::Election,
    ensure,
    federation::{Setup, Sim},
    keys::FOUNDED,
};

const VOTERS: usize = 6;

pub fn run(setup: Setup) -> Verdict<Sim> {
    let (setup, mut rng) =
        (Setup { ceremony: setup.ceremony || setup.seed % 25 == 24, ..setup }, setup.rng());
    use Behaviour::*;
    let behaviours =
        [BadShuffler, BadShuffler, BadOpener, BadOpener, Quitter, Silent, Equivocator, Forger, Unsealer];
    let corrupt = corrupt(&setup, &mut rng);
    let byzantine: Vec<_> = corrupt.iter().map(|&id| (id, *behaviours.choose(&mut rng).unwrap())).collect();
    let mut sim = Sim::with(setup, &byzantine);
    if setup.ceremony {
        (0..2).try_for_each(|_| storm(&mut sim))?;
    }
    sim.heal()?;
    let honest = sim.honest();
    let election = Election::plan(&sim, VOTERS as u32, 4, FOUNDED + 86_400_000);
    election.open(&mut sim)?;
    sim.heal()?;

    let (cast, mut expected, mut spoiled) =
        (*[0, 1, 2, 4, VOTERS, VOTERS, VOTERS, VOTERS].choose(&mut rng).unwrap(), [0; 3], 0);
    for voter in 0..cast {
        let ballot = if rng.random_ratio(1, 6) {
            spoiled += 1;
            election.blank(&mut sim, voter).cast(&[200], election.keys(0), &mut rng)
        } else {
            let option = rng.random_range(0..3);
            expected[usize::from(option)] += 1;
            election.ballot(&mut sim, voter, option)
        };
        honest.iter().try_for_each(|&host| sim.drop_off(host, &ballot))?;
    }
    sim.heal()?;
    let second = (cast > 0 && rng.random()).then(|| election.ballot(&mut sim, 0, 0));
    second.iter().try_for_each(|ballot| sim.drop_off(honest[0], ballot))?;
    sim.log_order(Order::End(election.id))?;
    election.await_close(&mut sim)?;
    (0..rng.random_range(0..6)).try_for_each(|_| storm(&mut sim))?;
    sim.heal()?;
    election.await_count(&mut sim)?;

    let is_traced = second.is_some_and(|ballot| election.is_listed(&sim, honest[0], &ballot));
    let traced = Vec::from_iter(is_traced.then(|| *election.voters[0].public().bytes()));
    for &host in &honest {
        let outcome = election.outcome(&sim, host);
        let right = matches!(&outcome.tally.questions[..], [QuestionResult::Count { count }] if count.totals() == expected);
        ensure(
            right && outcome.tally.spoiled == spoiled && outcome.traced == traced,
            "wrong-result",
            || format!("{outcome:?}, not {expected:?} and {spoiled} spoiled"),
        )?;
    }

    let shuffles = election.state(&sim, honest[0]).unwrap().closed.unwrap().tally.shuffles;
    let last =
        shuffles.last().map(|(relay, _)| (election.id, Step::Shuffle(setup.tolerated() as u16), *relay));
    let is_mixed = cast == 0 || shuffles.iter().any(|(relay, _)| !corrupt.contains(relay));
    ensure(is_mixed && sim.stage.opened.iter().eq(&last), "exposure", || {
        format!("{:?} was opened, and the shuffles are {shuffles:?}", sim.stage.opened)
    })?;
    Ok(sim)
}

pub fn figures(sim: Sim) -> Figures {
    let caught = sim.stage.faults.iter().filter(|fault| fault.offence == Offence::Tally).count();
    Figures::from([
        ("blocks", sim.stage.log.len() as u64),
        ("falsePostsNoticed", caught as u64),
        ("ceremonies", sim.stage.setup.ceremony.into()),
    ])
}
