//! Weighted polls: what opens, whose weight a ballot has, changes to the roll, and what is opened.

use std::collections::BTreeSet;

use ostraka_ballot::{Kind, Question, QuestionResult, RankedMethod, ScoreMethod};
use ostraka_consensus::genesis::{Genesis, Network, Params};
use ostraka_crypto::{encoding::Format, schnorr::ProvenKey};
use ostraka_ledger::{
    Order, Refusal, RollWeights,
    changes::{Change, NewSlot},
    check_sizes,
    officials::Measure,
    poll::Spec,
    tally::Outcome,
};
use ostraka_sim::{
    behaviour::Behaviour,
    election::Election,
    federation::{Setup, Sim},
    keys,
    succession::{amendment, begin},
    weighting::Cheat,
};

use crate::judge::{DEADLINE, Judge, assert_refused};

fn opened(weights: &[u32], edit: impl FnOnce(Election) -> Election) -> (Sim, Election) {
    let mut sim = Sim::with(Setup::second(4, 0), &[]);
    let election = edit(Election::plan(&sim, weights.len() as u32, 4, DEADLINE).weighted(weights));
    election.open(&mut sim).unwrap();
    (sim, election)
}

fn totals(outcome: &Outcome) -> &[u32] {
    let QuestionResult::Count { count } = &outcome.tally.questions[0] else { panic!() };
    count.totals()
}

fn options(count: usize) -> Vec<String> {
    (0..count).map(|option| format!("Option {option}")).collect()
}

fn weights(spec: &mut Spec) -> &mut Vec<u32> {
    &mut spec.safeguards.as_mut().unwrap().weights
}

#[test]
fn a_poll_opens_only_with_a_weight_for_each_voter_and_questions_that_can_be_added_up() {
    let sim = Sim::with(Setup::second(4, 0), &[]);
    let Election { spec, id, .. } = Election::plan(&sim, 4, 4, DEADLINE).weighted(&[1, 2, 3, 4]);
    let network =
        Network::from_genesis(&Genesis { params: Params::LOCAL, ..keys::genesis(4) }.to_bytes()).unwrap();
    let check = |edit: &dyn Fn(&mut Spec)| {
        let mut spec = spec.clone();
        edit(&mut spec);
        assert_ne!(spec.id(), id);
        let size = weights(&mut spec).len().max(4) as u32;
        check_sizes(&Spec { ring_size: 4_096, ..spec }, size, &network, 2)
    };
    let ask = |spec: &mut Spec, kind| spec.form.questions = vec![Question::new("Who?", kind)];
    let scores = |method| Kind::Score { options: options(50), method, top: 10, seats: 1 };
    let grades = |count| Kind::Grades { options: options(50), grades: options(count), seats: 1 };
    let ranked =
        || Kind::Ranked { options: options(3), method: RankedMethod::Stv, seats: 1, ties: false, min: 0 };

    assert_eq!(check(&|it| weights(it).reverse()), Ok(()));
    assert_eq!(check(&|it| weights(it)[0] = u32::MAX - 9), Ok(()));
    assert_eq!(check(&|it| *weights(it) = vec![7; 100_000]), Ok(()));
    assert_eq!(check(&|it| ask(it, scores(ScoreMethod::Score))), Ok(()));
    assert_eq!(check(&|it| ask(it, grades(6))), Ok(()));
    type Edit<'a> = &'a dyn Fn(&mut Spec);
    let refused: [(Edit, &str); 12] = [
        (&|it| weights(it)[2] = 0, "each voter needs a weight"),
        (&|it| weights(it).truncate(3), "each voter needs a weight"),
        (&|it| it.form.weighted = false, "must be weighted"),
        (&|it| weights(it)[0] = u32::MAX - 8, "the limit is 4294967295"),
        (&|it| it.form.weight_quorum = Some(11), "cannot be reached"),
        (&|it| it.safeguards.as_mut().unwrap().minimum = 1, "no fewer than 2"),
        (&|it| ask(it, ranked()), "a ranking"),
        (&|it| ask(it, scores(ScoreMethod::Star)), "STAR"),
        (&|it| ask(it, grades(7)), "the limit is 32000"),
        (
            &|it| {
                ask(it, scores(ScoreMethod::Score));
                weights(it)[0] = u32::MAX / 10;
            },
            "the limit is 429496729;",
        ),
        (
            &|it| {
                ask(it, scores(ScoreMethod::Score));
                *weights(it) = vec![7; 7_000];
            },
            "at most 6781 voters",
        ),
        (
            &|it| {
                it.form.questions = vec![Question::new("🗳".repeat(5_000), Kind::YesNo); 4];
                it.form.description = "🗳".repeat(5_000);
                *weights(it) = vec![7; 100_000];
            },
            "the limit is 500000",
        ),
    ];
    for (edit, cause) in refused {
        assert_refused(check(edit), cause);
    }
}

#[test]
fn a_ballot_has_its_signers_weight_and_only_cells_that_are_proved() {
    let (mut sim, election) = opened(&[1, 50, 7, 2], Election::with_text);
    let [own, heavy] = [0, 1].map(|voter| election.ballot(&mut sim, voter, 1));
    let cheats = Cheat::ALL.map(|cheat| (cheat, election.cheat(&mut sim, 0, cheat, &heavy)));
    let unweighted = election.blank(&mut sim, 0).cast(&election.answers(0), election.keys(0), &mut sim.rng);
    let stale = election.weighted_blank(&mut sim, 0, 0).sign(own.contents.sealed.clone(), election.keys(0));
    let blank = election.weighted_blank(&mut sim, 0, 0);
    let mut sealed = election
        .weighing(&sim)
        .seal((election.tag(0), 0), blank.weight(), &election.answers(0), &mut sim.rng)
        .unwrap();
    let texts = sealed.len() - 164;
    sealed[texts..].copy_from_slice(&heavy.contents.sealed[texts..]);
    let copied_text = blank.sign(sealed, election.keys(0));

    let judge = Judge::of(&sim);
    let mut block = judge.next(&sim);
    for (cheat, ballot) in cheats {
        assert_eq!(block.take(ballot), Err(Refusal::Signature), "{cheat:?}");
    }
    for ballot in [stale, copied_text, unweighted.clone()] {
        assert_eq!(block.take(ballot), Err(Refusal::Signature));
    }
    assert_eq!(block.draft.apply(&unweighted.into()), Err(Refusal::Shape.into()));
    assert_eq!([own, heavy].map(|ballot| block.take(ballot)), [Ok(()), Ok(())]);
}

#[test]
fn a_recast_keeps_the_v_of_its_tags_first_ballot_and_is_sealed_for_its_number() {
    let (mut sim, election) = opened(&[1, 50, 7, 2], |it| it);
    let [own, heavy] = [0, 1].map(|voter| election.ballot(&mut sim, voter, 1));
    let thief = election.recast_with_weight_of(&mut sim, &own, &heavy);
    let honest = election.recast(&mut sim, &own, 0);
    let replayed = own.followed_by(&election.network, own.contents.sealed.clone(), election.keys(0));
    // Nothing in its own proofs stands against it.
    assert_eq!(election.weighing(&sim).are_sealed([&thief].into_iter(), &mut sim.rng), [true]);

    let judge = Judge::of(&sim);
    let mut block = judge.next(&sim);
    assert_eq!([own, heavy].map(|ballot| block.take(ballot)), [Ok(()), Ok(())]);
    assert_eq!(block.take(thief), Err(Refusal::Shape));
    assert_eq!(block.take(replayed), Err(Refusal::Signature));
    assert_eq!(block.take(honest), Ok(()));
}

#[test]
fn an_added_key_needs_a_weight_that_fits_and_possession_and_a_replacement_has_none_of_its_own() {
    let (mut sim, mut election) = opened(&[1, 2, 3, u32::MAX - 16], |it| it);
    let equal = Election::plan(&sim, 4, 4, DEADLINE);
    equal.open(&mut sim).unwrap();
    let [a, b, heir] = [(); 3].map(|()| election.newcomer());
    let judge = Judge::of(&sim);
    let mut block = judge.next(&sim);
    assert_refused(block.change(&equal, election.addition(a, 1)), "has no weights");
    assert_refused(block.change(&election, Change::Add(vec![election.slot(a)])), "needs a weight");
    assert_refused(block.change(&election, election.addition(a, 0)), "needs a weight");
    // Nobody can prove possession of a key that hides weight.
    let key = ProvenKey { key: election.voters[a].public(), ..election.slot(b).key };
    let unheld = NewSlot { key, weight: Some(1), ..election.slot(a) };
    assert_eq!(block.change(&election, Change::Add(vec![unheld])), Err(Refusal::Signature));
    assert_eq!(block.change(&election, election.addition(a, 6)), Ok(()));
    assert_refused(block.change(&election, election.addition(b, 5)), "at most 4294967295");
    assert_eq!(block.change(&election, election.addition(b, 4)), Ok(()));

    let replacement = Some(Box::new(NewSlot { weight: Some(9), ..election.slot(heir) }));
    let heavier = Change::Retire { key: *election.voters[a].public().bytes(), replacement };
    assert_refused(block.change(&election, heavier), "keeps the weight");
    block.change(&election, election.request(a, Some(heir))).unwrap();
    block.retire(&election, a).unwrap();
    assert_eq!(block.draft.roll_changes(&election.id).unwrap().added_weights, [6, 4, 6]);
}

#[test]
fn striking_ends_at_the_weight_of_three_average_members() {
    let (mut sim, election) = opened(&[40, 30, 4, 2, 1, 1, 1, 1], |it| it);
    let ballot = election.ballot(&mut sim, 1, 0);
    let judge = Judge::of(&sim);
    let mut block = judge.next(&sim);
    block.take(ballot).unwrap();
    // Anyone's link can be the first, and one that never voted frees its weight.
    block.request(&election, 0).unwrap();
    assert_refused(block.request(&election, 1), "a weight of 30 may be struck; 0 is, and 40 more");
    block.retire(&election, 0).unwrap();
    block.request(&election, 1).unwrap();
    block.retire(&election, 1).unwrap();
    assert_refused(block.request(&election, 7), "a weight of 30 may be struck; 30 is");
}

#[test]
fn officials_must_agree_to_added_members_above_the_average_weight() {
    let (mut sim, mut election) = opened(&[10, 6, 3, 2], |it| it.overseen(2, 2));
    let [light, a, b] = [(); 3].map(|()| election.newcomer());
    let verdicts = |sim: &Sim, additions: &[(usize, u32)]| {
        let judge = Judge::of(sim);
        let mut block = judge.next(sim);
        Vec::from_iter(
            additions.iter().map(|&(it, weight)| block.change(&election, election.addition(it, weight))),
        )
    };
    let [ordinary, heavy] = verdicts(&sim, &[(light, 5), (a, 6)]).try_into().unwrap();
    assert_eq!(ordinary, Ok(()));
    assert_refused(heavy, "the officials must agree");

    let measure = Measure::AddWeight(election.id, 30);
    election.decide(&mut sim, measure, &[0]).unwrap();
    assert!(verdicts(&sim, &[(a, 6)])[0].is_err());
    election.decide(&mut sim, measure, &[1]).unwrap();
    let allowed = verdicts(&sim, &[(light, 5), (a, 20), (b, 11), (b, 10)]);
    assert_eq!(Vec::from_iter(allowed.iter().map(Result::is_ok)), [true, true, false, true]);
}

#[test]
fn only_the_sum_of_the_ballots_that_stand_is_opened_and_changes_count_by_weight() {
    let (mut sim, mut election) = opened(&[100, 20, 3, 40, 5, 6], |it| it);
    let firsts = [0, 1, 2, 5].map(|voter| election.ballot(&mut sim, voter, u16::from(voter > 0)));
    firsts.iter().for_each(|ballot| election.send(&mut sim, ballot).unwrap());
    let recast = election.recast(&mut sim, &firsts[1], 0);
    election.send(&mut sim, &recast).unwrap();
    let heir = election.replace(&mut sim, 2).unwrap();
    let heirs = election.ballot(&mut sim, heir, 2);
    election.send(&mut sim, &heirs).unwrap();
    assert!(sim.stage.summed.is_empty());

    let outcome = election.finish(&mut sim).unwrap();
    assert_eq!(
        (totals(&outcome), outcome.tally.weight, outcome.tally.ballots),
        (&[120, 6, 3][..], Some(129), 4)
    );
    assert_eq!(
        outcome.weights,
        Some(RollWeights { first: 174, replaced: 3, struck: 3, ..RollWeights::default() })
    );
    // By heads, one replacement among four could have.
    assert_eq!(outcome.could_decide, [false]);
    let standing = [&firsts[0], &recast, &heirs, &firsts[3]].map(|it| it.contents.entry().contents);
    assert_eq!(sim.stage.summed, [(election.id, BTreeSet::from(standing))].into());
    assert!(election.state(&sim, 1).unwrap().tally().unwrap().shuffles.is_empty());
}

#[test]
fn one_heavy_addition_could_have_decided_and_too_few_ballots_open_nothing() {
    let (mut sim, mut election) = opened(&[2; 8], |it| it);
    let quiet = Election::plan(&sim, 8, 4, DEADLINE).weighted(&[3; 8]).with_text();
    quiet.open(&mut sim).unwrap();
    let added = election.add_weighing(&mut sim, 50).unwrap();
    for (poll, voter) in (0..6).chain([added]).map(|it| (&election, it)).chain([(&quiet, 0), (&quiet, 1)]) {
        let ballot = poll.ballot(&mut sim, voter, u16::from(voter != added));
        sim.drop_off(1, &ballot).unwrap();
    }
    let [outcome, unopened] = [&election, &quiet].map(|poll| poll.finish(&mut sim).unwrap());
    assert_eq!((totals(&outcome), &outcome.could_decide[..]), (&[50, 12, 0][..], &[true][..]));
    assert_eq!((unopened.voted, unopened.tally.weight, sim.stage.summed.len()), (2, Some(0), 1));
}

#[test]
fn sums_that_straddle_a_handover_are_opened_by_the_new_committee() {
    let cast = Vec::from_iter((0..5).map(|id| (id, Behaviour::Honest)));
    let mut sim = Sim::found(Setup::second(4, 0), &cast, Setup::second(4, 0).rng());
    // Enough ballots for the count to outlast the handover.
    let election = Election::plan(&sim, 16, 4, DEADLINE).weighted(&[9, 5, 3, 1].repeat(4));
    let election = election.with_election().with_text();
    election.open(&mut sim).unwrap();
    for voter in 0..16 {
        let ballot = election.ballot(&mut sim, voter, voter as u16 % 2);
        sim.drop_off(0, &ballot).unwrap();
    }
    sim.log_order(Order::End(election.id)).unwrap();
    begin(&mut sim, amendment(&[4], &[0], &[]));
    election.await_count(&mut sim).unwrap();
    let closed = election.state(&sim, 4).unwrap().closed.unwrap();
    assert_eq!((closed.term, closed.tally.term), (0, 1));
    assert_eq!((totals(&election.outcome(&sim, 4)), sim.stage.summed.len()), (&[48, 24, 0][..], 1));
}
