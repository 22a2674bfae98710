//! How Byzantine relays cheat in a handover or a state transfer.

use ostraka_crypto::{
    encoding::{decode, encode},
    sharing::{Group, Ristretto, Scalar, envelope::Address, reshare::Resharing},
};
use ostraka_ledger::handover::work::{Dealing, Finding, Grievance, Job, Task, transport_key};
use ostraka_wire::transfer::Message;
use rand::{RngExt, seq::IteratorRandom};

use crate::{Rng, behaviour::Behaviour};

pub fn finding(behaviour: Behaviour, job: &Job, honest: Finding, rng: &mut Rng) -> Finding {
    match (behaviour, &job.task, honest) {
        (Behaviour::Swindler, _, Finding::Dealt(dealing)) => {
            let mut dealing: Dealing = decode("dealing", &dealing).unwrap();
            if rng.random() {
                swindle(&mut dealing.seal, rng)
            } else {
                swindle(&mut dealing.ballot, rng)
            }
            Finding::Dealt(encode(&dealing))
        }
        (Behaviour::Usurper, Task::Deal(dealer, shares), _) => {
            let (mut shares, kind) = ((**shares).clone(), rng.random_range(0..3));
            if kind < 2 {
                let (party, share) = shares.ballot.own.iter_mut().next().unwrap();
                *share = *share + Scalar::one();
                if kind == 1 {
                    shares
                        .ballot
                        .verification_keys
                        .insert(*party, Ristretto::combine_public(&[(*share, Ristretto::generator())]));
                }
            }
            let mut dealing = job.setting.deal(*dealer, &shares);
            if kind == 2 {
                dealing.seal.commitments.swap(0, 1);
            }
            Finding::Dealt(encode(&dealing))
        }
        (Behaviour::Obstructor, Task::Open(me, seed, dealings), Finding::Shares(_)) if rng.random() => {
            let (&dealer, dealing) = dealings.iter().choose(rng).unwrap();
            let (dealing, circle) = (decode::<Dealing>("dealing", dealing).unwrap(), job.setting.circle());
            let key = transport_key(&job.setting.network, seed);
            let complaint = dealing.ballot.envelopes[me]
                .complain(Address { circle: &circle, dealer, recipient: *me }, &key);
            Finding::Cheated(Box::new(Grievance {
                dealer,
                party: *me,
                is_of_seal: false,
                complaint: complaint.unwrap(),
            }))
        }
        (Behaviour::Obstructor, _, Finding::Shares(mut shares)) => {
            shares.ballot.verification_keys.pop_first();
            Finding::Shares(shares)
        }
        (_, _, honest) => honest,
    }
}

fn swindle<G: Group>(dealt: &mut Resharing<G>, rng: &mut Rng) {
    let victims = rng.random_range(1..=dealt.envelopes.len());
    for envelope in dealt.envelopes.values_mut().sample(rng, victims) {
        let share = envelope.padded.iter_mut().choose(rng).unwrap();
        share.value = share.value + Scalar::one();
    }
}

pub fn forge(message: &mut Message, rng: &mut Rng) {
    match message {
        Message::State(page) => match (rng.random_range(0..5), &mut page.landing) {
            (0, _) => drop(page.extract.records.pop()),
            (1, _) => page.extract.records.iter_mut().for_each(|(.., record)| record.push(0)),
            (2, _) => page.anchor.header.height += 1_000,
            (3, Some((_, round))) => round.0.values_mut().for_each(|share| *share = *share + Scalar::one()),
            (_, landing) => *landing = None,
        },
        Message::Rounds(rounds) if rng.random() => rounds.reverse(),
        Message::Rounds(rounds) => rounds.iter_mut().for_each(|round| round.seal.0[9] ^= 1),
        Message::Pruned | Message::WantState(_) | Message::WantRounds(_) => {}
    }
}
