//! Interpolation precomputed for a set of senders (Meng et al., section VI-C).
//!
//! The paper keeps the Lagrange weights at zero. A check against the commitment needs every
//! coefficient, so this keeps the whole Lagrange polynomials: (t + 1)² products a round.

use curve25519_dalek::Scalar;

use super::{Party, Share};

#[derive(Clone, Debug, Default)]
pub(super) struct Interpolation {
    senders: Vec<Party>,
    /// For each sender, the monic polynomial that vanishes at the others, highest power first.
    quotients: Vec<Vec<Scalar>>,
    /// The inverse of its value at the sender.
    scales: Vec<Scalar>,
}

impl Interpolation {
    /// The senders are distinct.
    pub fn new(senders: Vec<Party>) -> Self {
        let positions: Vec<Scalar> = senders.iter().map(|&sender| Share::position(sender).0).collect();
        let mut vanishing = vec![Scalar::ONE];
        for x in &positions {
            vanishing.push(Scalar::ZERO);
            let mut above = Scalar::ZERO;
            for coefficient in &mut vanishing {
                (above, *coefficient) = (*coefficient, *coefficient - x * above);
            }
        }
        let divide = |x: &Scalar| -> Vec<Scalar> {
            let step = |carry: &mut Scalar, coefficient: &Scalar| {
                *carry = *carry * x + coefficient;
                Some(*carry)
            };
            vanishing.iter().take(positions.len()).scan(Scalar::ZERO, step).collect()
        };
        let quotients: Vec<_> = positions.iter().map(divide).collect();
        let mut scales: Vec<_> = quotients.iter().zip(&positions).map(|(q, x)| horner(q.iter(), x)).collect();
        Scalar::invert_batch_alloc(&mut scales);
        Self { senders, quotients, scales }
    }

    pub fn senders(&self) -> &[Party] {
        &self.senders
    }

    /// Coefficients from the constant up, given the senders' values in order.
    pub fn fit(&self, values: impl Iterator<Item = Share>) -> Vec<Scalar> {
        let mut coefficients = vec![Scalar::ZERO; self.senders.len()];
        for ((quotient, scale), value) in self.quotients.iter().zip(&self.scales).zip(values) {
            let factor = scale * value.0;
            coefficients.iter_mut().rev().zip(quotient).for_each(|(sum, term)| *sum += factor * term);
        }
        coefficients
    }
}

/// The value at x of the polynomial with these coefficients, highest power first.
pub(super) fn horner<'a>(coefficients: impl Iterator<Item = &'a Scalar>, x: &Scalar) -> Scalar {
    coefficients.fold(Scalar::ZERO, |sum, coefficient| sum * x + coefficient)
}
