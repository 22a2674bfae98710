//! Polynomials over a group's scalars, and Lagrange interpolation, also in the exponent.
//!
//! Points are keyed by party, so no two have one position and no denominator is zero.

use std::collections::BTreeMap;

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

/// The weights, in order, that turn these distinct parties' evaluations into the one at x.
pub fn lagrange<G: Group>(parties: &[Party], x: Scalar<G>) -> Vec<Scalar<G>> {
    let weight = |&own: &Party| {
        let others = parties.iter().filter(|&&other| other != own).map(|&other| Scalar::position(other));
        let (above, below) = others.fold((Scalar::one(), Scalar::one()), |(above, below), other| {
            (above * (x - other), below * (Scalar::position(own) - other))
        });
        above * below.inverse()
    };
    parties.iter().map(weight).collect()
}

/// Interpolates public points at x.
pub fn interpolate_in_exponent<G: Group>(points: &BTreeMap<Party, G>, x: Scalar<G>) -> G {
    let parties: Vec<Party> = points.keys().copied().collect();
    G::combine_public(&lagrange(&parties, x).into_iter().zip(points.values().copied()).collect::<Vec<_>>())
}
