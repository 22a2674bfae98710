//! From a Pedersen commitment to public keys (Das et al., sections 4.4 and 4.5): each party splits
//! the commitment to its share into a key and a mask, and proves that it knows both logarithms.
//!
//! Departure from the paper: its common case checks the interpolation at zero alone, which two
//! parties whose errors cancel there would pass, and so it waits for all n parties before it trusts
//! their keys. Here one random combination checks every key, at the same linear cost and with no
//! wait. The fallback, one party at a time, is the paper's.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{
    Circle, Group, Party, Scalar,
    pedersen::{Commitment, Opening},
    polynomial::Basis,
    proof::{Equation, Proof, Statement},
};
use crate::Transcript;

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct KeyShare<G: Group> {
    /// The share times g.
    pub key: G,
    /// Its blinding times h.
    pub mask: G,
    pub proof: Proof<G, 2>,
}

/// The public side of a sharing.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct PublicKeys<G: Group> {
    /// The secret times g.
    pub joint: G,
    /// Each party's share times g.
    pub parties: BTreeMap<Party, G>,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Rejection {
    TooFew,
    /// These parties' proofs fail.
    Unproven(Vec<Party>),
    /// The fallback found that these parties' keys do not match the commitment.
    Mismatched(Vec<Party>),
}

/// The derivation of the keys of one commitment.
pub struct Derivation<'a, G: Group> {
    circle: &'a Circle<G>,
    commitment: &'a Commitment<G>,
    context: Transcript,
}

impl<'a, G: Group> Derivation<'a, G> {
    pub fn new(circle: &'a Circle<G>, commitment: &'a Commitment<G>) -> Self {
        Self {
            circle,
            commitment,
            context: circle.transcript("key share").with("threshold", &commitment.0.len()),
        }
    }

    pub fn share(&self, party: Party, opening: &Opening<G>) -> KeyShare<G> {
        let key = G::combine_secret(&[(opening.value, G::generator())]);
        let mask = G::combine_secret(&[(opening.blinding, self.circle.blinder())]);
        KeyShare {
            key,
            mask,
            proof: self.statement(party, key, mask).prove([opening.value, opening.blinding]),
        }
    }

    /// Everyone's keys, from more shares than the degree, all of which must be right.
    pub fn keys(&self, shares: &BTreeMap<Party, KeyShare<G>>) -> Result<PublicKeys<G>, Rejection> {
        let needed = self.commitment.0.len();
        let failing = |passes: &dyn Fn(Party, &KeyShare<G>) -> bool| -> Vec<Party> {
            shares.iter().filter(|&(&party, share)| !passes(party, share)).map(|(&party, _)| party).collect()
        };
        if shares.len() < needed {
            return Err(Rejection::TooFew);
        }
        let unproven =
            failing(&|party, share| self.statement(party, share.key, share.mask).verify(&share.proof));
        if !unproven.is_empty() {
            return Err(Rejection::Unproven(unproven));
        }
        if !self.all_match(shares) {
            let matches = |party, share: &KeyShare<G>| share.key + share.mask == self.commitment.share(party);
            return Err(Rejection::Mismatched(failing(&matches)));
        }
        let basis = Basis::new(shares.keys().copied().take(needed));
        let at = |x| basis.in_exponent(shares.values().map(|share| share.key), x);
        let key = |party| shares.get(&party).map_or_else(|| at(Scalar::position(party)), |share| share.key);
        Ok(PublicKeys {
            joint: at(Scalar::zero()),
            parties: self.circle.parties().map(|party| (party, key(party))).collect(),
        })
    }

    /// Line 56 for all the parties at once, under weights hashed from all that they sent.
    fn all_match(&self, shares: &BTreeMap<Party, KeyShare<G>>) -> bool {
        let seeded = self.context.clone().with("commitment", self.commitment).with("shares", shares);
        let mut claimed = Vec::new();
        let mut committed: Vec<_> = self.commitment.0.iter().map(|&point| (Scalar::zero(), point)).collect();
        for (&party, share) in shares {
            let mut weight = Scalar::hash(seeded.clone().with("party", &party), "weight");
            claimed.push((weight, share.key + share.mask));
            for (sum, _) in &mut committed {
                (*sum, weight) = (*sum + weight, weight * Scalar::position(party));
            }
        }
        G::combine_public(&claimed) == G::combine_public(&committed)
    }

    fn statement(&self, party: Party, key: G, mask: G) -> Statement<G, 2> {
        let equations = vec![
            Equation { image: key, bases: [Some(G::generator()), None] },
            Equation { image: mask, bases: [None, Some(self.circle.blinder())] },
        ];
        Statement::new(self.context.clone().with("prover", &party), equations)
    }
}
