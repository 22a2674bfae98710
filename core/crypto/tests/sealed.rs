//! Sealing, shuffling and opening.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{RistrettoPoint, Scalar, constants::RISTRETTO_BASEPOINT_POINT as G};
use ostraka_crypto::{
    Digest,
    encoding::{decode, encode},
    group::Element,
    ring::{
        Issue, Ring,
        fujisaki_suzuki::{Line, Verifier},
    },
    schnorr::SecretKey,
    sealed::{
        Row, SealingKey, extract,
        opening::{PartialOpening, Urn},
        row_width,
        shuffle::Step,
        signed::SignedRow,
        tdh2::{Label, Sealed},
    },
    sharing::{self, Ristretto, polynomial::Polynomial},
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;

const LABEL: Label = Label { network: Digest([1; 32]), instance: Digest([2; 32]), tag: [3; 32] };
const OTHER: Digest = Digest([9; 32]);

struct Keys {
    secret: Scalar,
    public: Element,
    sealing: SealingKey,
}

fn setup(seed: u64) -> (Keys, ChaCha20Rng) {
    let mut rng = ChaCha20Rng::seed_from_u64(seed);
    let secret = Scalar::random(&mut rng);
    let public = Element::from(G * secret);
    (Keys { secret, public, sealing: SealingKey::new(public) }, rng)
}

impl Keys {
    fn row(&self, message: &[u8], rng: &mut ChaCha20Rng) -> Row {
        Sealed::new(&self.sealing, LABEL, message, rng).verify(&self.public, LABEL, message.len()).unwrap()
    }

    fn open(&self, row: &Row, length: usize) -> Option<Vec<u8>> {
        let points: Vec<RistrettoPoint> =
            row.iter().map(|cell| cell.body.point() - cell.mask.point() * self.secret).collect();
        extract(&points, length)
    }

    fn step<'a>(&'a self, width: usize, input: &'a [Row]) -> Step<'a> {
        Step {
            network: LABEL.network,
            instance: LABEL.instance,
            shuffler: 1,
            key: &self.sealing,
            width,
            input,
        }
    }
}

/// Every value that results from replacing one point or scalar by another valid one.
/// Fields start at multiples of four bytes.
fn with_each_field_altered<T: BorshSerialize + BorshDeserialize>(value: &T) -> Vec<T> {
    let bytes = encode(value);
    let at = |offset: usize| {
        let field: [u8; 32] = bytes[offset..offset + 32].try_into().unwrap();
        let point = Element::from_bytes(field).map(|element| *Element::from(element.point() + G).bytes());
        let scalar =
            Scalar::from_canonical_bytes(field).into_option().map(|scalar| (scalar + Scalar::ONE).to_bytes());
        let spliced =
            |new: [u8; 32]| decode("value", &[&bytes[..offset], &new, &bytes[offset + 32..]].concat()).ok();
        [point, scalar].into_iter().flatten().filter_map(spliced).collect::<Vec<T>>()
    };
    (0..=bytes.len() - 32).step_by(4).flat_map(at).collect()
}

fn with_bytes_mutated<T: BorshSerialize + BorshDeserialize>(value: &T, rng: &mut ChaCha20Rng) -> Vec<T> {
    let bytes = encode(value);
    let mutate = |_| {
        let (mut mutated, at) = (bytes.clone(), rng.random_range(0..bytes.len()));
        match rng.random_range(0..4) {
            0 => mutated.truncate(at),
            _ => mutated[at] ^= rng.random_range(1..=255),
        }
        decode::<T>("value", &mutated).ok().inspect(|value| assert_eq!(encode(value), mutated))
    };
    (0..800).filter_map(mutate).collect()
}

#[test]
fn a_sealed_message_opens_to_itself_at_a_fixed_size() {
    let (keys, mut rng) = setup(0);
    for (length, byte) in [(1, 0), (29, 0xff), (30, 0), (31, 7), (1_500, 0xff)] {
        let message = vec![byte; length];
        assert_eq!(
            encode(&Sealed::new(&keys.sealing, LABEL, &message, &mut rng)).len(),
            Sealed::encoded_bytes(length)
        );
        assert_eq!(keys.open(&keys.row(&message, &mut rng), length), Some(message));
    }
}

#[test]
fn nonsense_opens_to_nothing() {
    let (keys, mut rng) = setup(0);
    let row = keys.row(&[1; 40], &mut rng);
    assert_eq!(
        [keys.open(&row, 39), keys.open(&row, 30), keys.open(&row, 61), setup(1).0.open(&row, 40)],
        [None, None, None, None]
    );
}

#[test]
fn equal_votes_share_no_element() {
    let (keys, mut rng) = setup(0);
    let cells = [keys.row(&[1; 60], &mut rng), keys.row(&[1; 60], &mut rng)].concat();
    let elements: std::collections::BTreeSet<_> =
        cells.iter().flat_map(|cell| [*cell.mask.bytes(), *cell.body.bytes()]).collect();
    assert_eq!(elements.len(), 8);
}

#[test]
fn a_copied_spliced_or_altered_sealing_is_refused() {
    let (keys, mut rng) = setup(0);
    let [ours, theirs] = [1, 2].map(|byte| Sealed::new(&keys.sealing, LABEL, &[byte; 60], &mut rng));
    for label in [
        Label { tag: [4; 32], ..LABEL },
        Label { instance: OTHER, ..LABEL },
        Label { network: OTHER, ..LABEL },
    ] {
        assert_eq!(ours.verify(&keys.public, label, 60), None);
    }
    assert_eq!(
        [ours.verify(&setup(1).0.public, LABEL, 60), ours.verify(&keys.public, LABEL, 30)],
        [None, None]
    );

    let [a, b] = [encode(&ours), encode(&theirs)];
    let spliced = [
        [&a[..132], &b[132..260], &a[260..]].concat(),
        [&a[..4], &a[132..260], &a[4..132], &a[260..]].concat(),
    ];
    let spliced: Vec<Sealed> = spliced.iter().map(|bytes| decode("sealing", bytes).unwrap()).collect();
    let fields = with_each_field_altered(&ours);
    assert!(fields.len() >= 9);
    for forged in [spliced, fields, with_bytes_mutated(&ours, &mut rng)].concat() {
        assert_eq!(forged.verify(&keys.public, LABEL, 60), None);
    }
}

#[test]
fn a_chain_of_shuffles_keeps_the_ballots_and_loses_their_order() {
    let (keys, mut rng) = setup(0);
    // The largest needs more than one multi-scalar multiplication.
    for (count, length) in [(0u16, 2), (1, 2), (2, 45), (20, 70), (700, 2)] {
        let mut messages: Vec<Vec<u8>> =
            (0..count).map(|i| [&i.to_be_bytes()[..], &vec![9; length - 2]].concat()).collect();
        let input: Vec<Row> = messages.iter().map(|message| keys.row(message, &mut rng)).collect();
        let mut rows = input.clone();
        for _ in 0..2 {
            let step = keys.step(row_width(length), &rows);
            let shuffle = decode("shuffle", &encode(&step.shuffle(&mut rng).unwrap())).unwrap();
            assert!(step.verify(&shuffle, &mut rng), "{count} rows");
            rows = shuffle.output;
        }
        assert!(rows.iter().all(|row| !input.contains(row)));
        let mut opened: Vec<Vec<u8>> = rows.iter().map(|row| keys.open(row, length).unwrap()).collect();
        assert!(count < 20 || opened != messages);
        opened.sort();
        messages.sort();
        assert_eq!(opened, messages);
    }
}

#[test]
fn a_shuffle_proof_binds_its_statement_and_each_field() {
    let ((keys, mut rng), (stranger, _)) = (setup(0), setup(1));
    let input: Vec<Row> = (0..3).map(|byte| keys.row(&[byte; 40], &mut rng)).collect();
    let (step, reordered) = (keys.step(2, &input), [&input[1..], &input[..1]].concat());
    let shuffle = step.shuffle(&mut rng).unwrap();
    let elsewhere = [
        Step { network: OTHER, ..step },
        Step { instance: OTHER, ..step },
        Step { shuffler: 2, ..step },
        Step { key: &stranger.sealing, ..step },
        Step { width: 1, ..step },
        Step { input: &input[1..], ..step },
        Step { input: &reordered, ..step },
    ];
    assert!(elsewhere.iter().all(|other| !other.verify(&shuffle, &mut rng)));
    assert_eq!(Step { width: 1, ..step }.shuffle(&mut rng), None);

    // 12 in the output, 3 of the permutation, 13 commitments and 11 responses.
    let fields = with_each_field_altered(&shuffle);
    assert!(fields.len() >= 39);
    for forged in [fields, with_bytes_mutated(&shuffle, &mut rng)].concat() {
        assert!(!step.verify(&forged, &mut rng));
    }
}

/// Seven parties, of which any three decrypt.
fn shared(keys: &Keys, rng: &mut ChaCha20Rng) -> Vec<(sharing::Scalar<Ristretto>, Ristretto)> {
    let coefficients = [keys.secret, Scalar::random(rng), Scalar::random(rng)];
    let polynomial = Polynomial::<Ristretto>::new(coefficients.map(sharing::Scalar).to_vec());
    (0..7).map(|party| polynomial.share(party)).map(|share| (share, Ristretto(G * share.0))).collect()
}

#[test]
fn any_three_of_seven_open_the_rows_and_two_do_not() {
    let (keys, mut rng) = setup(0);
    let parties = shared(&keys, &mut rng);
    for count in [0, 1, 4] {
        let messages: Vec<_> = (0..count).map(|byte| Some(vec![byte; 40])).collect();
        let rows: Vec<Row> = messages.iter().flatten().map(|message| keys.row(message, &mut rng)).collect();
        let urn = Urn { network: LABEL.network, instance: LABEL.instance, rows: &rows };
        let opened_by = |chosen: &[u16]| {
            let opening = |&party: &u16| {
                let (share, key) = parties[usize::from(party)];
                let opening = decode("opening", &encode(&urn.open_partly(party, &share))).unwrap();
                assert!(urn.verify(party, key, &opening));
                (party, opening)
            };
            urn.open(&chosen.iter().map(opening).collect())
                .iter()
                .map(|row| extract(row, 40))
                .collect::<Vec<_>>()
        };
        assert_eq!([opened_by(&[0, 1, 2]), opened_by(&[6, 3, 4, 1])], [messages.clone(), messages]);
        assert!(opened_by(&[0, 5]).iter().all(Option::is_none));
    }
}

#[test]
fn a_partial_opening_binds_its_statement_and_each_field() {
    let (keys, mut rng) = setup(0);
    let (parties, rows) = (shared(&keys, &mut rng), [1, 2].map(|byte| keys.row(&[byte; 40], &mut rng)));
    let (urn, (share, key)) =
        (Urn { network: LABEL.network, instance: LABEL.instance, rows: &rows }, parties[1]);
    let opening = urn.open_partly(1, &share);
    assert_eq!(encode(&opening).len(), PartialOpening::encoded_bytes(urn.rows.concat().len()));
    let swapped = [rows[1].clone(), rows[0].clone()];
    let elsewhere = [
        Urn { network: OTHER, ..urn },
        Urn { instance: OTHER, ..urn },
        Urn { rows: &rows[..1], ..urn },
        Urn { rows: &swapped, ..urn },
    ];
    assert!(elsewhere.iter().all(|other| !other.verify(1, key, &opening)));
    assert!(!urn.verify(2, key, &opening) && !urn.verify(1, parties[2].1, &opening));

    let fields = with_each_field_altered(&opening);
    assert!(fields.len() >= 6);
    assert!(
        [fields, with_bytes_mutated(&opening, &mut rng)]
            .concat()
            .iter()
            .all(|forged| !urn.verify(1, key, forged))
    );
}

#[test]
fn a_signed_row_binds_its_signer_its_issue_and_each_field() {
    let (keys, mut rng) = setup(20);
    let members = [1, 2, 3, 4].map(|seed| SecretKey::from_seed(&LABEL.network, &[seed; 32]));
    let ring = Ring::new(members.iter().map(SecretKey::public).collect()).unwrap();
    let issue = Issue { network: LABEL.network, instance: LABEL.instance, ring: &ring };
    let mut cast =
        |seat: usize| SignedRow::new(issue, &members[seat], &keys.sealing, b"yes", &mut rng).unwrap();
    let (ballot, again, other) = (cast(1), cast(1), cast(2));
    let check = |ballot: &SignedRow| ballot.verify(&Verifier::new(issue), &keys.public, 3);

    let (row, marks) = check(&ballot).unwrap();
    assert_eq!(
        (keys.open(&row, 3).unwrap(), encode(&ballot).len()),
        (b"yes".to_vec(), SignedRow::encoded_bytes(3, 4))
    );
    let shared = |other| marks.iter().zip(check(other).unwrap().1).position(|(a, b)| *a == b);
    assert_eq!((shared(&again), shared(&other)), (Some(1), None));

    for elsewhere in [Issue { network: OTHER, ..issue }, Issue { instance: OTHER, ..issue }] {
        assert_eq!(ballot.verify(&Verifier::new(elsewhere), &keys.public, 3), None);
    }
    let bytes = encode(&ballot);
    for at in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[at] ^= 2;
        assert_eq!(decode("ballot", &altered).ok().as_ref().and_then(check), None, "{at}");
    }

    let (message, attachment) = (encode(&row), encode(&ballot.sealed));
    let signature = Line::new(issue, &members[2], &message).unwrap().sign(&attachment, &mut rng);
    assert!(signature.covers(issue, &message, &attachment) && !signature.covers(issue, &message, &[]));
    assert_eq!(check(&SignedRow { sealed: ballot.sealed, signature }), None, "a copy");
}
