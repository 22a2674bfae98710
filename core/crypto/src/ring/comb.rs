//! Multiples of one point, for many multiplications by public scalars. Each then takes a few dozen
//! additions and no doubling, in variable time.

use std::{fmt, iter::successors};

use curve25519_dalek::{RistrettoPoint, Scalar};

/// A scalar's 253 bits, and one for the carry of its signed digits.
const BITS: usize = 254;

pub struct Comb {
    width: usize,
    /// Row i holds 1 to 2^(width - 1) times 2^(i width) times the point.
    multiples: Vec<RistrettoPoint>,
}

impl Comb {
    /// With the width that makes building and this many uses cheapest.
    pub fn new(point: RistrettoPoint, uses: usize) -> Self {
        let cost = |width: &usize| BITS.div_ceil(*width) * (uses + (1 << (width - 1)));
        let width = (2..=8).min_by_key(cost).unwrap_or(2);
        let (mut multiples, mut unit) = (Vec::with_capacity(BITS.div_ceil(width) << (width - 1)), point);
        for _ in 0..BITS.div_ceil(width) {
            multiples.extend(successors(Some(unit), |sum| Some(sum + unit)).take(1 << (width - 1)));
            unit = multiples.last().map_or(unit, |last| last + last);
        }
        Self { width, multiples }
    }

    pub fn times(&self, scalar: &Scalar) -> RistrettoPoint {
        self.add_to(RistrettoPoint::default(), scalar)
    }

    /// The sum plus the scalar times the point.
    pub fn add_to(&self, mut sum: RistrettoPoint, scalar: &Scalar) -> RistrettoPoint {
        let byte = |at: usize| usize::from(scalar.as_bytes().get(at).copied().unwrap_or(0));
        let (radix, mut carry) = (1 << self.width, 0);
        for (place, row) in self.multiples.chunks(radix / 2).enumerate() {
            let bit = place * self.width;
            let digit = ((byte(bit / 8) | byte(bit / 8 + 1) << 8) >> (bit % 8)) % radix + carry;
            carry = usize::from(digit > radix / 2);
            match row.get(digit.min(radix - digit).wrapping_sub(1)) {
                Some(multiple) if carry == 1 => sum -= multiple,
                Some(multiple) => sum += multiple,
                None => {}
            }
        }
        sum
    }
}

impl fmt::Debug for Comb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Comb(width {})", self.width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Digest, Transcript};

    #[test]
    fn a_comb_of_any_width_agrees_with_plain_multiplication() {
        let seeded = |index: u32| Transcript::new("test", &Digest::default()).with("index", &index);
        let (point, start) = (seeded(0).point("point"), seeded(1).point("point"));
        let edges = [Scalar::ZERO, Scalar::ONE, -Scalar::ONE, u128::MAX.into(), 128u8.into()];
        let combs = [0, 5, 20, 60, 150, 250, 10_000].map(|uses| Comb::new(point, uses));
        assert_eq!(combs.each_ref().map(|comb| comb.width), [2, 3, 4, 5, 6, 7, 8]);
        for scalar in (0..64).map(|index| seeded(index).scalar("scalar")).chain(edges) {
            assert!(combs.iter().all(|comb| comb.add_to(start, &scalar) == start + point * scalar));
        }
    }
}
