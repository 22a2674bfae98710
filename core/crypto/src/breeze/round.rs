//! One round's output, from shares summed over the agreed dealers (Meng et al., figures 2 and 5).
//!
//! Figure 5 sends a proof with each share, but the batched proof cannot be checked without the
//! shares of all later rounds. So shares travel bare, and the polynomial through them is checked
//! against the sum of the dealers' commitments. No answer is wrong, however many senders lie. With
//! e wrong shares among them, any t + 1 + 2e give the answer.
//!
//! Released shares are public, so this runs in variable time.

use std::collections::{BTreeMap, BTreeSet};

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{RistrettoPoint, Scalar};

use super::{
    Dealing, Generators, Party, Setup, Share,
    interpolation::{Interpolation, horner},
    sizes::{LARGEST, map},
};
use crate::{
    Digest, Transcript,
    group::{Element, Exponent},
    sharing::{holder, reed_solomon},
};

/// Each round's commitment: the sum over these [valid](Dealing::is_valid) dealings. Nothing unless
/// their dealers are distinct and hold more than t shares together, so that one of them is honest.
pub fn round_commitments<'a>(
    setup: &Setup,
    dealings: impl IntoIterator<Item = &'a Dealing>,
) -> Option<Vec<Element>> {
    let mut dealers = BTreeSet::new();
    let mut sums = vec![RistrettoPoint::default(); setup.batch()];
    for dealing in dealings {
        let commitment = &dealing.contents.commitment;
        if !commitment.fits(setup) || !dealers.insert(holder(commitment.dealer)) {
            return None;
        }
        sums.iter_mut().zip(&commitment.polynomials).for_each(|(sum, term)| *sum += term.point());
    }
    let held = setup.parties().filter(|party| dealers.contains(&holder(*party))).count();
    (held > setup.degree()).then(|| sums.into_iter().map(Element::from).collect())
}

/// t + 1 summed shares. A round has many proofs, all of one output.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct RoundProof(
    #[borsh(deserialize_with = "map::<_, _, { LARGEST.faults() + 1 }>")] pub BTreeMap<Party, Share>,
);

impl RoundProof {
    /// The round's output, if the shares open the commitment. The caller vouches that this is the
    /// commitment of this round.
    pub fn verify(&self, generators: &Generators, round: u64, commitment: &Element) -> Option<Digest> {
        if self.0.len() != generators.degree() + 1 {
            return None;
        }
        let coefficients = Interpolation::new(self.0.keys().copied().collect()).fit(self.0.values().copied());
        output(generators, round, commitment, &coefficients)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reconstructed {
    pub output: Digest,
    pub proof: RoundProof,
    /// Every sender of a wrong share, among those given.
    pub liars: BTreeSet<Party>,
}

/// Reconstructs rounds of one committee. What it remembers only saves time: the last senders'
/// interpolation, and who has lied, so that each liar forces error correction once.
#[derive(Clone, Debug)]
pub struct Reconstructor {
    generators: Generators,
    interpolation: Interpolation,
    liars: BTreeSet<Party>,
}

impl Reconstructor {
    pub fn new(generators: &Generators) -> Self {
        Self {
            generators: generators.clone(),
            interpolation: Interpolation::default(),
            liars: BTreeSet::new(),
        }
    }

    /// Call it again with each further share until it answers. Shares are keyed by their
    /// authenticated senders, who are members of the committee.
    pub fn reconstruct(
        &mut self,
        round: u64,
        commitment: &Element,
        shares: &BTreeMap<Party, Share>,
    ) -> Option<Reconstructed> {
        let needed = self.generators.degree() + 1;
        if shares.len() < needed {
            return None;
        }
        self.choose_senders(shares, needed);
        let check = |coefficients: Vec<Scalar>| {
            Some((output(&self.generators, round, commitment, &coefficients)?, coefficients))
        };
        let chosen = self.interpolation.senders();
        let fitted =
            check(self.interpolation.fit(chosen.iter().filter_map(|sender| shares.get(sender)).copied()));
        let proven = if fitted.is_some() { chosen } else { &[] };
        let (output, coefficients) = fitted.or_else(|| check(correct(shares, needed)?))?;

        let is_right = |sender: &Party, share: &Share| {
            proven.contains(sender)
                || horner(coefficients.iter().rev(), &Share::position(*sender).0) == share.0
        };
        let (right, wrong): (Vec<_>, Vec<_>) =
            shares.iter().partition(|(sender, share)| is_right(sender, share));
        let liars: BTreeSet<Party> = wrong.into_iter().map(|(&sender, _)| sender).collect();
        self.liars.extend(&liars);
        let proof = right.into_iter().take(needed).map(|(&sender, &share)| (sender, share)).collect();
        Some(Reconstructed { output, proof: RoundProof(proof), liars })
    }

    /// Keeps the last senders if it can, and takes known liars last.
    fn choose_senders(&mut self, shares: &BTreeMap<Party, Share>, needed: usize) {
        let last = self.interpolation.senders();
        let mut senders: Vec<Party> = shares.keys().copied().collect();
        senders.sort_by_key(|sender| (self.liars.contains(sender), !last.contains(sender)));
        senders.truncate(needed);
        senders.sort_unstable();
        if senders != last {
            self.interpolation = Interpolation::new(senders);
        }
    }
}

/// Corrects as many errors as these shares allow. It need not wait for 2t + 1 that agree, because
/// the commitment judges the result.
fn correct(shares: &BTreeMap<Party, Share>, needed: usize) -> Option<Vec<Scalar>> {
    let errors = Some((shares.len() - needed) / 2).filter(|&errors| errors > 0)?;
    let polynomial = reed_solomon::correct(shares, needed - 1, errors)?;
    Some((0..needed).map(|power| polynomial.coefficient(power).0).collect())
}

fn output(
    generators: &Generators,
    round: u64,
    commitment: &Element,
    coefficients: &[Scalar],
) -> Option<Digest> {
    let secret = Exponent(*coefficients.first()?);
    (generators.commit_public(coefficients) == commitment.point()).then(|| {
        Transcript::new("beacon output", generators.network())
            .with("round", &round)
            .with("secret", &secret)
            .digest()
    })
}
