//! Keys of voters and organisers, and Schnorr signatures over a [`Transcript`].

use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{RistrettoPoint, Scalar, constants::RISTRETTO_BASEPOINT_POINT};
use rand::CryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{
    Digest, NetworkId, Transcript,
    group::{Element, Exponent, vanishes, weight},
    party::{Party, holder},
};

/// X = xG.
pub type PublicKey = Element;

/// A secret key x. It is wiped when dropped and never printed.
#[derive(Clone, ZeroizeOnDrop)]
pub struct SecretKey {
    scalar: Scalar,
    #[zeroize(skip)]
    public: PublicKey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Signature {
    commitment: Element,
    response: Exponent,
}

/// A public key with the proof that someone on this network knows its secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct ProvenKey {
    pub key: PublicKey,
    pub possession: Signature,
}

impl SecretKey {
    /// The key that a link's seed stands for on one network.
    pub fn from_seed(network: &NetworkId, seed: &[u8; 32]) -> Self {
        Self::derive(Transcript::new("secret key", network).with("seed", seed))
    }

    /// The transcript must hold a secret seed.
    pub(crate) fn derive(seeded: Transcript) -> Self {
        let scalar = seeded.scalar("x");
        Self { scalar, public: RistrettoPoint::mul_base(&scalar).into() }
    }

    pub fn public(&self) -> PublicKey {
        self.public
    }

    /// The secret of [`party_key`].
    #[must_use]
    pub fn for_party(&self, party: Party) -> Self {
        match offset(&self.public, party) {
            Some(offset) => Self { scalar: self.scalar + offset, public: party_key(&self.public, party) },
            None => self.clone(),
        }
    }

    pub(crate) fn scalar(&self) -> &Scalar {
        &self.scalar
    }

    /// Deterministic: the nonce is hashed from the key and the statement.
    pub fn sign(&self, statement: Transcript) -> Signature {
        let nonce = Zeroizing::new(statement.clone().with("secret", self.scalar.as_bytes()).scalar("nonce"));
        let commitment = RistrettoPoint::mul_base(&nonce).into();
        let challenge = challenge(statement, &self.public, &commitment);
        Signature { commitment, response: Exponent(*nonce + challenge * self.scalar) }
    }

    /// Diffie-Hellman: the holder of `other` gets the same from this public key.
    pub fn shared_with(&self, network: &NetworkId, other: &PublicKey) -> Digest {
        let (mut keys, shared) = ([self.public.bytes(), other.bytes()], other.point() * self.scalar);
        keys.sort_unstable();
        Transcript::new("shared key", network)
            .with("keys", &keys)
            .with("shared", shared.compress().as_bytes())
            .digest()
    }

    pub fn prove_possession(&self, network: &NetworkId) -> ProvenKey {
        ProvenKey { key: self.public, possession: self.sign(possession(network)) }
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey(..)")
    }
}

impl ProvenKey {
    pub fn verify(&self, network: &NetworkId) -> bool {
        self.possession.verify(&self.key, possession(network))
    }
}

impl Signature {
    pub fn verify(&self, key: &PublicKey, statement: Transcript) -> bool {
        let challenge = challenge(statement, key, &self.commitment);
        RistrettoPoint::vartime_double_scalar_mul_basepoint(&-challenge, &key.point(), &self.response.0)
            == self.commitment.point()
    }
}

/// A distinct key for each party that one holder is. The first is the holder's own.
pub fn party_key(key: &PublicKey, party: Party) -> PublicKey {
    offset(key, party).map_or(*key, |offset| (key.point() + RistrettoPoint::mul_base(&offset)).into())
}

fn offset(key: &PublicKey, party: Party) -> Option<Scalar> {
    let named = || Transcript::new("party key", &NetworkId::default()).with("key", key).with("party", &party);
    (holder(party) != party).then(|| named().scalar("offset"))
}

/// Checks every proof of possession in one multi-scalar multiplication.
pub fn verify_possession(network: &NetworkId, keys: &[ProvenKey], rng: &mut impl CryptoRng) -> bool {
    let statement = possession(network);
    verify_all(keys.iter().map(|proven| (weight(rng), &proven.key, &proven.possession, statement.clone())))
}

/// Checks every signature at once, under weights that no signer could know before signing.
pub(crate) fn verify_all<'a>(
    claims: impl Iterator<Item = (Scalar, &'a PublicKey, &'a Signature, Transcript)>,
) -> bool {
    let (mut terms, mut base) = (Vec::new(), Scalar::ZERO);
    for (w, key, Signature { commitment, response }, statement) in claims {
        terms.push((w, commitment.point()));
        terms.push((w * challenge(statement, key, commitment), key.point()));
        base -= w * response.0;
    }
    terms.push((base, RISTRETTO_BASEPOINT_POINT));
    vanishes(&terms)
}

fn possession(network: &NetworkId) -> Transcript {
    Transcript::new("key possession", network)
}

fn challenge(statement: Transcript, key: &PublicKey, commitment: &Element) -> Scalar {
    statement.with("signer", key).with("commitment", commitment).scalar("challenge")
}
