//! Secret sharing in both groups: the algebra, and every proof with each of its fields altered.

#![allow(clippy::indexing_slicing, clippy::unwrap_used, reason = "helpers of tests")]

use std::collections::BTreeMap;

use ostraka_crypto::{
    Digest, Transcript,
    encoding::{decode, encode},
    group::Exponent,
    schnorr::{PublicKey, SecretKey, Signature},
    sharing::{
        Circle, G2, Group, Party, Ristretto, Scalar,
        coin::{Coin, CoinShare},
        dealing::{Contents, Dealing},
        envelope::{Address, Complaint, Envelope},
        keys::{Derivation, KeyShare, Rejection},
        pedersen::{Blinded, Opening},
        polynomial::{Polynomial, interpolate_in_exponent, lagrange},
        proof::{Proof, Statement},
        reed_solomon,
    },
};

macro_rules! in_both_groups {
    ($($test:ident),* $(,)?) => {
        mod ristretto { $(#[test] fn $test() { super::$test::<super::Ristretto>() })* }
        mod g2 { $(#[test] fn $test() { super::$test::<super::G2>() })* }
    };
}

in_both_groups!(
    all_multiplications_agree,
    decoding_refuses_the_identity_and_unreduced_scalars,
    interpolation_finds_the_polynomial,
    error_correction_is_never_wrong_and_never_late,
    knowledge_and_equality_proofs_bind_every_field,
    a_dealing_binds_every_field,
    one_stale_envelope_fails_the_batch,
    only_a_true_complaint_is_upheld,
    a_complaint_never_opens_an_honest_dealers_share,
    a_coin_is_common_and_its_shares_bind_every_field,
    key_shares_bind_every_field,
    wrong_keys_whose_errors_cancel_at_zero_are_found,
);

const NETWORK: Digest = Digest([1; 32]);
const INSTANCE: Digest = Digest([2; 32]);

fn key(party: Party) -> SecretKey {
    SecretKey::from_seed(&NETWORK, &[party as u8; 32])
}

fn circle_of<G: Group>(network: Digest, instance: Digest, parties: Party, degree: usize) -> Circle<G> {
    Circle::new(network, instance, (0..parties).map(|party| (party, key(party).public())).collect(), degree)
}

fn circle<G: Group>() -> Circle<G> {
    circle_of(NETWORK, INSTANCE, 4, 1)
}

fn other_circles<G: Group>() -> [Circle<G>; 4] {
    [
        (INSTANCE, INSTANCE, 4, 1),
        (NETWORK, NETWORK, 4, 1),
        (NETWORK, INSTANCE, 5, 1),
        (NETWORK, INSTANCE, 4, 2),
    ]
    .map(|(network, instance, parties, degree)| circle_of(network, instance, parties, degree))
}

fn seeded(seed: usize) -> Transcript {
    Transcript::new("test", &NETWORK).with("seed", &seed)
}

fn public<G: Group>(scalar: Scalar<G>) -> G {
    G::combine_public(&[(scalar, G::generator())])
}

fn moved<G: Group>(point: G) -> G {
    point + G::generator()
}

fn bump<G: Group>(scalar: &mut Scalar<G>) {
    *scalar = *scalar + Scalar::one();
}

/// The proof with each of its scalars changed in turn.
fn altered<G: Group, const W: usize>(proof: Proof<G, W>) -> impl Iterator<Item = Proof<G, W>> {
    (0..=W).map(move |field| {
        let mut proof = proof;
        bump(proof.responses.get_mut(field).unwrap_or(&mut proof.challenge));
        proof
    })
}

/// Adds to the commitment, in generators, and to the response.
fn shift(signature: &mut Signature, by: [Scalar<Ristretto>; 2]) {
    let (commitment, response): (PublicKey, Exponent) = decode("parts", &encode(signature)).unwrap();
    let parts = (Ristretto(commitment.point()) + public(by[0]), Exponent(response.0 + by[1].0));
    *signature = decode("signature", &encode(&parts)).unwrap();
}

fn contents<G: Group>(dealer: Party, degree: usize) -> Contents<G> {
    let polynomials = [0, 1].map(|secret| Blinded::sample(degree, &seeded(secret).with("dealer", &dealer)));
    Contents::new(&circle(), dealer, &polynomials, &[9; 32])
}

fn dealt<G: Group>(dealer: Party, change: impl FnOnce(&mut Contents<G>)) -> Dealing<G> {
    let mut contents = contents(dealer, 1);
    change(&mut contents);
    contents.sign(&circle(), &key(dealer))
}

fn all_multiplications_agree<G: Group>() {
    let base = G::hash(seeded(0));
    for party in [0, 1, 2, 6, 255, 256, Party::MAX] {
        assert_eq!(base.times_position(party), G::combine_public(&[(Scalar::position(party), base)]));
    }
    let edges = [Scalar::zero(), Scalar::one(), Scalar::zero() - Scalar::one()];
    for scalar in (0..8).map(|seed| Scalar::hash(seeded(seed), "scalar")).chain(edges) {
        let terms = [(scalar, base), (scalar * scalar, G::generator())];
        assert_eq!(G::combine_secret(&terms), G::combine_public(&terms));
    }
}

fn decoding_refuses_the_identity_and_unreduced_scalars<G: Group>() {
    let value = (G::hash(seeded(0)), Scalar::<G>::hash(seeded(0), "scalar"));
    assert_eq!(decode("pair", &encode(&value)), Ok(value));
    assert!(decode::<G>("point", &encode(&G::identity())).is_err());
    let mut order = encode(&(Scalar::<G>::zero() - Scalar::one()));
    order[0] += 1;
    assert!(decode::<Scalar<G>>("scalar", &order).is_err());
}

fn interpolation_finds_the_polynomial<G: Group>() {
    let polynomial = Polynomial::<G>::sample(3, &seeded(0));
    let mut points: BTreeMap<_, _> =
        [1, 4, 9, Party::MAX].map(|party| (party, polynomial.share(party))).into();
    assert_eq!(Polynomial::interpolate(&points), polynomial);
    let keys = points.iter().map(|(&party, &share)| (party, public(share))).collect();
    for x in [Scalar::zero(), Scalar::position(2), Scalar::position(4)] {
        assert_eq!(interpolate_in_exponent(&keys, x), public(polynomial.evaluate(x)));
    }
    points.pop_last();
    assert_ne!(Polynomial::interpolate(&points).coefficient(0), polynomial.coefficient(0));
}

/// Every set of at most t liars, who agree on another polynomial that meets the true one at t points.
fn error_correction_is_never_wrong_and_never_late<G: Group>() {
    for (n, t) in [(4, 1), (6, 1), (7, 2), (10, 3)] {
        let truth = Polynomial::<G>::sample(t, &seeded(t));
        for liars in (0u32..1 << n).filter(|liars| liars.count_ones() as usize <= t) {
            let lies = |party: &Party| liars >> party & 1 == 1;
            let met = (0..n).filter(|party| !lies(party)).take(t).map(|party| (party, truth.share(party)));
            let lie = Polynomial::interpolate(&met.chain([(99, Scalar::one())]).collect());
            let mut points = BTreeMap::new();
            for party in 0..n {
                points.insert(party, if lies(&party) { &lie } else { &truth }.share(party));
                let enough = points.keys().filter(|party| !lies(party)).count() > 2 * t;
                assert_eq!(reed_solomon::correct(&points, t, t), enough.then(|| truth.clone()), "{liars:b}");
            }
        }
    }
    let zeros = (0..3).map(|party| (party, Scalar::<G>::zero())).collect();
    assert_eq!(reed_solomon::correct(&zeros, 1, 1), Some(Polynomial::new(Vec::new())));
}

fn knowledge_and_equality_proofs_bind_every_field<G: Group>() {
    let (secret, base) = (Scalar::<G>::hash(seeded(0), "secret"), G::hash(seeded(1)));
    let (key, image) = (public(secret), G::combine_public(&[(secret, base)]));

    let knows = |seed, key| Statement::knowledge(seeded(seed), key);
    let proof = knows(0, key).prove([secret]);
    assert!(knows(0, key).verify(&proof));
    assert!(!knows(1, key).verify(&proof) && !knows(0, moved(key)).verify(&proof));
    assert!(altered(proof).all(|proof| !knows(0, key).verify(&proof)));

    let equal = |seed, key, base, image| Statement::equality(seeded(seed), key, base, image);
    let proof = equal(0, key, base, image).prove([secret]);
    assert!(equal(0, key, base, image).verify(&proof));
    assert!(altered(proof).all(|proof| !equal(0, key, base, image).verify(&proof)));
    assert!(!equal(1, key, base, image).verify(&proof));
    for [key, base, image] in
        [[moved(key), base, image], [key, moved(base), image], [key, base, moved(image)]]
    {
        assert!(!equal(0, key, base, image).verify(&proof));
        assert!(!equal(0, key, base, image).verify(&equal(0, key, base, image).prove([secret])));
    }
}

fn a_dealing_binds_every_field<G: Group>() {
    let (circle, good) = (circle::<G>(), dealt::<G>(0, |_| {}));
    assert!(good.is_well_formed(&circle, 0, 2));
    assert!(!good.is_well_formed(&circle, 1, 2) && !good.is_well_formed(&circle, 0, 3));
    assert!(other_circles().iter().all(|other| !good.is_well_formed(other, 0, 2)));
    assert!(!good.contents.clone().sign(&circle, &key(1)).is_well_formed(&circle, 0, 2));
    for degree in [0, 2] {
        assert!(!contents(0, degree).sign(&circle, &key(0)).is_well_formed(&circle, 0, 2));
    }

    // The first three are the dealer's to sign, and the rest are malformed even if it does.
    let changes: [fn(&mut Contents<G>); 12] = [
        |c| c.commitments[1].0[1] = moved(c.commitments[1].0[1]),
        |c| bump(&mut c.envelopes.get_mut(&2).unwrap().padded[1].value),
        |c| bump(&mut c.envelopes.get_mut(&2).unwrap().padded[0].blinding),
        |c| c.dealer = 1,
        |c| c.commitments[1].0.push(G::generator()),
        |c| c.commitments.truncate(1),
        |c| drop(c.envelopes.remove(&3)),
        |c| drop(c.envelopes.insert(4, c.envelopes[&3].clone())),
        |c| c.envelopes.get_mut(&2).unwrap().padded.truncate(1),
        |c| c.envelopes.get_mut(&2).unwrap().ephemeral = key(9).public(),
        |c| shift(&mut c.envelopes.get_mut(&2).unwrap().knowledge, [Scalar::one(), Scalar::zero()]),
        |c| shift(&mut c.envelopes.get_mut(&2).unwrap().knowledge, [Scalar::zero(), Scalar::one()]),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut dealing = good.clone();
        change(&mut dealing.contents);
        assert!(!dealing.is_well_formed(&circle, 0, 2), "change {index}");
        assert_eq!(dealing.contents.sign(&circle, &key(0)).is_well_formed(&circle, 0, 2), index < 3);
    }
}

fn one_stale_envelope_fails_the_batch<G: Group>() {
    let (circle, good) = (circle::<G>(), contents::<G>(0, 1).envelopes);
    assert!(Envelope::are_fresh(&circle, 0, &good) && !Envelope::are_fresh(&circle, 1, &good));
    assert!(other_circles().iter().all(|other| !Envelope::are_fresh(other, 0, &good)));
    let (zero, one) = (Scalar::zero(), Scalar::one());
    for recipient in 0..4 {
        let (mut wrong, mut misaddressed, next) = (good.clone(), good.clone(), (recipient + 1) % 4);
        misaddressed.insert(recipient, good[&next].clone());
        assert!(!Envelope::are_fresh(&circle, 0, &misaddressed));
        shift(&mut wrong.get_mut(&recipient).unwrap().knowledge, [zero, one]);
        assert!(!Envelope::are_fresh(&circle, 0, &wrong));
        // A second error, which would cancel the first under equal weights.
        shift(&mut wrong.get_mut(&next).unwrap().knowledge, [zero, zero - one]);
        assert!(!Envelope::are_fresh(&circle, 0, &wrong));
    }
}

fn only_a_true_complaint_is_upheld<G: Group>() {
    let circle = circle::<G>();
    let bad = dealt(0, |c| bump(&mut c.envelopes.get_mut(&2).unwrap().padded[1].blinding));
    let complain = |party| bad.complain(&circle, party, &key(party)).unwrap();
    assert!(bad.open(&circle, 1, &key(1)).is_some() && !bad.upholds(&circle, 1, &complain(1)));
    assert!(bad.open(&circle, 2, &key(2)).is_none() && bad.upholds(&circle, 2, &complain(2)));

    let true_one = complain(2);
    assert!([1, 4].iter().all(|&other| !bad.upholds(&circle, other, &true_one)));
    assert!(!bad.upholds(&circle, 2, &Complaint { shared: moved(true_one.shared), ..true_one }));
    assert!(altered(true_one.equality).all(|equality| !bad.upholds(
        &circle,
        2,
        &Complaint { equality, ..true_one }
    )));
    assert!(other_circles().iter().all(|other| !bad.upholds(other, 2, &true_one)));
    // The wrong key opens wrong shares, and convinces nobody.
    assert!(!bad.upholds(&circle, 1, &bad.complain(&circle, 1, &key(3)).unwrap()));
}

/// Dealer 1 sends party 2 the ephemeral key of honest dealer 0's envelope, or a multiple. Party 2
/// finds nonsense inside, and a complaint would publish the key of the honest envelope.
fn a_complaint_never_opens_an_honest_dealers_share<G: Group>() {
    let (circle, honest) = (circle::<G>(), dealt::<G>(0, |_| {}));
    let target = &honest.contents.envelopes[&2];
    let address = Address { circle: &circle, dealer: 0, recipient: 2 };
    let its_key = honest.complain(&circle, 2, &key(2)).unwrap();
    assert_eq!(target.open_by(address, &its_key), honest.open(&circle, 2, &key(2)));

    for ephemeral in [target.ephemeral, (target.ephemeral.point() + target.ephemeral.point()).into()] {
        let thief = dealt(1, |c| {
            let envelope = c.envelopes.get_mut(&2).unwrap();
            (envelope.ephemeral, envelope.knowledge) = (ephemeral, target.knowledge);
        });
        assert_eq!(thief.open(&circle, 2, &key(2)), None);
        assert_eq!(thief.complain(&circle, 2, &key(2)), None);
        assert!(!thief.is_well_formed(&circle, 1, 2));
    }
    assert!(target.is_fresh(address) && !target.is_fresh(Address { recipient: 3, ..address }));
    assert!(other_circles().iter().all(|circle| !target.is_fresh(Address { circle, ..address })));
}

fn a_coin_is_common_and_its_shares_bind_every_field<G: Group>() {
    let (circle, secret) = (circle::<G>(), Blinded::<G>::sample(1, &seeded(0)));
    let commitment = secret.commit(&circle);
    let named = |name: u8| Coin::new(&circle, commitment.clone(), &name);
    let toss = |name, parties: &[Party]| {
        let coin = named(name);
        coin.toss(
            &parties.iter().map(|&party| (party, coin.share(party, &secret.share(party)).point)).collect(),
        )
    };
    let tosses: Vec<_> = (0..12).map(|name| toss(name, &[0, 1])).collect();
    assert!(tosses.contains(&Some(true)) && tosses.contains(&Some(false)));
    assert_eq!(tosses, (0..12).map(|name| toss(name, &[2, 3])).collect::<Vec<_>>());
    assert_eq!(toss(0, &[0]), None);

    let coin = named(0);
    let share = coin.share(1, &secret.share(1));
    assert!(coin.verify(1, &share) && !coin.verify(2, &share) && !named(1).verify(1, &share));
    assert!(!coin.verify(1, &CoinShare { point: moved(share.point), ..share }));
    assert!(altered(share.proof).all(|proof| !coin.verify(1, &CoinShare { proof, ..share })));
    assert!(!coin.verify(1, &coin.share(1, &secret.share(2))));
    assert!(
        other_circles().iter().all(|other| !Coin::new(other, commitment.clone(), &0u8).verify(1, &share))
    );
}

fn key_shares_bind_every_field<G: Group>() {
    let (circle, secret) = (circle::<G>(), Blinded::<G>::sample(1, &seeded(0)));
    let commitment = secret.commit(&circle);
    let derivation = Derivation::new(&circle, &commitment);
    let [first, good, third] = [0, 1, 2].map(|party| derivation.share(party, &secret.share(party)));
    let with = |share| derivation.keys(&[(0, first), (1, share)].into());
    let keys = with(good).unwrap();
    assert_eq!(keys.joint, public(secret.value.coefficient(0)));
    assert_eq!(keys.parties, (0..4).map(|party| (party, public(secret.value.share(party)))).collect());
    assert_eq!(derivation.keys(&[(0, first)].into()), Err(Rejection::TooFew));

    let swapped = KeyShare { key: good.mask, mask: good.key, ..good };
    let points = [KeyShare { key: moved(good.key), ..good }, KeyShare { mask: moved(good.mask), ..good }];
    for share in
        altered(good.proof).map(|proof| KeyShare { proof, ..good }).chain(points).chain([swapped, third])
    {
        assert_eq!(with(share), Err(Rejection::Unproven(vec![1])));
    }
    for other in other_circles() {
        let keys = Derivation::new(&other, &commitment).keys(&[(0, first), (1, good)].into());
        assert_eq!(keys, Err(Rejection::Unproven(vec![0, 1])));
    }
}

fn wrong_keys_whose_errors_cancel_at_zero_are_found<G: Group>() {
    let (circle, secret) = (circle::<G>(), Blinded::<G>::sample(2, &seeded(0)));
    let commitment = secret.commit(&circle);
    let derivation = Derivation::new(&circle, &commitment);
    let weights = lagrange(&[0, 1, 2], Scalar::zero());
    let errors = [Scalar::zero(), weights[2], Scalar::zero() - weights[1]];
    let share = |party: Party| {
        let error = Opening { value: errors[usize::from(party)], blinding: Scalar::zero() };
        (party, derivation.share(party, &(&secret.share(party) + &error)))
    };
    let shares: BTreeMap<_, _> = (0..3).map(share).collect();
    let sums = shares.iter().map(|(&party, share)| (party, share.key + share.mask)).collect();
    assert_eq!(interpolate_in_exponent(&sums, Scalar::zero()), commitment.constant());
    assert_eq!(derivation.keys(&shares), Err(Rejection::Mismatched(vec![1, 2])));
}

#[test]
fn a_share_in_g2_is_a_bls_key() {
    let share = Scalar::<G2>::hash(seeded(0), "share");
    assert!(share.secret_key().sign(&INSTANCE).verify([&public(share).public_key().unwrap()], &INSTANCE));
    assert_eq!(G2::identity().public_key(), None);
}
