//! Published test vectors, read from a `shared/vectors` folder beside the repository. `npm test` includes
//! these tests when it is there.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

use ark_bls12_381::Fq;
use ark_ff::{
    BigInteger, PrimeField,
    field_hashers::{DefaultFieldHasher, HashToField},
};
use curve25519_dalek::{RistrettoPoint, Scalar};
use ostraka_crypto::{bls, encoding::decode, group::Element};
use serde_json::Value;
use sha2::{Digest, Sha256};

fn load(name: &str) -> Value {
    let path = format!("{}/../../../shared/vectors/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

fn text(value: &Value) -> &[u8] {
    value.as_str().unwrap().as_bytes()
}

fn bytes(value: &Value) -> Vec<u8> {
    hex::decode(value.as_str().unwrap().trim_start_matches("0x")).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().filter(|list| !list.is_empty()).unwrap()
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn rfc9380_hash_to_g1() {
    let file = load("rfc9380-bls12381g1-xmd-sha256-sswu-ro.json");
    for vector in list(&file["vectors"]) {
        let point = bls::hash_to_g1(text(&file["dst"]), text(&vector["msg"]));
        assert_eq!(point.x.into_bigint().to_bytes_be(), bytes(&vector["P"]["x"]));
        assert_eq!(point.y.into_bigint().to_bytes_be(), bytes(&vector["P"]["y"]));
    }
}

/// arkworks shows its expander only through hashing to a field. Two elements of Fq take 128 bytes,
/// the one length that this suite ever asks for.
#[test]
#[ignore = "needs ../shared/vectors"]
fn rfc9380_expand_message() {
    let file = load("rfc9380-expand-message-xmd-sha256-38.json");
    let hasher = <DefaultFieldHasher<sha2_ark::Sha256> as HashToField<Fq>>::new(text(&file["DST"]));
    let vectors: Vec<_> = list(&file["tests"]).iter().filter(|test| test["len_in_bytes"] == "0x80").collect();
    assert_eq!(vectors.len(), 5);
    for vector in vectors {
        let expected: Vec<Fq> =
            bytes(&vector["uniform_bytes"]).chunks(64).map(Fq::from_be_bytes_mod_order).collect();
        let found: [Fq; 2] = hasher.hash_to_field(text(&vector["msg"]));
        assert_eq!(found.to_vec(), expected);
    }
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn rfc9496_ristretto255() {
    let file = load("rfc9496-ristretto255.json");
    let element = |value: &Value| Element::from_bytes(bytes(value).try_into().unwrap());
    for (multiple, encoding) in (0u8..).zip(list(&file["generator_multiples"])) {
        let expected = Element::from(RistrettoPoint::mul_base(&Scalar::from(multiple)));
        assert_eq!(expected.bytes().to_vec(), bytes(encoding));
        assert_eq!(element(encoding), (multiple > 0).then_some(expected));
    }
    assert!(list(&file["invalid_encodings"]).iter().all(|encoding| element(encoding).is_none()));
    for vector in list(&file["from_uniform_bytes"]) {
        let point = RistrettoPoint::from_uniform_bytes(&bytes(&vector["input"]).try_into().unwrap());
        assert_eq!(Some(point.into()), element(&vector["output"]));
    }
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn drand_quicknet_rounds() {
    let file = load("drand-quicknet.json");
    let key: bls::PublicKey = decode("key", &bytes(&file["info"]["public_key"])).unwrap();
    for beacon in list(&file["beacons"]) {
        let signature = bls::Signature(bytes(&beacon["signature"]).try_into().unwrap());
        let signs = |round: u64| {
            let tag = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
            signature.verify_tagged(&key, tag, &Sha256::digest(round.to_be_bytes()))
        };
        let round = beacon["round"].as_u64().unwrap();
        assert!(signs(round) && !signs(round + 1));
    }
}
