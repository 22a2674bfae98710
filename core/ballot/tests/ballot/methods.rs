//! Worked examples of each method and each tie rule.

use std::collections::BTreeSet;

use ostraka_ballot::*;

use crate::support::*;

fn totals(count: &Count) -> Vec<Vec<f64>> {
    count.stages().iter().map(|stage| stage.totals.clone()).collect()
}

#[test]
fn plurality_counts_first_choices_and_an_overvote_is_blank() {
    let count = count(&election(3, "3: 0,1; 4: 1; 2: 2,0; 1: {0,2},1"), Method::Plurality, Some(2));
    assert_eq!(
        (count.totals().to_vec(), count.winners, count.ballots, count.blank),
        (vec![3, 4, 2], vec![1, 0], 10, 1)
    );
}

#[test]
fn approval_draws_a_lot_only_for_a_contested_seat() {
    let election = election(5, "2: {0,1,2}; 1: {0,3}");
    assert_eq!(count(&election, Method::Approval, Some(3)).ties, []);
    assert_eq!(count(&election, Method::Approval, Some(5)).winners, [0, 1, 2, 3], "nobody chose option 4");

    let count = count(&election, Method::Approval, Some(2));
    let (chosen, resolution) = (vec![count.winners[1]], Resolution::Lot);
    assert_eq!(
        count.ties,
        [Tie { tied: vec![1, 2], purpose: TiePurpose::Seat, chosen, stage: None, resolution }]
    );
}

#[test]
fn lots_follow_the_documented_hash() {
    let count = count(&election(6, "1: {0,1,2,3,4,5}"), Method::Schulze, None);
    assert_eq!(count.schulze().ranking, [4, 2, 5, 1, 3, 0]);
    assert_eq!((count.ties.len(), count.ties[0].purpose), (1, TiePurpose::Ranking));
}

#[test]
fn the_seed_can_favour_any_tied_option() {
    let election = election(3, "1: 0; 1: 1; 1: 2");
    for method in [Method::Plurality, Method::Irv, Method::Stv, Method::Schulze] {
        let winner = |seed| election.count(method, None, &[seed; 32]).unwrap().winners[0];
        assert_eq!((0..32).map(winner).collect::<BTreeSet<_>>(), [0, 1, 2].into());
    }
}

#[test]
fn abstentions_never_win_and_a_yes_no_tie_stands() {
    let result = |votes: &[u16]| {
        let ballots: Vec<_> = votes.iter().map(|&vote| vec![choice(&[vote])]).collect();
        let count = only_count(tally(&form([Kind::YesNo]), &ballots));
        assert_eq!(count.ties, []);
        count.winners
    };
    assert_eq!(result(&[0, 2, 2]), [0]);
    assert_eq!(result(&[0, 1, 1]), [1]);
    assert!(result(&[0, 1, 2, 2]).is_empty());
}

#[test]
fn blank_ballots_elect_nobody() {
    use Method::*;
    for method in [Plurality, Approval, Irv, Stv, Schulze, SchulzeSkipUnranked] {
        let election = election(2, "3:");
        let blank = count(&election, method, None);
        let none = only_count(tally(&election.as_poll(method, None).unwrap().form, &[]));
        assert_eq!((blank.blank, none.ballots), (3, 0));
        for count in [blank, none] {
            assert!(count.winners.is_empty() && count.ties.is_empty());
            if matches!(method, Schulze | SchulzeSkipUnranked) {
                assert!(count.schulze().ranking.is_empty());
            }
        }
    }
}

#[test]
fn irv_transfers_until_a_majority_of_the_live_ballots() {
    let count = count(&election(3, "5: 0; 4: 1; 2: 2,1; 1: 2"), Method::Irv, None);
    assert_eq!(totals(&count), [[5.0, 4.0, 3.0], [5.0, 6.0, 0.0]]);
    let last = &count.stages()[1];
    assert_eq!((&last.elected[..], &last.excluded[..], last.non_transferable), (&[1][..], &[2][..], 1.0));
}

#[test]
fn an_overvote_ends_a_ballot_only_if_several_of_its_options_are_continuing() {
    let count = count(&election(4, "6: 0; 5: 1; 2: 2,{1,3}; 1: 3,{0,2},1; 2: {1,3},0"), Method::Irv, None);
    assert_eq!(totals(&count), [[6.0, 5.0, 2.0, 1.0], [6.0, 5.0, 2.0, 0.0], [6.0, 7.0, 0.0, 0.0]]);
    assert_eq!(
        count.stages().iter().map(|stage| stage.non_transferable).collect::<Vec<_>>(),
        [2.0, 3.0, 3.0]
    );
}

#[test]
fn a_shared_first_rank_does_not_raise_the_quota() {
    assert_eq!(count(&election(2, "3: 0; 1: 1; 9: {0,1}"), Method::Stv, None).quota(), Some(3));
}

#[test]
fn an_exclusion_tie_looks_back_to_the_most_recent_unequal_stage() {
    // Options 1 and 2 stand at 5 to 6, then 7 to 6, then 7 to 7.
    let election = election(5, "11: 0; 5: 1; 6: 2; 2: 3,1; 1: 4,2; 2: 4");
    for method in [Method::Irv, Method::Stv] {
        let count = count(&election, method, None);
        let (purpose, resolution) = (TiePurpose::Exclusion, Resolution::EarlierStage { stage: 1 });
        assert_eq!(
            count.ties,
            [Tie { tied: vec![1, 2], purpose, chosen: vec![2], stage: Some(3), resolution }]
        );
        assert_eq!(count.stages()[3].action, Action::Exclude { option: 2 });
    }
}

#[test]
fn a_lot_is_drawn_only_among_those_that_looking_back_leaves_tied() {
    let count = count(&election(5, "9: 0; 4: 1; 3: 2; 3: 3; 1: 4,2; 1: 4,3"), Method::Stv, None);
    let [back, lot] = &count.ties[..2] else { panic!() };
    assert_eq!((&back.tied[..], &back.chosen[..]), (&[1, 2, 3][..], &[2, 3][..]));
    assert_eq!((&lot.tied, lot.resolution, lot.stage), (&back.chosen, Resolution::Lot, back.stage));
}

#[test]
fn stv_truncates_each_transfer_value_to_five_decimals() {
    // The quota is 5, so option 0's seven papers move at 2/7 = 0.28571.
    let count = count(&election(3, "6: 0,1; 1: 0; 3: 1; 4: 2"), Method::Stv, Some(2));
    assert_eq!(count.quota(), Some(5));
    assert_eq!(totals(&count), [[7.0, 3.0, 4.0], [5.0, 4.71426, 4.0], [5.0, 4.71426, 0.0]]);
    assert_eq!((count.stages()[1].non_transferable, count.winners), (0.28574, vec![0, 1]));
}

#[test]
fn stv_moves_a_second_surplus_at_each_papers_own_value() {
    // The quota is 6. Option 1 holds 9 papers at 0.33333 and 5 at 1, which move at 0.08333 and 0.24999.
    let count = count(&election(4, "9: 0,1,2; 5: 1,3; 3: 2; 3: 3"), Method::Stv, Some(3));
    assert_eq!(totals(&count)[1..3], [[6.0, 7.99997, 3.0, 3.0], [6.0, 6.0, 3.74997, 4.24995]]);
}

#[test]
fn equal_surpluses_look_back_for_the_larger() {
    let count = count(&election(5, "7: 0; 6: 1; 2: 2,0; 3: 2,1; 6: 3; 7: 4"), Method::Stv, Some(3));
    let (purpose, resolution) = (TiePurpose::Surplus, Resolution::EarlierStage { stage: 0 });
    assert_eq!(count.ties, [Tie { tied: vec![0, 1], purpose, chosen: vec![0], stage: Some(2), resolution }]);
}

#[test]
fn stv_is_exact_at_the_largest_file() {
    let count = election(3, "9999999: 0,1; 1: 2").count(Method::Stv, Some(2), &SEED).unwrap();
    assert_eq!(count.stages()[1].totals, [3333334.0, 6666599.33334, 1.0]);
}

#[test]
fn schulze_resolves_a_cycle_by_strongest_paths() {
    let orders = "5: 0,2,1,4,3; 5: 0,3,4,2,1; 8: 1,4,3,0,2; 3: 2,0,1,4,3; \
                  7: 2,0,4,1,3; 2: 2,1,0,3,4; 7: 3,2,4,1,0; 8: 4,1,0,3,2";
    let count = count(&election(5, orders), Method::Schulze, Some(2));
    assert_eq!(count.schulze().pairwise[0], [0, 20, 26, 30, 22]);
    assert_eq!(count.schulze().strongest_paths[0], [0, 28, 28, 30, 24]);
    assert_eq!(count.schulze().strongest_paths[4], [25, 28, 28, 31, 0]);
    assert_eq!(
        (count.schulze().ranking.clone(), count.winners, count.ties),
        (vec![4, 0, 2, 1, 3], vec![4, 0], vec![])
    );
}

#[test]
fn unranked_options_are_last_or_skipped() {
    let election = election(2, "3: 0; 1: 1,0; 1: {0,1}");
    assert_eq!(count(&election, Method::Schulze, None).schulze().pairwise, [[0, 3], [1, 0]]);
    assert_eq!(count(&election, Method::SchulzeSkipUnranked, None).schulze().pairwise, [[0, 0], [1, 0]]);
}

#[test]
fn a_spoiled_ballot_counts_for_no_question_and_texts_are_sorted() {
    let form = form([Kind::YesNo, Kind::Text { max_bytes: 2 }]);
    let tally = form.tally([&b"\x01zz"[..], b"\x01a\0", b"\x02 \0", b"\x02\0a", b"\x04ok", b""], &SEED);
    assert_eq!((tally.ballots, tally.spoiled), (6, 3));
    assert!(matches!(&tally.questions[0], QuestionResult::Count { count } if count.totals() == [2, 1, 0]));
    assert_eq!(tally.questions[1], QuestionResult::Texts { texts: vec!["a".into(), "zz".into()], blank: 1 });
}
