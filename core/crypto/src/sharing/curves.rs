//! The two groups that secrets are shared in.
//!
//! ristretto255 is constant time wherever a secret is involved. In G2 a secret scalar goes through
//! the blinded ladder of [`crate::bls`], with the limits stated there.

use std::ops::Add;

use ark_bls12_381 as stock;
use ark_ec::{
    CurveGroup, PrimeGroup,
    hashing::{HashToCurve, curve_maps::wb::WBMap, map_to_curve_hasher::MapToCurveBasedHasher},
    scalar_mul::glv::GLVConfig,
};
use ark_ff::{Field, PrimeField, Zero, field_hashers::DefaultFieldHasher};
use ark_serialize::CanonicalDeserialize;
use borsh::{BorshDeserialize, BorshSerialize, io};
use curve25519_dalek::{
    RistrettoPoint,
    constants::RISTRETTO_BASEPOINT_POINT,
    traits::{MultiscalarMul, VartimeMultiscalarMul},
};

use super::{Group, Scalar};
use crate::{
    Transcript,
    bls::{
        self,
        curve::{Fr, G2Config, G2Projective, from_stock},
    },
    encoding::encode,
    group::Element,
};

const HASH_TAG: &[u8] = b"OSTRAKA-V01-CS01-with-BLS12381G2_XMD:SHA-256_SSWU_RO_";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ristretto(pub RistrettoPoint);

/// The group of BLS public keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct G2(G2Projective);

impl Group for Ristretto {
    const NAME: &'static str = "ristretto255";
    type Field = curve25519_dalek::Scalar;

    fn identity() -> Self {
        Self(RistrettoPoint::default())
    }

    fn generator() -> Self {
        Self(RISTRETTO_BASEPOINT_POINT)
    }

    fn hash(transcript: Transcript) -> Self {
        Self(transcript.point("point"))
    }

    fn combine_secret(terms: &[(Scalar<Self>, Self)]) -> Self {
        Self(RistrettoPoint::multiscalar_mul(terms.iter().map(|t| &t.0.0), terms.iter().map(|t| &t.1.0)))
    }

    fn combine_public(terms: &[(Scalar<Self>, Self)]) -> Self {
        let (scalars, points) = (terms.iter().map(|t| &t.0.0), terms.iter().map(|t| &t.1.0));
        Self(RistrettoPoint::vartime_multiscalar_mul(scalars, points))
    }

    fn reduce(wide: &[u8; 64]) -> Self::Field {
        Self::Field::from_bytes_mod_order_wide(wide)
    }

    fn invert(value: Self::Field) -> Self::Field {
        value.invert()
    }

    fn field_to_bytes(value: &Self::Field) -> [u8; 32] {
        value.to_bytes()
    }

    fn field_from_bytes(bytes: [u8; 32]) -> Option<Self::Field> {
        Self::Field::from_canonical_bytes(bytes).into_option()
    }
}

impl Group for G2 {
    const NAME: &'static str = "BLS12-381 G2";
    type Field = Fr;

    fn identity() -> Self {
        Self(G2Projective::zero())
    }

    fn generator() -> Self {
        Self(G2Projective::generator())
    }

    fn hash(transcript: Transcript) -> Self {
        type Hasher = MapToCurveBasedHasher<
            stock::G2Projective,
            DefaultFieldHasher<sha2_ark::Sha256>,
            WBMap<stock::g2::Config>,
        >;
        let point = Hasher::new(HASH_TAG).and_then(|hasher| hasher.hash(&transcript.digest().0));
        #[expect(clippy::expect_used, reason = "the map is total; only wrong curve constants could fail")]
        Self(from_stock(point.expect("a total map")).into())
    }

    fn combine_secret(terms: &[(Scalar<Self>, Self)]) -> Self {
        Self(terms.iter().map(|(scalar, base)| scalar.secret_key().multiply(base.0, &encode(base))).sum())
    }

    fn combine_public(terms: &[(Scalar<Self>, Self)]) -> Self {
        Self(terms.iter().map(|(scalar, base)| G2Config::glv_mul_projective(base.0, scalar.0)).sum())
    }

    fn reduce(wide: &[u8; 64]) -> Fr {
        Fr::from_le_bytes_mod_order(wide)
    }

    fn invert(value: Fr) -> Fr {
        value.inverse().unwrap_or_default()
    }

    fn field_to_bytes(value: &Fr) -> [u8; 32] {
        bls::compress(value)
    }

    fn field_from_bytes(bytes: [u8; 32]) -> Option<Fr> {
        Fr::deserialize_compressed(&bytes[..]).ok()
    }
}

impl G2 {
    /// The key that verifies signatures by this point's logarithm, unless it is the identity.
    pub fn public_key(&self) -> Option<bls::PublicKey> {
        (!self.0.is_zero()).then(|| bls::PublicKey(self.0.into_affine()))
    }
}

impl Scalar<G2> {
    /// Signs with a share.
    pub fn secret_key(&self) -> bls::SecretKey {
        bls::SecretKey::from_scalar(self.0)
    }
}

impl Add for Ristretto {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Add for G2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl BorshSerialize for Ristretto {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        Element::from(self.0).serialize(writer)
    }
}

impl BorshDeserialize for Ristretto {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        Element::deserialize_reader(reader).map(|element| Self(element.point()))
    }
}

impl BorshSerialize for G2 {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        bls::PublicKey(self.0.into_affine()).serialize(writer)
    }
}

impl BorshDeserialize for G2 {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        bls::PublicKey::deserialize_reader(reader).map(|key| Self(key.0.into()))
    }
}
