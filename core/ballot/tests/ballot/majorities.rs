//! Seats that stay empty: for want of a majority, of any support, or because nominations re-open.

use ostraka_ballot::{Abstentions::*, Comparison::*, *};

use crate::support::*;

/// So many votes for each option in turn.
fn choices(votes: &[usize]) -> Vec<Vec<Answer>> {
    cast(&Vec::from_iter(votes.iter().zip(0..).map(|(&size, option)| (size, choice(&[option])))))
}

fn outcome(form: &Form, ballots: &[Vec<Answer>], members: u32) -> (Vec<u16>, Vec<u16>) {
    let count = only_count(poll_tally(form, ballots, members));
    (count.winners, count.majority.unwrap().runoff)
}

#[test]
fn without_a_majority_nobody_wins_and_the_two_leaders_go_on() {
    let form = asking(one(4, 1), Some(Rule::SIMPLE), false);
    for (votes, winners, runoff) in [
        ([3, 5, 4, 0], vec![], vec![1, 2]),
        ([3, 8, 4, 0], vec![1], vec![]),
        ([3, 7, 4, 0], vec![], vec![1, 2]),
        ([3, 5, 3, 1], vec![], vec![1, 0, 2]),
        ([0, 0, 0, 0], vec![], vec![]),
    ] {
        assert_eq!(outcome(&form, &choices(&votes), 20), (winners, runoff), "{votes:?}");
    }
    let count = only_count(poll_tally(&form, &choices(&[5, 4, 3]), 20));
    let Verdict { passed, yes, of, needed, .. } = count.majority.unwrap().verdicts[0];
    assert_eq!((passed, yes, of, needed, count.ties), (false, 5, 12, 7, vec![]));
}

#[test]
fn a_share_is_of_the_marked_ballots_of_all_ballots_or_of_the_roll() {
    let ballots = cast(&[(5, choice(&[0])), (4, choice(&[1])), (2, choice(&[]))]);
    for (rule, of) in [(Rule::SIMPLE, 9), (Rule::new(MoreThan, (1, 2), Against), 11), (OF_MEMBERS, 20)] {
        let election = only_count(poll_tally(&asking(one(2, 1), Some(rule), false), &ballots, 20));
        let motion = only_count(poll_tally(&asking(Kind::YesNo, Some(rule), false), &ballots, 20));
        for verdict in [election.majority.unwrap().verdicts[0], *motion.verdict.unwrap()] {
            assert_eq!((verdict.of, verdict.passed), (of, of == 9));
        }
    }
    assert_eq!(
        outcome(&asking(one(2, 1), Some(OF_MEMBERS), false), &choices(&[5, 0]), 20),
        (vec![], vec![0])
    );
}

#[test]
fn the_run_off_has_twice_as_many_candidates_as_empty_seats() {
    let form = asking(up_to(7, 0, 3, 3), Some(Rule::SIMPLE), false);
    let ballots =
        cast(&[(5, choice(&[6, 0, 1])), (4, choice(&[6, 2, 3])), (2, choice(&[4])), (1, choice(&[1, 5]))]);
    assert_eq!(outcome(&form, &ballots, 12), (vec![6], vec![1, 0, 2, 3]));
}

#[test]
fn without_the_quorum_nobody_has_a_majority_or_goes_on() {
    for votes in [[5, 1, 1], [3, 2, 2]] {
        let form = Form { quorum: Some(8), ..asking(one(3, 1), Some(Rule::SIMPLE), false) };
        let Majority { verdicts, runoff, .. } =
            *only_count(poll_tally(&form, &choices(&votes), 9)).majority.unwrap();
        assert!(runoff.is_empty() && verdicts.iter().all(|verdict| !verdict.passed));
    }
}

#[test]
fn each_candidate_needs_more_yes_than_no_and_the_most_yes_win() {
    let ballots =
        cast(&[(3, marks(&[0, 0, 0])), (1, marks(&[2, 0, 1])), (2, marks(&[2, 1, 1])), (1, marks(&[]))]);
    let count = only_count(poll_tally(&form([each(3, 3)]), &ballots, 9));
    assert_eq!((count.totals(), count.blank, &count.winners[..]), (&[3, 4, 3][..], 1, &[1, 0][..]));
    assert_eq!(count.majority.unwrap().against, [0, 2, 3]);
    assert_eq!(outcome(&form([each(3, 1)]), &ballots, 9), (vec![1], vec![]));
    for (yes, winners) in [(2, vec![]), (3, vec![0])] {
        let ballots = cast(&[(yes, marks(&[0])), (2, marks(&[1]))]);
        assert_eq!(outcome(&form([each(1, 1)]), &ballots, 9), (winners, vec![]));
    }
}

#[test]
fn where_nominations_reopen_that_seat_and_later_ones_stay_empty() {
    let by_rank =
        cast(&[(6, order(&[0, 3, 1])), (5, order(&[3, 0, 1])), (4, order(&[1, 0, 3])), (1, order(&[2]))]);
    let by_mark = cast(&[(3, marks(&[3, 1, 0, 2]))]);
    let mut cases = vec![(one(4, 3), choices(&[6, 2, 2, 5])), (up_to(4, 0, 2, 3), choices(&[6, 4, 1, 5]))];
    let methods = [RankedMethod::Stv, RankedMethod::Meek, RankedMethod::Schulze];
    cases.extend(methods.map(|method| (ranked(4, method, 3, false), by_rank.clone())));
    let kinds = [scored(4, ScoreMethod::Score, 3, 3), scored(4, ScoreMethod::Star, 3, 3), graded(4, 4, 3)];
    cases.extend(kinds.map(|kind| (kind, by_mark.clone())));
    for (kind, ballots) in cases {
        let [plain, count] = [false, true]
            .map(|reopen| only_count(poll_tally(&asking(kind.clone(), None, reopen), &ballots, 20)));
        assert_eq!(
            (&plain.winners[..2], plain.winners.len(), plain.reopened),
            (&[0, 3][..], 3, false),
            "{kind:?}"
        );
        assert_eq!(
            (&count.winners[..], count.reopened, &count.ties[..]),
            (&[0][..], true, &[][..]),
            "{kind:?}"
        );
        if matches!(count.figures, Figures::Stv(_) | Figures::Meek(_)) {
            assert_eq!(Vec::from_iter(count.stages().iter().flat_map(|stage| stage.elected.clone())), [0, 3]);
        }
    }
    let ballots = cast(&[(2, order(&[1])), (1, order(&[0]))]);
    let runoff =
        only_count(poll_tally(&asking(ranked(2, RankedMethod::Irv, 1, false), None, true), &ballots, 3));
    assert!(runoff.reopened && runoff.winners.is_empty());
}

#[test]
fn surpluses_move_before_reopening_can_go_ahead_of_a_candidate() {
    // Nobody ranks option 2, so each of the others has a seat, and only their order is open.
    let ballots = cast(&[(10, order(&[0, 1])), (1, order(&[3]))]);
    for method in [RankedMethod::Stv, RankedMethod::Meek] {
        let count = only_count(poll_tally(&asking(ranked(4, method, 3, false), None, true), &ballots, 11));
        assert_eq!((&count.winners[..], count.reopened), (&[0, 1][..], true), "{method:?}");
    }
}

#[test]
fn a_candidate_who_is_drawn_for_a_seat_beside_reopening_keeps_it() {
    let form = asking(one(3, 2), None, true);
    let rows = [[1], [2], [3]];
    let mut reopened = 0;
    for seed in 0..16 {
        let count = only_count(form.tally_piles(rows.iter().map(|row| &row[..]), 3, &[seed; 32]));
        let drawn = Vec::from_iter(count.ties[0].chosen.iter().copied().filter(|&option| option != 2));
        assert_eq!(count.winners, drawn);
        reopened += u8::from(count.reopened);
    }
    assert!(reopened > 0);
}

#[test]
fn reopening_needs_the_majority_too_and_takes_no_place_in_a_run_off() {
    let form = asking(one(4, 1), Some(Rule::SIMPLE), true);
    assert_eq!(outcome(&form, &choices(&[4, 3, 1, 5]), 20), (vec![], vec![0, 1]));
    let count = only_count(poll_tally(&form, &choices(&[2, 1, 1, 5]), 20));
    assert!(count.reopened && count.majority.unwrap().runoff.is_empty());
}

#[test]
fn an_option_that_nobody_ranked_takes_a_seat_only_in_version_1() {
    let ballots = cast(&[(3, order(&[2])), (1, order(&[2, 4]))]);
    for method in
        [RankedMethod::Stv, RankedMethod::Meek, RankedMethod::Schulze, RankedMethod::SchulzeSkipUnranked]
    {
        let form = form([ranked(6, method, 3, false)]);
        assert_eq!(only_count(tally(&form, &ballots)).winners.len(), 3);
        let count = only_count(poll_tally(&form, &ballots, 9));
        assert_eq!((&count.winners[..], &count.ties[..]), (&[2, 4][..], &[][..]), "{method:?}");
    }
    let count = only_count(poll_tally(&form([ranked(6, RankedMethod::Irv, 1, false)]), &ballots, 9));
    assert!(matches!(count.stages(), [only] if only.excluded == [0, 1, 3, 5] && only.elected == [2]));
}

#[test]
fn a_given_base_stands_for_the_roll_and_is_never_less_than_those_who_voted() {
    let given = |heads| Some(Rule { of: Base::Given(Amount::equal(heads)), ..OF_MEMBERS });
    for (heads, of, passed) in [(20, 20, false), (9, 9, true), (0, 7, true), (u32::MAX, u32::MAX, false)] {
        let count = |kind| only_count(poll_tally(&asking(kind, given(heads), false), &choices(&[5, 2]), 8));
        for verdict in [count(one(2, 1)).majority.unwrap().verdicts[0], *count(Kind::YesNo).verdict.unwrap()]
        {
            assert_eq!((verdict.of, verdict.passed), (of, passed), "{heads}");
        }
    }
    let form = asking(Kind::YesNo, given(11), false);
    let could_decide = |yes| poll_tally(&form, &choices(&[yes, 0]), 11).could_decide(&form, 0, 1);
    assert_eq!([could_decide(2), could_decide(5), could_decide(9)], [[false], [true], [false]]);
    assert!(FormV1::try_from(form).is_err());
    let ignoring = given(11).map(|rule| Rule { abstentions: Ignored, ..rule });
    assert!(asking(Kind::YesNo, ignoring, false).validate().unwrap_err().message.contains("cannot ignore"));
}
