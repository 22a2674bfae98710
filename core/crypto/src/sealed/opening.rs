//! Threshold decryption of shuffled rows.
//!
//! A party with the share x_i publishes x_i times every mask, and one Chaum-Pedersen proof for a
//! combination of them all. The combination's weights are hashed from the masks and the published
//! points, so errors cannot be made to cancel. Any t + 1 valid openings give the plaintexts.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::RistrettoPoint;

use super::Row;
use crate::{
    Digest, NetworkId, Transcript,
    group::Element,
    sharing::{
        Group, Party, Ristretto, Scalar,
        polynomial::lagrange,
        proof::{Proof, Statement},
    },
};

/// The rows to be decrypted. They must be a verified shuffle's output: opening them is not undone.
#[derive(Clone, Copy)]
pub struct Urn<'a> {
    pub network: NetworkId,
    pub instance: Digest,
    pub rows: &'a [Row],
}

/// One party's part in decrypting an urn.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct PartialOpening {
    /// For each ciphertext, row by row.
    points: Vec<Element>,
    proof: Proof<Ristretto, 1>,
}

impl PartialOpening {
    /// The encoded length of any partial opening of so many ciphertexts.
    pub fn encoded_bytes(ciphertexts: usize) -> usize {
        4 + 32 * ciphertexts + 64
    }
}

impl Urn<'_> {
    pub fn open_partly(&self, party: Party, share: &Scalar<Ristretto>) -> PartialOpening {
        let points: Vec<Element> = self.masks().map(|mask| (mask * share.0).into()).collect();
        let key = Ristretto(RistrettoPoint::mul_base(&share.0));
        PartialOpening { proof: self.statement(party, key, &points).prove([*share]), points }
    }

    /// `key` is the party's verification key.
    pub fn verify(&self, party: Party, key: Ristretto, opening: &PartialOpening) -> bool {
        opening.points.len() == self.masks().count()
            && self.statement(party, key, &opening.points).verify(&opening.proof)
    }

    /// Each row's plaintext elements, from at least t + 1 verified openings.
    pub fn open(&self, openings: &BTreeMap<Party, PartialOpening>) -> Vec<Vec<RistrettoPoint>> {
        let weights = lagrange::<Ristretto>(&openings.keys().copied().collect::<Vec<_>>(), Scalar::zero());
        let mut parts: Vec<_> = openings.values().map(|opening| opening.points.iter()).collect();
        let mut next_pad = || {
            let terms = weights
                .iter()
                .zip(&mut parts)
                .filter_map(|(weight, part)| Some((*weight, Ristretto(part.next()?.point()))));
            Ristretto::combine_public(&terms.collect::<Vec<_>>()).0
        };
        self.rows.iter().map(|row| row.iter().map(|cell| cell.body.point() - next_pad()).collect()).collect()
    }

    fn masks(&self) -> impl Iterator<Item = RistrettoPoint> {
        self.rows.iter().flatten().map(|cell| cell.mask.point())
    }

    fn statement(&self, party: Party, key: Ristretto, points: &[Element]) -> Statement<Ristretto, 1> {
        let transcript = Transcript::new("partial opening", &self.network)
            .with("instance", &self.instance)
            .with("party", &party)
            .with("key", &key)
            .with("rows", &Digest::of("rows", self.rows))
            .with("points", &Digest::of("points", points));
        let weight = |index: u32| Scalar::hash(transcript.clone().with("index", &index), "weight");
        let weights: Vec<Scalar<Ristretto>> = (0..).take(points.len()).map(weight).collect();
        let combine = |points: &mut dyn Iterator<Item = RistrettoPoint>| {
            Ristretto::combine_public(&weights.iter().copied().zip(points.map(Ristretto)).collect::<Vec<_>>())
        };
        let (base, image) = (combine(&mut self.masks()), combine(&mut points.iter().map(Element::point)));
        Statement::equality(transcript, key, base, image)
    }
}

#[cfg(test)]
mod tests {
    use curve25519_dalek::constants::RISTRETTO_BASEPOINT_POINT as G;

    use super::*;
    use crate::sealed::Ciphertext;

    /// The party knows its share, and proves honestly about points whose errors sum to nothing.
    #[test]
    fn opposite_errors_do_not_cancel() {
        let share = Scalar::<Ristretto>(7u8.into());
        let rows = [G + G, G + G + G].map(|mask| vec![Ciphertext { mask: mask.into(), body: G.into() }]);
        let (urn, key) = (
            Urn { network: Digest::default(), instance: Digest::default(), rows: &rows },
            Ristretto(G * share.0),
        );
        for (error, holds) in [(G - G, true), (G, false)] {
            let points: Vec<Element> = urn
                .masks()
                .zip([error, -error])
                .map(|(mask, error)| (mask * share.0 + error).into())
                .collect();
            let opening = PartialOpening { proof: urn.statement(0, key, &points).prove([share]), points };
            assert_eq!(urn.verify(0, key, &opening), holds);
        }
    }
}
