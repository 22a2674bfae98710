//! Arithmetic in the base field of BLS12-381, for a machine with no 128-bit product.
//!
//! Values are arkworks' own: six 64-bit words of a Montgomery residue with R = 2^384, below the
//! modulus. A product splits them into 13 limbs of 30 bits, whose products sum in a word without a
//! carry. That reduces by 2^390, so one factor is first shifted up by 6 bits. Nothing here branches
//! on a value.

#![expect(clippy::indexing_slicing, reason = "every index is a constant once the loops are unrolled")]

use ark_bls12_381::FqConfig;
use ark_ff::MontConfig;

pub type Words = [u64; 6];
type Limbs = [u64; 13];

const MASK: u64 = (1 << 30) - 1;
const MODULUS: Words = FqConfig::MODULUS.0;
const MODULUS_LIMBS: Limbs = split::<0>(&MODULUS);

/// A loop over the limbs, written out, since the compiler leaves nested loops of this size rolled.
macro_rules! each_limb {
    ($index:ident => $body:expr) => { each_limb!($index => $body; 0 1 2 3 4 5 6 7 8 9 10 11 12) };
    ($index:ident => $body:expr; $($value:literal)*) => {{ $({ let $index: usize = $value; $body; })* }};
}

#[inline(never)]
pub fn multiply(a: &Words, b: &Words) -> Words {
    let (a, b) = (split::<6>(a), split::<0>(b));
    reduce(
        #[inline(always)]
        |k| [column(&a, &b, k), 0],
    )
}

/// ab + cd, with one reduction.
#[inline(never)]
pub fn multiply_twice([a, b, c, d]: [&Words; 4]) -> Words {
    let (a, b, c, d) = (split::<6>(a), split::<0>(b), split::<6>(c), split::<0>(d));
    reduce(
        #[inline(always)]
        |k| [column(&a, &b, k), column(&c, &d, k)],
    )
}

#[inline(never)]
pub fn square(a: &Words) -> Words {
    let a = split::<3>(a);
    reduce(
        #[inline(always)]
        |k| {
            let half: u64 = (k.saturating_sub(12)..k.div_ceil(2)).map(|i| a[i] * a[k - i]).sum();
            [2 * half + if k % 2 == 0 { a[k / 2] * a[k / 2] } else { 0 }, 0]
        },
    )
}

#[inline]
pub fn add(a: &Words, b: &Words) -> Words {
    below_modulus(&wrapping_add(a, b))
}

#[inline]
pub fn subtract(a: &Words, b: &Words) -> Words {
    let (difference, negative) = wrapping_sub(a, b);
    wrapping_add(&difference, &MODULUS.map(|word| word & negative))
}

/// For a value below twice the modulus.
#[inline(always)]
fn below_modulus(value: &Words) -> Words {
    let (less, negative) = wrapping_sub(value, &MODULUS);
    std::array::from_fn(|i| value[i] & negative | less[i] & !negative)
}

#[inline(always)]
fn wrapping_add(a: &Words, b: &Words) -> Words {
    let (mut sum, mut carry) = ([0; 6], 0);
    for i in 0..6 {
        let partial = a[i].wrapping_add(b[i]);
        sum[i] = partial.wrapping_add(carry);
        carry = u64::from(partial < a[i]) | u64::from(sum[i] < partial);
    }
    sum
}

/// With a word of ones if the difference is negative.
#[inline(always)]
fn wrapping_sub(a: &Words, b: &Words) -> (Words, u64) {
    let (mut difference, mut borrow) = ([0; 6], 0);
    for i in 0..6 {
        let partial = a[i].wrapping_sub(b[i]);
        difference[i] = partial.wrapping_sub(borrow);
        borrow = u64::from(a[i] < b[i]) | u64::from(partial < borrow);
    }
    (difference, borrow.wrapping_neg())
}

/// The limbs of words × 2^SHIFT.
#[inline(always)]
const fn split<const SHIFT: usize>(words: &Words) -> Limbs {
    let mut limbs = [0; 13];
    each_limb!(i => {
        limbs[i] = if i == 0 {
            words[0] << SHIFT
        } else {
            let (word, bit) = ((30 * i - SHIFT) / 64, (30 * i - SHIFT) % 64);
            words[word] >> bit | if bit > 34 && word < 5 { words[word + 1] << (64 - bit) } else { 0 }
        } & MASK;
    });
    limbs
}

/// The terms of a product that have the weight 2^30k: at most 13, each below 2^60.
#[inline(always)]
fn column(a: &Limbs, b: &Limbs, k: usize) -> u64 {
    let mut sum = 0;
    each_limb!(i => if i <= k && k - i < 13 {
        sum += a[i] * b[k - i];
    });
    sum
}

/// Montgomery's reduction by 2^390 of the sum of two products, a column at a time, which keeps few
/// values alive. The quotient is below 1.3 times the modulus.
#[inline(always)]
fn reduce(columns: impl Fn(usize) -> [u64; 2]) -> Words {
    let (mut factors, mut words, mut carry) = ([0; 13], [0; 6], 0);
    each_limb!(k => {
        let [first, second] = columns(k);
        let total = (first & MASK) + (second & MASK) + column(&factors, &MODULUS_LIMBS, k) + carry;
        factors[k] = total.wrapping_mul(FqConfig::INV & MASK) & MASK;
        carry = ((total + factors[k] * MODULUS_LIMBS[0]) >> 30) + (first >> 30) + (second >> 30);
    });
    each_limb!(i => {
        let [first, second] = if i < 12 { columns(13 + i) } else { [0, 0] };
        let total = (first & MASK) + (second & MASK) + column(&factors, &MODULUS_LIMBS, 13 + i) + carry;
        carry = (total >> 30) + (first >> 30) + (second >> 30);
        let (word, bit) = (30 * i / 64, 30 * i % 64);
        words[word] |= (total & MASK) << bit;
        if bit > 34 && word < 5 {
            words[word + 1] |= (total & MASK) >> (64 - bit);
        }
    });
    debug_assert_eq!(carry, 0);
    below_modulus(&words)
}

#[cfg(test)]
mod tests {
    use ark_bls12_381::Fq;
    use ark_ff::{BigInt, BigInteger, Field, PrimeField};

    use super::*;
    use crate::Digest;

    /// Residues with the longest carries and the fullest columns, and seeded ones.
    fn samples() -> Vec<Fq> {
        let raw = |words| Fq::new_unchecked(BigInt(words));
        let mut samples = vec![raw([0; 6]), Fq::ONE];
        for bits in
            (0..381).filter(|bits| bits % 30 == 0 || bits % 30 == 24 || bits % 64 == 0 || *bits == 380)
        {
            let power = BigInt::one() << bits;
            let mut ones = power;
            ones.sub_with_borrow(&BigInt::one());
            samples.extend([power, ones].into_iter().flat_map(|value| [raw(value.0), -raw(value.0)]));
        }
        let seeded = |seed: u8| [0u8, 1].map(|half| Digest::of("limbs", &(seed, half)).0);
        samples.extend((0..100).map(|seed| Fq::from_le_bytes_mod_order(seeded(seed).as_flattened())));
        samples
    }

    #[test]
    fn every_operation_agrees_with_arkworks() {
        let samples = samples();
        for a in &samples {
            assert_eq!(square(&a.0.0), a.square().0.0);
            for (b, c) in samples.iter().zip(samples.iter().rev()) {
                assert_eq!(add(&a.0.0, &b.0.0), (a + b).0.0);
                assert_eq!(subtract(&a.0.0, &b.0.0), (a - b).0.0);
                assert_eq!(multiply(&a.0.0, &b.0.0), (a * b).0.0);
                assert_eq!(multiply_twice([a, b, a, b].map(|x| &x.0.0)), (a * b + a * b).0.0);
                assert_eq!(multiply_twice([a, b, c, a].map(|x| &x.0.0)), (a * b + c * a).0.0);
            }
        }
    }
}
