//! Randomness extraction (Das et al., section 4.3): from the agreed dealers' secrets to a uniform
//! polynomial z of degree n - t - 1, of which each party learns its own evaluation.
//!
//! Each coefficient of z is shared at degree t. The shares of z(0) are the low sharing (section 6.1),
//! and the evaluations of z are the high one.
//!
//! Departure from the paper: its matrix has a column for each power, and the honest dealers' columns
//! need not be independent in a finite field. Here the entry in row r for a dealer is the dealer's
//! position to the power r, so any m columns of the first m rows are a Vandermonde matrix. The agreed
//! dealers include n - 2t honest ones, and neither secret is used for more rows than that.

use std::collections::BTreeMap;

use ostraka_crypto::sharing::{
    Group, Party, Scalar,
    pedersen::{Blinded, Commitment, Opening},
    reed_solomon,
};
use ostraka_machine::{Offence, outbox::Outbox};

use super::{acss::Shared, identity::Identity};

/// What one dealer adds to the key: the paper's a and b.
pub struct Contribution<G: Group> {
    pub a: Shared<G>,
    pub b: Shared<G>,
}

pub struct Extracted<G: Group> {
    /// z(0), shared at degree t.
    pub low: Shared<G>,
    /// The commitment to z.
    pub high: Commitment<G>,
}

/// Lines 31 to 38, 53 and 54. Sends each party our share of its evaluation.
pub fn extract<G: Group>(
    own: &Identity<G>,
    dealers: &BTreeMap<Party, &Contribution<G>>,
    out: &mut Outbox<Opening<G>>,
) -> Extracted<G> {
    let (mut shares, mut points) = (Vec::<Opening<G>>::new(), Vec::new());
    let mut multiply = |rows: usize, pick: fn(&Contribution<G>) -> &Shared<G>| {
        let entry =
            |(&dealer, &dealt)| (dealer, pick(dealt).share.clone(), pick(dealt).commitment.constant());
        let mut row: Vec<(Party, Opening<G>, G)> = dealers.iter().map(entry).collect();
        for _ in 0..rows {
            shares.push(row.iter().map(|(_, share, _)| share).sum());
            points.push(row.iter().fold(G::identity(), |sum, (_, _, point)| sum + *point));
            for (dealer, share, point) in &mut row {
                (*share, *point) = (&*share * Scalar::position(*dealer), point.times_position(*dealer));
            }
        }
    };
    multiply(own.thresholds.some_honest(), |dealt| &dealt.a);
    multiply(own.thresholds.quorum() - own.thresholds.some_honest(), |dealt| &dealt.b);

    for party in own.circle.parties() {
        let horner = |sum: Opening<G>, next| &(&sum * Scalar::position(party)) + &next;
        if let Some(share) = shares.iter().rev().cloned().reduce(horner) {
            out.send(party, share);
        }
    }
    let commitment = dealers.values().map(|dealt| &dealt.a.commitment).sum();
    let low = Shared { commitment, share: dealers.values().map(|dealt| &dealt.a.share).sum() };
    Extracted { low, high: Commitment(points) }
}

/// Lines 39 to 42: our evaluation of z, from the others' shares of it.
pub struct Evaluation<G: Group> {
    shares: BTreeMap<Party, Opening<G>>,
    result: Option<Opening<G>>,
    corrected: u32,
}

impl<G: Group> Default for Evaluation<G> {
    fn default() -> Self {
        Self { shares: BTreeMap::new(), result: None, corrected: 0 }
    }
}

impl<G: Group> Evaluation<G> {
    pub fn hear<N>(&mut self, own: &Identity<G>, from: Party, share: Opening<G>, out: &mut Outbox<N>) {
        if self.result.is_some() || self.shares.contains_key(&from) {
            return;
        }
        self.shares.insert(from, share);
        let t = own.thresholds.tolerated();
        let Some(found) = Blinded::fit(&self.shares, |points| reed_solomon::correct(points, t, t)) else {
            return;
        };
        for (&party, _) in self.shares.iter().filter(|&(&party, share)| found.share(party) != *share) {
            self.corrected += 1;
            out.blame(party, Offence::Share);
        }
        self.shares.clear();
        self.result =
            Some(Opening { value: found.value.coefficient(0), blinding: found.blinding.coefficient(0) });
    }

    pub fn result(&self) -> Option<&Opening<G>> {
        self.result.as_ref()
    }

    /// How many wrong shares were corrected.
    pub fn corrected(&self) -> u32 {
        self.corrected
    }
}
