//! Sums of keys and of signatures, for one who needs many from the same terms. All of it is public.

use std::{collections::BTreeMap, ops::Range};

use ark_ec::CurveGroup;
use ark_ff::Zero;

use super::{G1Affine, G1Projective, G2Affine, G2Projective, PublicKey, Signature, compress};

/// The running totals of a list of keys. A run of neighbours, however long, then costs two additions.
pub struct KeySums(Vec<G2Affine>);

impl KeySums {
    pub fn new<'a>(keys: impl IntoIterator<Item = &'a PublicKey>) -> Self {
        let (mut total, mut totals) = (G2Projective::zero(), vec![G2Projective::zero()]);
        for key in keys {
            total += key.0;
            totals.push(total);
        }
        Self(G2Projective::normalize_batch(&totals))
    }

    /// The sum of the keys in these runs, unless one passes the end or the sum is the identity.
    pub fn of(&self, runs: &[Range<usize>]) -> Option<PublicKey> {
        let mut sum = G2Projective::zero();
        for run in runs.iter().filter(|run| !run.is_empty()) {
            sum += self.0.get(run.end)?;
            sum -= self.0.get(run.start)?;
        }
        (!sum.is_zero()).then(|| PublicKey(sum.into_affine()))
    }
}

/// Does what [`Signature::aggregate`] does, and keeps each term and sum so that none is decompressed again.
#[derive(Default)]
pub struct Adder(BTreeMap<[u8; 48], G1Affine>);

impl Adder {
    pub fn add(&mut self, terms: &[Signature]) -> Option<Signature> {
        let mut sum = G1Projective::zero();
        for term in terms {
            let point = self.0.get(&term.0).copied().or_else(|| term.on_curve())?;
            self.0.insert(term.0, point);
            sum += point;
        }
        let point = sum.into_affine();
        let bytes = compress(&point);
        self.0.insert(bytes, point);
        Some(Signature(bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Digest,
        bls::{Hashed, SecretKey},
    };

    const STATEMENT: Digest = Digest([1; 32]);

    fn secrets() -> [SecretKey; 5] {
        [0, 1, 2, 3, 4].map(|seed| SecretKey::from_seed(&[seed; 32]))
    }

    #[test]
    fn runs_of_keys_verify_their_own_signers_and_no_others() {
        let sums = KeySums::new(&secrets().map(|secret| secret.public()));
        let [a, b, _, _, e] = secrets().map(|secret| secret.sign(&STATEMENT));
        let holds = |runs: &[Range<usize>], statement| {
            let claim = sums.of(runs).zip(Signature::aggregate(&[a, b, e]));
            claim.is_some_and(|(key, sum)| sum.verify_hashed(&key, &Hashed::new(&statement)))
        };
        assert!(holds(&[0..2, 4..5], STATEMENT) && holds(&[0..1, 1..2, 3..3, 4..5], STATEMENT));
        assert!(!holds(&[0..2, 3..5], STATEMENT) && !holds(&[0..1, 4..5], STATEMENT));
        assert!(!holds(&[0..2, 4..5], Digest::default()));
        assert_eq!([sums.of(&[]), sums.of(&[0..2, 4..6])], [None, None]);
    }

    #[test]
    fn keys_that_cancel_have_no_sum() {
        let key = SecretKey::from_seed(&[0; 32]).public();
        assert_eq!(KeySums::new(&[key, PublicKey(-key.0)]).of(&[0..1, 1..2]), None);
    }

    #[test]
    fn an_adder_agrees_with_plain_aggregation() {
        let ([a, b, c, d, _], mut adder) =
            (secrets().map(|secret| secret.sign(&STATEMENT)), Adder::default());
        let first = adder.add(&[a, b]);
        assert_eq!(first.and_then(|sum| adder.add(&[sum, c, a])), Signature::aggregate(&[a, a, b, c]));
        assert_eq!(adder.add(&[d, Signature([0; 48])]), None);
    }
}
