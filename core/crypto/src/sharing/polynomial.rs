//! Polynomials over a group's scalars, and Lagrange interpolation, also in the exponent.
//!
//! Points are keyed by party, so no two have one position and no denominator is zero.

use std::{collections::BTreeMap, mem};

use zeroize::Zeroize;

use super::{Group, Party, Scalar};
use crate::Transcript;

/// Coefficients from the constant up, with no leading zero. It is wiped when dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial<G: Group>(Vec<Scalar<G>>);

impl<G: Group> Polynomial<G> {
    pub fn new(mut coefficients: Vec<Scalar<G>>) -> Self {
        while coefficients.pop_if(|last| *last == Scalar::zero()).is_some() {}
        Self(coefficients)
    }

    /// Uniform if the transcript holds a secret seed.
    pub fn sample(degree: usize, seeded: &Transcript) -> Self {
        Self::new(
            (0..=degree).map(|k| Scalar::hash(seeded.clone().with("power", &k), "coefficient")).collect(),
        )
    }

    /// The polynomial of least degree through the points.
    pub fn interpolate(points: &BTreeMap<Party, Scalar<G>>) -> Self {
        Self::newton(points).0
    }

    /// The interpolating polynomial, and the monic one that vanishes at the points.
    pub(super) fn newton(points: &BTreeMap<Party, Scalar<G>>) -> (Self, Self) {
        let (mut fitted, mut vanishing) = (Self::new(Vec::new()), Self::new(vec![Scalar::one()]));
        for (&party, &y) in points {
            let x = Scalar::position(party);
            fitted = fitted.plus(&vanishing, (y - fitted.evaluate(x)) * vanishing.evaluate(x).inverse(), 0);
            vanishing = vanishing.times(&Self::new(vec![Scalar::zero() - x, Scalar::one()]));
        }
        (fitted, vanishing)
    }

    pub fn coefficients(&self) -> &[Scalar<G>] {
        &self.0
    }

    pub fn coefficient(&self, power: usize) -> Scalar<G> {
        self.0.get(power).copied().unwrap_or_else(Scalar::zero)
    }

    pub fn evaluate(&self, x: Scalar<G>) -> Scalar<G> {
        self.0.iter().rev().fold(Scalar::zero(), |sum, &coefficient| sum * x + coefficient)
    }

    pub fn share(&self, party: Party) -> Scalar<G> {
        self.evaluate(Scalar::position(party))
    }

    /// self + factor · X^shift · other.
    pub(super) fn plus(&self, other: &Self, factor: Scalar<G>, shift: usize) -> Self {
        let added = |k: usize| k.checked_sub(shift).map_or(Scalar::zero(), |k| factor * other.coefficient(k));
        Self::new(
            (0..self.0.len().max(other.0.len() + shift)).map(|k| self.coefficient(k) + added(k)).collect(),
        )
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        let terms = other.0.iter().enumerate();
        terms.fold(Self::new(Vec::new()), |sum, (shift, &factor)| sum.plus(self, factor, shift))
    }

    /// The quotient and the remainder, unless the divisor is zero.
    pub(super) fn divide(&self, divisor: &Self) -> Option<(Self, Self)> {
        let scale = divisor.0.last()?.inverse();
        let (mut quotient, mut rest) = (Vec::new(), self.clone());
        for shift in (0..(self.0.len() + 1).saturating_sub(divisor.0.len())).rev() {
            let factor = rest.coefficient(shift + divisor.0.len() - 1) * scale;
            rest = rest.plus(divisor, Scalar::zero() - factor, shift);
            quotient.push(factor);
        }
        quotient.reverse();
        Some((Self::new(quotient), rest))
    }
}

impl<G: Group> Drop for Polynomial<G> {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

/// Lagrange's basis for some distinct parties. Once made, it gives weights in linear time.
pub(super) struct Basis<G: Group> {
    positions: Vec<Scalar<G>>,
    /// The inverse of each party's denominator.
    scales: Vec<Scalar<G>>,
}

impl<G: Group> Basis<G> {
    pub fn new(parties: impl Iterator<Item = Party>) -> Self {
        let positions: Vec<Scalar<G>> = parties.map(Scalar::position).collect();
        let denominator = |&own: &Scalar<G>| {
            let others = positions.iter().filter(|&&other| other != own);
            others.fold(Scalar::one(), |product, &other| product * (own - other))
        };
        let denominators: Vec<_> = positions.iter().map(denominator).collect();
        // One inversion serves them all.
        let inverse = denominators.iter().fold(Scalar::one(), |product, &next| product * next).inverse();
        let scales = cofactors(&denominators).into_iter().map(|others| others * inverse).collect();
        Self { positions, scales }
    }

    pub fn weights(&self, x: Scalar<G>) -> Vec<Scalar<G>> {
        let distances: Vec<_> = self.positions.iter().map(|&position| x - position).collect();
        cofactors(&distances).into_iter().zip(&self.scales).map(|(above, &scale)| above * scale).collect()
    }

    /// Interpolates the parties' public points, in their order, at x.
    pub fn in_exponent(&self, points: impl Iterator<Item = G>, x: Scalar<G>) -> G {
        G::combine_public(&self.weights(x).into_iter().zip(points).collect::<Vec<_>>())
    }
}

/// For each factor, the product of the others.
fn cofactors<G: Group>(factors: &[Scalar<G>]) -> Vec<Scalar<G>> {
    let running = |product: &mut Scalar<G>, &factor| Some(mem::replace(product, *product * factor));
    let after: Vec<_> = factors.iter().rev().scan(Scalar::one(), running).collect();
    let before = factors.iter().scan(Scalar::one(), running);
    before.zip(after.into_iter().rev()).map(|(before, after)| before * after).collect()
}

/// The weights, in order, that turn these distinct parties' evaluations into the one at x.
pub fn lagrange<G: Group>(parties: &[Party], x: Scalar<G>) -> Vec<Scalar<G>> {
    Basis::new(parties.iter().copied()).weights(x)
}

/// Interpolates public points at x.
pub fn interpolate_in_exponent<G: Group>(points: &BTreeMap<Party, G>, x: Scalar<G>) -> G {
    Basis::new(points.keys().copied()).in_exponent(points.values().copied(), x)
}
