//! Weighted polls: the layouts of their ballots, and their counts from totals.

use ostraka_ballot::*;
use proptest::{collection::vec, prelude::*, sample::Index, sample::select};

use crate::margins::decision;
use crate::support::*;

fn weighted(form: Form) -> Form {
    Form { weighted: true, ..form }
}

fn by(by: CountedBy) -> Option<Rule> {
    Some(Rule { by, ..Rule::SIMPLE })
}

fn kinds() -> Vec<Kind> {
    let mut kinds =
        vec![Kind::YesNo, one(2, 1), one(4, 2), each(1, 1), each(3, 2), graded(2, 4, 1), graded(3, 2, 2)];
    kinds.extend([scored(2, ScoreMethod::Score, 3, 1), scored(3, ScoreMethod::Score, 1, 2)]);
    kinds.extend((1..=4).flat_map(|max| (0..=max).map(move |min| up_to(4, min, max, 2))));
    kinds
}

/// With equal votes, and where the kind takes them a rule and an option that re-opens nominations.
fn forms() -> Vec<Form> {
    let rules = [None, Some(Rule::SIMPLE), Some(OF_MEMBERS)];
    let settings = || rules.into_iter().flat_map(|rule| [(rule, false), (rule, true)]);
    let all = kinds()
        .into_iter()
        .flat_map(|kind| settings().map(move |(rule, reopen)| asking(kind.clone(), rule, reopen)));
    all.filter(|form| form.validate().is_ok()).collect()
}

fn answers_to(form: &Form) -> Vec<Vec<Answer>> {
    all_answers(form, if form.width() == 1 { 15 } else { 4 })
}

#[test]
fn the_constraints_accept_exactly_the_rows_of_valid_answers() {
    for kind in kinds() {
        let form = weighted(form([kind]));
        let layout = form.questions[0].layout().unwrap();
        let mut valid = Vec::new();
        for answers in answers_to(&form) {
            let parts = form.encode_parts(&answers).unwrap();
            assert_eq!(form.decode_parts(&parts).unwrap(), answers);
            let [Part::Cells(row)] = &parts[..] else { panic!("{parts:?}") };
            valid.push(row.clone());
        }
        let meets = |row: &Vec<u16>| {
            layout.constraints.iter().all(|Constraint { terms, allowed }| {
                allowed.contains(&terms.iter().map(|&(cell, times)| row[cell] * times).sum())
            })
        };
        let rows = all_rows(&Vec::from_iter(layout.cells.iter().map(|cell| cell.top)));
        assert!(rows.iter().all(|row| form.decode_parts(&[Part::Cells(row.clone())]).is_ok() == meets(row)));
        valid.sort_unstable();
        assert_eq!(Vec::from_iter(rows.into_iter().filter(meets)), valid, "{form:?}");
        let over = Vec::from_iter(layout.cells.iter().map(|cell| cell.top + 1));
        assert!(!layout.accepts(&over) && !layout.accepts(&valid[0][1..]));
    }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn equal_votes_count_alike_as_totals_and_as_a_pile(
        form in select(forms()),
        voters in vec(any::<Index>(), 0..8),
        (absent, quorum) in (0..5_u32, prop::option::weighted(0.3, 1..9_u32)),
    ) {
        let (answers, form) = (answers_to(&form), Form { quorum, ..form });
        let ballots = Vec::from_iter(voters.iter().map(|at| at.get(&answers).clone()));
        let (question, count) = (&form.questions[0], ballots.len() as u32);
        let mut fields = Vec::from_iter(ballots.iter().map(|ballot| form.encode(ballot).unwrap()));
        fields.sort_unstable();
        let totals = question.equal_layout().map(|layout| {
            let total = |cell: usize| fields.iter().map(|field| u32::from(question.cells_of(field).unwrap()[cell])).sum();
            Opened::Totals { weights: (0..layout.cells.len()).map(total).collect(), heads: Vec::new() }
        });
        for opened in totals.into_iter().chain([Opened::Pile(fields.clone())]) {
            if let Some(mut found) = question.fields_of(&opened, count) {
                found.sort_unstable();
                prop_assert_eq!(&found, &fields);
            }
            let tally = form.tally_equal(&[opened], count, count + absent, &SEED);
            prop_assert_eq!(tally, Some(poll_tally(&form, &ballots, count + absent)));
        }
    }

    #[test]
    fn a_weight_counts_as_so_many_equal_ballots_do(
        form in select(forms()),
        voters in vec((any::<Index>(), 1..5_u32), 0..8),
        (are_equal, absent, quorum) in (any::<bool>(), 0..5_u32, prop::option::weighted(0.3, 1..9_u32)),
    ) {
        let answers = answers_to(&form);
        let (ballots, weights): (Vec<_>, Vec<_>) =
            voters.iter().map(|(at, weight)| (at.get(&answers).clone(), if are_equal { 1 } else { *weight })).unzip();
        let copies = ballots.iter().zip(&weights).flat_map(|(ballot, &weight)| vec![ballot.clone(); weight as usize]);
        let weight: u32 = weights.iter().sum();
        let piles = poll_tally(&Form { quorum, ..form.clone() }, &Vec::from_iter(copies), weight + absent);
        let form = Form { weight_quorum: quorum, ..weighted(form) };
        let sums = sum_tally(&form, &ballots, &weights, Amount::equal(absent));
        prop_assert_eq!((sums.ballots as usize, sums.weight, sums.weight_quorum), (ballots.len(), Some(weight), piles.quorum));
        let piles = only_count(piles);
        let blank = if matches!(piles.figures, Figures::Score(_)) { 0 } else { piles.blank };
        prop_assert_eq!(only_count(sums), Count { ballots: ballots.len() as u32, weight: Some(weight), blank, ..piles });
    }

    #[test]
    fn a_recount_from_totals_is_that_of_so_many_equal_ballots(
        form in select(Vec::from_iter(forms().into_iter().filter(|it| it.questions[0].kind != Kind::YesNo))),
        voters in vec((any::<Index>(), 1..5_u32), 0..8),
        (are_out, absent, quorum) in (vec(prop::bool::weighted(0.3), 4), 0..5_u32, prop::option::weighted(0.3, 1..9_u32)),
    ) {
        let (answers, question) = (answers_to(&form), form.questions[0].clone());
        let (ballots, weights): (Vec<_>, Vec<_>) = voters.iter().map(|(at, weight)| (at.get(&answers).clone(), *weight)).unzip();
        let rows = Vec::from_iter(ballots.iter().map(|ballot| form.encode(ballot).unwrap()));
        let copies = Vec::from_iter(rows.iter().zip(&weights).flat_map(|(row, &weight)| vec![&row[..]; weight as usize]));
        let withdraw = question.kind.options().into_iter().zip(are_out).filter_map(|(name, is_out)| is_out.then_some(name));
        let (request, weight) = (RecountRequest { withdraw: withdraw.collect(), ..RecountRequest::default() }, copies.len() as u32);
        let piles = Form { quorum, ..form.clone() }.recount(&copies, Some(weight + absent), &SEED, &request);
        let form = Form { weight_quorum: quorum, ..weighted(form) };
        let sums = form.recount_sums(&sums_of(&form, &ballots, &weights, Amount::equal(absent)), &SEED, &request);
        let is_of_several = matches!(question.kind, Kind::UpTo { max: 2.., .. });
        if piles.is_err() || is_of_several && question.rule == Some(Rule::SIMPLE) && !request.withdraw.is_empty() {
            prop_assert!(sums.is_err());
        } else {
            let (piles, declared) = (piles.unwrap(), only_count(sum_tally(&form, &ballots, &weights, Amount::equal(absent))));
            let blank = if is_of_several || matches!(question.kind, Kind::Score { .. }) { declared.blank } else { piles.count.blank };
            let count = Count { ballots: ballots.len() as u32, weight: Some(weight), blank, ..piles.count };
            prop_assert_eq!(sums.unwrap(), Recount { count, ..piles });
        }
    }

    #[test]
    fn no_one_voter_for_another_overturns_a_result_that_they_could_not_decide(
        form in select(forms()),
        measure in select(vec![CountedBy::Weight, CountedBy::Heads, CountedBy::Both]),
        piles in vec((any::<Index>(), 1..6_u32, 1..6_usize), 1..4),
        (newcomer, weight_quorum) in (1..6_u32, prop::option::weighted(0.2, 1..30_u32)),
    ) {
        let mut form = Form { weight_quorum, ..weighted(form) };
        form.questions[0].rule.iter_mut().for_each(|rule| rule.by = measure);
        let answers = answers_to(&form);
        let (ballots, weights): (Vec<_>, Vec<_>) =
            piles.iter().flat_map(|(at, weight, size)| vec![(at.get(&answers).clone(), *weight); *size]).unzip();
        let before = sum_tally(&form, &ballots, &weights, Amount::equal(1));
        let [extra, missing] = [weights[0], newcomer].map(|weight| Amount { heads: 1, weight });
        if before.could_decide_by_weight(&form, extra, missing) == [false] {
            let before = decision(before);
            for first in 0..2 {
                prop_assert_eq!(&decision(sum_tally(&form, &ballots[first..], &weights[first..], Amount::equal(1))), &before);
                for answer in &answers {
                    let others = [&ballots[first..], std::slice::from_ref(answer)].concat();
                    let weights = [&weights[first..], &[newcomer]].concat();
                    prop_assert_eq!(&decision(sum_tally(&form, &others, &weights, Amount::equal(1))), &before);
                }
            }
        }
    }
}

#[test]
fn a_majority_is_by_weight_by_heads_or_by_both() {
    let (ballots, weights) = (cast(&[(1, choice(&[0])), (2, choice(&[1]))]), [10, 2, 3]);
    for (measure, winners, runoff) in [
        (CountedBy::Weight, vec![0], vec![]),
        (CountedBy::Heads, vec![1], vec![]),
        (CountedBy::Both, vec![], vec![0, 1]),
    ] {
        let form = weighted(asking(one(2, 1), by(measure), false));
        let has_heads = measure != CountedBy::Weight;
        assert!(
            form.questions[0].layout().unwrap().cells.iter().all(|cell| cell.has_head_count == has_heads)
        );
        let count = only_count(sum_tally(&form, &ballots, &weights, Amount::default()));
        assert_eq!((count.totals(), count.ballots, count.weight), (&[10, 5][..], 3, Some(15)));
        assert_eq!(count.heads.map(|heads| heads.totals), has_heads.then(|| vec![1, 2]));
        assert_eq!((count.winners, count.majority.unwrap().runoff), (winners, runoff));
    }
    let motion = weighted(asking(Kind::YesNo, by(CountedBy::Both), false));
    let verdict = only_count(sum_tally(&motion, &ballots, &weights, Amount::default())).verdict.unwrap();
    assert_eq!((verdict.passed, verdict.yes, verdict.needed), (false, 10, 8));
    assert_eq!(verdict.heads, Some(Threshold { yes: 1, of: 3, needed: 2 }));
}

#[test]
fn a_recount_takes_the_withdrawn_out_of_both_measures_and_has_no_other_method() {
    let form = weighted(asking(one(3, 1), by(CountedBy::Both), false));
    let ballots = cast(&[(3, choice(&[0])), (2, choice(&[1])), (1, choice(&[2]))]);
    let sums = sums_of(&form, &ballots, &[1, 1, 1, 4, 4, 7], Amount::default());
    let request = RecountRequest { withdraw: options(1), ..RecountRequest::default() };
    let count = form.recount_sums(&sums, &SEED, &request).unwrap().count;
    assert_eq!((winners(&count), count.totals(), count.blank), (vec!["Option 1"], &[8, 7][..], 3));
    assert_eq!(count.heads.map(|heads| (heads.totals, heads.blank)), Some((vec![2, 1], 3)));
    let refusal =
        form.recount_sums(&sums, &SEED, &RecountRequest { method: Some(Method::Approval), ..request });
    assert!(refusal.unwrap_err().message.contains("another method needs the ballots"));
}

#[test]
fn both_quorums_must_be_reached() {
    for (heads, weight, is_void) in [(2, 7, false), (3, 7, true), (2, 8, true)] {
        let form = Form { quorum: Some(heads), weight_quorum: Some(weight), ..weighted(form([Kind::YesNo])) };
        let tally = sum_tally(&form, &cast(&[(2, choice(&[0]))]), &[3, 4], Amount::equal(5));
        assert_eq!(only_count(tally).no_quorum, is_void);
    }
}

#[test]
fn written_answers_are_a_pile_with_no_weight() {
    let form = weighted(form([Kind::Text { max_bytes: 2 }]));
    let pile = Opened::Pile([&b"hi"[..], b"\0\0", b"\xff\0", b"x"].map(Vec::from).to_vec());
    let voted = Amount { heads: 4, weight: 90 };
    let tally = form.tally_sums(&[pile], voted, voted, &SEED).unwrap();
    assert_eq!(tally.questions, [QuestionResult::Texts { texts: vec!["hi".into()], blank: 1 }]);
    assert_eq!(tally.spoiled_answers, [2]);
    assert_eq!(form.decode_parts(&form.encode_parts(&[text("a")]).unwrap()).unwrap(), [text("a")]);
}

#[test]
fn totals_that_no_ballots_give_are_refused() {
    let (form, voted) = (weighted(form([one(2, 1)])), Amount { heads: 2, weight: 9 });
    let totals =
        |weights: &[u32], heads: &[u32]| Opened::Totals { weights: weights.into(), heads: heads.into() };
    assert!(form.tally_sums(&[totals(&[5, 4], &[])], voted, voted, &SEED).is_ok());
    assert!(form.tally_sums(&[totals(&[5, 4], &[])], voted, Amount::equal(2), &SEED).is_err());
    for opened in [
        totals(&[5, 5], &[]),
        totals(&[u32::MAX; 2], &[]),
        totals(&[5], &[]),
        totals(&[5, 4], &[1, 1]),
        Opened::Pile(vec![vec![1]; 2]),
    ] {
        assert_eq!(form.tally_sums(&[opened], voted, voted, &SEED).unwrap_err().question, Some(0));
    }
}

#[test]
fn what_cannot_be_summed_is_refused_with_the_reason() {
    for kind in [ranked(3, RankedMethod::Meek, 1, false), scored(3, ScoreMethod::Star, 5, 1)] {
        assert!(
            weighted(form([kind])).validate().unwrap_err().message.contains("cannot be weighted in secret")
        );
    }
    let form =
        Form { weight_quorum: Some(9), ..weighted(form([Kind::YesNo, scored(2, ScoreMethod::Score, 4, 1)])) };
    assert_eq!(
        [8, 9, (1 << 30) - 1, 1 << 30].map(|total| form.check_total_weight(total).is_ok()),
        [false, true, true, false]
    );
    assert!(Form { weighted: false, ..form }.validate().is_err());
}

#[test]
fn a_weighted_file_has_one_voter_in_each_row() {
    let read = |csv: &str| {
        read_election_with("a.csv", csv.as_bytes(), &ReadOptions { weighted: true, ..ReadOptions::default() })
    };
    let election = read("Weight,Ann,Bob\n20000000,1,0\n2,0,1\n3,0,1\n4,0,0\n").unwrap();
    let count = count(&election, Method::Plurality, None);
    assert_eq!((count.ballots, count.totals(), count.blank), (4, &[20_000_000, 5][..], 4));
    assert_eq!(election.as_poll(Method::Approval, None).unwrap().weights, [20_000_000, 2, 3, 4]);
    let ranks = read("weight,Ann,Bob\n2,1,2\n").unwrap();
    assert!(ranks.as_poll(Method::Irv, None).unwrap_err().message.contains("cannot be weighted"));
    for (csv, start) in [
        ("Ann,Bob\n1,0\n", "line 1: no column is headed \"weight\""),
        ("weight,Ann,Bob\n0,1,0\n", "line 2: \"0\" is not a weight"),
        ("weight,Ann,Bob\n1.5,1,0\n", "line 2: \"1.5\" is not a weight"),
        ("weight,count,Ann,Bob\n1,2,1,0\n", "line 1: each row is one voter"),
        ("weight,Ann,Bob\n4294967295,1,0\n1,1,0\n", "line 3: the file is over the limit"),
    ] {
        let message = read(csv).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_given_base_is_in_the_measure_that_decides() {
    let of = Base::Given(Amount { heads: 5, weight: 100 });
    for (by, expected) in [
        (CountedBy::Weight, (30, 100, None, false)),
        (CountedBy::Heads, (3, 5, None, true)),
        (CountedBy::Both, (30, 100, Some(5), false)),
    ] {
        let form = weighted(asking(Kind::YesNo, Some(Rule { of, by, ..OF_MEMBERS }), false));
        let tally = sum_tally(&form, &cast(&[(3, choice(&[0]))]), &[10; 3], Amount::default());
        let Verdict { yes, of, heads, passed, .. } = *only_count(tally).verdict.unwrap();
        assert_eq!((yes, of, heads.map(|it| it.of), passed), expected, "{by:?}");
    }
}
