//! Breeze: whole epochs, the attacks on a literal reading of the paper, and every field altered.

#![allow(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used, reason = "helpers of tests")]

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Debug,
};

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{RistrettoPoint, Scalar, constants::RISTRETTO_BASEPOINT_POINT as BASE};
use ostraka_crypto::{
    Digest, Transcript,
    breeze::{
        Batch, Commitment, Complaint, Dealing, Generators, MAX_BATCH, MAX_PARTIES, Opened, Parcel, Party,
        Reconstructor, Recovery, RoundProof, Row, Setup, Share, Shares, Sizes, Values, WrongShares,
        inner_product, round_commitments, tree,
    },
    encoding::{Format, decode, encode},
    group::Element,
    schnorr::SecretKey,
    sharing::{self, Ristretto, polynomial::Polynomial},
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const NETWORK: Digest = Digest([1; 32]);
const INSTANCE: Digest = Digest([2; 32]);
const SEED: [u8; 32] = [3; 32];

fn key(party: Party) -> SecretKey {
    SecretKey::from_seed(&NETWORK, &Digest::of("test key", &party).0)
}

fn setup_of(network: Digest, instance: Digest, parties: &[Party], batch: usize) -> Setup {
    let keys = parties.iter().map(|&party| (party, key(party).public())).collect();
    Setup::new(&Generators::new(network, parties.len()).unwrap(), instance, keys, batch).unwrap()
}

fn setup(parties: Party, batch: usize) -> Setup {
    setup_of(NETWORK, INSTANCE, &Vec::from_iter(0..parties), batch)
}

/// Each differs from `setup(7, 3)` in one way.
fn other_setups() -> [Setup; 4] {
    let parties = Vec::from_iter(0..7);
    [
        setup_of(INSTANCE, INSTANCE, &parties, 3),
        setup_of(NETWORK, NETWORK, &parties, 3),
        setup(8, 3),
        setup(7, 2),
    ]
}

/// A dealing that the last `missing` parties did not acknowledge.
fn publish(setup: &Setup, dealer: Party, missing: usize) -> (Batch, Dealing) {
    let batch = Batch::deal(setup, dealer, &SEED);
    let acknowledge = |party| {
        let signature =
            batch.commitment().acknowledge(setup, dealer, batch.shares(party).unwrap(), &key(party));
        (party, signature.unwrap())
    };
    let signers = setup.parties().take(setup.sizes().parties - missing).map(acknowledge).collect();
    let dealing = batch.publish(setup, signers, &key(dealer)).unwrap();
    (batch, dealing)
}

/// The dealing as its dealer would sign it with this party's parcel altered.
fn with_parcel(setup: &Setup, dealing: &Dealing, party: Party, alter: impl FnOnce(&mut Parcel)) -> Dealing {
    let mut contents = dealing.contents.clone();
    alter(contents.parcels.get_mut(&party).unwrap());
    contents.sign(setup, &key(dealing.dealer()))
}

fn complaint(setup: &Setup, dealing: &Dealing, party: Party) -> Complaint {
    match dealing.open(setup, &key(party)) {
        Some(Opened::Complaint(complaint)) => *complaint,
        other => panic!("no complaint: {other:?}"),
    }
}

/// Each round's commitment and summed shares, over the first t + 1 dealers.
fn epoch(setup: &Setup) -> Vec<(Element, BTreeMap<Party, Share>)> {
    let dealers = setup.parties().take(setup.degree() + 1);
    let dealt: Vec<_> = dealers.map(|dealer| publish(setup, dealer, setup.degree())).collect();
    let summed = |party| -> Values {
        let shares = dealt.iter().map(|(batch, dealing)| match dealing.open(setup, &key(party)) {
            None => batch.shares(party).unwrap().row.values.clone(),
            Some(Opened::Shares(shares)) => shares.row.values.clone(),
            Some(Opened::Complaint(_)) => panic!("a complaint against an honest dealer"),
        });
        shares.collect::<Vec<_>>().iter().sum()
    };
    let sums: Vec<_> = setup.parties().map(|party| (party, summed(party))).collect();
    assert!(dealt.iter().all(|(_, dealing)| dealing.is_valid(setup)));
    let commitments = round_commitments(setup, dealt.iter().map(|dealt| &dealt.1)).unwrap();
    let shares = |round: usize| sums.iter().map(|(party, values)| (*party, values.0[round])).collect();
    commitments.into_iter().enumerate().map(|(round, commitment)| (commitment, shares(round))).collect()
}

/// Values that still decode after a change to the bytes: at least one for each field, since a
/// change at every offset is tried until it gives a valid point or scalar.
fn alterations<T: BorshSerialize + BorshDeserialize>(value: &T, stride: usize) -> Vec<T> {
    let bytes = encode(value);
    let altered = |at: usize| {
        (1..=255).find_map(|change| {
            let mut bytes = bytes.clone();
            bytes[at] ^= change;
            decode("value", &bytes).ok()
        })
    };
    let found: Vec<T> = (0..bytes.len()).step_by(stride).filter_map(altered).collect();
    assert!(found.len() * stride * 4 > bytes.len() * 3);
    found
}

#[test]
fn every_round_has_one_output_at_every_committee_size() {
    let mut outputs = BTreeSet::new();
    // Party numbers need not be consecutive, and t + 1 need not be a power of two.
    let committees = [4, 5, 6, 7, 10, 13, 17].map(|n| Vec::from_iter(0..n));
    for parties in committees.into_iter().chain([vec![3, 9, 700, Party::MAX]]) {
        let setup = setup_of(NETWORK, INSTANCE, &parties, 3);
        let light = Generators::new(NETWORK, parties.len()).unwrap();
        let mut reconstructor = Reconstructor::new(setup.generators());
        for (round, (commitment, shares)) in (0..).zip(epoch(&setup)) {
            let whole = reconstructor.reconstruct(round, &commitment, &shares).unwrap();
            assert!(whole.liars.is_empty() && outputs.insert(whole.output));
            for senders in parties.windows(setup.degree() + 1) {
                let mut some: BTreeMap<_, _> = senders.iter().map(|&party| (party, shares[&party])).collect();
                let found = reconstructor.reconstruct(round, &commitment, &some).unwrap();
                assert_eq!(found.output, whole.output);
                assert_eq!(found.proof.verify(&light, round, &commitment), Some(whole.output));
                some.pop_last();
                assert_eq!(reconstructor.reconstruct(round, &commitment, &some), None);
            }
        }
    }
}

#[test]
fn a_dealer_repeats_its_bytes_and_no_secret() {
    let setup = setup(7, 3);
    let (batch, dealing) = publish(&setup, 0, 2);
    assert_eq!(publish(&setup, 0, 2).1.to_bytes(), dealing.to_bytes());
    let mut batches = vec![batch, Batch::deal(&setup, 1, &SEED), Batch::deal(&setup, 0, &[4; 32])];
    batches.extend(other_setups().iter().map(|other| Batch::deal(other, 0, &SEED)));
    let rows = batches.iter().map(|batch| &batch.shares(0).unwrap().row);
    let shares: Vec<_> = rows.flat_map(|row| row.values.0.iter().chain([&row.mask])).map(encode).collect();
    assert_eq!(BTreeSet::from_iter(&shares).len(), shares.len());
}

#[test]
fn a_setup_is_within_the_limits() {
    assert!([0, 3, MAX_PARTIES + 1].iter().all(|&parties| Generators::new(NETWORK, parties).is_none()));
    let generators = Generators::new(NETWORK, 4).unwrap();
    let new = |owners: &[Party], batch| {
        let keys = (0..).zip(owners).map(|(party, &owner)| (party, key(owner).public())).collect();
        Setup::new(&generators, INSTANCE, keys, batch).is_some()
    };
    assert!(new(&[0, 1, 2, 3], 1) && new(&[0, 1, 2, 3, 4, 5], MAX_BATCH));
    assert!(!new(&[0, 1, 2, 3], 0) && !new(&[0, 1, 2, 3], MAX_BATCH + 1));
    assert!(!new(&[0, 1, 2], 1) && !new(&[0, 1, 2, 3, 4, 5, 6], 1) && !new(&[0, 1, 2, 2], 1));
}

#[test]
fn shares_and_acknowledgements_bind_every_field() {
    let setup = setup(7, 3);
    let batch = Batch::deal(&setup, 0, &SEED);
    let (commitment, shares) = (batch.commitment(), batch.shares(2).unwrap());
    let signature = commitment.acknowledge(&setup, 0, shares, &key(2)).unwrap();
    assert!(commitment.is_acknowledged(&setup, 2, &signature));

    for altered in alterations(shares, 8) {
        assert_eq!(commitment.acknowledge(&setup, 0, &altered, &key(2)), None);
    }
    for altered in alterations(commitment, 1) {
        assert!(!altered.verify(&setup, 2, shares) && !altered.is_acknowledged(&setup, 2, &signature));
    }
    assert!(alterations(&signature, 8).iter().all(|altered| !commitment.is_acknowledged(&setup, 2, altered)));
    for other in other_setups() {
        assert!(!commitment.verify(&other, 2, shares) && !commitment.is_acknowledged(&other, 2, &signature));
    }
    for party in [3, 7] {
        assert!(!commitment.verify(&setup, party, shares));
        assert!(!commitment.is_acknowledged(&setup, party, &signature));
    }
    assert_eq!(commitment.acknowledge(&setup, 1, shares, &key(2)), None, "not sent by the dealer");

    let reshapings: [fn(&mut Shares); 6] = [
        |shares| shares.row.values.0.truncate(2),
        |shares| shares.row.values.0.push(Share::zero()),
        |shares| shares.branch.0.clear(),
        |shares| shares.proof.folds.truncate(1),
        |shares| shares.proof.folds.push(shares.proof.folds[0].clone()),
        |shares| shares.proof.folds.reverse(),
    ];
    for reshape in reshapings {
        let mut altered = shares.clone();
        reshape(&mut altered);
        assert!(!commitment.verify(&setup, 2, &altered));
    }
}

#[test]
fn an_inner_product_proof_binds_its_statement() {
    let setup = setup(7, 3);
    let context = || setup.transcript("test");
    let polynomial = Polynomial::<Ristretto>::sample(2, &context());
    let coefficients: Vec<_> = polynomial.coefficients().iter().map(|c| c.0).collect();
    let point = setup.generators().commit(polynomial.coefficients());
    let (proof, value) = (&inner_product::prove(&setup, context(), &coefficients)[2], polynomial.share(2).0);
    assert!(proof.verify(&setup, context(), point, 2, value));
    assert!(!proof.verify(&setup, setup.transcript("other"), point, 2, value));
    assert!(!proof.verify(&setup, context(), point + BASE, 2, value));
    assert!(!proof.verify(&setup, context(), point, 2, value + Scalar::ONE));
    assert!(!proof.verify(&setup, context(), point, 3, polynomial.share(3).0));
}

/// A dealer that assembles its batch by hand, from honest polynomials.
struct Cheat {
    commitment: Commitment,
    rows: Vec<Row>,
    polynomials: Vec<Polynomial<Ristretto>>,
    mask: Polynomial<Ristretto>,
}

/// How the weights are hashed from a commitment.
type Weights = fn(&Commitment, &Setup) -> Vec<Scalar>;

fn weights_without_evaluations(commitment: &Commitment, setup: &Setup) -> Vec<Scalar> {
    Commitment { evaluations: Digest::default(), ..commitment.clone() }.weights(setup)
}

fn weights_without_mask(commitment: &Commitment, setup: &Setup) -> Vec<Scalar> {
    Commitment { mask: BASE.into(), ..commitment.clone() }.weights(setup)
}

impl Cheat {
    fn new(setup: &Setup, degree: usize) -> Self {
        let sample =
            |index: usize| Polynomial::sample(degree, &setup.transcript("cheat").with("index", &index));
        let (polynomials, mask): (Vec<_>, _) =
            ((0..setup.batch()).map(sample).collect(), sample(setup.batch()));
        let commit = |polynomial: &Polynomial<_>| setup.generators().commit(polynomial.coefficients()).into();
        let row = |party| Row {
            values: Values(polynomials.iter().map(|polynomial| polynomial.share(party)).collect()),
            mask: mask.share(party),
        };
        let commitment = Commitment {
            dealer: 0,
            polynomials: polynomials.iter().map(commit).collect(),
            mask: commit(&mask),
            evaluations: Digest::default(),
        };
        let mut cheat = Self { commitment, rows: setup.parties().map(row).collect(), polynomials, mask };
        cheat.commitment.evaluations = cheat.tree(setup).0;
        cheat
    }

    fn tree(&self, setup: &Setup) -> (Digest, Vec<tree::Branch>) {
        tree::commit(self.rows.iter().enumerate().map(|(party, row)| row.leaf(setup, 0, party as Party)))
    }

    fn shares(&self, setup: &Setup, weights: &[Scalar]) -> Vec<Shares> {
        let masked = |k| {
            let terms = weights.iter().zip(&self.polynomials).map(|(weight, f)| weight * f.coefficient(k).0);
            self.mask.coefficient(k).0 + terms.sum::<Scalar>()
        };
        let masked: Vec<_> = (0..=setup.degree()).map(masked).collect();
        let proofs = inner_product::prove(setup, self.commitment.context(setup), &masked);
        let parts = self.rows.iter().cloned().zip(self.tree(setup).1).zip(proofs);
        parts.map(|((row, branch), proof)| Shares { row, branch, proof }).collect()
    }

    /// How many parties accept, if they verify as we do but hash the weights in this way.
    fn convinces_under(&self, setup: &Setup, weights: Weights) -> usize {
        let (commitment, weights) = (&self.commitment, weights(&self.commitment, setup));
        let accepts = |(party, Shares { row, branch, proof }): &(Party, Shares)| {
            let (point, value) = (commitment.masked(&weights), row.masked(&weights));
            branch.proves(setup, *party, &row.leaf(setup, 0, *party), commitment.evaluations)
                && proof.verify(setup, commitment.context(setup), point, *party, value)
        };
        setup.parties().zip(self.shares(setup, &weights)).filter(accepts).count()
    }

    /// How many parties accept, by the real verifier, proofs made for these weights.
    fn convinces(&self, setup: &Setup, weights: &[Scalar]) -> usize {
        let shares = setup.parties().zip(self.shares(setup, weights));
        shares.filter(|(party, shares)| self.commitment.verify(setup, *party, shares)).count()
    }
}

#[test]
fn bad_shares_cannot_hide_in_the_mask() {
    let setup = setup(7, 3);
    let honest = Cheat::new(&setup, 2);
    assert_eq!(honest.convinces(&setup, &honest.commitment.weights(&setup)), 7);

    // Learn the weights, spoil everyone's share of the first secret, and offset it in the mask.
    let attack = |weights: Weights| {
        let mut cheat = Cheat::new(&setup, 2);
        let learnt = weights(&cheat.commitment, &setup);
        for (party, row) in (0u16..).zip(&mut cheat.rows) {
            let error = setup.transcript("error").with("party", &party).scalar("error");
            row.values.0[0].0 += error;
            row.mask.0 -= learnt[0] * error;
        }
        (cheat, learnt)
    };

    let (mut cheat, _) = attack(weights_without_evaluations);
    cheat.commitment.evaluations = cheat.tree(&setup).0;
    assert_eq!(cheat.convinces_under(&setup, weights_without_evaluations), 7);
    let accepted = (0..).zip(&cheat.rows).map(|(party, row)| (party, row.values.0[0])).collect();
    let first = &cheat.commitment.polynomials[0];
    assert_eq!(Reconstructor::new(setup.generators()).reconstruct(0, first, &accepted), None);

    let (mut cheat, learnt) = attack(Commitment::weights);
    assert_eq!(cheat.convinces(&setup, &learnt), 0, "the old root does not hold the new shares");
    cheat.commitment.evaluations = cheat.tree(&setup).0;
    assert_eq!(cheat.convinces(&setup, &learnt), 0, "a new root brings new weights");
    assert_eq!(cheat.convinces(&setup, &cheat.commitment.weights(&setup)), 0);
}

#[test]
fn a_dealer_cannot_cancel_or_copy_another() {
    let setup = setup(4, 3);
    let victim = Batch::deal(&setup, 1, &SEED);
    let target = victim.commitment().polynomials[0].point();

    // Subtract the victim's commitment, so that the sum is known, and offset it in the mask's.
    let attack = |weights: Weights| {
        let mut cheat = Cheat::new(&setup, 1);
        cheat.commitment.polynomials[0] = (cheat.commitment.polynomials[0].point() - target).into();
        let learnt = weights(&cheat.commitment, &setup);
        cheat.commitment.mask = (cheat.commitment.mask.point() + learnt[0] * target).into();
        (cheat, learnt)
    };
    assert_eq!(attack(weights_without_mask).0.convinces_under(&setup, weights_without_mask), 4);
    let (cheat, learnt) = attack(Commitment::weights);
    assert_eq!(cheat.convinces(&setup, &learnt), 0);
    assert_eq!(cheat.convinces(&setup, &cheat.commitment.weights(&setup)), 0);

    let copy = Commitment { dealer: 0, ..victim.commitment().clone() };
    assert!(setup.parties().all(|party| !copy.verify(&setup, party, victim.shares(party).unwrap())));
}

#[test]
fn a_higher_degree_is_refused() {
    // Three coefficients fold as four, so a fourth might slip in.
    let setup = setup(7, 3);
    let cheat = Cheat::new(&setup, 3);
    assert_eq!(cheat.convinces(&setup, &cheat.commitment.weights(&setup)), 0);
}

#[test]
fn a_dealing_binds_every_field() {
    let setup = setup(7, 3);
    let (batch, dealing) = publish(&setup, 0, 2);
    assert!(dealing.is_valid(&setup));
    assert!(alterations(&dealing, 16).iter().all(|altered| !altered.is_valid(&setup)));
    assert!(other_setups().iter().all(|other| !dealing.is_valid(other)));
    assert!(!dealing.contents.clone().sign(&setup, &key(1)).is_valid(&setup));

    // The dealer's own signature excuses nothing.
    let parcel = |party| Parcel::seal(&setup, 0, party, batch.shares(party).unwrap(), &SEED).unwrap();
    let signature = dealing.contents.signers[&0];
    for case in 0..9 {
        let mut contents = dealing.contents.clone();
        match case {
            0 => drop((contents.signers.remove(&4), contents.parcels.insert(4, parcel(4)))),
            1 => drop(contents.signers.insert(1, signature)),
            2 => drop(contents.signers.insert(9, signature)),
            3 => drop(contents.parcels.remove(&5)),
            4 => drop(contents.parcels.insert(4, parcel(4))),
            5 => drop(contents.parcels.insert(5, parcel(6))),
            6 => contents.parcels.get_mut(&5).unwrap().ciphertext.push(0),
            7 => contents.parcels.get_mut(&5).unwrap().envelope.padded.clear(),
            _ => contents.commitment = Batch::deal(&setup, 0, &[4; 32]).commitment().clone(),
        }
        assert!(!contents.sign(&setup, &key(0)).is_valid(&setup), "case {case}");
    }
    let mut few = dealing.contents.signers.clone();
    few.pop_last();
    assert_eq!(batch.publish(&setup, few, &key(0)), None);
}

#[test]
fn a_dealing_shows_a_missing_share_only_to_its_owner() {
    let setup = setup(4, 3);
    let (batch, dealing) = publish(&setup, 0, 1);
    let (shares, bytes) = (batch.shares(3).unwrap(), dealing.to_bytes());
    for share in shares.row.values.0.iter().chain([&shares.row.mask]) {
        assert!(bytes.windows(32).all(|window| window != encode(share)));
    }
    assert_eq!(dealing.open(&setup, &key(3)), Some(Opened::Shares(shares.clone())));
    assert_eq!(dealing.open(&setup, &key(2)), None);
    assert_eq!(dealing.open(&setup, &key(4)), None);
}

#[test]
fn a_bad_parcel_gives_a_complaint_and_then_the_shares() {
    let setup = setup(7, 3);
    let (batch, honest) = publish(&setup, 0, 2);
    let spoilers: [&dyn Fn(&mut Parcel); 5] = [
        &|parcel| parcel.ciphertext[0] ^= 1,
        &|parcel| parcel.ciphertext[4] ^= 1,
        &|parcel| *parcel.ciphertext.iter_mut().nth_back(8).unwrap() ^= 1,
        &|parcel| parcel.envelope.padded[0].blinding = Share::one(),
        &|parcel| *parcel = Parcel::seal(&setup, 0, 6, batch.shares(5).unwrap(), &SEED).unwrap(),
    ];
    for spoil in spoilers {
        let dealing = with_parcel(&setup, &honest, 6, spoil);
        assert!(dealing.is_valid(&setup));
        let complaint = complaint(&setup, &dealing, 6);
        assert!(dealing.upholds(&setup, 6, &complaint));
        assert!(alterations(&complaint, 16).iter().all(|altered| !dealing.upholds(&setup, 6, altered)));
        assert!([4, 5, 7].iter().all(|&party| !dealing.upholds(&setup, party, &complaint)));
        assert!(!honest.upholds(&setup, 6, &complaint), "a genuine point, but the parcel is good");
    }

    let mut recovery = Recovery::new(batch.commitment().clone(), 6);
    let mut add = |sender, owner| recovery.add(&setup, sender, batch.shares(owner).unwrap());
    assert_eq!([add(4, 4), add(4, 4), add(1, 1)], [Ok(None), Ok(None), Ok(None)]);
    assert_eq!(add(0, 1), Err(WrongShares(0)));
    let own = Ok(Some(batch.shares(6).unwrap().row.values.clone()));
    assert_eq!([add(3, 3), add(2, 2)], [own.clone(), own]);
}

#[test]
fn a_complaint_never_opens_an_honest_dealers_parcel() {
    let setup = setup(4, 3);
    let (honest, corrupt) = (publish(&setup, 0, 1).1, publish(&setup, 1, 1).1);
    let genuine = &honest.contents.parcels[&3];

    // A complaint about any of these would give the genuine parcel's Diffie-Hellman point.
    let copied = with_parcel(&setup, &corrupt, 3, |parcel| *parcel = genuine.clone());
    let rescaled = with_parcel(&setup, &corrupt, 3, |parcel| {
        parcel.envelope.ephemeral =
            (genuine.envelope.ephemeral.point() + genuine.envelope.ephemeral.point()).into();
    });
    let mut forged = honest.clone();
    forged.contents.parcels.get_mut(&3).unwrap().ciphertext[4] ^= 1;
    for dealing in [&copied, &rescaled, &forged] {
        assert!(!dealing.is_valid(&setup));
        assert_eq!(dealing.open(&setup, &key(3)), None);
    }
    let later = setup_of(NETWORK, NETWORK, &[0, 1, 2, 3], 3);
    let replayed = with_parcel(&later, &publish(&later, 0, 1).1, 3, |parcel| *parcel = genuine.clone());
    assert_eq!(replayed.open(&later, &key(3)), None);

    // Nor does a corrupt recipient make the others reveal, by a true point and a forged parcel.
    let point = complaint(&setup, &forged.contents.clone().sign(&setup, &key(0)), 3);
    assert!(!forged.upholds(&setup, 3, &point) && !honest.upholds(&setup, 3, &point));
}

#[test]
fn rounds_need_more_than_t_distinct_dealers() {
    let setup = setup(4, 2);
    let [a, b] = [0, 1].map(|dealer| publish(&setup, dealer, 0).1);
    assert!(round_commitments(&setup, [&a, &b]).is_some());
    assert_eq!(round_commitments(&setup, [&a]), None);
    assert_eq!(round_commitments(&setup, [&a, &a]), None);
    assert_eq!(round_commitments(&setup, [&a, &b, &b]), None);
    assert_eq!(round_commitments(&self::setup(4, 3), [&a, &b]), None);
}

#[test]
fn wrong_shares_are_corrected_and_their_senders_named() {
    let setup = setup(10, 1);
    let (generators, (commitment, right)) = (setup.generators(), epoch(&setup).remove(0));
    let output = Reconstructor::new(generators).reconstruct(0, &commitment, &right).unwrap().output;
    for seed in 0..200 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut order = Vec::from_iter(0..10);
        order.sort_by_cached_key(|_| rng.random::<u32>());
        let liars: BTreeSet<Party> = (0..seed % 4).map(|_| rng.random_range(0..10)).collect();
        let (mut reconstructor, mut shares) = (Reconstructor::new(generators), BTreeMap::new());
        let found = order.into_iter().find_map(|party| {
            // The liars agree on another polynomial.
            shares.insert(
                party,
                right[&party] + if liars.contains(&party) { Share::one() } else { Share::zero() },
            );
            let found = reconstructor.reconstruct(0, &commitment, &shares);
            let errors = liars.iter().filter(|liar| shares.contains_key(liar)).count();
            assert!(found.is_some() || shares.len() < 4 + 2 * errors, "late, with seed {seed}");
            found
        });
        let found = found.unwrap();
        assert_eq!((found.output, found.proof.verify(generators, 0, &commitment)), (output, Some(output)));
        assert_eq!(found.liars, &liars & &shares.keys().copied().collect(), "seed {seed}");

        // Known liars no longer delay the answer.
        shares.retain(|party, _| found.liars.contains(party) || found.proof.0.contains_key(party));
        assert_eq!(reconstructor.reconstruct(0, &commitment, &shares), Some(found));
    }
    let all_wrong = right.iter().map(|(&party, &share)| (party, share + Share::one())).collect();
    assert_eq!(Reconstructor::new(generators).reconstruct(0, &commitment, &all_wrong), None);
}

#[test]
fn a_round_proof_binds_every_field() {
    let setup = setup(7, 2);
    let (generators, rounds) = (setup.generators(), epoch(&setup));
    let (commitment, shares) = &rounds[0];
    let found = Reconstructor::new(generators).reconstruct(5, commitment, shares).unwrap();
    let verify = |proof: &RoundProof| proof.verify(generators, 5, commitment);
    let secret = Polynomial::interpolate(shares).coefficient(0);
    let output =
        Transcript::new("beacon output", &NETWORK).with("round", &5u64).with("secret", &secret).digest();
    assert_eq!((found.output, verify(&found.proof)), (output, Some(output)));

    assert!(alterations(&found.proof, 1).iter().all(|altered| verify(altered).is_none()));
    assert_eq!(found.proof.verify(generators, 5, &rounds[1].0), None);
    assert_eq!(found.proof.verify(&Generators::new(INSTANCE, 7).unwrap(), 5, commitment), None);
    assert_eq!(found.proof.verify(&Generators::new(NETWORK, 4).unwrap(), 5, commitment), None);
    for count in [0, 2, 4] {
        assert_eq!(verify(&RoundProof(shares.clone().into_iter().take(count).collect())), None);
    }

    // A fourth point and a cubic term keep the three committed coefficients, but are refused.
    let cubic = |(&party, &share): (&Party, &Share)| {
        let x = Share::position(party);
        (party, share + x * x * x)
    };
    assert_eq!(verify(&RoundProof(shares.iter().take(4).map(cubic).collect())), None);
}

#[test]
fn sizes_are_exact() {
    for (parties, batch) in [(4, 1), (5, 2), (8, 3), (9, 40), (13, 2), (33, 1)] {
        let setup = setup(parties, batch);
        let sizes = setup.sizes();
        for missing in [0, setup.degree()] {
            let (batch, dealing) = publish(&setup, 0, missing);
            assert_eq!(encode(&dealing).len(), sizes.dealing(missing));
            assert_eq!(encode(batch.commitment()).len(), sizes.commitment());
            assert_eq!(encode(&dealing.contents.signers[&0]).len(), Sizes::ACKNOWLEDGEMENT);
            assert!(
                setup.parties().all(|party| encode(batch.shares(party).unwrap()).len() == sizes.shares())
            );
        }
        let proof =
            RoundProof(setup.parties().take(setup.degree() + 1).map(|party| (party, Share::one())).collect());
        assert_eq!(encode(&proof).len(), sizes.round_proof());
    }
    let fits = |parties| Sizes { parties, batch: 200 }.epoch() <= 1 << 20;
    assert!(fits(33) && !fits(34));
}

/// Whatever decodes has that one encoding, and nothing panics.
fn check_decoder<T: BorshSerialize + BorshDeserialize + PartialEq + Debug>(value: &T, use_it: impl Fn(&T)) {
    let bytes = encode(value);
    assert_eq!(decode::<T>("value", &bytes).as_ref(), Ok(value));
    assert!(decode::<T>("value", &[&bytes[..], &[0]].concat()).is_err());
    for seed in 0..400 {
        let (mut rng, mut bytes) = (ChaCha8Rng::seed_from_u64(seed), bytes.clone());
        let at = rng.random_range(0..bytes.len());
        match seed % 5 {
            0 => bytes[at] ^= 1 << rng.random_range(0..8),
            1 => bytes.truncate(at),
            2 => bytes.iter_mut().skip(at).take(32).for_each(|byte| *byte = 0xff),
            3 => bytes.iter_mut().skip(at).take(32).for_each(|byte| *byte = 0),
            _ => rng.fill(&mut bytes[at..]),
        }
        if let Ok(decoded) = decode::<T>("value", &bytes) {
            assert_eq!(encode(&decoded), bytes, "seed {seed}");
            use_it(&decoded);
        }
    }
}

#[test]
fn decoders_are_canonical() {
    let setup = setup(4, 2);
    let (batch, dealing) = publish(&setup, 0, 1);
    let (commitment, shares) = (batch.commitment(), batch.shares(3).unwrap());
    let spoilt = with_parcel(&setup, &dealing, 3, |parcel| parcel.ciphertext[4] ^= 1);
    let complaint = complaint(&setup, &spoilt, 3);
    assert_eq!(encode(&complaint).len(), Sizes::COMPLAINT);
    let (summed, released) = epoch(&setup).remove(0);
    let proof = RoundProof(released.into_iter().take(2).collect());

    check_decoder(commitment, |found| assert_eq!(found.verify(&setup, 3, shares), found == commitment));
    check_decoder(shares, |found| assert_eq!(commitment.verify(&setup, 3, found), found == shares));
    check_decoder(&shares.row.values, |_| ());
    check_decoder(&complaint, |found| assert_eq!(spoilt.upholds(&setup, 3, found), *found == complaint));
    check_decoder(&dealing, |found| {
        assert_eq!(found.is_valid(&setup), *found == dealing);
        assert!(!matches!(found.open(&setup, &key(3)), Some(Opened::Complaint(_))));
    });
    check_decoder(&proof, |found| {
        assert_eq!(found.verify(setup.generators(), 0, &summed).is_some(), *found == proof);
    });
}

#[test]
fn decoders_are_bounded() {
    let values = |count| encode(&vec![Share::one(); count]);
    assert!(decode::<Values>("values", &values(MAX_BATCH)).is_ok());
    assert!(decode::<Values>("values", &values(MAX_BATCH + 1)).is_err());
    assert!(decode::<tree::Branch>("branch", &encode(&vec![NETWORK; 9])).is_err());

    let proof = |parties: &[Party]| {
        let entries: Vec<_> = parties.iter().map(|&party| (party, Share::one())).collect();
        decode::<RoundProof>("proof", &encode(&entries))
    };
    assert!(proof(&[1, 0]).is_err() && proof(&[1, 1]).is_err() && proof(&Vec::from_iter(0..87)).is_err());
    let largest = proof(&Vec::from_iter(0..86)).unwrap();
    assert_eq!(largest.to_bytes().len(), RoundProof::MAX_BYTES);

    let identity = (0u16, vec![sharing::Ristretto(RistrettoPoint::default())], Element::from(BASE), NETWORK);
    assert!(decode::<Commitment>("commitment", &encode(&identity)).is_err());
}
