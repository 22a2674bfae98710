//! Rooms on whole relays: what their ledger refuses, and a follower that they lie to.

use std::rc::Rc;

use ostraka_client::{AnswerError, Query};
use ostraka_crypto::{
    encoding::{Format, encode},
    schnorr::SecretKey,
};
use ostraka_ledger::{
    Refusal, Transaction,
    room::acts::{Act, Deed, Directive, Filing, Outcome, Spec, Submission},
    shelf::Shelf,
};
use ostraka_machine::{RollId, RoomId, chain::Chain};
use ostraka_relay::Input;
use ostraka_sim::{
    federation::Setup,
    keys::PARAMS,
    mutation::mutations,
    room::{
        bench::{Bench, assert_out_of_order},
        venue::Venue,
    },
};
use ostraka_wire::{PeerMessage, Request, Response};

/// Relay 1 is the one that is asked.

#[test]
fn only_an_admitted_organiser_opens_a_room_on_a_roll_of_its_own() {
    let mut venue = Venue::prepare(false);
    let (network, chair, opening) =
        (venue.network(), venue.summons.chair.clone(), venue.summons.opening.clone());
    let Deed::Open(spec) = &opening.deed else { panic!() };
    let open = |key: &SecretKey, spec: Spec| Act::new(&network, spec.id(), key, Deed::Open(spec.into()));
    let (spec, stranger) = (&**spec, venue.summons.members[0].clone());
    for (act, refusal) in [
        (open(&stranger, Spec { chair: stranger.public(), ..spec.clone() }), Refusal::NotAdmitted),
        (open(&chair, Spec { chair: stranger.public(), ..spec.clone() }), Refusal::NotOwner),
        (open(&chair, Spec { roll: RollId(network), ..spec.clone() }), Refusal::NoRoll),
        (Act::new(&network, RoomId(network), &chair, opening.deed.clone()), Refusal::NotOwner),
        (Act::new(&network, opening.room, &chair, Deed::Direct(0, Directive::Call)), Refusal::NoRoom),
        (Act { author: stranger.public(), ..opening.clone() }, Refusal::Signature),
    ] {
        assert_eq!(venue.submit(act.into()), Err(refusal.into()));
    }
    assert_out_of_order(
        venue.submit(open(&chair, Spec { title: String::new(), ..spec.clone() }).into()),
        "title",
    );
    assert_eq!(
        venue.submit(Submission { act: opening.clone(), attachment: vec![1] }),
        Err(Refusal::Shape.into())
    );
    assert_eq!(venue.submit(opening.clone().into()), Ok(()));
    assert_eq!(venue.submit(opening.into()), Err(Refusal::Logged.into()));
}

#[test]
fn a_dealing_is_shelved_only_as_its_act_names_it() {
    let mut venue = Venue::open(false);
    venue.seat(4);
    let most = venue.proceedings().seating.unwrap().max_dealing_bytes();
    let mut deal = |named: &[u8], attachment: &[u8]| {
        let act = venue.act(2, Deed::Deal(0, Chain::default().push(named)));
        venue.submit(Submission { act, attachment: attachment.to_vec() })
    };
    let (long, dealing) = (vec![1; most + 1], vec![1; most]);
    assert_eq!(deal(&long, &long), Err(Refusal::Shape.into()));
    assert_eq!(deal(&dealing, &dealing[1..]), Err(Refusal::Shape.into()));
    assert_eq!(deal(&dealing, &dealing), Ok(()));
    assert_eq!(venue.sim.pieces(1, Shelf::Dealing(venue.summons.room(), 0, 2)), [dealing]);
}

#[test]
fn no_forged_or_altered_act_is_logged_from_a_client_or_from_a_relay() {
    let (mut venue, rng) = (Venue::open(false), &mut Setup::new(4, 1).rng());
    venue.seat(4);
    let filing = venue.filing(venue.key(), &[0, 1, 2]);
    let forged = venue.act(3, Deed::File(Filing { outcome: Outcome::Seated([1; 32]), ..filing.clone() }));
    let unproved = venue.act(4, Deed::CheckIn(venue.check_in(3, 1).into()));
    let before = venue.entries();
    for act in [forged, unproved] {
        assert_eq!(venue.submit(act.clone().into()), Err(Refusal::Signature.into()));
        assert_eq!(venue.submit(act.clone().into()), Err(Refusal::Busy.into()), "one pairing a block");
        let pending = PeerMessage::Pending(vec![Rc::new(Transaction::Act(Box::new(act.into())))]);
        (0..3).for_each(|host| venue.sim.step(host, Input::Received(3, pending.clone())).unwrap());
    }
    let acts =
        [venue.act(0, Deed::File(filing.clone())), venue.act(4, Deed::CheckIn(venue.check_in(4, 0).into()))];
    let requests = acts.map(|act| Request::Act(Box::new(act.into())));
    for request in mutations(&requests, 600, rng).into_iter().filter(|it| !requests.contains(it)) {
        assert!(matches!(venue.ask(request), Response::Refused(_)));
    }
    venue.sim.run_for(3 * PARAMS.period).unwrap();
    assert_eq!(venue.entries(), before);
    assert_eq!(venue.post(3, Deed::File(filing)), Ok(()));
}

#[test]
fn a_relay_serves_a_seat_only_while_it_is_seated() {
    let mut venue = Venue::open(false);
    let [seat, other] = [0, 4].map(|member| venue.credentials(member, 0).keys.transport);
    let mut present = venue.gather(5);
    assert!(!venue.is_seated(&seat));
    present.pop();
    venue.direct(Directive::Seat(present)).unwrap();
    assert!(venue.is_seated(&seat) && !venue.is_seated(&other));
    assert!(!venue.sim.hosts[1].machine.as_ref().unwrap().is_seated(&RoomId(venue.network()), &seat));
    venue.direct(Directive::Adjourn).unwrap();
    assert!(!venue.is_seated(&seat));
}

#[test]
fn a_room_follower_takes_no_altered_shortened_reordered_or_old_answer() {
    let (mut venue, rng) = (Venue::open(true), &mut Setup::new(4, 1).rng());
    let old = venue.ask(venue.room_follower.request().unwrap());
    venue.seat(4);
    venue.sim.run_for(2 * PARAMS.period).unwrap();
    let mut kinds = Vec::new();
    while let Some(request) = venue.room_follower.request() {
        let truth = venue.ask(request.clone());
        let mut lies = mutations(std::slice::from_ref(&truth), 60, rng);
        if let Response::Pieces(pieces, head) = &truth {
            let reversed = pieces.iter().rev().cloned().collect();
            let variants = [Vec::new(), pieces[1..].to_vec(), [&pieces[..], &pieces[..1]].concat(), reversed];
            lies.extend(variants.map(|pieces| Response::Pieces(pieces, *head)));
        }
        for mut lie in lies {
            // The clock is taken on the relay's word, and a charter is read only once.
            match (&mut lie, &truth) {
                (Response::Reading(lie), Response::Reading(truth)) => {
                    (lie.clock, lie.charter) = (truth.clock, truth.charter.clone());
                }
                (Response::Round(lie), Response::Round(truth)) => lie.charter.clone_from(&truth.charter),
                _ => {}
            }
            assert!(lie == truth || venue.give(lie).is_err());
            assert_eq!(venue.room_follower.request().as_ref(), Some(&request));
        }
        venue.give(truth).unwrap();
        kinds.push(encode(&request)[0]);
    }
    kinds.dedup();
    assert_eq!(kinds.len(), 3, "a reading, pieces and a round");
    let sight = venue.room_follower.sight().unwrap();
    assert_eq!(sight.proceedings.to_bytes(), venue.proceedings().to_bytes());
    assert_eq!(sight.placing, Some(venue.sim.round(venue.proceedings().seating.unwrap().round()).randomness));
    venue.room_follower.look_again();
    assert_eq!(venue.give(old), Err(AnswerError::Stale));
}
