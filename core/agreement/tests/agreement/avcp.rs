//! Agreement on a room's ballots: the scenario, and each trap in a scene of its own.

use ostraka_agreement::avcp::{Input, Kind, Message, Note, Target, Vote, label_of};
use ostraka_sim::{
    assembly::{Conduct, GRACE, Meeting, TIMELY},
    federation::Setup,
    scenarios::avcp,
};
use rand::RngExt;

fn meeting(seats: u16, seed: u64, byzantine: &[Conduct]) -> (Meeting, Vec<Vec<u8>>) {
    let mut conduct = vec![Conduct::Honest; usize::from(seats) - byzantine.len()];
    conduct.extend(byzantine);
    let mut meeting = Meeting::convene(Setup::new(seats, seed), conduct);
    let ballots = (0..seats.into()).map(|seat| meeting.ballot(seat)).collect();
    (meeting, ballots)
}

#[test]
fn seats_agree_whatever_t_of_them_do() {
    let mut long = 0;
    for (seats, seeds) in [(4, 150), (5, 40), (7, 40), (10, 10), (16, 3)] {
        for seed in 0..seeds {
            let figures = avcp::run(Setup::new(seats, seed))
                .unwrap_or_else(|it| panic!("{seats} seats, seed {seed}: {it:?}"));
            long += figures["runsOfThreeRoundsOrMore"];
        }
    }
    assert!(long > 0);
}

#[test]
fn a_full_room_waits_for_no_grace_period() {
    let (mut meeting, ballots) = meeting(7, 0, &[]);
    let start = meeting.now;
    ballots.iter().for_each(|ballot| meeting.mix(ballot, 0..7).unwrap());
    assert_eq!(meeting.conclude().unwrap().len(), 7);
    assert!(meeting.now < start + 6 * TIMELY);
}

#[test]
fn a_ballot_that_is_a_second_late_is_dropped_only_without_the_grace_period() {
    for (grace, expected) in [(0, 3), (GRACE, 4)] {
        let (mut meeting, ballots) = meeting(4, 0, &[]);
        meeting.stage.grace = grace;
        ballots[..3].iter().for_each(|ballot| meeting.mix(ballot, 0..4).unwrap());
        meeting.run_for(1_000).unwrap();
        meeting.mix(&ballots[3], 0..4).unwrap();
        assert_eq!(meeting.conclude().unwrap().len(), expected);
    }
}

/// The others' instances have long stopped voting when the absent seat's gets its zeros.
#[test]
fn an_absent_seat_holds_nobody_up_and_the_seats_fall_silent() {
    let (mut meeting, ballots) = meeting(4, 0, &[Conduct::Silent]);
    let start = meeting.now;
    ballots[..3].iter().for_each(|ballot| meeting.mix(ballot, 0..4).unwrap());
    assert_eq!(meeting.conclude().unwrap().len(), 3);
    assert!(meeting.now < start + GRACE + 10 * TIMELY);
    meeting.run_for(10_000).unwrap();
    let steps = meeting.steps;
    meeting.run_for(600_000).unwrap();
    assert_eq!(meeting.steps, steps);
}

/// It asks its neighbours first, and they serve false ballots.
#[test]
fn a_seat_that_the_mix_passed_over_fetches_every_ballot() {
    let (mut meeting, ballots) = meeting(7, 0, &[Conduct::Muddler; 2]);
    ballots.iter().for_each(|ballot| meeting.mix(ballot, [0, 1, 2, 3, 5, 6]).unwrap());
    assert_eq!(meeting.conclude().unwrap().len(), 7);
}

/// Seat 0 has three ballots, and all others say 0 for whatever is not among their four.
#[test]
fn zeros_wait_for_the_labels_that_they_exclude() {
    let (mut meeting, ballots) = meeting(5, 0, &[Conduct::Silent; 4]);
    let labels: Vec<_> = ballots[..4].iter().map(|ballot| label_of(ballot)).collect();
    ballots[..4].iter().for_each(|ballot| meeting.mix(ballot, [0]).unwrap());
    meeting.run_for(TIMELY).unwrap();
    meeting.stage.tap = Some(Vec::new());
    let zero = Vote { round: 1, kind: Kind::Estimate(false) };
    let mut say = |notes: Vec<Note>| {
        (1..5).for_each(|seat| meeting.step(0, Input::Received(seat, Message(notes.clone()))).unwrap());
        let said = meeting.stage.tap.replace(Vec::new()).unwrap().into_iter().flat_map(|message| message.0);
        let zeros = said.filter_map(|note| match note {
            Note::Vote(target, vote) if vote == zero => Some(target),
            _ => None,
        });
        zeros.collect::<std::collections::BTreeSet<_>>()
    };
    say(labels[..3].iter().copied().map(Note::Ready).collect());
    let numbered = (0..).zip(&labels).map(|(number, label)| Note::Label(number, *label));
    assert_eq!(say(numbered.chain([Note::Vote(Target::Rest(4), zero)]).collect()), [].into());
    assert_eq!(say(vec![Note::Ready(labels[3])]), [Target::Rest(4)].into());
}

#[test]
fn altered_messages_break_no_promise() {
    for seed in 0..10 {
        let (mut meeting, ballots) = meeting(4, seed, &[Conduct::Plain]);
        let rng = &mut Setup::new(4, seed).rng();
        meeting.stage.tap = Some(Vec::new());
        ballots[..3].iter().for_each(|ballot| meeting.mix(ballot, 0..4).unwrap());
        for _ in 0..30 {
            meeting.run_for(TIMELY).unwrap();
            for message in ostraka_sim::mutation::mutations(&meeting.stage.tap.clone().unwrap(), 50, rng) {
                meeting.step(rng.random_range(0..3), Input::Received(3, message)).unwrap();
            }
            meeting.mix(&ostraka_sim::mutation::mutate(&ballots[0], rng), 0..4).unwrap();
        }
        assert_eq!(meeting.conclude().unwrap().len(), 3);
    }
}
