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
//! fit a mix packet. The price is that a batch is checked one by one, which a [`Verifier`] speeds up.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{
    RistrettoPoint, Scalar, constants::RISTRETTO_BASEPOINT_POINT, traits::MultiscalarMul,
};
use rand::CryptoRng;
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

use super::{Issue, IssueName, Mark, RingError, Scheme, Signed, Trace, comb::Comb};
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
        Line::new(issue, key, message).map(|line| line.sign(&[], rng))
    }

    fn verify_all(issue: Issue, batch: &[Signed<Self>], _: &mut impl CryptoRng) -> bool {
        batch.iter().all(|(message, signature)| signature.covers(issue, message, &[]))
    }

    fn marks(issue: Issue, (message, signature): Signed<Self>) -> Vec<Mark> {
        marks(statement(issue.name(), message).point("A0"), signature.slope, issue.ring.keys().len())
    }

    fn trace(issue: Issue, first: Signed<Self>, second: Signed<Self>) -> Trace {
        if first.0 == second.0 && first.1.slope == second.1.slope {
            return Trace::Linked;
        }
        let mut pairs = Self::marks(issue, first).into_iter().zip(Self::marks(issue, second));
        pairs.position(|(a, b)| a == b).map_or(Trace::Independent, Trace::Signer)
    }
}

/// The first half of signing: the signer's line for a message. More can then be signed that depends on it.
pub struct Line<'a> {
    issue: Issue<'a>,
    key: &'a SecretKey,
    position: Zeroizing<u32>,
    statement: Transcript,
    slope: Element,
}

impl<'a> Line<'a> {
    pub fn new(issue: Issue<'a>, key: &'a SecretKey, message: &[u8]) -> Result<Self, RingError> {
        let (position, statement) =
            (Zeroizing::new(issue.ring.position(&key.public())? + 1), statement(issue.name(), message));
        let slope =
            (base(issue) * key.scalar() - statement.clone().point("A0")) * Scalar::from(*position).invert();
        Ok(Self { issue, key, position, statement, slope: slope.into() })
    }

    /// A1.
    pub fn slope(&self) -> Element {
        self.slope
    }

    /// The challenge also covers the attachment, which tracing ignores.
    pub fn sign(self, attachment: &[u8], rng: &mut impl CryptoRng) -> Signature {
        let Self { issue, key, position, statement, slope } = self;
        let (h, origin) = (base(issue), statement.clone().point("A0"));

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
        let gap =
            Zeroizing::new(challenge(statement, slope, attachment, &commitments) - challenge_sum(&answers));
        for (j, (c, z)) in (1u32..).zip(&mut answers) {
            let delta = Scalar::conditional_select(&Scalar::ZERO, &gap, j.ct_eq(&position));
            c.0 += delta;
            z.0 -= delta * key.scalar();
        }
        Signature { slope, answers }
    }
}

impl Signature {
    /// A1.
    pub fn slope(&self) -> Element {
        self.slope
    }

    /// Whether a member signed the message and the attachment.
    pub fn covers(&self, issue: Issue, message: &[u8], attachment: &[u8]) -> bool {
        let (keys, statement) = (issue.ring.keys(), statement(issue.name(), message));
        let on_keys = keys.iter().zip(&self.answers).map(|(member, (c, z))| {
            RistrettoPoint::vartime_double_scalar_mul_basepoint(&c.0, &member.point(), &z.0)
        });
        self.answers.len() == keys.len()
            && self.closes(statement, attachment, &Comb::new(base(issue), keys.len()), on_keys)
    }

    /// Whether the challenges sum to the hash, given each zG + cX_j. Since cσ_j = cA0 + cjA1, each
    /// zh + cσ_j takes three tables and no doubling.
    fn closes(
        &self,
        statement: Transcript,
        attachment: &[u8],
        base: &Comb,
        on_keys: impl Iterator<Item = RistrettoPoint>,
    ) -> bool {
        let Self { slope, answers } = self;
        let [origins, slopes] =
            [statement.clone().point("A0"), slope.point()].map(|point| Comb::new(point, answers.len()));
        let branch = |((j, on_key), (c, z)): ((u32, RistrettoPoint), &(Exponent, Exponent))| {
            [on_key, base.add_to(slopes.add_to(origins.times(&c.0), &(c.0 * Scalar::from(j))), &z.0)]
        };
        let commitments: Vec<_> = (1..).zip(on_keys).zip(answers).flat_map(branch).collect();
        challenge(statement, *slope, attachment, &commitments) == challenge_sum(answers)
    }

    pub fn encoded_bytes(members: usize) -> usize {
        32 + 4 + 64 * members
    }
}

/// Checks about one signature for each member of an issue, faster than [`Signature::covers`]: G, h and
/// each X_j recur in every signature, so they keep their tables.
pub struct Verifier {
    issue: IssueName,
    generator: Comb,
    base: Comb,
    members: Arc<[Comb]>,
}

impl Verifier {
    pub fn new(issue: Issue) -> Self {
        let size = issue.ring.keys().len();
        Self {
            issue: issue.name(),
            generator: Comb::new(RISTRETTO_BASEPOINT_POINT, size * size),
            base: Comb::new(base(issue), size * size),
            members: issue.ring.combs(),
        }
    }

    pub fn issue(&self) -> IssueName {
        self.issue
    }

    /// The signature's marks, if a member signed the message and the attachment.
    pub fn verify(&self, signature: &Signature, message: &[u8], attachment: &[u8]) -> Option<Vec<Mark>> {
        let (statement, size) = (statement(self.issue, message), self.members.len());
        let on_keys = self.members.iter().zip(&signature.answers);
        let on_keys = on_keys.map(|(member, (c, z))| member.add_to(self.generator.times(&z.0), &c.0));
        (signature.answers.len() == size
            && signature.closes(statement.clone(), attachment, &self.base, on_keys))
        .then(|| marks(statement.point("A0"), signature.slope, size))
    }
}

/// The doubles of the σ_j, which share one inversion to encode.
fn marks(origin: RistrettoPoint, slope: Element, members: usize) -> Vec<Mark> {
    let sigmas: Vec<_> = line(origin, slope).take(members).collect();
    (1..).zip(RistrettoPoint::double_and_compress_batch(&sigmas).iter().map(|double| double.0)).collect()
}

fn base(issue: Issue) -> RistrettoPoint {
    issue.transcript("fujisaki-suzuki base").point("h")
}

fn statement(issue: IssueName, message: &[u8]) -> Transcript {
    issue.transcript("fujisaki-suzuki signature").with("message", message)
}

/// σ_1, σ_2, ...
fn line(origin: RistrettoPoint, slope: Element) -> impl Iterator<Item = RistrettoPoint> {
    std::iter::successors(Some(origin), move |sigma| Some(sigma + slope.point())).skip(1)
}

/// Hashes the doubles of the commitments, which bind as well and share one inversion to encode.
fn challenge(
    statement: Transcript,
    slope: Element,
    attachment: &[u8],
    commitments: &[RistrettoPoint],
) -> Scalar {
    let doubles: Vec<[u8; 32]> =
        RistrettoPoint::double_and_compress_batch(commitments).iter().map(|c| c.0).collect();
    statement
        .with("A1", &slope)
        .with("attachment", attachment)
        .with("commitments", &doubles)
        .scalar("challenge")
}

fn challenge_sum(answers: &[(Exponent, Exponent)]) -> Scalar {
    answers.iter().map(|(c, _)| c.0).sum()
}
