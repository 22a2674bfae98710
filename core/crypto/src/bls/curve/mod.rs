//! BLS12-381 as arkworks has it, over a base field whose arithmetic suits WASM.
//!
//! arkworks ties a curve to its field's type, so the curve is declared again. Its constants and its
//! encoding of points are taken from the stock one, and the pairing is arkworks' generic one.

#![expect(clippy::indexing_slicing, reason = "in constants, where a wrong index fails the build")]

mod fields;
mod limbs;
mod roots;

use std::sync::LazyLock;

use ark_bls12_381 as stock;
pub use ark_bls12_381::Fr;
use ark_ec::{
    AffineRepr, CurveConfig, PrimeGroup,
    bls12::{Bls12, Bls12Config, TwistType},
    hashing::curve_maps::{
        swu::SWUConfig,
        wb::{IsogenyMap, WBConfig},
    },
    scalar_mul::glv::GLVConfig,
    short_weierstrass::{Affine, Projective, SWCurveConfig},
};
use ark_ff::{AdditiveGroup, BigInt, Field};
use ark_serialize::{Compress, Read, SerializationError, Validate, Write};
pub use fields::{Fq, Fq2};
use fields::{all, ours, ours2, theirs, theirs2};
pub use roots::{decompress, map_to_g1};

pub type Bls12_381 = Bls12<Curve>;
pub type G1Affine = Affine<G1Config>;
pub type G1Projective = Projective<G1Config>;
pub type G2Affine = Affine<G2Config>;
pub type G2Projective = Projective<G2Config>;

type StockG1 = stock::g1::Config;
type StockG2 = stock::g2::Config;
type StockIsogenous = <StockG1 as WBConfig>::IsogenousCurve;

pub struct Curve;
pub struct G1Config;
pub struct G2Config;
/// The curve that RFC 9380 maps to on the way to G1.
pub struct Isogenous;

impl Bls12Config for Curve {
    const X: &[u64] = stock::Config::X;
    const X_IS_NEGATIVE: bool = stock::Config::X_IS_NEGATIVE;
    const TWIST_TYPE: TwistType = stock::Config::TWIST_TYPE;
    type Fp = Fq;
    type Fp2Config = fields::Quadratic;
    type Fp6Config = fields::Sextic;
    type Fp12Config = fields::Target;
    type G1Config = G1Config;
    type G2Config = G2Config;
}

/// Declares a stock curve over our field, with these further items.
macro_rules! like {
    ($config:ty: $stock:ty, $field:ty, $ours:ident; $($item:item)*) => {
        impl CurveConfig for $config {
            type BaseField = $field;
            type ScalarField = Fr;
            const COFACTOR: &[u64] = <$stock>::COFACTOR;
            const COFACTOR_INV: Fr = <$stock>::COFACTOR_INV;
        }

        impl SWCurveConfig for $config {
            const COEFF_A: $field = $ours(<$stock>::COEFF_A);
            const COEFF_B: $field = $ours(<$stock>::COEFF_B);
            const GENERATOR: Affine<Self> =
                Affine::new_unchecked($ours(<$stock>::GENERATOR.x), $ours(<$stock>::GENERATOR.y));
            /// The identity is (0, 0), which is on none of the curves.
            type ZeroFlag = ();
            $($item)*
        }
    };
}

/// The same for G1 and G2, where a = 0 and points are encoded.
macro_rules! group_like {
    ($config:ty: $stock:ty, $field:ty, $ours:ident, $theirs:ident; $($item:item)*) => {
        like! { $config: $stock, $field, $ours;
            fn mul_by_a(_: $field) -> $field {
                <$field>::ZERO
            }

            fn serialized_size(compress: Compress) -> usize {
                <$stock>::serialized_size(compress)
            }

            fn serialize_with_mode<W: Write>(
                point: &Affine<Self>,
                writer: W,
                compress: Compress,
            ) -> Result<(), SerializationError> {
                let point = Affine::new_unchecked($theirs(point.x), $theirs(point.y));
                <$stock>::serialize_with_mode(&point, writer, compress)
            }

            fn deserialize_with_mode<R: Read>(
                reader: R,
                compress: Compress,
                validate: Validate,
            ) -> Result<Affine<Self>, SerializationError> {
                let point = <$stock>::deserialize_with_mode(reader, compress, Validate::No)?;
                let point = Affine::new_unchecked($ours(point.x), $ours(point.y));
                let is_valid = validate == Validate::No
                    || point.is_on_curve() && Self::is_in_correct_subgroup_assuming_on_curve(&point);
                is_valid.then_some(point).ok_or(SerializationError::InvalidData)
            }

            $($item)*
        }
    };
}

// The tests of membership are from Scott, "A note on group membership tests for G1, G2 and GT on BLS
// pairing-friendly curves". The curve's parameter x is negative, and `X` is its magnitude.
group_like! { G1Config: StockG1, Fq, ours, theirs;
    fn is_in_correct_subgroup_assuming_on_curve(point: &G1Affine) -> bool {
        const CUBE_ROOT: Fq = ours(stock::g1::BETA);
        -point.mul_bigint(Curve::X).mul_bigint(Curve::X) == G1Affine::new_unchecked(point.x * CUBE_ROOT, point.y)
    }

    /// By 1 - x, as RFC 9380 does.
    fn clear_cofactor(point: &G1Affine) -> G1Affine {
        (point.mul_bigint(Curve::X) + point).into()
    }
}

group_like! { G2Config: StockG2, Fq2, ours2, theirs2;
    fn is_in_correct_subgroup_assuming_on_curve(point: &G2Affine) -> bool {
        // Untwisting, Frobenius' map and twisting scale the conjugates by w^-2 and w^-3, for w = (1 + u)^((p - 1) / 6).
        static SCALES: LazyLock<(Fq2, Fq2)> = LazyLock::new(|| {
            let root = <fields::Target as ark_ff::Fp12Config>::FROBENIUS_COEFF_FP12_C1[1];
            let inverse = root.inverse().unwrap_or_default();
            (inverse.square(), inverse.square() * inverse)
        });
        let (x, y) = (point.x.frobenius_map(1) * SCALES.0, point.y.frobenius_map(1) * SCALES.1);
        -point.mul_bigint(Curve::X) == G2Affine::new_unchecked(x, y)
    }
}

like! { Isogenous: StockIsogenous, Fq, ours; }

impl SWUConfig for Isogenous {
    const ZETA: Fq = ours(StockIsogenous::ZETA);
}

impl WBConfig for G1Config {
    type IsogenousCurve = Isogenous;
    const ISOGENY_MAP: IsogenyMap<'static, Isogenous, Self> = IsogenyMap {
        x_map_numerator: all!(ours, StockG1::ISOGENY_MAP.x_map_numerator),
        x_map_denominator: all!(ours, StockG1::ISOGENY_MAP.x_map_denominator),
        y_map_numerator: all!(ours, StockG1::ISOGENY_MAP.y_map_numerator),
        y_map_denominator: all!(ours, StockG1::ISOGENY_MAP.y_map_denominator),
    };
}

impl GLVConfig for G2Config {
    const ENDO_COEFFS: &[Fq2] = all!(ours2, StockG2::ENDO_COEFFS);
    const LAMBDA: Fr = StockG2::LAMBDA;
    const SCALAR_DECOMP_COEFFS: [(bool, BigInt<4>); 4] = StockG2::SCALAR_DECOMP_COEFFS;

    fn endomorphism(point: &G2Projective) -> G2Projective {
        G2Projective::new_unchecked(point.x * Self::ENDO_COEFFS[0], point.y, point.z)
    }

    fn endomorphism_affine(point: &G2Affine) -> G2Affine {
        G2Affine::new_unchecked(point.x * Self::ENDO_COEFFS[0], point.y)
    }
}

/// Hashing to G2 is rare, and left to the stock curve.
pub fn from_stock(point: stock::G2Affine) -> G2Affine {
    G2Affine::new_unchecked(ours2(point.x), ours2(point.y))
}

#[cfg(test)]
mod tests {
    use ark_ec::{
        CurveGroup,
        hashing::{HashToCurve, curve_maps::wb::WBMap, map_to_curve_hasher::MapToCurveBasedHasher},
        pairing::Pairing,
    };
    use ark_ff::{PrimeField, field_hashers::DefaultFieldHasher};
    use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};

    use super::*;
    use crate::{Digest, bls::hash_to_g1};

    fn bytes(value: &impl CanonicalSerialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        value.serialize_compressed(&mut bytes).unwrap();
        bytes
    }

    #[test]
    fn hashes_multiples_and_pairings_agree_with_the_stock_curve() {
        type Hasher =
            MapToCurveBasedHasher<stock::G1Projective, DefaultFieldHasher<sha2_ark::Sha256>, WBMap<StockG1>>;
        for seed in 0..16u8 {
            let scalar = Fr::from_le_bytes_mod_order(&Digest::of("curve", &seed).0);
            let (p, stock_p) =
                (hash_to_g1(b"test", &[seed]), Hasher::new(b"test").unwrap().hash(&[seed]).unwrap());
            let q = G2Config::glv_mul_projective(G2Projective::generator(), scalar);
            let stock_q = stock::G2Projective::generator() * scalar;
            assert_eq!((bytes(&p), bytes(&q)), (bytes(&stock_p), bytes(&stock_q)));
            assert_eq!(bytes(&Bls12_381::pairing(p, q)), bytes(&stock::Bls12_381::pairing(stock_p, stock_q)));
        }
    }

    /// Points of the group, of its complement and of neither, and the identity.
    fn decodes_alike<Stock: SWCurveConfig, Ours: SWCurveConfig>() {
        let points =
            (0u8..40).filter_map(|x| Affine::<Stock>::get_point_from_x_unchecked(x.into(), x % 2 == 0));
        let mut verdicts = [0, 0];
        for point in points {
            let torsion = point.mul_bigint(Fr::MODULUS).into_affine();
            for encoded in [point, point.clear_cofactor(), torsion, Affine::zero()].iter().map(bytes) {
                let stock = Affine::<Stock>::deserialize_compressed(&encoded[..]).ok();
                let ours = Affine::<Ours>::deserialize_compressed(&encoded[..]).ok();
                assert_eq!(ours.as_ref().map(bytes), stock.as_ref().map(bytes));
                verdicts[usize::from(ours.is_some())] += 1;
            }
        }
        assert!(verdicts.iter().all(|count| *count > 20), "{verdicts:?}");
    }

    #[test]
    fn the_same_points_are_refused() {
        decodes_alike::<StockG1, G1Config>();
        decodes_alike::<StockG2, G2Config>();
    }
}
