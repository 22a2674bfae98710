//! Threshold BLS signatures.

use std::collections::BTreeMap;

use ark_bls12_381::Fr;
use ark_ec::{CurveGroup, VariableBaseMSM};

use super::{G2, Party, Scalar, polynomial::lagrange};
use crate::bls::{
    Signature, compress,
    curve::{G1Affine, G1Projective},
};

impl Signature {
    /// The signature of a shared key, if these are enough of one sharing's signatures and all are
    /// valid (Boldyreva, "Threshold Signatures, Multisignatures and Blind Signatures Based on the
    /// Gap-Diffie-Hellman-Group Signature Scheme"). The caller verifies it.
    pub fn interpolate(shares: &BTreeMap<Party, Self>) -> Option<Self> {
        let points: Vec<G1Affine> = shares.values().map(Self::on_curve).collect::<Option<_>>()?;
        let weights = lagrange::<G2>(&shares.keys().copied().collect::<Vec<_>>(), Scalar::zero());
        let weights: Vec<Fr> = weights.into_iter().map(|weight| weight.0).collect();
        Some(Self(compress(&G1Projective::msm_unchecked(&points, &weights).into_affine())))
    }
}
