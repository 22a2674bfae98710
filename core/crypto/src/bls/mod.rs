//! BLS signatures on BLS12-381: signatures in G1, keys in G2, hashing by RFC 9380.
//!
//! Aggregation is safe only over keys whose proofs of possession were checked.
//!
//! arkworks is not constant time. A secret scalar is blinded and multiplied on a ladder of fixed
//! length with branch-free swaps; the curve's formulas and the final inversion still branch on their
//! operands, and so does the field arithmetic outside WASM.

pub(crate) mod curve;
mod sums;

use std::{fmt, sync::LazyLock};

use ark_ec::{AffineRepr, CurveGroup, PrimeGroup, pairing::Pairing};
use ark_ff::{
    BigInt, BigInteger, PrimeField, Zero,
    field_hashers::{DefaultFieldHasher, HashToField},
};
use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};
use borsh::{BorshDeserialize, BorshSerialize, io};
use curve::{Bls12_381, Fq, Fq2, Fr, G1Affine, G1Projective, G2Affine, G2Projective};
use subtle::{Choice, ConditionallySelectable};
pub use sums::{Adder, KeySums};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{Digest, encoding::invalid};

const SIGNATURE_TAG: &[u8] = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_";
const POSSESSION_TAG: &[u8] = b"BLS_POP_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_";

type Prepared = <Bls12_381 as Pairing>::G2Prepared;
static MINUS_GENERATOR: LazyLock<Prepared> = LazyLock::new(|| (-G2Affine::generator()).into());

/// A secret key. It is wiped when dropped and never printed.
#[derive(Clone, ZeroizeOnDrop)]
pub struct SecretKey {
    scalar: Fr,
    blinding_seed: [u8; 32],
}

/// A point of G2 other than the identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey(pub(crate) G2Affine);

/// A compressed point of G1. Decompressing is costly, so it waits for
/// verification, and a stale message is dropped for free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Signature(pub [u8; 48]);

/// A statement on the curve, for verifying many signatures on it.
#[derive(Clone, Copy)]
pub struct Hashed(G1Affine);

impl Hashed {
    pub fn new(statement: &Digest) -> Self {
        Self(hash_to_g1(SIGNATURE_TAG, &statement.0))
    }
}

impl SecretKey {
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        let wide = Zeroizing::new([0u8, 1].map(|half| Digest::of("bls key", &(seed, half)).0));
        Self {
            scalar: Fr::from_le_bytes_mod_order(wide.as_flattened()),
            blinding_seed: Digest::of("bls blinding", seed).0,
        }
    }

    /// The key that a shared scalar stands for.
    pub(crate) fn from_scalar(scalar: Fr) -> Self {
        Self { scalar, blinding_seed: Digest::of("bls blinding", &scalar.into_bigint().0).0 }
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(self.multiply(G2Projective::generator(), &[]).into_affine())
    }

    pub fn sign(&self, statement: &Digest) -> Signature {
        self.sign_tagged(SIGNATURE_TAG, &statement.0)
    }

    /// Signs the public key itself, followed by whatever the holder wants bound to it.
    pub fn prove_possession(&self, context: &Digest) -> Signature {
        self.sign_tagged(POSSESSION_TAG, &self.public().possession_message(context))
    }

    fn sign_tagged(&self, tag: &[u8], message: &[u8]) -> Signature {
        Signature(compress(&self.multiply(hash_to_g1(tag, message).into_group(), message).into_affine()))
    }

    /// Montgomery's ladder on k + br, for the group order r and a secret 64-bit b that differs
    /// with each message. The sum always has 319 bits.
    pub(crate) fn multiply<G: CurveGroup + Swap>(&self, base: G, message: &[u8]) -> G {
        let widen = |BigInt([a, b, c, d]): BigInt<4>| BigInt([a, b, c, d, 0]);
        let [a, b, c, d, e, f, g, h, ..] = Digest::of("bls blinding", &(self.blinding_seed, message)).0;
        let blinding = u64::from_le_bytes([a, b, c, d, e, f, g, h]) | 3 << 62;
        let mut scalar = Zeroizing::new(widen(Fr::MODULUS).mul_low(&blinding.into()));
        scalar.add_with_carry(&widen(self.scalar.into_bigint()));

        let (mut low, mut high) = (base, base.double());
        for index in (0..318).rev() {
            let bit = Choice::from(u8::from(scalar.get_bit(index)));
            low.swap(&mut high, bit);
            high += low;
            low.double_in_place();
            low.swap(&mut high, bit);
        }
        low
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

impl PublicKey {
    /// Skips the check of the subgroup, which is most of decoding. For bytes that have passed it before.
    pub fn from_vouched(bytes: &[u8; 96]) -> Option<Self> {
        G2Affine::deserialize_compressed_unchecked(&bytes[..]).ok().map(Self)
    }

    pub fn to_bytes(&self) -> [u8; 96] {
        compress(&self.0)
    }

    pub fn verify_possession(&self, context: &Digest, proof: &Signature) -> bool {
        proof.verify_tagged(self, POSSESSION_TAG, &self.possession_message(context))
    }

    fn possession_message(&self, context: &Digest) -> Vec<u8> {
        [compress::<96>(&self.0).as_slice(), &context.0].concat()
    }
}

impl Signature {
    /// The sum of the signatures, unless one is not a point of the curve. Only the sum's subgroup
    /// matters, and verification checks it.
    pub fn aggregate<'a>(signatures: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let sum: Option<G1Projective> = signatures.into_iter().map(Self::on_curve).sum();
        Some(Self(compress(&sum?.into_affine())))
    }

    pub(crate) fn on_curve(&self) -> Option<G1Affine> {
        curve::decompress(&self.0)
    }

    /// Whether this is the sum of all these keys' signatures on the statement.
    pub fn verify<'a>(&self, keys: impl IntoIterator<Item = &'a PublicKey>, statement: &Digest) -> bool {
        let sum = keys.into_iter().map(|key| key.0).sum::<G2Projective>();
        !sum.is_zero() && self.verify_tagged(&PublicKey(sum.into_affine()), SIGNATURE_TAG, &statement.0)
    }

    /// Verifies under any ciphersuite's domain separation tag.
    pub fn verify_tagged(&self, key: &PublicKey, tag: &[u8], message: &[u8]) -> bool {
        self.verify_hashed(key, &Hashed(hash_to_g1(tag, message)))
    }

    pub fn verify_hashed(&self, key: &PublicKey, statement: &Hashed) -> bool {
        self.on_curve().filter(G1Affine::is_in_correct_subgroup_assuming_on_curve).is_some_and(|point| {
            let product =
                Bls12_381::multi_miller_loop([point, statement.0], [MINUS_GENERATOR.clone(), key.0.into()]);
            Bls12_381::final_exponentiation(product).is_some_and(|product| product.is_zero())
        })
    }
}

/// The suite BLS12381G1_XMD:SHA-256_SSWU_RO_ of RFC 9380.
pub fn hash_to_g1(tag: &[u8], message: &[u8]) -> G1Affine {
    let hasher: DefaultFieldHasher<sha2_ark::Sha256> = HashToField::<Fq>::new(tag);
    curve::map_to_g1(hasher.hash_to_field(message))
}

pub(crate) fn compress<const N: usize>(point: &impl CanonicalSerialize) -> [u8; N] {
    let mut bytes = [0; N];
    #[expect(clippy::expect_used, reason = "callers pass the group's own compressed size")]
    point.serialize_compressed(&mut bytes[..]).expect("a buffer of the right size");
    bytes
}

impl BorshSerialize for PublicKey {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        writer.write_all(&compress::<96>(&self.0))
    }
}

impl BorshDeserialize for PublicKey {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        let bytes = <[u8; 96]>::deserialize_reader(reader)?;
        let point = G2Affine::deserialize_compressed(&bytes[..]).ok().filter(|point| !point.is_zero());
        point.map(Self).ok_or_else(|| invalid("not a point of G2 other than the identity"))
    }
}

/// Exchange without a branch.
pub(crate) trait Swap {
    fn swap(&mut self, other: &mut Self, choice: Choice);
}

impl Swap for Fq {
    fn swap(&mut self, other: &mut Self, choice: Choice) {
        self.0.0.iter_mut().zip(&mut other.0.0).for_each(|(a, b)| u64::conditional_swap(a, b, choice));
    }
}

impl Swap for Fq2 {
    fn swap(&mut self, other: &mut Self, choice: Choice) {
        self.c0.swap(&mut other.c0, choice);
        self.c1.swap(&mut other.c1, choice);
    }
}

impl<C: ark_ec::short_weierstrass::SWCurveConfig<BaseField: Swap>> Swap
    for ark_ec::short_weierstrass::Projective<C>
{
    fn swap(&mut self, other: &mut Self, choice: Choice) {
        self.x.swap(&mut other.x, choice);
        self.y.swap(&mut other.y, choice);
        self.z.swap(&mut other.z, choice);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_blinded_ladder_agrees_with_plain_multiplication() {
        for seed in 0..64 {
            let key = SecretKey::from_seed(&[seed; 32]);
            let base = G1Projective::from(hash_to_g1(b"test", &[seed]));
            assert_eq!(key.multiply(base, &[seed]), base * key.scalar);
            assert_eq!(key.public().0, (G2Projective::generator() * key.scalar).into_affine());
        }
    }
}
