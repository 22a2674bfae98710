//! Proofs of knowledge of W scalars that satisfy linear equations over a group.
//!
//! One equation in one scalar is Schnorr's proof, and two are Chaum and Pedersen's proof of equal
//! logarithms. The challenge binds the caller's transcript and every base and image.

use std::array;

use borsh::{BorshDeserialize, BorshSerialize};
use zeroize::Zeroizing;

use super::{Group, Scalar};
use crate::Transcript;

/// The image is the sum of each scalar times its base, where it has one.
#[derive(Clone, Copy, BorshSerialize)]
pub struct Equation<G: Group, const W: usize> {
    pub image: G,
    pub bases: [Option<G>; W],
}

pub struct Statement<G: Group, const W: usize> {
    transcript: Transcript,
    equations: Vec<Equation<G, W>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Proof<G: Group, const W: usize> {
    pub challenge: Scalar<G>,
    pub responses: [Scalar<G>; W],
}

impl<G: Group, const W: usize> Equation<G, W> {
    fn terms(&self, scalars: &[Scalar<G>; W]) -> Vec<(Scalar<G>, G)> {
        scalars.iter().zip(self.bases).filter_map(|(&scalar, base)| Some((scalar, base?))).collect()
    }
}

impl<G: Group> Statement<G, 1> {
    /// The prover knows the logarithm of the key.
    pub fn knowledge(context: Transcript, key: G) -> Self {
        Self::new(context, vec![Equation { image: key, bases: [Some(G::generator())] }])
    }

    /// The image is the base times the logarithm of the key.
    pub fn equality(context: Transcript, key: G, base: G, image: G) -> Self {
        let known = Equation { image: key, bases: [Some(G::generator())] };
        Self::new(context, vec![known, Equation { image, bases: [Some(base)] }])
    }
}

impl<G: Group, const W: usize> Statement<G, W> {
    pub fn new(context: Transcript, equations: Vec<Equation<G, W>>) -> Self {
        Self { transcript: context.with("equations", &equations), equations }
    }

    /// Deterministic: the nonces are hashed from the secrets and the statement.
    pub fn prove(self, secrets: [Scalar<G>; W]) -> Proof<G, W> {
        let secrets = Zeroizing::new(secrets);
        let seeded = self.transcript.clone().with("secrets", &*secrets);
        let nonces =
            Zeroizing::new(array::from_fn(|i| Scalar::hash(seeded.clone().with("index", &i), "nonce")));
        let challenge = self.challenge(|equation| G::combine_secret(&equation.terms(&nonces)));
        let mut responses = *nonces;
        responses
            .iter_mut()
            .zip(secrets.iter())
            .for_each(|(nonce, &secret)| *nonce = *nonce - challenge * secret);
        Proof { challenge, responses }
    }

    pub fn verify(self, proof: &Proof<G, W>) -> bool {
        let commitment = |equation: &Equation<G, W>| {
            let mut terms = equation.terms(&proof.responses);
            terms.push((proof.challenge, equation.image));
            G::combine_public(&terms)
        };
        self.challenge(commitment) == proof.challenge
    }

    fn challenge(self, commitment: impl Fn(&Equation<G, W>) -> G) -> Scalar<G> {
        let commitments: Vec<G> = self.equations.iter().map(commitment).collect();
        Scalar::hash(self.transcript.with("commitments", &commitments), "challenge")
    }
}
