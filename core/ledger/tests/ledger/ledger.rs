//! What relays take from organisers and voters, and what they refuse.

use ostraka_ballot::{Answer, Kind, Question, QuestionResult};
use ostraka_consensus::genesis::{Genesis, Network, Params};
use ostraka_crypto::{
    Digest,
    encoding::{decode, encode},
    ring::{Issue, Ring},
    schnorr::SecretKey,
};
use ostraka_ledger::{
    Leaf, Order, OrganiserState, Refusal, RollChunk, RollState, SignedOrder,
    ballot::{Ballot, BlankBallot},
    check_sizes,
    poll::{Spec, ring_sizes},
    roll_id,
    shelf::Shelf,
};
use ostraka_machine::{PollId, RollId, Time, chain::Chain};
use ostraka_relay::Organisers;
use ostraka_sim::{
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED, PARAMS},
};
use ostraka_wire::{Request, Response};

const DEADLINE: Time = Time(FOUNDED.0 + 600_000);

fn opened(voters: u32, ring_size: u16) -> (Sim, Election) {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    let election = Election::plan(&sim, voters, ring_size, DEADLINE);
    election.open(&mut sim).unwrap();
    (sim, election)
}

pub fn refusal(sim: &mut Sim, request: Request) -> Option<Refusal> {
    match sim.ask(1, request).unwrap().unwrap() {
        Response::Refused(refusal) => Some(refusal),
        _ => None,
    }
}

/// A roll without the last voter, named for what it holds after the change.
fn chunk(election: &Election, change: impl Fn(&mut RollChunk)) -> Order {
    let Order::Roll(mut chunk) = election.roll.orders[0].clone() else { unreachable!() };
    chunk.keys.pop();
    chunk.size -= 1;
    change(&mut chunk);
    chunk.name = Chain::default().push(&encode(&chunk.keys)).head;
    Order::Roll(chunk)
}

#[test]
fn only_an_admitted_organiser_with_a_valid_signature_is_heard() {
    let (mut sim, election) = opened(4, 4);
    let (network, stranger) = (sim.stage.network.id, SecretKey::from_seed(&sim.stage.network.id, &[9; 32]));
    let end =
        |network, key| Request::Order(Box::new(SignedOrder::new(&network, key, Order::End(election.id))));
    let organiser = sim.stage.organiser.clone();
    assert_eq!(refusal(&mut sim, end(network, &stranger)), Some(Refusal::NotAdmitted));
    assert_eq!(refusal(&mut sim, end(Digest::default(), &organiser)), Some(Refusal::Signature));
    let mut swapped = SignedOrder::new(&network, &organiser, Order::End(PollId::default()));
    swapped.order = Order::End(election.id);
    assert_eq!(refusal(&mut sim, Request::Order(Box::new(swapped))), Some(Refusal::Signature));
    assert_eq!(refusal(&mut sim, end(network, &organiser)), None);
}

#[test]
fn a_roll_needs_distinct_ascending_keys_in_order() {
    let (mut sim, election) = opened(5, 8);
    let cases: [(fn(&mut RollChunk), _); 6] = [
        (|chunk| chunk.keys[1] = chunk.keys[0], Refusal::RollOrder),
        (|chunk| chunk.keys.swap(0, 1), Refusal::RollOrder),
        (|chunk| chunk.keys[0].key = [0; 32], Refusal::RollOrder),
        (|chunk| chunk.index = u32::MAX, Refusal::RollOrder),
        (|chunk| chunk.size = 5, Refusal::RollOrder),
        (|chunk| chunk.size = 100_001, Refusal::RollSize),
    ];
    for (change, expected) in cases {
        let request = sim.order(chunk(&election, change));
        assert_eq!(refusal(&mut sim, request), Some(expected));
    }
    let Order::Roll(named) = chunk(&election, |_| ()) else { unreachable!() };
    let misnamed = sim.order(Order::Roll(RollChunk { name: Digest::default(), ..named }));
    assert_eq!(refusal(&mut sim, misnamed), Some(Refusal::RollOrder));
}

#[test]
fn a_key_without_proof_of_possession_keeps_its_roll_off_the_log() {
    let (mut sim, election) = opened(5, 8);

    for (proven, order) in [
        (false, chunk(&election, |c| c.keys[2].possession = c.keys[3].possession)),
        (true, chunk(&election, |_| ())),
    ] {
        let Order::Roll(RollChunk { name, .. }) = order else { unreachable!() };
        let leaf = Leaf::Roll(roll_id(&sim.stage.organiser.public(), &name));
        sim.ask(0, sim.order(order)).unwrap();
        sim.heal().unwrap();
        assert_eq!(sim.leaf::<RollState>(1, leaf).is_some(), proven);
    }
}

#[test]
fn a_poll_is_refused_with_its_cause() {
    let (mut sim, election) = opened(5, 8);
    let long = Question::new("Why?", Kind::Text { max_bytes: 740 });
    type Change<'a> = &'a dyn Fn(&mut Spec);
    let cases: [(Change, &str); 8] = [
        (&|_| (), "already in the log"),
        (&|spec| spec.roll = RollId::default(), "the roll is not in the log"),
        (&|spec| spec.organiser = election.voters[0].public(), "another organiser"),
        (&|spec| spec.ring_size = 0, "the ring size must be"),
        (&|spec| spec.closes_at = FOUNDED, "the deadline must be"),
        (&|spec| spec.closes_at = Time::MAX, "the deadline must be"),
        (&|spec| spec.form.questions.clear(), "question"),
        (&|spec| spec.form.questions = vec![long.clone(); 2], "a mix packet holds 2048"),
    ];
    for (change, expected) in cases {
        let mut spec = election.spec.clone();
        change(&mut spec);
        let request = sim.order(Order::open(spec));
        let message = refusal(&mut sim, request).unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn an_organisers_quota_runs_out() {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    let election = Election::plan(&sim, 2_048, 4_096, DEADLINE);
    let Order::Roll(first) = &election.roll.orders[0] else { unreachable!() };
    let first_of_largest =
        |name| Order::Roll(RollChunk { size: 100_000, name: Digest([name; 32]), ..first.clone() });
    (0..20).for_each(|name| sim.log_order(first_of_largest(name)).unwrap());
    let leaf = Leaf::Organiser(*sim.stage.organiser.public().bytes());
    assert_eq!(sim.leaf::<OrganiserState>(1, leaf).unwrap().rolls, 20);
    let request = sim.order(first_of_largest(20));
    assert!(matches!(refusal(&mut sim, request), Some(Refusal::Quota { limit: 2_000_000, .. })));
}

#[test]
fn rings_split_a_roll_evenly_across_its_chunks() {
    assert_eq!(ring_sizes(4_097, 4_096).collect::<Vec<_>>(), [2_049, 2_048]);
    let (mut sim, election) = opened(2_500, 1_000);
    let state = election.state(&sim, 1).unwrap();
    assert_eq!(state.rings.iter().map(|ring| ring.size).collect::<Vec<_>>(), [834, 833, 833]);
    for (index, ring) in (0..).zip(&election.rings) {
        let Some(Response::Ring(keys)) = sim.ask(1, Request::Ring(election.id, index)).unwrap() else {
            panic!()
        };
        assert_eq!([Ring::digest_of(&keys), state.rings[usize::from(index)].keys], [ring.digest(); 2]);
        assert!(ring.keys().iter().all(|key| state.ring_of(key) == index));
    }
}

#[test]
fn the_first_ballot_stands_and_one_different_ballot_is_evidence() {
    let (mut sim, election) = opened(4, 4);
    let ballots = [0, 1, 2].map(|option| election.ballot(&mut sim, 2, option));
    for (ballot, listed) in [(0, 1), (0, 1), (1, 2), (2, 2), (1, 2)] {
        sim.drop_off(3, &ballots[ballot]).unwrap();
        sim.heal().unwrap();
        assert_eq!(election.list(&sim, 1, 0).len(), listed);
    }
    let outcome = election.finish(&mut sim).unwrap();
    assert!(
        matches!(&outcome.tally.questions[0], QuestionResult::Count { count } if count.totals() == [1, 0, 0])
    );
    assert_eq!((outcome.tally.ballots, outcome.traced), (1, vec![*election.voters[2].public().bytes()]));
    assert!(sim.hosts.iter().all(|host| host.machine.as_ref().unwrap().status(Time(0)).pending == 0));
}

#[test]
fn outsiders_misfits_and_replays_from_another_poll_stay_out() {
    let (mut sim, election) = opened(8, 4);
    let other = Spec { nonce: [1; 16], ..election.spec.clone() };
    sim.log_order(Order::open(other.clone())).unwrap();
    let (network, valid) = (sim.stage.network.id, election.ballot(&mut sim, 0, 0));

    let outsider = SecretKey::from_seed(&network, &[9; 32]);
    let own_ring = Ring::new([&election.rings[0].keys()[1..], &[outsider.public()]].concat()).unwrap();
    let ballot_key = sim.ballot_key();
    let mut sign = |ring, key, answers: &[u8]| {
        let issue = Issue { network, instance: election.id.0, ring };
        BlankBallot::new(issue, (0, None), key, ballot_key, &mut sim.rng).unwrap().cast(
            answers,
            election.keys(0),
            &mut sim.rng,
        )
    };
    let refused = [
        sign(&own_ring, &outsider, &[1]),
        sign(&election.rings[0], &election.voters[0], &[1; 31]),
        Ballot { poll: other.id(), ..valid.clone() },
        Ballot { poll: PollId::default(), ..valid.clone() },
        Ballot { ring: 1, ..valid.clone() },
        Ballot { ring: 2, ..valid.clone() },
        Ballot { proof: vec![0xff; valid.proof.len()], ..valid.clone() },
    ];
    // A forgery under an honest voter's tag must not keep the real ballot out either.
    refused.iter().chain([&valid]).for_each(|ballot| sim.drop_off(0, ballot).unwrap());
    sim.heal().unwrap();
    assert_eq!([election.list(&sim, 1, 0), election.list(&sim, 1, 1)], [vec![valid.contents], vec![]]);
    let other: ostraka_ledger::poll::PollState = sim.leaf(1, Leaf::Poll(other.id())).unwrap();
    assert!(other.rings.iter().all(|ring| ring.voted == 0));
}

#[test]
fn a_copied_or_spliced_ciphertext_is_refused_though_a_member_signs_it() {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    let mut election = Election::plan(&sim, 4, 4, DEADLINE);
    election.spec.form.questions[0].kind = Kind::Text { max_bytes: 40 };
    election.id = election.spec.id();
    election.open(&mut sim).unwrap();
    let answers = election.spec.form.encode(&[Answer::Text { text: "a secret".into() }]).unwrap();
    let [target, own] =
        [0, 1].map(|voter| election.blank(&mut sim, voter).cast(&answers, election.keys(0), &mut sim.rng));
    sim.drop_off(0, &target).unwrap();

    // The first element ends after the count and its four fields.
    let (theirs, ours) = (&target.contents.sealed, &own.contents.sealed);
    for sealed in
        [theirs.clone(), [&theirs[..132], &ours[132..]].concat(), [&ours[..132], &theirs[132..]].concat()]
    {
        let copy = election.blank(&mut sim, 1).sign(sealed, election.keys(0));
        sim.drop_off(0, &copy).unwrap();
    }
    sim.heal().unwrap();
    assert_eq!(election.list(&sim, 1, 0), [target.contents]);
    let resigned = election.blank(&mut sim, 1).sign(ours.clone(), election.keys(0));
    sim.drop_off(0, &resigned).unwrap();
    sim.heal().unwrap();
    assert!(election.is_listed(&sim, 1, &own));
}

#[test]
fn nonsense_that_a_member_seals_is_spoiled_and_the_count_goes_on() {
    let (mut sim, election) = opened(4, 4);
    // No such option; and a message that runs on into the padding.
    for (voter, answers) in [&[200][..], &[1, 7], &[1]].into_iter().enumerate() {
        let ballot = election.blank(&mut sim, voter).cast(answers, election.keys(0), &mut sim.rng);
        sim.drop_off(0, &ballot).unwrap();
    }
    let tally = election.finish(&mut sim).unwrap().tally;
    assert_eq!((tally.ballots, tally.spoiled), (3, 2));
}

#[test]
fn a_poll_too_large_to_shuffle_is_refused_with_its_limit() {
    let mut spec = Election::plan(&Sim::with(Setup::new(4, 0), &[]), 4, 4_096, DEADLINE).spec;
    spec.form.questions[0].kind = Kind::Text { max_bytes: 140 };
    let network = Network::new(Genesis { params: Params::LOCAL, ..keys::genesis(4) }).unwrap();
    assert_eq!(check_sizes(&spec, 80_000, &network, 2), Ok(()));
    assert!(
        check_sizes(&spec, 80_001, &network, 2).unwrap_err().to_string().contains("at most 80000 voters")
    );
}

#[test]
fn a_poll_opens_and_closes_by_block_time() {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    let mut election = Election::plan(&sim, 4, 4, DEADLINE);
    election.spec.opens_at = FOUNDED + 30_000;
    election.id = election.spec.id();
    election.open(&mut sim).unwrap();
    let ballots = [0, 1, 2].map(|voter| election.ballot(&mut sim, voter, 0));
    let page = Request::Pieces(Shelf::Ballots(election.id, 0), 0, 1);

    sim.drop_off(1, &ballots[0]).unwrap();
    sim.run_for(30_000).unwrap();
    sim.log_order(Order::End(election.id)).unwrap();
    sim.drop_off(1, &ballots[1]).unwrap();
    assert_eq!(refusal(&mut sim, page.clone()), Some(Refusal::NotDrained));
    election.await_close(&mut sim).unwrap();
    sim.drop_off(1, &ballots[2]).unwrap();
    sim.heal().unwrap();

    let Some(Response::Pieces(pieces, _)) = sim.ask(1, page).unwrap() else { panic!() };
    assert_eq!((decode("ballot", &pieces[0]), election.list(&sim, 1, 0).len()), (Ok(ballots[1].clone()), 1));
    let state = election.state(&sim, 1).unwrap();
    assert!(
        sim.stage.log[state.closed.unwrap().height.0 as usize - 1].time >= state.closes_at + PARAMS.drain
    );
}

#[test]
fn only_its_sponsor_revokes_an_organiser_who_can_then_only_end_polls() {
    let (mut sim, election) = opened(5, 8);
    let (network, organiser) = (sim.stage.network.id, sim.stage.organiser.clone());
    let leaf = Leaf::Organiser(*organiser.public().bytes()).key();
    let state = |sim: &Sim| sim.store(1).read::<OrganiserState>(&leaf).unwrap().unwrap();
    let revoke = |sim: &mut Sim, host: usize| {
        let lists = Organisers { admitted: vec![organiser.public()], revoked: vec![organiser.public()] };
        sim.hosts[host].machine.as_mut().unwrap().sponsor(lists);
        sim.run_for(5_000).unwrap();
    };
    let sponsor = usize::from(state(&sim).admitted_by);
    revoke(&mut sim, (sponsor + 1) % 4);
    assert!(!state(&sim).is_revoked);
    revoke(&mut sim, sponsor);
    assert!(state(&sim).is_revoked);

    // Every relay admits it again when it restarts.
    sim.crash(sponsor, 1_000);
    sim.run_for(15_000).unwrap();
    let order = |order| Request::Order(Box::new(SignedOrder::new(&network, &organiser, order)));
    assert_eq!(refusal(&mut sim, order(chunk(&election, |_| {}))), Some(Refusal::Revoked));
    assert_eq!(refusal(&mut sim, order(Order::Cancel(election.id))), Some(Refusal::Revoked));
    assert_eq!(refusal(&mut sim, order(Order::End(election.id))), None);
}
