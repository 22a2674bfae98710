//! Pedersen commitments to polynomials (Das et al., section 3.1).
//!
//! They hide unconditionally, bind unless discrete logarithms can be found, and add.

use std::{
    collections::BTreeMap,
    iter::Sum,
    ops::{Add, Mul, Sub},
};

use borsh::{BorshDeserialize, BorshSerialize};
use zeroize::Zeroize;

use super::{Circle, Group, Party, Scalar, polynomial::Polynomial};
use crate::Transcript;

/// A secret polynomial and the one that blinds it.
#[derive(Clone, Debug)]
pub struct Blinded<G: Group> {
    pub value: Polynomial<G>,
    pub blinding: Polynomial<G>,
}

/// Both polynomials at one position: a share. It is wiped when dropped.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Opening<G: Group> {
    pub value: Scalar<G>,
    pub blinding: Scalar<G>,
}

/// A commitment to each coefficient, from the constant up. Its length fixes the degree, so whoever
/// takes one from a peer checks [`Commitment::has_degree`].
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Commitment<G: Group>(pub Vec<G>);

impl<G: Group> Blinded<G> {
    /// Uniform if the transcript holds a secret seed.
    pub fn sample(degree: usize, seeded: &Transcript) -> Self {
        let part = |name: &str| Polynomial::sample(degree, &seeded.clone().with("part", name));
        Self { value: part("value"), blinding: part("blinding") }
    }

    /// Applies one way of fitting a polynomial to the values and to the blindings.
    pub fn fit(
        shares: &BTreeMap<Party, Opening<G>>,
        fit: impl Fn(&BTreeMap<Party, Scalar<G>>) -> Option<Polynomial<G>>,
    ) -> Option<Self> {
        let part = |pick: fn(&Opening<G>) -> Scalar<G>| {
            fit(&shares.iter().map(|(&party, share)| (party, pick(share))).collect())
        };
        Some(Self { value: part(|share| share.value)?, blinding: part(|share| share.blinding)? })
    }

    pub fn share(&self, party: Party) -> Opening<G> {
        Opening { value: self.value.share(party), blinding: self.blinding.share(party) }
    }

    pub fn commit(&self, circle: &Circle<G>) -> Commitment<G> {
        let length = self.value.coefficients().len().max(self.blinding.coefficients().len());
        let pair = |k| Opening { value: self.value.coefficient(k), blinding: self.blinding.coefficient(k) };
        Commitment((0..length).map(|k| pair(k).commit(circle)).collect())
    }
}

impl<G: Group> Opening<G> {
    pub fn commit(&self, circle: &Circle<G>) -> G {
        G::combine_secret(&[(self.value, G::generator()), (self.blinding, circle.blinder())])
    }
}

impl<G: Group> Commitment<G> {
    pub fn has_degree(&self, degree: usize) -> bool {
        self.0.len() == degree + 1
    }

    /// The commitment to the secret.
    pub fn constant(&self) -> G {
        self.0.first().copied().unwrap_or_else(G::identity)
    }

    /// The commitment to the party's share.
    pub fn share(&self, party: Party) -> G {
        self.0
            .iter()
            .rev()
            .copied()
            .reduce(|sum, next| sum.times_position(party) + next)
            .unwrap_or_else(G::identity)
    }

    /// Equation 2.
    pub fn is_opened_by(&self, circle: &Circle<G>, party: Party, opening: &Opening<G>) -> bool {
        opening.commit(circle) == self.share(party)
    }
}

impl<'a, G: Group> Sum<&'a Self> for Commitment<G> {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        let mut sums = Vec::new();
        for term in terms {
            sums.resize(sums.len().max(term.0.len()), G::identity());
            sums.iter_mut().zip(&term.0).for_each(|(sum, &next)| *sum = *sum + next);
        }
        Self(sums)
    }
}

impl<G: Group> Add for &Opening<G> {
    type Output = Opening<G>;

    fn add(self, other: Self) -> Opening<G> {
        Opening { value: self.value + other.value, blinding: self.blinding + other.blinding }
    }
}

impl<G: Group> Sub for &Opening<G> {
    type Output = Opening<G>;

    fn sub(self, other: Self) -> Opening<G> {
        Opening { value: self.value - other.value, blinding: self.blinding - other.blinding }
    }
}

impl<G: Group> Mul<Scalar<G>> for &Opening<G> {
    type Output = Opening<G>;

    fn mul(self, factor: Scalar<G>) -> Opening<G> {
        Opening { value: self.value * factor, blinding: self.blinding * factor }
    }
}

impl<'a, G: Group> Sum<&'a Self> for Opening<G> {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.fold(Self { value: Scalar::zero(), blinding: Scalar::zero() }, |sum, term| &sum + term)
    }
}

impl<G: Group> Drop for Opening<G> {
    fn drop(&mut self) {
        self.value.zeroize();
        self.blinding.zeroize();
    }
}
