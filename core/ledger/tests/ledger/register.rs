//! Registers: who may enrol, and what a member's page and the organiser read.

use ostraka_client::{AnswerError, Enrolling, Link, Query, Reader, RegisterFollower, Source};
use ostraka_crypto::{
    Digest,
    encoding::{Format, encode},
    schnorr::SecretKey,
};
use ostraka_ledger::{
    Leaf, Order, Refusal,
    poll::Spec,
    register::{Enrolment, RegisterState, Terms, invite},
};
use ostraka_machine::RegisterId;
use ostraka_sim::{
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED},
    mutation::mutations,
    records::run,
};
use ostraka_wire::{Request, Response};

use crate::ledger::refusal;

fn key(seed: u8) -> SecretKey {
    SecretKey::from_seed(&keys::network(4).id, &[seed; 32])
}

fn opened(is_enrolled: bool) -> (Sim, Terms) {
    let mut sim = Sim::with(Setup { real: true, ..Setup::new(4, 0) }, &[]);
    let terms =
        Terms { organiser: sim.stage.organiser.public(), nonce: [0; 16], title: "Club".into(), is_enrolled };
    sim.log_order(Order::Register(Box::new(terms.clone()))).unwrap();
    (sim, terms)
}

fn enrolment(inviter: &SecretKey, terms: &Terms, guest: u8, voter: u8) -> Enrolment {
    let network = &keys::network(4).id;
    let pass = invite(network, inviter, &terms.id(), &key(guest).public());
    Enrolment::new(network, terms, (&key(guest), pass), &key(voter))
}

fn request(enrolment: Enrolment) -> Request {
    Request::Enrolment(Box::new(enrolment))
}

#[test]
fn every_field_of_an_enrolment_is_signed() {
    let terms = Terms { organiser: key(0).public(), nonce: [0; 16], title: "Club".into(), is_enrolled: true };
    let (valid, other) = (enrolment(&key(0), &terms, 1, 2), enrolment(&key(0), &terms, 3, 4));
    let changes: [fn(&mut Enrolment, &Enrolment); 9] = [
        |it, _| it.register = RegisterId::default(),
        |it, other| it.organiser = other.guest,
        |it, other| (it.guest, it.pass) = (other.guest, other.pass),
        |it, other| it.pass = other.pass,
        |it, other| it.voter = other.voter,
        |it, other| it.voter.possession = other.voter.possession,
        |it, other| it.consents[0] = other.consents[0],
        |it, other| it.consents[1] = other.consents[1],
        |it, _| it.consents.reverse(),
    ];
    let network = keys::network(4).id;
    assert!(valid.is_signed(&network) && !valid.is_signed(&Digest::default()));
    for (number, change) in changes.iter().enumerate() {
        let mut changed = valid.clone();
        change(&mut changed, &other);
        assert!(!changed.is_signed(&network), "change {number}");
    }
}

#[test]
fn an_invitation_names_one_key_once_and_only_the_organiser_invites() {
    let (mut sim, terms) = opened(true);
    let (organiser, mut reader) = (sim.stage.organiser.clone(), Reader::new(keys::network(4)));
    let forged = enrolment(&key(9), &terms, 1, 2);
    assert_eq!(refusal(&mut sim, request(forged.clone())), Some(Refusal::Signature));
    let usurped = Enrolment { organiser: key(9).public(), ..forged };
    assert_eq!(refusal(&mut sim, request(usurped)), Some(Refusal::NotAdmitted));

    // Two devices race, at different relays.
    let mut rivals = [2, 3].map(|voter| enrolment(&organiser, &terms, 1, voter)).map(Enrolling::new);
    for (host, rival) in rivals.iter_mut().enumerate() {
        rival.submit();
        assert_eq!(sim.ask(host, rival.request().unwrap()).unwrap(), Some(Response::Taken));
    }
    sim.run_for(5_000).unwrap();
    let winners = rivals.map(|mut rival| {
        rival.look();
        run(&mut sim, &mut rival, &mut reader);
        rival.is_ours().unwrap()
    });
    assert_ne!(winners[0], winners[1]);

    let mut register_follower = RegisterFollower::new(terms.id(), true);
    run(&mut sim, &mut register_follower, &mut reader);
    let named: Vec<_> = register_follower.enrolments().iter().map(|it| it.voter.key).collect();
    assert_eq!(named, [key(if winners[0] { 2 } else { 3 }).public()]);

    let rng = &mut Setup::new(4, 1).rng();
    let fresh = request(enrolment(&organiser, &terms, 5, 6));
    for altered in mutations(std::slice::from_ref(&fresh), 400, rng).into_iter().filter(|it| *it != fresh) {
        assert!(!matches!(altered, Request::Enrolment(_)) || refusal(&mut sim, altered).is_some());
    }
    assert!(!mutations(&[register_follower.state().unwrap().clone()], 300, rng).is_empty());
    let pass = Box::new(register_follower.enrolments()[0].pass);
    let link = Link::Invitation {
        network: Digest([1; 32]),
        register: terms.id(),
        secret: [2; 32],
        door: Some([3; 32]),
        pass,
    };
    assert!(mutations(&[link], 300, rng).iter().all(|link| link.to_bytes().len() <= Link::MAX_BYTES));
}

#[test]
fn an_issued_register_takes_no_enrolment_and_lists_only_its_organisers_polls() {
    let (mut sim, terms) = opened(false);
    let organiser = sim.stage.organiser.clone();
    assert_eq!(refusal(&mut sim, request(enrolment(&organiser, &terms, 1, 2))), Some(Refusal::Shape));
    let foreign = sim.order(Order::Register(Box::new(Terms { organiser: key(9).public(), ..terms.clone() })));
    assert_eq!(refusal(&mut sim, foreign), Some(Refusal::NotOwner));

    let election = Election::plan(&sim, 4, 4, FOUNDED + 600_000);
    election.open(&mut sim).unwrap();
    let spec =
        |nonce, register| Spec { nonce: [nonce; 16], register: Some(register), ..election.spec.clone() };
    let stray = sim.order(Order::open(spec(0, RegisterId::default())));
    assert_eq!(refusal(&mut sim, stray), Some(Refusal::NoRegister));

    let (mut register_follower, mut reader) =
        (RegisterFollower::new(terms.id(), false), Reader::new(keys::network(4)));
    let specs = [1, 2, 3].map(|nonce| spec(nonce, terms.id()));
    for batch in specs.chunks(2) {
        batch.iter().for_each(|spec| sim.log_order(Order::open(spec.clone())).unwrap());
        register_follower.look_again();
        run(&mut sim, &mut register_follower, &mut reader);
    }
    assert_eq!(register_follower.polls(), specs.map(|spec| spec.id()));

    // A relay swaps a poll for another.
    let (mut register_follower, source) =
        (RegisterFollower::new(terms.id(), false), Source { relay: 0, now: sim.now });
    let reading = sim.ask(0, register_follower.request().unwrap()).unwrap().unwrap();
    register_follower.accept(&mut reader, source, reading).unwrap();
    let Some(Response::Pieces(mut pieces, head)) = sim.ask(0, register_follower.request().unwrap()).unwrap()
    else {
        panic!()
    };
    pieces[1] = encode(&election.id);
    let lie = register_follower.accept(&mut reader, source, Response::Pieces(pieces, head));
    assert!(matches!(lie, Err(AnswerError::False(_))) && register_follower.polls().is_empty());
    assert_eq!(sim.leaf::<RegisterState>(0, Leaf::Register(terms.id())).unwrap().polls.length, 3);
}
