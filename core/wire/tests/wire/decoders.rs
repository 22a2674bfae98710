//! Seeded mutations of real messages and records: decoding is canonical, and what decodes is
//! harmless to a relay.

use ostraka_client::Link;
use ostraka_consensus::{
    beacon::{Epoch, Finished},
    block::{Certified, Decided},
    charter::{Charter, Shares},
    genesis::{Genesis, GenesisError, Network, Params},
    safety::Promises,
};
use ostraka_crypto::{Digest, encoding::Format, ring::Issue};
use ostraka_ledger::{
    Body, Leaf, MixKeys, Order, OrganiserState, RollState,
    ballot::{Ballot, Entry},
    poll::{PollState, Spec},
    shelf::{Piece, Shelf},
};
use ostraka_machine::{Height, PollId, store::Table};
use ostraka_relay::Input;
use ostraka_sim::{
    behaviour::Behaviour,
    decoders::{DECODERS, Scene},
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED, PARAMS},
    mutation::{mutate, mutations},
};
use ostraka_wire::{PeerMessage, Position, Request, Response};
use rand::RngExt;

/// A poll with a view change in its past. Relay 3 is the one that sends the mutations.
fn busy() -> (Sim, Election) {
    let mut sim = Sim::with(Setup::new(4, 0), &[(3, Behaviour::Twin)]);
    sim.stage.tap = Some(Vec::new());
    let election = Election::plan(&sim, 6, 4, FOUNDED + 600_000);
    election.open(&mut sim).unwrap();
    let ballot = election.ballot(&mut sim, 0, 0);
    sim.drop_off(1, &ballot).unwrap();
    sim.crash(0, 8_000);
    sim.heal().unwrap();
    (sim, election)
}

#[test]
fn altered_relay_messages_break_no_promise() {
    let (mut sim, election) = busy();
    let rng = &mut Setup::new(4, 1).rng();
    sim.log_order(Order::End(election.id)).unwrap();
    for _ in 0..40 {
        // The latest messages get furthest into the code, so they are drawn as often as all others.
        let all = sim.stage.tap.clone().unwrap();
        for message in [mutations(&all, 300, rng), mutations(&all[all.len() - 12..], 300, rng)].concat() {
            sim.step(rng.random_range(0..3), Input::Received(3, message)).unwrap();
        }
        sim.run_for(333).unwrap();
    }
    sim.heal().unwrap();
    election.await_count(&mut sim).unwrap();
    assert_eq!(election.outcome(&sim, 0).tally.ballots, 1);
}

#[test]
fn altered_requests_are_answered_and_change_nothing() {
    let ((mut sim, election), rng) = (busy(), &mut Setup::new(4, 1).rng());
    let at = Position { poll: election.id, ring: 0, from: 0 };
    let requests = [
        Request::Read {
            leaves: vec![Leaf::Poll(election.id), Leaf::MixKeys, Leaf::Tenure(0)],
            list: Some(at),
        },
        Request::Spec(election.id),
        Request::Round(Some(Height(2))),
        Request::Round(None),
        Request::Ring(election.id, 1),
        Request::Pieces(Shelf::Ballots(election.id, 0), 0, 1),
        Request::Pieces(Shelf::Roll(election.spec.roll), 0, 1),
        sim.order(election.roll.orders[0].clone()),
        sim.order(Order::open(election.spec.clone())),
        sim.packet(&[1, 2], &ostraka_wire::mix::Payload::Cover, rng).unwrap(),
    ];
    let before = election.state(&sim, 1);
    let responses: Vec<Response> = mutations(&requests, 6_000, rng)
        .into_iter()
        .map(|request| sim.ask(1, request).unwrap().unwrap())
        .collect();
    assert!(!mutations(&responses, 3_000, rng).is_empty());
    sim.heal().unwrap();
    assert_eq!(election.state(&sim, 1), before);
    assert_eq!(
        sim.leaf::<OrganiserState>(1, Leaf::Organiser(*election.spec.organiser.bytes())).unwrap().polls,
        1
    );
}

#[test]
fn stored_records_decode_canonically() {
    let ((mut sim, election), rng) = (busy(), &mut Setup::new(4, 1).rng());
    election.finish(&mut sim).unwrap();
    let store = sim.store(1);
    macro_rules! check {
        ($($record:ty: $table:ident),*) => {
            $(assert!(!mutations::<$record>(&store.read_all(Table::$table).unwrap(), 500, rng).is_empty());)*
        };
    }
    check!(Decided: Block, Certified: High, Promises: Promises, PollState: Poll, Spec: PollSpec, MixKeys: MixKeys);
    check!(RollState: Roll, OrganiserState: Organiser, Entry: ListEntry, Piece: Shelf);
    check!(Epoch: Epoch, Finished: Round);

    let blocks: Vec<Decided> = store.read_all(Table::Block).unwrap();
    let bodies: Vec<Body> =
        blocks.iter().map(|decided| Body::from_bytes(&decided.block.body).unwrap()).collect();
    assert!(!mutations(&bodies, 3_000, rng).is_empty());
    let ballot = election.ballot(&mut sim, 0, 0);
    let altered: Vec<Ballot> = mutations(std::slice::from_ref(&ballot), 300, rng);
    let issue = Issue { network: sim.stage.network.id, instance: election.id.0, ring: &election.rings[0] };
    let verdicts = Ballot::are_signed(issue, &altered, rng);
    let is_same = |other: &Ballot| (&other.contents, &other.proof) == (&ballot.contents, &ballot.proof);
    assert_eq!(verdicts, altered.iter().map(is_same).collect::<Vec<_>>());
}

#[test]
fn altered_messages_of_the_founding_break_no_promise() {
    let mut sim = Sim::with(Setup { ceremony: true, ..Setup::new(4, 0) }, &[(3, Behaviour::Twin)]);
    let rng = &mut Setup::new(4, 1).rng();
    sim.stage.tap = Some(Vec::new());
    while sim.stage.log.is_empty() {
        sim.run_for(60).unwrap();
        let all = sim.stage.tap.clone().unwrap();
        for message in mutations(&all[all.len().saturating_sub(60)..], 20, rng) {
            sim.step(rng.random_range(0..3), Input::Received(3, message)).unwrap();
        }
        assert!(sim.now < FOUNDED + 120_000);
    }
    sim.heal().unwrap();
    mutations::<Charter>(&sim.store(0).read_all(Table::Charter).unwrap(), 200, rng);
    mutations::<Shares>(&sim.store(0).read_all(Table::Shares).unwrap(), 100, rng);
}

#[test]
fn an_altered_genesis_is_refused_or_is_another_network() {
    let (genesis, id) = (keys::genesis(4), keys::network(4).id);
    for altered in mutations(std::slice::from_ref(&genesis), 400, &mut Setup::new(4, 1).rng()) {
        let accepted = Network::new(altered.clone()).ok();
        assert!(
            altered == genesis
                || accepted.is_none_or(|other| other.id != id
                    && altered.committee.members().values().eq(genesis.committee.members().values()))
        );
    }
    let hasty = Genesis { params: Params { period: 0, ..PARAMS }, ..genesis };
    assert!(matches!(Network::new(hasty), Err(GenesisError::Param { name: "period", .. })));
}

#[test]
fn a_link_has_one_spelling_and_a_cut_one_is_refused() {
    let link =
        Link::Voter { network: Digest([1; 32]), poll: PollId(Digest([2; 32])), secret: [3; 32], door: None };
    let (text, rng) = (link.to_fragment(), &mut Setup::new(4, 1).rng());
    assert!(Link::from_fragment(&text).is_ok_and(|read| read == link));
    assert!((0..text.len()).all(|length| Link::from_fragment(&text[..length]).is_err()));
    for _ in 0..3_000 {
        let altered = String::from_utf8_lossy(&mutate(text.as_bytes(), rng)).into_owned();
        assert!(Link::from_fragment(&altered).ok().is_none_or(|read| read.to_fragment() == altered));
    }
}

#[test]
fn a_packet_of_the_wrong_size_is_malformed() {
    let (network, right) = (keys::network(4), PARAMS.packet_bytes());
    for (size, fits) in [(right - 1, false), (right, true), (right + 1, false)] {
        assert_eq!(Request::decode(&Request::Packet(vec![0; size]).to_bytes(), &network).is_ok(), fits);
        assert_eq!(
            PeerMessage::decode(&PeerMessage::Packet(vec![0; size]).to_bytes(), &network).is_ok(),
            fits
        );
    }
}

#[test]
fn every_fuzzed_decoder_has_genuine_inputs_and_survives_their_mutations() {
    let (mut scene, rng) = (Scene::stage(), &mut Setup::new(4, 1).rng());
    for (name, decoder) in DECODERS {
        let genuine = scene.inputs_of(decoder);
        assert!(!genuine.is_empty(), "{name}");
        for input in genuine.iter().cycle().take(150) {
            decoder(&mut scene, &mutate(input, rng));
        }
    }
}
