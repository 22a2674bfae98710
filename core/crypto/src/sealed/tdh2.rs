//! TDH2 (Shoup and Gennaro, "Securing Threshold Cryptosystems against Chosen Ciphertext Attack"), with
//! group elements as messages, so that a sealed ballot is also a row of ElGamal ciphertexts.
//!
//! Each element proves that its mask rG and a twin rḠ have one logarithm. One challenge covers the
//! label and the whole row, so no part can be copied, spliced or re-randomised by anyone who does not
//! know its r.
//!
//! Randomness comes from the generator alone. If it were derived from the voter's key, whoever issued
//! that key could test guesses of the vote.

use std::sync::LazyLock;

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{
    RistrettoPoint, Scalar,
    traits::{Identity, VartimeMultiscalarMul},
};
use rand::CryptoRng;
use zeroize::Zeroizing;

use super::{Ciphertext, ELEMENT_BYTES, Row, SealingKey, embed, row_width};
use crate::{
    Digest, NetworkId, Transcript,
    group::{Element, Exponent},
};

/// Ḡ.
static TWIN_BASE: LazyLock<RistrettoPoint> =
    LazyLock::new(|| Transcript::new("tdh2 generator", &NetworkId::default()).point("generator"));

/// Whose ballot it is, and where.
#[derive(Clone, Copy)]
pub struct Label {
    pub network: NetworkId,
    pub instance: Digest,
    /// The tag of the ring signature that will cover it.
    pub tag: [u8; 32],
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Sealed {
    parts: Vec<Part>,
    challenge: Exponent,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
struct Part {
    ciphertext: Ciphertext,
    twin: Element,
    response: Exponent,
}

/// The first half of sealing, for a label that depends on the ciphertexts.
pub struct Unproved {
    key: Element,
    statement: Vec<(Ciphertext, Element)>,
    secrets: Zeroizing<Vec<[Scalar; 2]>>,
}

impl Unproved {
    pub fn new(key: &SealingKey, message: &[u8], rng: &mut impl CryptoRng) -> Self {
        let secrets = message.chunks(ELEMENT_BYTES).map(|_| [Scalar::random(rng), Scalar::random(rng)]);
        let secrets = Zeroizing::new(secrets.collect::<Vec<_>>());
        let encrypt = |(chunk, [r, _]): (&[u8], &[Scalar; 2])| {
            (
                key.blind(RistrettoPoint::identity(), embed(chunk, rng).point(), r),
                Element::from(*TWIN_BASE * r),
            )
        };
        let statement: Vec<_> = message.chunks(ELEMENT_BYTES).zip(secrets.iter()).map(encrypt).collect();
        Self { key: key.key, statement, secrets }
    }

    pub fn row(&self) -> Row {
        self.statement.iter().map(|(ciphertext, _)| *ciphertext).collect()
    }

    /// Two proofs with one nonce would reveal the randomness, so this consumes it.
    pub fn prove(self, label: Label) -> Sealed {
        let Self { key, statement, secrets } = self;
        let commitments = secrets.iter().flat_map(|[_, s]| [RistrettoPoint::mul_base(s), *TWIN_BASE * s]);
        let e = challenge(&key, label, &statement, commitments);
        let part = |((ciphertext, twin), [r, s]): (_, &[Scalar; 2])| Part {
            ciphertext,
            twin,
            response: Exponent(s + e * r),
        };
        Sealed {
            parts: statement.into_iter().zip(secrets.iter()).map(part).collect(),
            challenge: Exponent(e),
        }
    }
}

impl Sealed {
    pub fn new(key: &SealingKey, label: Label, message: &[u8], rng: &mut impl CryptoRng) -> Self {
        Unproved::new(key, message, rng).prove(label)
    }

    /// The row, if this is a valid sealing of `length` bytes under the key and the label.
    pub fn verify(&self, key: &Element, label: Label, length: usize) -> Option<Row> {
        if self.parts.len() != row_width(length) {
            return None;
        }
        let minus_e = -self.challenge.0;
        let commitments = self.parts.iter().flat_map(|Part { ciphertext, twin, response }| {
            [
                RistrettoPoint::vartime_double_scalar_mul_basepoint(
                    &minus_e,
                    &ciphertext.mask.point(),
                    &response.0,
                ),
                RistrettoPoint::vartime_multiscalar_mul([minus_e, response.0], [twin.point(), *TWIN_BASE]),
            ]
        });
        let statement: Vec<_> = self.parts.iter().map(|part| (part.ciphertext, part.twin)).collect();
        (challenge(key, label, &statement, commitments) == self.challenge.0).then(|| self.row())
    }

    /// For a sealing that has been verified before.
    pub fn row(&self) -> Row {
        self.parts.iter().map(|part| part.ciphertext).collect()
    }

    /// The encoded length of any sealing of this many bytes.
    pub fn encoded_bytes(length: usize) -> usize {
        4 + 4 * 32 * row_width(length) + 32
    }
}

fn challenge(
    key: &Element,
    label: Label,
    statement: &[(Ciphertext, Element)],
    commitments: impl Iterator<Item = RistrettoPoint>,
) -> Scalar {
    Transcript::new("tdh2", &label.network)
        .with("instance", &label.instance)
        .with("tag", &label.tag)
        .with("key", key)
        .with("row", statement)
        .with("commitments", &commitments.map(Element::from).collect::<Vec<_>>())
        .scalar("challenge")
}
