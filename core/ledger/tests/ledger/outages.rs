//! A standstill of the log across a deadline moves it.

use ostraka_consensus::genesis::Params;
use ostraka_ledger::{Order, limits::MAX_OUTAGES, poll::Outage};
use ostraka_machine::{Millis, Time, committee::Committee};
use ostraka_sim::{
    behaviour::Behaviour,
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED, PARAMS},
};

use crate::{judge::Judge, orders::raise};

/// A minute, the period, twice the tolerance and one view's timeout.
const LONGEST_GAP: Millis = 74_000;
const DEADLINE: Time = Time(FOUNDED.0 + 50_000);

fn stand_still(sim: &mut Sim, span: Millis) {
    (0..4).for_each(|host| sim.restart(host, span));
    sim.run_for(span).unwrap();
    sim.heal().unwrap();
}

#[test]
fn only_a_long_gap_across_a_running_version_2_polls_deadline_moves_it() {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    let old = Election::plan(&sim, 4, 4, DEADLINE);
    old.open(&mut sim).unwrap();
    raise(&mut sim);
    let plan = |nonce: u8, opens_at, closes_at| {
        Election::plan(&sim, 4, 4, closes_at)
            .edited(|spec| (spec.nonce, spec.opens_at) = ([nonce; 16], opens_at))
    };
    let polls = [
        plan(0, Time(0), DEADLINE),
        plan(1, DEADLINE - 7_000, DEADLINE),
        plan(2, Time(0), DEADLINE + 200_000),
        plan(3, Time(0), DEADLINE),
        plan(4, Time(0), DEADLINE),
    ];
    polls.iter().for_each(|poll| sim.log_order(Order::open(poll.spec.clone())).unwrap());
    sim.log_order(Order::Cancel(polls[3].id)).unwrap();
    sim.log_order(Order::End(polls[4].id)).unwrap();
    // An epoch's first block would need dealings.
    assert!(sim.run_until(9_000, |sim| sim.stage.height().0 % u64::from(PARAMS.epoch_blocks) != 0).unwrap());

    let (judge, last) = (Judge::of(&sim), sim.stage.log.last().unwrap().time);
    assert!(last < DEADLINE - 7_000 && judge.height() == sim.stage.height());
    let deadlines = |time| {
        let mut block = judge.at(time);
        block.draft.begin(None).unwrap();
        Vec::from_iter(polls.iter().chain([&old]).map(|poll| block.draft.poll(&poll.id).unwrap().closes_at))
    };
    let (mut expected, resumed) = (deadlines(last + PARAMS.period), last + LONGEST_GAP + 1);
    assert_eq!(deadlines(resumed - 1), expected);
    (expected[0], expected[1]) = (resumed + DEADLINE.since(last), resumed + 7_000);
    assert_eq!(deadlines(resumed), expected);
}

#[test]
fn the_gap_grows_with_the_leaders_that_may_be_faulty() {
    let gap = |span| Outage { from: FOUNDED, until: FOUNDED + span };
    // A minute, 3 s of period and 20 s of tolerance, and then timeouts that double five times from 5 s.
    for (faulty, longest) in [(1, 88_000), (2, 98_000), (7, 558_000)] {
        assert_eq!(
            [longest, longest + 1].map(|span| gap(span).is_long(&Params::FEDERATED, faulty)),
            [false, true]
        );
    }
    let faulty = |stakes: &[u32]| {
        let members = (0..).zip(stakes).map(|(id, stake)| (id, (keys::member(id), *stake)));
        Committee::staked(members.collect()).unwrap().most_faulty()
    };
    assert_eq!([faulty(&[1; 4]), faulty(&[1; 7]), faulty(&[3, 3, 3, 1, 1, 1, 1])], [1, 2, 4]);
}

#[test]
fn voting_goes_on_after_each_of_three_outages_and_not_after_a_fourth() {
    let mut sim = Sim::with(Setup::second(4, 0), &[]);
    let election = Election::plan(&sim, 4, 4, DEADLINE);
    election.open(&mut sim).unwrap();
    for voter in 0..MAX_OUTAGES {
        stand_still(&mut sim, 100_000);
        election.vote(&mut sim, voter, 0).unwrap();
    }
    let deadline = election.state(&sim, 1).unwrap().closes_at;
    assert!(sim.now < deadline);
    stand_still(&mut sim, 100_000);
    election.await_count(&mut sim).unwrap();
    let poll = election.state(&sim, 1).unwrap();
    assert_eq!((poll.closes_at, poll.voted(), poll.deadline_moves(&election.spec).len()), (deadline, 3, 3));
}

#[test]
fn faulty_leaders_in_a_row_do_not_move_a_deadline() {
    let mut sim = Sim::with(Setup::second(7, 0), &[(1, Behaviour::Silent)]);
    let deadline = FOUNDED + 15_000;
    let election = Election::plan(&sim, 4, 4, deadline);
    election.open(&mut sim).unwrap();
    sim.run_for((deadline - 2_000).since(sim.now)).unwrap();
    sim.restart(0, 30_000);
    election.await_close(&mut sim).unwrap();
    let after = sim.stage.log.partition_point(|header| header.time < deadline);
    assert!(sim.stage.log[after].time.since(sim.stage.log[after - 1].time) > 3 * PARAMS.timeout);
    assert_eq!(election.state(&sim, 2).unwrap().closes_at, deadline);
}
