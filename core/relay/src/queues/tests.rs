use std::rc::Rc;

use ostraka_ledger::ballot::{Ballot, Contents};

use super::*;

const LEADER: RelayId = 3;

fn at(now: u64) -> Moment<'static> {
    Moment { now: Time(now), period: 1_000, leader: None, is_ending: &|_| false }
}

fn following(now: u64) -> Moment<'static> {
    Moment { leader: Some(LEADER), ..at(now) }
}

fn id(number: u16) -> Digest {
    Digest::of("number", &number)
}

/// Each thousand of numbers is a ring, and each ten thousand a poll. All came at the time 0.
fn push(queues: &mut Queues, source: Source, numbers: impl IntoIterator<Item = u16>) {
    for number in numbers {
        let (poll, contents) =
            (PollId(id(number / 10_000)), Contents { link_tag: [0; 32], mark: [0; 32], sealed: vec![] });
        let transaction =
            Rc::new(Ballot { poll, ring: number, contents, proof: vec![], header: None }.into());
        let (pending, batch) =
            (Pending { transaction, accepted: true }, Batch::Ring(poll, number / 1_000, 0));
        let item = Unverified { pending, id: id(number), batch, source, since: Time(0) };
        assert!(queues.push(Owner::poll(0, 0, (number / 10_000) as u8), item));
    }
}

fn start(queues: &mut Queues, moment: Moment) -> Vec<u16> {
    let items = queues.start(1, &moment).into_iter().flat_map(|(_, items)| items);
    items.map(|item| item.pending.transaction.ballot().unwrap().ring).collect()
}

/// After a job of 100 ms, with one more ballot waiting.
fn resting(moment: fn(u64) -> Moment<'static>) -> Queues {
    let mut queues = Queues::default();
    push(&mut queues, None, [1]);
    assert_eq!(start(&mut queues, moment(0)), [1]);
    push(&mut queues, None, [2]);
    queues.finish(1, &[true], &moment(100));
    assert!(start(&mut queues, moment(100)).is_empty());
    queues
}

#[test]
fn after_a_forgery_the_newest_and_the_resent_go_first_and_none_is_lost_or_rests() {
    let queues = &mut Queues::default();
    push(queues, None, 1..=2);
    assert_eq!(start(queues, at(0)), [1, 2]);
    push(queues, None, 3..=6);
    queues.finish(1, &[true, false], &at(50));
    assert_eq!(start(queues, at(50)), [6]);
    assert!(queues.renew(&id(3)) && !queues.renew(&id(2)));
    queues.finish(1, &[false], &at(100));
    assert_eq!(start(queues, at(100)), [3]);
    queues.finish(1, &[true], &at(150));
    assert_eq!(start(queues, at(150)), [5, 4]);
}

#[test]
fn a_job_takes_its_rings_ballots_from_all_sources_but_one_that_has_forged() {
    let queues = &mut Queues::default();
    push(queues, None, [1, 1_001]);
    push(queues, Some(1), [2]);
    push(queues, Some(2), [1_002, 3]);
    assert_eq!(start(queues, at(0)), [2, 1, 3]);
    let judged = queues.finish(1, &[true, true, false], &at(0));
    assert_eq!(
        Vec::from_iter(judged.iter().map(|(item, valid)| (item.source, *valid))),
        [(Some(1), true), (None, true), (Some(2), false)]
    );
    push(queues, Some(2), [1_003]);
    assert_eq!(start(queues, at(0)), [1_003]);
    queues.finish(1, &[false], &at(0));
    assert_eq!(start(queues, at(0)), [1_001]);
}

#[test]
fn a_poll_rests_after_a_small_job_and_others_go_on() {
    let queues = &mut resting(at);
    assert_eq!(queues.resumes_at(), Some(Time(400)));
    push(queues, None, [10_000]);
    assert_eq!(start(queues, at(101)), [10_000]);
    queues.finish(1, &[true], &at(101));
    assert!(start(queues, at(399)).is_empty() && queues.owing().count() == 1);
    assert_eq!(start(queues, at(400)), [2]);
    assert_eq!(resting(following).resumes_at(), Some(Time(700)));
}

#[test]
fn a_rest_ends_for_the_deadline_a_long_wait_a_crowd_the_leader_and_a_clock_set_back() {
    assert_eq!(start(&mut resting(at), Moment { is_ending: &|_| true, ..at(101) }), [2]);
    assert_eq!(start(&mut resting(at), Moment { period: 10, ..at(101) }), [2]);

    let queues = &mut resting(at);
    push(queues, None, 3..CROWDED as u16 / 2 + 2);
    push(queues, None, 10_000..10_000 + CROWDED as u16 / 2);
    assert_eq!(start(queues, at(101))[..2], [2, 3]);

    let queues = &mut resting(following);
    push(queues, Some(1), [3]);
    assert!(start(queues, following(101)).is_empty());
    push(queues, Some(LEADER), [4]);
    assert_eq!(start(queues, following(101)), [4, 2, 3]);

    let queues = &mut resting(at);
    queues.rests.values_mut().for_each(|until| *until = Time(3_600_000));
    assert_eq!(start(queues, at(101)), [2]);
}

#[test]
fn what_a_block_has_logged_is_not_verified_again() {
    let queues = &mut Queues::default();
    push(queues, None, [1, 2]);
    push(queues, Some(1), [3]);
    queues.forget(&[id(1), id(3), id(9)].into());
    assert_eq!((queues.len(), start(queues, at(0))), (1, vec![2]));
}

#[test]
fn a_lane_remembers_its_forgeries_for_a_while_after_it_has_emptied() {
    for (pause, batch) in [(GRUDGE - 1, vec![3]), (GRUDGE, vec![2, 3])] {
        let queues = &mut Queues::default();
        push(queues, None, [1]);
        start(queues, at(0));
        queues.finish(1, &[false], &at(0));
        assert!(start(queues, at(pause)).is_empty());
        push(queues, None, [2, 3]);
        assert_eq!(start(queues, at(pause)), batch);
    }
}

#[test]
fn after_a_rest_the_oldest_ballot_goes_first_whatever_its_source() {
    let queues = &mut Queues::default();
    push(queues, Some(1), [1]);
    push(queues, Some(2), [1_001]);
    let lanes = queues.queues.get_mut(&Some(1)).unwrap().lanes.values_mut();
    lanes.flat_map(|lane| &mut lane.items).for_each(|item| item.since = Time(5));
    assert_eq!(start(queues, at(10)), [1_001]);
}
