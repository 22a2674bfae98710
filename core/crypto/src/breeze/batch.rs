//! The dealer's side (Meng et al., figure 4, the share and confirm phases, and figure 7).
//!
//! All is hashed from a secret seed, the setup and the dealer. So a dealer that restarts repeats its
//! bytes.

use std::{collections::BTreeMap, fmt};

use curve25519_dalek::Scalar;
use zeroize::Zeroizing;

use super::{Commitment, Contents, Dealing, Parcel, Party, Row, Setup, Shares, Values, inner_product, tree};
use crate::{
    schnorr::{SecretKey, Signature},
    sharing::{Ristretto, polynomial::Polynomial},
};

/// A batch of uniform secrets, shared to every party.
#[derive(Clone)]
pub struct Batch {
    commitment: Commitment,
    shares: BTreeMap<Party, Shares>,
    seed: Zeroizing<[u8; 32]>,
}

impl Batch {
    pub fn deal(setup: &Setup, dealer: Party, seed: &[u8; 32]) -> Self {
        let seeded = setup.transcript("breeze polynomials").with("dealer", &dealer).with("seed", seed);
        let sample = |index: usize| {
            Polynomial::<Ristretto>::sample(setup.degree(), &seeded.clone().with("index", &index))
        };
        let polynomials: Vec<_> = (0..setup.batch()).map(sample).collect();
        let mask = sample(setup.batch());

        let row = |party| Row {
            values: Values(polynomials.iter().map(|polynomial| polynomial.share(party)).collect()),
            mask: mask.share(party),
        };
        let rows: Vec<_> = setup.parties().map(|party| (party, row(party))).collect();
        let (evaluations, branches) =
            tree::commit(rows.iter().map(|(party, row)| row.leaf(setup, dealer, *party)));
        let commit = |polynomial: &Polynomial<_>| setup.generators().commit(polynomial.coefficients()).into();
        let commitment = Commitment {
            dealer,
            polynomials: polynomials.iter().map(commit).collect(),
            mask: commit(&mask),
            evaluations,
        };

        let weights = commitment.weights(setup);
        let masked = |power| {
            let terms = weights.iter().zip(&polynomials);
            terms.fold(mask.coefficient(power).0, |sum, (weight, term)| {
                sum + weight * term.coefficient(power).0
            })
        };
        let masked: Vec<Scalar> = (0..=setup.degree()).map(masked).collect();
        let proofs = inner_product::prove(setup, commitment.context(setup), &masked);
        let shares = rows.into_iter().zip(branches).zip(proofs);
        let shares = shares.map(|(((party, row), branch), proof)| (party, Shares { row, branch, proof }));
        Self { commitment, shares: shares.collect(), seed: Zeroizing::new(*seed) }
    }

    /// A batch that was dealt from this seed, with the shares of those who will need a parcel.
    pub fn resume(commitment: Commitment, shares: BTreeMap<Party, Shares>, seed: &[u8; 32]) -> Self {
        Self { commitment, shares, seed: Zeroizing::new(*seed) }
    }

    pub fn commitment(&self) -> &Commitment {
        &self.commitment
    }

    pub fn shares(&self, recipient: Party) -> Option<&Shares> {
        self.shares.get(&recipient)
    }

    /// Nothing below a quorum. The caller has [checked](Commitment::is_acknowledged) each signature.
    /// Each one above the quorum saves a parcel.
    pub fn publish(
        &self,
        setup: &Setup,
        signers: BTreeMap<Party, Signature>,
        key: &SecretKey,
    ) -> Option<Dealing> {
        if signers.len() < setup.quorum() {
            return None;
        }
        let missing = self.shares.iter().filter(|(party, _)| !signers.contains_key(party));
        let seal = |(&party, shares)| {
            Some((party, Parcel::seal(setup, self.commitment.dealer, party, shares, &self.seed)?))
        };
        let parcels = missing.map(seal).collect::<Option<_>>()?;
        Some(Contents { commitment: self.commitment.clone(), signers, parcels }.sign(setup, key))
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Batch(dealer {}, ..)", self.commitment.dealer)
    }
}
