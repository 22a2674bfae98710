//! Version 2 ballots: one tag for each key, the device key, recasts and the door.

use ostraka_crypto::{Digest, ring::Issue};
use ostraka_ledger::{
    Refusal,
    ballot::{Ballot, BallotHeader, BlankBallot, VoterKeys},
    limits::MAX_RECASTS,
};
use ostraka_machine::PollId;
use ostraka_sim::{
    election::Election,
    federation::{Setup, Sim},
};

use crate::{
    judge::{DEADLINE, Judge, assert_refused, opened, secret},
    orders::raise,
};

fn header(ballot: &mut Ballot) -> &mut BallotHeader {
    ballot.header.as_mut().unwrap()
}

/// On the first ring as it began, whatever edition it names.
fn mislabelled(sim: &mut Sim, election: &Election, voter: usize, edition: Option<u16>) -> Ballot {
    let issue = Issue { network: election.network, instance: election.id.0, ring: &election.rings[0] };
    BlankBallot::new(issue, (0, edition), &election.voters[voter], sim.ballot_key(), &mut sim.rng)
        .unwrap()
        .cast(&election.answers(0), election.keys(0), &mut sim.rng)
}

#[test]
fn a_key_has_one_vote_on_all_editions_and_each_logged_edition_stays_valid() {
    let (mut sim, mut election) = opened(5, 8);
    let [early, slow] = [0, 1].map(|voter| election.ballot(&mut sim, voter, 0));
    let (added, unlisted) = (election.add(&mut sim).unwrap(), election.newcomer());
    let again = election.blank(&mut sim, 0).cast(&election.answers(1), election.keys(1), &mut sim.rng);
    let newcomers = election.ballot(&mut sim, added, 0);
    let outsiders = election.blank_with(&mut sim, unlisted, &[election.voters[unlisted].public()]).cast(
        &election.answers(0),
        election.keys(0),
        &mut sim.rng,
    );
    let ahead = election.blank_with(&mut sim, 2, &[election.voters[added].public()]);
    let mut ahead = ahead.cast(&election.answers(0), election.keys(0), &mut sim.rng);
    assert_eq!([&early, &again, &newcomers].map(Ballot::edition), [0, 1, 1]);

    let judge = Judge::of(&sim);
    let mut block = judge.next(&sim);
    assert_eq!(block.take(early), Ok(()));
    assert_eq!(block.take(again), Err(Refusal::Logged));
    assert_eq!(block.take(outsiders), Err(Refusal::Signature));
    assert_eq!([slow, newcomers].map(|ballot| block.take(ballot)), [Ok(()), Ok(())]);
    header(&mut ahead).edition = 2;
    assert_eq!(block.draft.apply(&ahead.into()), Err(Refusal::Shape.into()));
    assert_eq!(block.draft.poll(&election.id).unwrap().voted(), 3);
}

#[test]
fn only_the_first_ballots_device_recasts_and_its_numbers_rise_to_a_limit() {
    let (mut sim, election) = opened(8, 4);
    let mut cast = vec![election.ballot(&mut sim, 0, 0)];
    for _ in 0..=MAX_RECASTS {
        cast.push(election.recast(&mut sim, &cast[cast.len() - 1], 1));
    }
    let mut recast = |previous: &Ballot, device| {
        let keys = VoterKeys { device, ..election.keys(0) };
        previous.recast((election.network, sim.ballot_key()), &election.answers(2), keys, &mut sim.rng)
    };
    let by_link = recast(&cast[0], &election.voters[0]);
    let elsewhere = recast(&Ballot { ring: 1, ..cast[0].clone() }, &election.devices[0]);
    let mut impostor = recast(&cast[0], &election.devices[1]);
    impostor.contents.mark = cast[0].contents.mark;

    let judge = Judge::of(&sim);
    let mut block = judge.next(&sim);
    assert_eq!(block.take(cast[1].clone()), Err(Refusal::Busy));
    assert_eq!(block.take(cast[0].clone()), Ok(()));
    assert_eq!(block.take(by_link), Err(Refusal::Shape));
    assert_eq!(block.take(elsewhere), Err(Refusal::Shape));
    let impostor = impostor.through_door(&election.network, election.door.as_ref());
    assert_eq!(block.take(impostor), Err(Refusal::Signature));
    let verdicts = [
        (2, Ok(())),
        (2, Err(Refusal::Logged)),
        (1, Err(Refusal::Logged)),
        (0, Err(Refusal::Logged)),
        (8, Ok(())),
        (9, Err(Refusal::Shape)),
    ];
    for (number, verdict) in verdicts {
        assert_eq!(block.take(cast[number].clone()), verdict, "number {number}");
    }
    let poll = block.draft.poll(&election.id).unwrap();
    assert_eq!((poll.voted(), poll.rings[0].list.length, poll.traced()), (1, 3, 0));
}

#[test]
fn sealed_answers_serve_one_network_poll_tag_and_number() {
    let (mut sim, election) = opened(4, 4);
    let first = election.ballot(&mut sim, 0, 0);
    let (key, width) = (sim.ballot_key(), election.spec.width() as u32);
    for ballot in [election.recast(&mut sim, &first, 1), first.clone()] {
        assert!(ballot.is_sealed(election.network, &key, width));
        assert!(!ballot.is_sealed(Digest::default(), &key, width));
        let edits: [&dyn Fn(&mut Ballot); 4] = [
            &|it| it.poll = PollId::default(),
            &|it| it.contents.link_tag = election.tag(1),
            &|it| header(it).number ^= 1,
            &|it| it.header = None,
        ];
        for (case, edit) in edits.iter().enumerate() {
            let mut moved = ballot.clone();
            edit(&mut moved);
            assert!(!moved.is_sealed(election.network, &key, width), "case {case}");
        }
    }
    let copy = election.blank(&mut sim, 1).sign(first.contents.sealed, election.keys(0));
    assert_eq!(Judge::of(&sim).next(&sim).take(copy), Err(Refusal::Signature));
}

/// A member has the door secret, so the voter's own signature must cover each part too.
#[test]
fn the_door_and_the_voter_each_sign_every_part_of_a_ballot() {
    let (mut sim, election) = opened(8, 4);
    let [first, other] = [0, 1].map(|voter| election.ballot(&mut sim, voter, 0));
    let (network, door) = (election.network, election.door.as_ref().map(|door| door.public()));
    let edits: [&dyn Fn(&mut Ballot); 8] = [
        &|it| it.poll = PollId::default(),
        &|it| it.ring = 1,
        &|it| it.contents.link_tag = other.contents.link_tag,
        &|it| it.contents.mark = *election.devices[1].public().bytes(),
        &|it| it.contents.sealed = other.contents.sealed.clone(),
        &|it| it.proof[40] ^= 1,
        &|it| header(it).number += 1,
        &|it| header(it).edition = 1,
    ];
    for ballot in [election.recast(&mut sim, &first, 1), first.clone()] {
        let mut verdicts = |ballot: Ballot| {
            let issue = Issue { network, instance: ballot.poll.0, ring: &election.rings[0] };
            let is_let_in = ballot.opens_door(&network, door.as_ref());
            let has_shape = ballot.has_shape(election.spec.width() as u32, 4);
            (is_let_in, has_shape && Ballot::are_signed(issue, &[ballot], &mut sim.rng) == [true])
        };
        assert_eq!(verdicts(ballot.clone()), (true, true));
        for (case, edit) in edits.iter().enumerate() {
            let mut altered = ballot.clone();
            edit(&mut altered);
            assert_eq!(verdicts(altered), (false, false), "number {}, case {case}", ballot.number());
        }
        assert!(!ballot.opens_door(&Digest::default(), door.as_ref()));
    }
}

#[test]
fn a_ballot_needs_its_polls_door_and_version_and_where_there_is_no_door_bears_none() {
    let (mut sim, election) = opened(4, 4);
    let mut doorless =
        Election::plan(&sim, 4, 4, DEADLINE).edited(|spec| spec.safeguards.as_mut().unwrap().door = None);
    doorless.door = None;
    doorless.open(&mut sim).unwrap();
    let [ballot, plain] = [&election, &doorless].map(|poll| poll.ballot(&mut sim, 0, 0));
    let traceable = mislabelled(&mut sim, &election, 1, None);

    let (judge, network, marked) = (Judge::of(&sim), election.network, secret("a door for one member"));
    let mut block = judge.next(&sim);
    for (ballot, door) in [(&ballot, None), (&ballot, Some(&marked)), (&plain, Some(&marked))] {
        assert_eq!(block.take(ballot.clone().through_door(&network, door)), Err(Refusal::Signature));
    }
    assert_eq!(block.take(traceable), Err(Refusal::Shape));
    assert_eq!([ballot, plain].map(|ballot| block.take(ballot)), [Ok(()), Ok(())]);
}

#[test]
fn a_version_1_poll_finishes_by_its_own_rules_after_they_have_risen() {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    let election = Election::plan(&sim, 4, 4, DEADLINE);
    election.open(&mut sim).unwrap();
    raise(&mut sim);
    let linkable = mislabelled(&mut sim, &election, 1, Some(0));
    let change = election.numbered(&sim, election.request(1, None));
    let judge = Judge::of(&sim);
    assert_eq!(judge.next(&sim).draft.apply(&linkable.into()), Err(Refusal::Shape.into()));
    assert_refused(judge.next(&sim).order(change), "its roll cannot change");

    (0..2).for_each(|option| election.vote(&mut sim, 0, option).unwrap());
    let outcome = election.finish(&mut sim).unwrap();
    assert_eq!((outcome.tally.ballots, outcome.traced), (1, vec![*election.voters[0].public().bytes()]));
}
