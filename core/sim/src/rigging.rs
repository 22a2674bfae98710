//! How Byzantine relays try to rig the beacon: in what their jobs return, and in what they send.

use std::collections::BTreeMap;

use ostraka_consensus::beacon::{
    GeneratorCache, Message,
    jobs::{Dealt, Finding, Job, Obtained, Outcome, Prepared, Task},
};
use ostraka_crypto::{
    breeze::{Commitment, Dealing, Setup, Share, Shares},
    encoding::{decode, encode},
    sharing::Scalar,
};
use ostraka_machine::RelayId;
use rand::RngExt;

use crate::{Rng, behaviour::Behaviour};

/// Whether a dealer picks on this party. It picks on one at a time, and on each in turn.
fn is_victim(job: &Job, party: RelayId, dealer: RelayId) -> bool {
    let parties = job.setting.keys.keys().cycle().skip_while(|other| **other != dealer);
    parties
        .skip(1 + job.setting.epoch as usize % (job.setting.keys.len() - 1))
        .take(1)
        .any(|victim| *victim == party)
}

pub fn finding(behaviour: Behaviour, job: &Job, mut finding: Finding, rng: &mut Rng) -> Finding {
    use Behaviour::*;
    let setup = || job.setting.setup(&mut GeneratorCache::default()).unwrap();
    match (behaviour, &job.task, &mut finding.result) {
        (Masker, Task::Deal { dealer, .. }, Outcome::Preparation(Prepared::Dealt(dealt))) => {
            hide_in_the_mask(&setup(), dealt, |party| is_victim(job, party, *dealer));
        }
        (Garbler, Task::Deal { dealer, .. }, Outcome::Preparation(Prepared::Dealt(dealt))) => {
            // A well-formed offer of somebody else's shares.
            let own = dealt.shares[dealer].clone();
            dealt
                .shares
                .iter_mut()
                .filter(|(party, _)| is_victim(job, **party, *dealer))
                .for_each(|(_, shares)| *shares = own.clone());
        }
        (Garbler, Task::Publish { secret, .. }, Outcome::Preparation(Prepared::Published(encoded))) => {
            let mut contents = decode::<Dealing>("dealing", encoded).unwrap().contents;
            contents.parcels.values_mut().for_each(|parcel| rng.fill(&mut parcel.ciphertext[..]));
            *encoded = encode(&contents.sign(&setup(), &secret.key()));
        }
        // It takes its shares from the parcel, so that it has one to complain of.
        (FalseAccuser, Task::Check { .. }, Outcome::Preparation(Prepared::Checked { signature, .. })) => {
            *signature = None
        }
        (FalseAccuser, Task::Open { secret, dealing, .. }, Outcome::Holding((dealer, party, obtained))) => {
            let (dealing, setup, key) =
                (decode::<Dealing>("dealing", dealing).unwrap(), setup(), secret.key().for_party(*party));
            let me = *party;
            if let Some(parcel) = dealing.contents.parcels.get(&me) {
                let complaint = parcel.envelope.complain(setup.address(*dealer, me), &key).unwrap();
                *obtained = Obtained::Complaint(encode(&complaint).try_into().unwrap());
            }
        }
        (Packer, _, Outcome::Preparation(Prepared::Gathered { subset: Some(subset), .. })) => {
            let own = subset.dealings.values().next().unwrap().clone();
            let alone = decode::<Dealing>("dealing", &own).unwrap().contents.commitment.polynomials;
            subset.commitments = alone.iter().map(|commitment| *commitment.bytes()).collect();
            if rng.random() {
                subset.dealings.values_mut().for_each(|dealing| *dealing = own.clone());
            }
        }
        _ => {}
    }
    finding
}

/// A wrong share, and a mask's value that cancels it under the batch's weights.
fn hide_in_the_mask(setup: &Setup, dealt: &mut Dealt, is_victim: impl Fn(RelayId) -> bool) {
    let weights = decode::<Commitment>("commitment", &dealt.commitment).unwrap().weights(setup);
    for (_, encoded) in dealt.shares.iter_mut().filter(|(party, _)| is_victim(**party)) {
        let mut shares: Shares = decode("shares", encoded).unwrap();
        let masked = shares.row.masked(&weights);
        shares.row.values.0[0] = shares.row.values.0[0] + Share::one();
        shares.row.mask = shares.row.mask - Scalar(weights[0]);
        assert_eq!(shares.row.masked(&weights), masked);
        *encoded = encode(&shares);
    }
}

/// What leaves in place of an honest message.
pub fn outgoing(behaviour: Behaviour, mut message: Message, rng: &mut Rng) -> Option<Message> {
    use Behaviour::*;
    let spoil = |shares: &mut BTreeMap<_, Share>| {
        shares.values_mut().for_each(|share| *share = *share + Share::one())
    };
    match (behaviour, &mut message) {
        (Withholder, Message::Offer { .. } | Message::Dealing { .. } | Message::Want { .. }) => {}
        (Withholder, _) => return None,
        (Masker | Garbler | WrongSharer, Message::Shares(_, shares)) => {
            shares.values_mut().for_each(|share| *share = *share + Share::one());
        }
        (Masker | Garbler | WrongSharer, Message::Reveal { shares, .. }) => shares[4] ^= 1,
        (Masker | Garbler | WrongSharer, Message::Proofs(_, proofs)) => {
            proofs.iter_mut().for_each(|proof| spoil(&mut proof.0))
        }
        (WrongSharer, Message::Acknowledge { signature, .. }) if rng.random() => signature[40] ^= 1,
        (WrongSharer, Message::Dealing { dealing, .. }) if rng.random() => {
            *dealing.last_chunk_mut::<9>().unwrap() = [0; 9]
        }
        _ => {}
    }
    Some(message)
}
