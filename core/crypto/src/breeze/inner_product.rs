//! Proofs of a committed polynomial's value at every party's position (Meng et al., figures 7 and 8).
//!
//! Each fold's challenge comes from a Merkle root over all parties' messages, so the dealer folds
//! the coefficients and the generators once, and a party costs it two fixed-base multiplications a
//! fold. A proof shows knowledge of the coefficients. It does not hide them and runs in variable
//! time: the polynomial must be masked.
//!
//! Unlike the paper, a fold pairs neighbouring entries, and is scaled to need no inversion. An odd
//! last entry is paired with nothing rather than sent. Pairing it with a further generator would
//! let a polynomial of higher degree pass.

use std::iter;

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{RistrettoPoint, Scalar, traits::VartimeMultiscalarMul};

use super::{
    Party, Setup, Share,
    sizes::{LARGEST, list},
    tree::{self, Branch},
};
use crate::{
    Digest, Transcript,
    group::{Element, Exponent, vanishes},
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Proof {
    #[borsh(deserialize_with = "list::<_, _, { LARGEST.folds() }>")]
    pub folds: Vec<Fold>,
    /// The one coefficient that is left.
    pub last: Exponent,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Fold {
    pub left: Element,
    pub right: Element,
    pub root: Digest,
    pub branch: Branch,
}

/// What the prover keeps for one party.
struct Claim {
    party: Party,
    value: Scalar,
    scale: Scalar,
    powers: Vec<Scalar>,
    folds: Vec<Fold>,
}

/// One proof for each party, in order, for the polynomial with the first t + 1 of these coefficients.
pub fn prove(setup: &Setup, context: Transcript, coefficients: &[Scalar]) -> Vec<Proof> {
    let generators = setup.generators();
    let mut bases = generators.powers().to_vec();
    let mut coefficients = coefficients.to_vec();
    coefficients.resize(bases.len(), Scalar::ZERO);
    let mut transcript = start(context, combine(coefficients.iter().zip(&bases)));
    let claim = |party| {
        let powers: Vec<_> = powers(party).take(bases.len()).collect();
        let value = dot(coefficients.iter().zip(&powers));
        Claim { party, value, scale: scale(&transcript, party, value), powers, folds: Vec::new() }
    };
    let mut claims: Vec<_> = setup.parties().map(claim).collect();

    while bases.len() > 1 {
        let shared_left = combine(even(&coefficients).zip(odd(&bases)));
        let shared_right = combine(odd(&coefficients).zip(even(&bases)));
        let cross = |Claim { scale, powers, .. }: &Claim| {
            let carried = |value| generators.value_table() * &(scale * value);
            let left = shared_left + carried(dot(even(&coefficients).zip(odd(powers))));
            let right = shared_right + carried(dot(odd(&coefficients).zip(even(powers))));
            (Element::from(left), Element::from(right))
        };
        let crosses: Vec<_> = claims.iter().map(cross).collect();
        let leaves =
            claims.iter().zip(&crosses).map(|(c, (left, right))| leaf(c.party, c.value, left, right));
        let (root, branches) = tree::commit(leaves);
        let x = challenge(&mut transcript, root);
        for ((claim, (left, right)), branch) in claims.iter_mut().zip(crosses).zip(branches) {
            claim.folds.push(Fold { left, right, root, branch });
            claim.powers = fold(&claim.powers, |even, odd| even + x * odd);
        }
        coefficients = fold(&coefficients, |even, odd| x * even + odd);
        bases = fold(&bases, |even, odd| even + combine(iter::once((&x, &odd))));
    }
    let last = Exponent(coefficients.first().copied().unwrap_or_default());
    claims.into_iter().map(|claim| Proof { folds: claim.folds, last }).collect()
}

impl Proof {
    /// Whether the commitment is to a polynomial of degree at most t with this value for this party.
    pub fn verify(
        &self,
        setup: &Setup,
        context: Transcript,
        commitment: RistrettoPoint,
        party: Party,
        value: Scalar,
    ) -> bool {
        let is_bound = |Fold { left, right, root, branch }: &Fold| {
            branch.proves(setup, party, &leaf(party, value, left, right), *root)
        };
        if self.folds.len() != setup.sizes().folds() || !self.folds.iter().all(is_bound) {
            return false;
        }
        let mut transcript = start(context, commitment);
        let scale = scale(&transcript, party, value);
        // P' = x²L + xP + R as terms, and the last coefficient's factor on each generator.
        let (mut terms, mut carried) = (vec![(Scalar::ONE, commitment)], value);
        let mut factors = vec![self.last.0];
        for Fold { left, right, root, .. } in &self.folds {
            let x = challenge(&mut transcript, *root);
            terms.iter_mut().for_each(|term| term.0 *= x);
            terms.extend([(x * x, left.point()), (Scalar::ONE, right.point())]);
            carried *= x;
            factors = factors.iter().copied().chain(factors.iter().map(|factor| factor * x)).collect();
        }
        for ((factor, &base), power) in factors.iter().zip(setup.generators().powers()).zip(powers(party)) {
            terms.push((-factor, base));
            carried -= factor * power;
        }
        terms.push((scale * carried, setup.generators().value()));
        vanishes(&terms)
    }
}

fn start(context: Transcript, commitment: RistrettoPoint) -> Transcript {
    context.with("masked", &Element::from(commitment))
}

/// The paper's z_i. It stops a commitment from hiding a multiple of h that shifts the value.
fn scale(transcript: &Transcript, party: Party, value: Scalar) -> Scalar {
    transcript.clone().with("recipient", &party).with("value", &Exponent(value)).scalar("scale")
}

fn leaf(party: Party, value: Scalar, left: &Element, right: &Element) -> Digest {
    Digest::of("breeze fold", &(party, Exponent(value), left, right))
}

fn challenge(transcript: &mut Transcript, root: Digest) -> Scalar {
    *transcript = transcript.clone().with("root", &root);
    transcript.clone().scalar("fold")
}

fn powers(party: Party) -> impl Iterator<Item = Scalar> {
    let position = Share::position(party).0;
    iter::successors(Some(Scalar::ONE), move |power| Some(power * position))
}

fn even<T>(entries: &[T]) -> impl Iterator<Item = &T> {
    entries.iter().step_by(2)
}

fn odd<T>(entries: &[T]) -> impl Iterator<Item = &T> {
    entries.iter().skip(1).step_by(2)
}

fn fold<T: Copy + Default>(entries: &[T], join: impl Fn(T, T) -> T) -> Vec<T> {
    let odds = odd(entries).copied().chain([T::default()]);
    even(entries).zip(odds).map(|(&even, odd)| join(even, odd)).collect()
}

fn dot<'a>(pairs: impl Iterator<Item = (&'a Scalar, &'a Scalar)>) -> Scalar {
    pairs.map(|(a, b)| a * b).sum()
}

fn combine<'a>(terms: impl Iterator<Item = (&'a Scalar, &'a RistrettoPoint)>) -> RistrettoPoint {
    let (scalars, points): (Vec<&Scalar>, Vec<&RistrettoPoint>) = terms.unzip();
    RistrettoPoint::vartime_multiscalar_mul(scalars, points)
}
