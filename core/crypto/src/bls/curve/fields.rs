//! The tower of fields, with the stock curve's constants.

#![expect(clippy::indexing_slicing, reason = "in constants, where a wrong index fails the build")]

use ark_bls12_381 as stock;
use ark_ff::{
    AdditiveGroup, BigInt, Field, Fp2, Fp2Config, Fp6, Fp6Config, Fp12Config, Fp384, MontBackend, MontConfig,
};

use super::limbs;

/// Elsewhere the processor has a wide product, and the stock code is the faster.
const HAS_SMALL_LIMBS: bool = cfg!(target_arch = "wasm32");

pub type Fq = Fp384<MontBackend<Base, 6>>;
pub type Fq2 = Fp2<Quadratic>;

pub struct Base;
pub struct Quadratic;
#[derive(Clone, Copy)]
pub struct Sextic;
#[derive(Clone, Copy)]
pub struct Target;

pub const fn ours(value: stock::Fq) -> Fq {
    Fq::new_unchecked(value.0)
}

pub const fn ours2(value: stock::Fq2) -> Fq2 {
    Fq2::new(ours(value.c0), ours(value.c1))
}

pub const fn theirs(value: Fq) -> stock::Fq {
    stock::Fq::new_unchecked(value.0)
}

pub const fn theirs2(value: Fq2) -> stock::Fq2 {
    stock::Fq2::new(theirs(value.c0), theirs(value.c1))
}

/// A constant slice, converted item by item.
macro_rules! all {
    ($convert:ident, $values:expr) => {
        &{
            let mut converted = [$convert($values[0]); $values.len()];
            let mut index = 0;
            while index < converted.len() {
                converted[index] = $convert($values[index]);
                index += 1;
            }
            converted
        }
    };
}
pub(super) use all;

impl MontConfig<6> for Base {
    const MODULUS: BigInt<6> = stock::FqConfig::MODULUS;
    const GENERATOR: Fq = ours(stock::FqConfig::GENERATOR);
    const TWO_ADIC_ROOT_OF_UNITY: Fq = ours(stock::FqConfig::TWO_ADIC_ROOT_OF_UNITY);

    fn add_assign(a: &mut Fq, b: &Fq) {
        *a = either(|| limbs::add(&a.0.0, &b.0.0), || theirs(*a) + theirs(*b));
    }

    fn sub_assign(a: &mut Fq, b: &Fq) {
        *a = either(|| limbs::subtract(&a.0.0, &b.0.0), || theirs(*a) - theirs(*b));
    }

    fn double_in_place(a: &mut Fq) {
        *a = either(|| limbs::add(&a.0.0, &a.0.0), || theirs(*a).double());
    }

    fn neg_in_place(a: &mut Fq) {
        *a = either(|| limbs::subtract(&[0; 6], &a.0.0), || -theirs(*a));
    }

    #[inline]
    fn mul_assign(a: &mut Fq, b: &Fq) {
        *a = either(|| limbs::multiply(&a.0.0, &b.0.0), || theirs(*a) * theirs(*b));
    }

    #[inline]
    fn square_in_place(a: &mut Fq) {
        *a = either(|| limbs::square(&a.0.0), || theirs(*a).square());
    }

    #[inline]
    fn sum_of_products<const M: usize>(left: &[Fq; M], right: &[Fq; M]) -> Fq {
        match (left.as_slice(), right.as_slice()) {
            ([a, c], [b, d]) => either(
                || limbs::multiply_twice([&a.0.0, &b.0.0, &c.0.0, &d.0.0]),
                || stock::Fq::sum_of_products(&[theirs(*a), theirs(*c)], &[theirs(*b), theirs(*d)]),
            ),
            _ => left.iter().zip(right).map(|(a, b)| a * b).sum(),
        }
    }
}

#[inline(always)]
fn either(small: impl FnOnce() -> limbs::Words, wide: impl FnOnce() -> stock::Fq) -> Fq {
    if HAS_SMALL_LIMBS { Fq::new_unchecked(BigInt(small())) } else { ours(wide()) }
}

/// The non-residue is -1, so no method multiplies by it.
impl Fp2Config for Quadratic {
    type Fp = Fq;
    const NONRESIDUE: Fq = ours(stock::Fq2Config::NONRESIDUE);
    const FROBENIUS_COEFF_FP2_C1: &[Fq] = all!(ours, stock::Fq2Config::FROBENIUS_COEFF_FP2_C1);

    fn mul_fp_by_nonresidue_in_place(y: &mut Fq) -> &mut Fq {
        y.neg_in_place()
    }

    fn mul_fp_by_nonresidue_and_add(y: &mut Fq, x: &Fq) {
        *y = *x - *y;
    }

    fn mul_fp_by_nonresidue_plus_one_and_add(y: &mut Fq, x: &Fq) {
        *y = *x;
    }

    fn sub_and_mul_fp_by_nonresidue(y: &mut Fq, x: &Fq) {
        *y += x;
    }
}

impl Fp6Config for Sextic {
    type Fp2Config = Quadratic;
    const NONRESIDUE: Fq2 = ours2(stock::Fq6Config::NONRESIDUE);
    const FROBENIUS_COEFF_FP6_C1: &[Fq2] = all!(ours2, stock::Fq6Config::FROBENIUS_COEFF_FP6_C1);
    const FROBENIUS_COEFF_FP6_C2: &[Fq2] = all!(ours2, stock::Fq6Config::FROBENIUS_COEFF_FP6_C2);

    /// By 1 + u.
    fn mul_fp2_by_nonresidue_in_place(y: &mut Fq2) -> &mut Fq2 {
        *y = Fq2::new(y.c0 - y.c1, y.c0 + y.c1);
        y
    }
}

impl Fp12Config for Target {
    type Fp6Config = Sextic;
    const NONRESIDUE: Fp6<Sextic> = Fp6::new(Fq2::ZERO, Fq2::ONE, Fq2::ZERO);
    const FROBENIUS_COEFF_FP12_C1: &[Fq2] = all!(ours2, stock::Fq12Config::FROBENIUS_COEFF_FP12_C1);
}
