//! Both traceable ring signature schemes, through their common interface, and the linkable one.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use borsh::BorshDeserialize;
use curve25519_dalek::{Scalar, constants::RISTRETTO_BASEPOINT_POINT};
use ostraka_crypto::{
    Digest,
    encoding::{decode, encode},
    group::{Element, Exponent},
    ring::{
        Issue, Ring, RingError, Scheme, Trace, Tracer,
        compact::{
            Compact,
            linkable::{self, Presignature, TagProof, link_tag},
        },
        fujisaki_suzuki::{FujisakiSuzuki, Line, Verifier},
    },
    schnorr::SecretKey,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;

const NETWORK: Digest = Digest([1; 32]);

fn members(count: usize) -> (Vec<SecretKey>, Ring) {
    let keys: Vec<_> =
        (0..count).map(|i| SecretKey::from_seed(&NETWORK, &Digest::of("test", &i).0)).collect();
    let ring = Ring::new(keys.iter().map(SecretKey::public).collect()).unwrap();
    (keys, ring)
}

fn issue(ring: &Ring) -> Issue<'_> {
    Issue { network: NETWORK, instance: Digest([2; 32]), ring }
}

fn rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(7)
}

fn every_member_of_every_size_signs<S: Scheme>() {
    let rng = &mut rng();
    for size in [1, 2, 3, 4, 5, 8, 9, 17, 33] {
        let (keys, ring) = members(size);
        for key in &keys {
            let signature = S::sign(issue(&ring), key, b"yes", rng).unwrap();
            let decoded = decode("signature", &encode(&signature)).unwrap();
            assert!(S::verify(issue(&ring), (b"yes", &decoded), rng), "ring of {size}");
        }
    }
}

fn a_signature_binds_its_whole_statement<S: Scheme>() {
    let (rng, (keys, ring)) = (&mut rng(), members(6));
    let signature = S::sign(issue(&ring), &keys[2], b"yes", rng).unwrap();
    let reordered = Ring::new(ring.keys().iter().rev().copied().collect()).unwrap();
    let others = [members(5).1, members(7).1, members(20).1, reordered];
    let mut issues = vec![
        Issue { network: Digest([9; 32]), ..issue(&ring) },
        Issue { instance: Digest([9; 32]), ..issue(&ring) },
    ];
    issues.extend(others.iter().map(issue));
    assert!(issues.iter().all(|other| !S::verify(*other, (b"yes", &signature), rng)));
    assert!(!S::verify(issue(&ring), (b"no", &signature), rng));
    assert_eq!(S::sign(issue(&others[0]), &keys[5], b"yes", rng).err(), Some(RingError::Outsider));
}

fn altering_any_field_fails<S: Scheme>(lengths: &[usize], fields: usize) {
    let (rng, (keys, ring)) = (&mut rng(), members(6));
    let bytes = encode(&S::sign(issue(&ring), &keys[3], b"yes", rng).unwrap());
    only_the_original_holds(&bytes, lengths, fields, |signature| {
        S::verify(issue(&ring), (b"yes", signature), rng)
    });
}

/// Replaces each point and each scalar by another valid one. `lengths` are the offsets of the
/// four-byte counts between the fields.
fn only_the_original_holds<T: BorshDeserialize>(
    bytes: &[u8],
    lengths: &[usize],
    fields: usize,
    mut holds: impl FnMut(&T) -> bool,
) {
    assert!(holds(&decode("signature", bytes).unwrap()));
    let (mut offset, mut altered) = (0, 0);
    while offset < bytes.len() {
        if lengths.contains(&offset) {
            offset += 4;
        }
        let field: [u8; 32] = bytes[offset..offset + 32].try_into().unwrap();
        let as_point =
            Element::from_bytes(field).map(|e| *Element::from(e.point() + RISTRETTO_BASEPOINT_POINT).bytes());
        let as_scalar = (Scalar::from_bytes_mod_order(field) + Scalar::ONE).to_bytes();
        let forgeries: Vec<T> = [as_point, Some(as_scalar)]
            .iter()
            .flatten()
            .filter_map(|new| {
                decode("signature", &[&bytes[..offset], new, &bytes[offset + 32..]].concat()).ok()
            })
            .collect();
        assert!(!forgeries.is_empty(), "no valid replacement at {offset}");
        assert!(!forgeries.iter().any(&mut holds), "at {offset}");
        (offset, altered) = (offset + 32, altered + 1);
    }
    assert_eq!(altered, fields);
}

fn tracing_names_double_signers_only<S: Scheme>() {
    let (rng, (keys, ring)) = (&mut rng(), members(7));
    let mut tracer = Tracer::<S>::new(issue(&ring));
    let mut insert = |member: usize, message: &[u8]| {
        tracer.insert((message, &S::sign(issue(&ring), &keys[member], message, rng).unwrap()))
    };
    // All sign one message, so under Fujisaki-Suzuki all share σ_0: it must not count as a mark.
    assert!((0..7).all(|member| insert(member, b"yes") == Trace::Independent));
    assert!((0..7).all(|member| insert(member, b"yes") == Trace::Linked));
    assert!((0..7).all(|member| insert(member, b"no") == Trace::Signer(member)));
}

fn issues_are_unlinkable<S: Scheme>() {
    let (rng, (keys, ring)) = (&mut rng(), members(4));
    let [first, second] = [3, 4].map(|poll| {
        let issue = Issue { instance: Digest([poll; 32]), ..issue(&ring) };
        S::marks(issue, (b"yes", &S::sign(issue, &keys[1], b"yes", rng).unwrap()))
    });
    assert!(first.iter().all(|mark| !second.contains(mark)));
}

fn a_batch_finds_exactly_its_bad_signatures<S: Scheme>() {
    let (rng, (keys, ring)) = (&mut rng(), members(11));
    let signatures: Vec<_> =
        keys.iter().map(|key| S::sign(issue(&ring), key, b"yes", rng).unwrap()).collect();
    for bad in [vec![], vec![0], vec![4, 10], (0..11).collect()] {
        let message = |i| if bad.contains(&i) { &b"no"[..] } else { b"yes" };
        let batch: Vec<_> = signatures.iter().enumerate().map(|(i, s)| (message(i), s)).collect();
        let expected: Vec<bool> = (0..11).map(|i| !bad.contains(&i)).collect();
        assert_eq!(S::verify_each(issue(&ring), &batch, rng), expected);
    }
}

fn mutated_bytes_never_verify<S: Scheme>() {
    let (rng, (keys, ring)) = (&mut rng(), members(5));
    let bytes = encode(&S::sign(issue(&ring), &keys[0], b"yes", rng).unwrap());
    for _ in 0..1500 {
        let mut mutated = bytes.clone();
        let at = rng.random_range(0..bytes.len());
        match rng.random_range(0..4) {
            0 => mutated.truncate(at),
            1 => mutated.insert(at, rng.random()),
            _ => mutated[at] ^= rng.random_range(1..=255),
        }
        if let Ok(signature) = decode::<S::Signature>("signature", &mutated) {
            assert_eq!(encode(&signature), mutated);
            assert!(!S::verify(issue(&ring), (b"yes", &signature), rng));
        }
    }
}

macro_rules! for_both_schemes {
    ($($test:ident),*) => {
        mod compact { $(#[test] fn $test() { super::$test::<super::Compact>() })* }
        mod fujisaki_suzuki { $(#[test] fn $test() { super::$test::<super::FujisakiSuzuki>() })* }
    };
}

for_both_schemes!(
    every_member_of_every_size_signs,
    a_signature_binds_its_whole_statement,
    tracing_names_double_signers_only,
    issues_are_unlinkable,
    a_batch_finds_exactly_its_bad_signatures,
    mutated_bytes_never_verify
);

#[test]
fn altering_any_field_of_a_compact_signature_fails() {
    altering_any_field_fails::<Compact>(&[7 * 32, 12 * 32 + 4], 21);
}

#[test]
fn altering_any_field_of_a_fujisaki_suzuki_signature_fails() {
    altering_any_field_fails::<FujisakiSuzuki>(&[32], 13);
}

/// Zero answers make every commitment the identity, which batch encoding must survive.
#[test]
fn an_all_zero_fujisaki_suzuki_signature_is_refused() {
    let (_, ring) = members(3);
    let signature = decode("signature", &encode(&(ring.keys()[0], vec![[0u8; 64]; 3]))).unwrap();
    assert!(!FujisakiSuzuki::verify(issue(&ring), (b"yes", &signature), &mut rng()));
}

#[test]
fn compact_signatures_have_their_stated_size_and_tag() {
    for size in [2, 100, 1024, 1025, 4096] {
        let (rng, (keys, ring)) = (&mut rng(), members(size));
        let signature = Compact::sign(issue(&ring), &keys[size - 1], b"yes", rng).unwrap();
        assert!(Compact::verify(issue(&ring), (b"yes", &signature), rng));
        assert_eq!(encode(&signature).len(), Compact::signature_bytes(size));
        assert_eq!(signature.tags.link, Compact::link_tag(issue(&ring), &keys[size - 1]));
    }
}

#[test]
fn a_ring_refuses_duplicates_the_identity_and_bad_sizes() {
    let key = *members(1).1.keys()[0].bytes();
    let error = |keys: &[[u8; 32]]| Ring::from_encodings(keys).unwrap_err();
    assert_eq!(error(&[key, key]), RingError::Duplicate);
    assert_eq!(error(&[key, [0; 32]]), RingError::InvalidKey);
    assert_eq!(error(&[]), RingError::Size(0));
    assert_eq!(error(&vec![key; 4097]), RingError::Size(4097));
}

/// Its tables have other widths at other sizes of the ring.
#[test]
fn the_fujisaki_suzuki_verifier_accepts_exactly_what_covers_does() {
    let rng = &mut rng();
    for size in [1, 4, 17, 100] {
        let (keys, ring) = members(size);
        let (issue, verifier) = (issue(&ring), Verifier::new(issue(&ring)));
        let signature = Line::new(issue, &keys[size / 2], b"yes").unwrap().sign(b"rider", rng);
        let marks = FujisakiSuzuki::marks(issue, (b"yes", &signature));
        assert_eq!(verifier.verify(&signature, b"yes", b"rider"), Some(marks));
        assert_eq!(verifier.verify(&signature, b"no", b"rider"), None);
        assert_eq!(verifier.verify(&signature, b"yes", b""), None);

        let (slope, answers): (Element, Vec<[Exponent; 2]>) =
            decode("signature", &encode(&signature)).unwrap();
        let mut forgeries = vec![(ring.keys()[0], answers.clone()), (slope, answers[1..].to_vec())];
        forgeries.push((slope, [&answers[..], &[[Exponent(Scalar::ZERO); 2]]].concat()));
        for (member, field) in [(0, 0), (0, 1), (size - 1, 0), (size - 1, 1)] {
            for value in [Scalar::ZERO, -Scalar::ONE, answers[member][field].0 + Scalar::ONE] {
                let mut altered = answers.clone();
                altered[member][field].0 = value;
                forgeries.push((slope, altered));
            }
        }
        for forged in forgeries {
            let forged = decode("signature", &encode(&forged)).unwrap();
            assert!(
                verifier.verify(&forged, b"yes", b"rider").is_none()
                    && !forged.covers(issue, b"yes", b"rider")
            );
        }
    }
}

fn sign_linkably(issue: Issue, key: &SecretKey) -> linkable::Signature {
    Presignature::new(issue, key, &mut rng()).unwrap().sign(b"yes")
}

fn is_linkable_valid(issue: Issue, message: &[u8], signature: &linkable::Signature) -> bool {
    linkable::verify_each(issue, &[(message, signature)], &mut rng()) == [true]
}

#[test]
fn a_key_has_one_link_tag_on_every_ring_of_an_instance_and_another_elsewhere() {
    let (keys, smallest) = members(1);
    let (instance, other) = (issue(&smallest).instance, Digest([9; 32]));
    let tag = link_tag(&NETWORK, &instance, &keys[0]);
    for size in [1, 2, 3, 5, 16, 17, 1025] {
        let (keys, ring) = members(size);
        for (at, key) in [0, size - 1].map(|at| (at, &keys[at])) {
            let signature = sign_linkably(issue(&ring), key);
            assert!(is_linkable_valid(issue(&ring), b"yes", &signature), "ring of {size}");
            assert_eq!(encode(&signature).len(), 32 + linkable::proof_bytes(size));
            assert_eq!(signature.tag == tag, at == 0);
        }
    }
    assert_ne!(link_tag(&other, &instance, &keys[0]), tag);
    assert_ne!(link_tag(&NETWORK, &other, &keys[0]), tag);
}

#[test]
fn a_linkable_signature_binds_its_whole_statement_and_every_field() {
    let (keys, ring) = members(6);
    let signature = sign_linkably(issue(&ring), &keys[2]);
    let reordered = Ring::new(ring.keys().iter().rev().copied().collect()).unwrap();
    let others = [members(5).1, members(7).1, members(20).1, reordered];
    let mut issues = vec![
        Issue { network: Digest([9; 32]), ..issue(&ring) },
        Issue { instance: Digest([9; 32]), ..issue(&ring) },
    ];
    issues.extend(others.iter().map(issue));
    assert!(issues.iter().all(|other| !is_linkable_valid(*other, b"yes", &signature)));
    assert!(!is_linkable_valid(issue(&ring), b"no", &signature));
    let outsider = Presignature::new(issue(&others[0]), &keys[5], &mut rng());
    assert_eq!(outsider.err(), Some(RingError::Outsider));
    only_the_original_holds(&encode(&signature), &[6 * 32, 10 * 32 + 4], 19, |altered| {
        is_linkable_valid(issue(&ring), b"yes", altered)
    });
}

#[test]
fn a_linkable_batch_finds_exactly_its_false_and_misshapen_signatures() {
    let (rng, (keys, ring)) = (&mut rng(), members(5));
    let sign = |key| Presignature::new(issue(&ring), key, rng).unwrap().sign(b"yes");
    let signatures: Vec<_> = keys.iter().map(sign).collect();
    let misshapen = sign_linkably(issue(&members(20).1), &keys[0]);
    for pattern in 0..3usize.pow(5) {
        let kinds = [1, 3, 9, 27, 81].map(|place| pattern / place % 3);
        let signed = |(signature, kind): (_, usize)| {
            [(&b"yes"[..], signature), (b"no", signature), (b"yes", &misshapen)][kind]
        };
        let batch: Vec<(&[u8], &linkable::Signature)> = signatures.iter().zip(kinds).map(signed).collect();
        assert_eq!(linkable::verify_each(issue(&ring), &batch, rng), kinds.map(|kind| kind == 0));
    }
    assert!(linkable::verify_each(issue(&ring), &[], rng).is_empty());
}

#[test]
fn a_tag_proof_binds_its_whole_statement_and_every_field() {
    let (keys, instance, other) = (members(2).0, Digest([2; 32]), Digest([9; 32]));
    let [(key, tag), (other_key, other_tag)] =
        [0, 1].map(|at| (keys[at].public(), link_tag(&NETWORK, &instance, &keys[at])));
    let proof = TagProof::new(&NETWORK, &instance, &keys[0]);
    assert!(!proof.verify(&other, &instance, &key, &tag) && !proof.verify(&NETWORK, &other, &key, &tag));
    for (key, tag) in [(key, other_tag), (other_key, tag), (other_key, other_tag)] {
        assert!(!proof.verify(&NETWORK, &instance, &key, &tag));
    }
    only_the_original_holds(&encode(&proof), &[], 2, |altered: &TagProof| {
        altered.verify(&NETWORK, &instance, &key, &tag)
    });
}
