//! Counting a version 2 poll: which ballots are opened, and each question apart.

use std::collections::BTreeSet;

use ostraka_ballot::{Answer, Kind, Question, QuestionResult};
use ostraka_crypto::sealed::ELEMENT_BYTES;
use ostraka_ledger::{
    poll::default_minimum,
    tally::{Outcome, answers_in},
};
use ostraka_sim::{
    election::Election,
    federation::{Setup, Sim},
};

use crate::judge::{DEADLINE, opened};

fn totals(outcome: &Outcome, question: usize) -> Vec<u64> {
    let QuestionResult::Count { count } = &outcome.tally.questions[question] else { panic!() };
    count.totals().iter().map(|total| u64::from(*total)).collect()
}

#[test]
fn one_voters_answers_cannot_be_joined_and_a_bad_one_spoils_only_its_question() {
    const VOTERS: u16 = 8;
    let options = Vec::from_iter((0..VOTERS).map(|option| format!("Option {option}")));
    let mut sim = Sim::with(Setup::second(4, 0), &[]);
    let election = Election::plan(&sim, VOTERS.into(), 4, DEADLINE).edited(|spec| {
        spec.form.questions = vec![Question::new("Which?", Kind::One { options, seats: 1 }); 3];
    });
    election.open(&mut sim).unwrap();
    // Each voter picks their own number throughout, but for the first one's last answer.
    for voter in 0..VOTERS {
        let mut answers = election.answers(voter);
        if voter == 0 {
            answers[2 * ELEMENT_BYTES..].fill(0xff);
        }
        let ballot = election.blank(&mut sim, voter.into()).cast(&answers, election.keys(0), &mut sim.rng);
        sim.drop_off(1, &ballot).unwrap();
    }
    let (outcome, form) = (election.finish(&mut sim).unwrap(), &election.spec.form);
    assert_eq!((outcome.tally.spoiled, &outcome.tally.spoiled_answers[..]), (0, &[0, 0, 1][..]));
    assert_eq!(
        [0, 1, 2].map(|question| totals(&outcome, question)[..8].to_vec()),
        [[1; 8], [1; 8], [0, 1, 1, 1, 1, 1, 1, 1]]
    );

    let rows: Vec<Vec<Answer>> =
        answers_in(&outcome.opened, form.width()).filter_map(|row| form.decode(row).ok()).collect();
    for (a, b) in [(0, 1), (0, 2), (1, 2)] {
        assert!(rows.iter().filter(|row| row[a] == row[b]).count() < 5, "questions {a} and {b}: {rows:?}");
    }
}

#[test]
fn each_tags_last_ballot_counts_and_a_struck_one_is_never_shuffled() {
    let (mut sim, mut election) = opened(8, 4);
    let firsts = [0, 1, 7].map(|voter| election.ballot(&mut sim, voter, 0));
    for first in &firsts {
        election.send(&mut sim, first).unwrap();
    }
    for (first, option) in [(&firsts[0], 2), (&firsts[2], 1)] {
        let recast = election.recast(&mut sim, first, option);
        election.send(&mut sim, &recast).unwrap();
    }
    let heir = election.replace(&mut sim, 0).unwrap();
    election.vote(&mut sim, heir, 0).unwrap();
    let outcome = election.finish(&mut sim).unwrap();
    assert_eq!((totals(&outcome, 0), outcome.could_decide), (vec![2, 1, 0], vec![true]));
    assert_eq!(election.state(&sim, 1).unwrap().tally().unwrap().shape.rows, 3);
}

#[test]
fn nothing_is_opened_when_fewer_than_the_minimum_stand_after_striking() {
    assert_eq!([2, 3, 100].map(default_minimum), [2, 3, 3]);
    let (mut sim, election) = opened(4, 4);
    let lenient =
        Election::plan(&sim, 4, 4, DEADLINE).edited(|spec| spec.safeguards.as_mut().unwrap().minimum = 2);
    lenient.open(&mut sim).unwrap();
    let outcomes = [&election, &lenient].map(|poll| {
        (0..3).for_each(|voter| poll.vote(&mut sim, voter, 0).unwrap());
        poll.remove(&mut sim, 0).unwrap();
        let outcome = poll.finish(&mut sim).unwrap();
        (outcome.voted, outcome.tally.ballots, outcome.opened.is_empty())
    });
    assert_eq!(outcomes, [(2, 0, true), (2, 2, false)]);
    assert_eq!(BTreeSet::from_iter(sim.stage.opened.iter().map(|(poll, ..)| *poll)), [lenient.id].into());
}
