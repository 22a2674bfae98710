//! The two ways onto G1 that take a square root: decompressing a point, and RFC 9380's map.
//!
//! arkworks' own take a Legendre symbol before each root, and an inversion for each fraction. These
//! are for public values only.

use std::{iter::successors, sync::LazyLock};

use ark_ec::{
    AffineRepr, CurveGroup, PrimeGroup,
    bls12::Bls12Config,
    hashing::curve_maps::{parity, swu::SWUConfig, wb::WBConfig},
    short_weierstrass::{Projective, SWCurveConfig},
};
use ark_ff::{AdditiveGroup, BigInt, Field, PrimeField, Zero};
use ark_serialize::CanonicalDeserialize;

use super::{Curve, Fq, G1Affine, G1Config, G1Projective, Isogenous};

/// To the power (p - 3) / 4, four bits at a time. Times the value, that is a root of it or of its negative.
fn inverse_root(value: Fq) -> Fq {
    let powers: Vec<Fq> = successors(Some(Fq::ONE), |power| Some(*power * value)).take(16).collect();
    let exponent = Fq::MODULUS >> 2;
    let digits = exponent.0.iter().rev().flat_map(|word| (0..16).rev().map(move |at| word >> (4 * at) & 15));
    digits
        .filter_map(|digit| powers.get(digit as usize))
        .fold(Fq::ONE, |result, power| result.square().square().square().square() * power)
}

/// A point of the curve, and not always of G1.
pub fn decompress(bytes: &[u8; 48]) -> Option<G1Affine> {
    let mut digits = *bytes;
    digits[0] &= 0x1f;
    let is_larger = match bytes[0] >> 5 {
        0b100 => false,
        0b101 => true,
        _ => return G1Affine::deserialize_compressed_unchecked(&bytes[..]).ok(),
    };
    digits.reverse();
    let x = Fq::from_bigint(BigInt::deserialize_compressed(&digits[..]).ok()?)?;
    let square = x.square() * x + G1Config::COEFF_B;
    let y = inverse_root(square) * square;
    (y.square() == square).then(|| G1Affine::new_unchecked(x, if (y > -y) == is_larger { y } else { -y }))
}

/// Appendix F.2, with x left as a fraction.
fn simplified_swu(u: Fq) -> Projective<Isogenous> {
    static ROOT_OF_MINUS_Z: LazyLock<Fq> =
        LazyLock::new(|| inverse_root(-Isogenous::ZETA) * -Isogenous::ZETA);
    let (a, b, z) = (Isogenous::COEFF_A, Isogenous::COEFF_B, Isogenous::ZETA);
    let scale = z * u.square();
    let sum = scale.square() + scale;
    let (over, under) = (b * (sum + Fq::ONE), a * if sum.is_zero() { z } else { -sum });
    let cube = under.square() * under;
    let image = (over.square() + a * under.square()) * over + b * cube;
    let root = inverse_root(cube.square() * cube * image) * cube * image;
    let (over, y) = if root.square() * cube == image {
        (over, root)
    } else {
        (scale * over, scale * u * root * *ROOT_OF_MINUS_Z)
    };
    let y = if parity(&y) == parity(&u) { y } else { -y };
    Projective::new_unchecked(over * under, y * cube, under)
}

/// The isogeny keeps sums, so the two points are added before it.
pub fn map_to_g1([u, v]: [Fq; 2]) -> G1Affine {
    let Some((x, y)) = (simplified_swu(u) + simplified_swu(v)).into_affine().xy() else {
        return G1Affine::zero();
    };
    let at = |polynomial: &[Fq]| polynomial.iter().rev().fold(Fq::ZERO, |sum, term| sum * x + term);
    let map = G1Config::ISOGENY_MAP;
    let (x_under, y_under) = (at(map.x_map_denominator), at(map.y_map_denominator));
    let z = x_under * y_under;
    let point = G1Projective::new_unchecked(
        at(map.x_map_numerator) * y_under * z,
        y * at(map.y_map_numerator) * x_under * z.square(),
        z,
    );
    // The cofactor is cleared by 1 - x, for the curve's negative parameter x.
    (point.mul_bigint(Curve::X) + point).into_affine()
}

#[cfg(test)]
mod tests {
    use ark_ec::hashing::{curve_maps::wb::WBMap, map_to_curve_hasher::MapToCurve};

    use super::*;
    use crate::{Digest, bls::compress};

    #[test]
    fn the_map_agrees_with_the_stock_one_in_its_exceptional_cases() {
        let edges =
            [Fq::ZERO, Fq::ONE, -Fq::ONE, (-Isogenous::ZETA.inverse().unwrap()).sqrt().unwrap(), 7.into()];
        for (u, v) in edges.into_iter().flat_map(|u| edges.map(|v| (u, v))) {
            let [p, q] = [u, v].map(|u| WBMap::<G1Config>::map_to_curve(u).unwrap());
            assert_eq!(map_to_g1([u, v]), (p + q).into_affine().clear_cofactor());
        }
    }

    #[test]
    fn decompressing_agrees_with_the_stock_decoder() {
        let noise = |seed: u8| std::array::from_fn(|at| Digest::of("noise", &(seed, at)).0[0]);
        let mut points = 0;
        for mut bytes in (0..60).map(noise).chain([[0; 48], [0xff; 48], compress(&G1Affine::generator())]) {
            for flags in 0..8 {
                bytes[0] = bytes[0] & 0x1f | flags << 5;
                let stock = G1Affine::deserialize_compressed_unchecked(&bytes[..]).ok();
                assert_eq!(decompress(&bytes), stock);
                points += usize::from(stock.is_some());
            }
        }
        assert!(points > 20);
    }
}
