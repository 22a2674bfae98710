//! Common coins from a shared secret s: the coin of a name is a bit hashed from s times a base
//! hashed from the name. It is unpredictable until more shares than the degree are out.
//!
//! A share is proved against the Pedersen commitment itself, so a coin needs no verification keys.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{
    Circle, Group, Party, Scalar,
    pedersen::{Commitment, Opening},
    polynomial::interpolate_in_exponent,
    proof::{Equation, Proof, Statement},
};
use crate::Transcript;

pub struct Coin<G: Group> {
    context: Transcript,
    base: G,
    blinder: G,
    commitment: Commitment<G>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct CoinShare<G: Group> {
    pub point: G,
    pub proof: Proof<G, 2>,
}

impl<G: Group> Coin<G> {
    pub fn new(circle: &Circle<G>, commitment: Commitment<G>, name: &impl BorshSerialize) -> Self {
        let context = circle.transcript("coin").with("name", name).with("commitment", &commitment);
        Self { base: G::hash(context.clone()), context, blinder: circle.blinder(), commitment }
    }

    pub fn share(&self, party: Party, opening: &Opening<G>) -> CoinShare<G> {
        let point = G::combine_secret(&[(opening.value, self.base)]);
        CoinShare { point, proof: self.statement(party, point).prove([opening.value, opening.blinding]) }
    }

    pub fn verify(&self, party: Party, share: &CoinShare<G>) -> bool {
        self.statement(party, share.point).verify(&share.proof)
    }

    /// The coin, from the points of enough verified shares.
    pub fn toss(&self, points: &BTreeMap<Party, G>) -> Option<bool> {
        (points.len() >= self.commitment.0.len()).then(|| {
            let point = interpolate_in_exponent(points, Scalar::zero());
            let [byte] = self.context.clone().with("point", &point).squeeze("toss");
            byte & 1 == 1
        })
    }

    fn statement(&self, party: Party, point: G) -> Statement<G, 2> {
        let equations = vec![
            Equation {
                image: self.commitment.share(party),
                bases: [Some(G::generator()), Some(self.blinder)],
            },
            Equation { image: point, bases: [Some(self.base), None] },
        ];
        Statement::new(self.context.clone().with("prover", &party), equations)
    }
}
