//! Fujisaki and Suzuki, "Traceable Ring Signature": linear size, for small rings.
//!
//! The signer i draws the line through (0, A0) and (i, xh), where h is hashed from the issue and
//! A0 from the issue and the message, and proves that for some j the line's point σ_j = A0 + jA1
//! has the same logarithm to h as the key X_j has to G. Positions count from 1.
//!
//! The scheme has no link tag that could be published: xh is σ_i, so showing it shows i. Two lines
//! of one signer meet at (i, σ_i), and that is what a tracer looks up. σ_0 = A0 is no mark, since
//! all who sign one message share it.
//!
//! A signature holds challenges rather than commitments, which halves it, so that a hundred seats
//! fit a mix packet. The price is that a batch shares its tables but not its multiplications.

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{
    RistrettoPoint, Scalar,
    traits::{MultiscalarMul, VartimeMultiscalarMul},
};
use rand::CryptoRng;
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

use super::{Issue, Mark, RingError, Scheme, Signed, Trace};
use crate::{
    Transcript,
    group::{Element, Exponent},
    schnorr::SecretKey,
};

pub struct FujisakiSuzuki;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Signature {
    /// A1.
    slope: Element,
    /// (c_j, z_j) for each member.
    answers: Vec<(Exponent, Exponent)>,
}

impl Scheme for FujisakiSuzuki {
    type Signature = Signature;

    fn sign(
        issue: Issue,
        key: &SecretKey,
        message: &[u8],
        rng: &mut impl CryptoRng,
    ) -> Result<Signature, RingError> {
        let position = Zeroizing::new(issue.ring.position(&key.public())? + 1);
        let (h, statement) = (base(issue), statement(issue, message));
        let origin = statement.clone().point("A0");
        let slope = Element::from((h * key.scalar() - origin) * Scalar::from(*position).invert());

        // Every branch is simulated, the signer's too: its commitments are then those of the nonce
        // z + cx, and any other challenge c + δ is answered by z - δx.
        let mut answers = Vec::new();
        let mut commitments = Vec::new();
        for (member, sigma) in issue.ring.keys().iter().zip(line(origin, slope)) {
            let (c, z) = (Scalar::random(rng), Scalar::random(rng));
            commitments.push(RistrettoPoint::mul_base(&z) + member.point() * c);
            commitments.push(RistrettoPoint::multiscalar_mul([z, c], [h, sigma]));
            answers.push((Exponent(c), Exponent(z)));
        }
        let gap = Zeroizing::new(challenge(statement, slope, &commitments) - challenge_sum(&answers));
        for (j, (c, z)) in (1u32..).zip(&mut answers) {
            let delta = Scalar::conditional_select(&Scalar::ZERO, &gap, j.ct_eq(&position));
            c.0 += delta;
            z.0 -= delta * key.scalar();
        }
        Ok(Signature { slope, answers })
    }

    fn verify_all(issue: Issue, batch: &[Signed<Self>], _: &mut impl CryptoRng) -> bool {
        let h = base(issue);
        batch.iter().all(|(message, Signature { slope, answers })| {
            if answers.len() != issue.ring.keys().len() {
                return false;
            }
            let statement = statement(issue, message);
            let branches =
                issue.ring.keys().iter().zip(line(statement.clone().point("A0"), *slope)).zip(answers);
            let commitments: Vec<RistrettoPoint> = branches
                .flat_map(|((member, sigma), (c, z))| {
                    [
                        RistrettoPoint::vartime_double_scalar_mul_basepoint(&c.0, &member.point(), &z.0),
                        RistrettoPoint::vartime_multiscalar_mul([z.0, c.0], [h, sigma]),
                    ]
                })
                .collect();
            challenge(statement, *slope, &commitments) == challenge_sum(answers)
        })
    }

    fn marks(issue: Issue, (message, signature): Signed<Self>) -> Vec<Mark> {
        let sigmas =
            line(statement(issue, message).point("A0"), signature.slope).take(issue.ring.keys().len());
        (1..).zip(sigmas.map(|sigma| sigma.compress().0)).collect()
    }

    fn trace(issue: Issue, first: Signed<Self>, second: Signed<Self>) -> Trace {
        if first.0 == second.0 && first.1.slope == second.1.slope {
            return Trace::Linked;
        }
        let mut pairs = Self::marks(issue, first).into_iter().zip(Self::marks(issue, second));
        pairs.position(|(a, b)| a == b).map_or(Trace::Independent, Trace::Signer)
    }
}

fn base(issue: Issue) -> RistrettoPoint {
    issue.transcript("fujisaki-suzuki base").point("h")
}

fn statement(issue: Issue, message: &[u8]) -> Transcript {
    issue.transcript("fujisaki-suzuki signature").with("message", message)
}

/// σ_1, σ_2, ...
fn line(origin: RistrettoPoint, slope: Element) -> impl Iterator<Item = RistrettoPoint> {
    std::iter::successors(Some(origin), move |sigma| Some(sigma + slope.point())).skip(1)
}

/// Hashes the doubles of the commitments, which bind as well and share one inversion to encode.
fn challenge(statement: Transcript, slope: Element, commitments: &[RistrettoPoint]) -> Scalar {
    let doubles: Vec<[u8; 32]> =
        RistrettoPoint::double_and_compress_batch(commitments).iter().map(|c| c.0).collect();
    statement.with("A1", &slope).with("commitments", &doubles).scalar("challenge")
}

fn challenge_sum(answers: &[(Exponent, Exponent)]) -> Scalar {
    answers.iter().map(|(c, _)| c.0).sum()
}
