//! BLS, Schnorr, Merkle trees, Sphinx and the encoding.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use ark_bls12_381::{Fq, Fr, G1Affine};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::PrimeField;
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, Transcript, bls,
    encoding::{DecodeError, Format, decode, encode},
    format_of,
    group::{Element, Exponent},
    merkle::{Path, Tree},
    schnorr::{self, ProvenKey},
    sphinx::{self, Hop, Peeled},
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;

const NETWORK: Digest = Digest([1; 32]);
const OTHER: Digest = Digest([2; 32]);

fn rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(7)
}

#[test]
fn a_bls_aggregate_verifies_for_exactly_its_signers_and_statement() {
    let secrets = [1, 2, 3].map(|seed| bls::SecretKey::from_seed(&[seed; 32]));
    let keys = secrets.each_ref().map(bls::SecretKey::public);
    let sum = bls::Signature::aggregate(&[secrets[0].sign(&NETWORK), secrets[1].sign(&NETWORK)]).unwrap();
    assert!(sum.verify(&keys[..2], &NETWORK));
    assert!(!sum.verify(&keys[..2], &OTHER));
    assert!([&keys[..], &keys[1..], &keys[..1]].iter().all(|keys| !sum.verify(*keys, &NETWORK)));
    assert!(!bls::Signature::aggregate([]).unwrap().verify([], &NETWORK));
    assert_eq!(bls::Signature::aggregate(&[bls::Signature([0; 48])]), None);
}

#[test]
fn a_bls_signature_outside_the_subgroup_is_refused() {
    let secret = bls::SecretKey::from_seed(&[1; 32]);
    let on_curve = (1u8..).find_map(|x| G1Affine::get_point_from_x_unchecked(Fq::from(x), true)).unwrap();
    let torsion = on_curve.mul_bigint(Fr::MODULUS);
    let shifted = G1Affine::deserialize_compressed(&secret.sign(&NETWORK).0[..]).unwrap() + torsion;
    let mut forged = bls::Signature([0; 48]);
    shifted.into_affine().serialize_compressed(&mut forged.0[..]).unwrap();
    assert!(!forged.verify([&secret.public()], &NETWORK));
}

#[test]
fn bls_possession_binds_key_and_context() {
    let [a, b] = [1, 2].map(|seed| bls::SecretKey::from_seed(&[seed; 32]));
    let proof = a.prove_possession(&NETWORK);
    assert!(a.public().verify_possession(&NETWORK, &proof));
    assert!(!a.public().verify_possession(&OTHER, &proof));
    assert!(!b.public().verify_possession(&NETWORK, &proof));
    assert!(!a.public().verify_possession(&NETWORK, &a.sign(&NETWORK)));
}

#[test]
fn identity_keys_do_not_decode() {
    assert!(decode::<bls::PublicKey>("key", &[&[0xc0][..], &[0; 95]].concat()).is_err());
    assert!(decode::<Element>("key", &[0; 32]).is_err());
    assert!(decode::<sphinx::PublicKey>("key", &[&[1][..], &[0; 31]].concat()).is_err());
}

#[test]
fn a_schnorr_signature_binds_key_purpose_network_and_each_field() {
    let [a, b] = [1, 2].map(|seed| schnorr::SecretKey::from_seed(&NETWORK, &[seed; 32]));
    let statement = |purpose, network, value: u8| Transcript::new(purpose, &network).with("value", &value);
    let signature = a.sign(statement("test", NETWORK, 1));
    assert!(signature.verify(&a.public(), statement("test", NETWORK, 1)));
    assert!(!signature.verify(&b.public(), statement("test", NETWORK, 1)));
    for other in [statement("other", NETWORK, 1), statement("test", OTHER, 1), statement("test", NETWORK, 2)]
    {
        assert!(!signature.verify(&a.public(), other));
    }

    let proven = [a.prove_possession(&NETWORK), b.prove_possession(&NETWORK)];
    assert!(schnorr::verify_possession(&NETWORK, &proven, &mut rng()));
    assert!(!schnorr::verify_possession(&OTHER, &proven, &mut rng()));
    for field in [0..32, 32..64, 64..96] {
        let mut bytes = encode(&proven[0]);
        bytes[field.clone()].copy_from_slice(&encode(&proven[1])[field]);
        let spliced: ProvenKey = decode("key", &bytes).unwrap();
        assert!(!schnorr::verify_possession(&NETWORK, &[proven[1], spliced], &mut rng()));
    }
}

#[test]
fn a_merkle_path_proves_its_own_leaf_only() {
    for size in 1..10u8 {
        let tree: Tree = (0..size).map(|leaf| Digest([leaf; 32])).collect();
        for leaf in 0..size {
            let path = Path::new(leaf.into(), &tree.siblings(leaf.into()).unwrap());
            assert!(
                (0..=size).all(|other| tree.root().includes(&Digest([other; 32]), &path) == (other == leaf))
            );
        }
        assert_eq!(tree.siblings(size.into()), None);
    }
}

fn route() -> ([sphinx::SecretKey; 3], Vec<Hop>) {
    let secrets = [1, 2, 3].map(|seed| sphinx::SecretKey::from_seed(&[seed; 32]));
    let hops = (300..)
        .zip(&secrets)
        .map(|(address, key)| Hop { address, key: key.public(), delay_ms: 25 })
        .collect();
    (secrets, hops)
}

#[test]
fn a_sphinx_packet_keeps_its_size_and_opens_only_in_order() {
    let (secrets, hops) = route();
    let mut packet = sphinx::wrap(b"ballot\x01\0", 512, &hops, &NETWORK, &mut rng()).unwrap();
    for (hop, secret) in secrets[..2].iter().enumerate() {
        assert_eq!(packet.len(), sphinx::packet_size(512));
        assert!(secrets[2].peel(&packet, &NETWORK).is_none());
        let (tag, Peeled::Forward { address, delay_ms, packet: next }) =
            secret.peel(&packet, &NETWORK).unwrap()
        else {
            panic!("delivered early")
        };
        assert_eq!(
            (address, delay_ms, tag),
            (hops[hop + 1].address, 25, secret.peel(&packet, &NETWORK).unwrap().0)
        );
        packet = next;
    }
    assert_eq!(secrets[2].peel(&packet, &NETWORK).unwrap().1, Peeled::Deliver(b"ballot\x01\0".to_vec()));
    assert!(sphinx::wrap(&[0; 512], 512, &hops, &NETWORK, &mut rng()).is_some());
    assert_eq!(sphinx::wrap(&[0; 513], 512, &hops, &NETWORK, &mut rng()), None);
}

#[test]
fn an_altered_sphinx_packet_delivers_nothing() {
    let (rng, (secrets, hops)) = (&mut rng(), route());
    let packet = sphinx::wrap(b"ballot", 128, &hops[..1], &NETWORK, rng).unwrap();
    for at in 0..packet.len() {
        let mut altered = packet.clone();
        altered[at] ^= 1;
        assert!(
            secrets[0].peel(&altered, &NETWORK).is_none()
                && secrets[0].peel(&packet[..at], &NETWORK).is_none(),
            "byte {at}"
        );
    }
    // X25519 ignores the top bit of a point, so this copy opens. Its replay tag must not change.
    let mut twin = packet.clone();
    twin[31] ^= 0x80;
    assert_eq!(secrets[0].peel(&twin, &NETWORK), secrets[0].peel(&packet, &NETWORK));
}

#[test]
fn mix_key_possession_binds_key_and_statement() {
    let ([a, b, _], statement) = (route().0, |network| Transcript::new("test", &network));
    let proof = a.prove_possession(statement(NETWORK));
    assert!(a.public().verify_possession(statement(NETWORK), &proof));
    assert!(!a.public().verify_possession(statement(OTHER), &proof));
    assert!(!b.public().verify_possession(statement(NETWORK), &proof));
}

#[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
struct Note(Vec<u8>);
format_of!(Note, "note", version 1, at most 8);

#[test]
fn a_format_checks_size_version_and_trailing_bytes() {
    assert_eq!(Note(vec![9]).to_bytes(), [1, 1, 0, 0, 0, 9]);
    assert_eq!(Note::from_bytes(&[1, 1, 0, 0, 0, 9]), Ok(Note(vec![9])));
    assert!(matches!(Note::from_bytes(&[1; 9]), Err(DecodeError::TooLong { size: 9, limit: 8, .. })));
    assert!(matches!(
        Note::from_bytes(&[4, 0, 0, 0, 0]),
        Err(DecodeError::Version { found: 4, known: 1, .. })
    ));
    for malformed in [&[][..], &[1, 0, 0, 0, 0, 9], &[1, 255, 255, 255, 255]] {
        assert!(matches!(Note::from_bytes(malformed), Err(DecodeError::Malformed { .. })));
    }
}

/// What the logic uses, after a field was added.
#[derive(Clone, Debug, PartialEq)]
struct Signed(Vec<u8>, Option<u8>);

#[derive(BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
enum Notes {
    V1(Note) = 1,
    V2(Note, u8) = 2,
}
format_of!(Signed, "note", versions up to 2 as Notes, at most 8);

impl From<Signed> for Notes {
    fn from(Signed(text, author): Signed) -> Self {
        match author {
            None => Self::V1(Note(text)),
            Some(author) => Self::V2(Note(text), author),
        }
    }
}

impl From<Notes> for Signed {
    fn from(stored: Notes) -> Self {
        match stored {
            Notes::V1(Note(text)) => Self(text, None),
            Notes::V2(Note(text), author) => Self(text, Some(author)),
        }
    }
}

#[test]
fn a_later_version_leaves_the_earlier_ones_bytes_alone() {
    let (old, new) = (Note(vec![9]).to_bytes(), Signed(vec![9], Some(7)).to_bytes());
    assert_eq!(Signed::from_bytes(&old), Ok(Signed(vec![9], None)));
    assert_eq!(Signed(vec![9], None).to_bytes(), old);
    assert_eq!(new, [2, 1, 0, 0, 0, 9, 7]);
    assert_eq!(Signed::from_bytes(&new), Ok(Signed(vec![9], Some(7))));
    assert!([&new[..], &[2; 9]].iter().all(|later| Note::from_bytes(later).unwrap_err().is_newer()));
    for damaged in [&[0, 0, 0, 0, 0][..], &[2, 0, 0, 0, 0], &[]] {
        assert!(!Signed::from_bytes(damaged).unwrap_err().is_newer());
    }
}

#[test]
fn whatever_decodes_encodes_to_the_same_bytes() {
    fn check<T: BorshSerialize + BorshDeserialize>(valid: T) {
        let (rng, bytes) = (&mut rng(), encode(&valid));
        assert!(decode::<T>("value", &bytes).is_ok());
        for _ in 0..500 {
            let mut mutated = bytes.clone();
            mutated[rng.random_range(0..bytes.len())] = rng.random();
            assert!(decode::<T>("value", &mutated).ok().is_none_or(|value| encode(&value) == mutated));
        }
    }
    check(bls::SecretKey::from_seed(&[1; 32]).public());
    check(sphinx::SecretKey::from_seed(&[1; 32]).public());
    check(schnorr::SecretKey::from_seed(&NETWORK, &[1; 32]).prove_possession(&NETWORK));
    check(Exponent(-curve25519_dalek::Scalar::ONE));
}
