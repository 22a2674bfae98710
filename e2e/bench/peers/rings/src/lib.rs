//! Each peer on a ring that is decoded already, which Ostraka's own measurements pay for.

use std::{fmt::Display, sync::Arc};

use curve25519_dalek::RistrettoPoint;
use fujisaki_ringsig::{Signature, Tag};
use rand_chacha::{ChaCha20Rng, rand_core::SeedableRng};
use rand_chacha_old::rand_core::SeedableRng as _;
use triptych::{
    Transcript, TriptychInputSet, TriptychParameters, TriptychProof, TriptychStatement, TriptychWitness,
};
use wasm_bindgen::prelude::*;

fn fail(cause: impl Display) -> JsError {
    JsError::new(&cause.to_string())
}

#[wasm_bindgen]
pub struct Triptych {
    witness: TriptychWitness,
    statement: TriptychStatement,
    proof: Option<TriptychProof>,
    rng: ChaCha20Rng,
}

#[wasm_bindgen]
impl Triptych {
    /// On a ring of base^digits keys.
    #[wasm_bindgen(constructor)]
    pub fn new(base: u32, digits: u32) -> Result<Self, JsError> {
        let (params, mut rng) =
            (Arc::new(TriptychParameters::new(base, digits).map_err(fail)?), ChaCha20Rng::seed_from_u64(0));
        let witness = TriptychWitness::random(&params, &mut rng);
        let key = |place| match place == witness.get_l() {
            true => witness.compute_verification_key(),
            false => RistrettoPoint::random(&mut rng),
        };
        let ring =
            Arc::new(TriptychInputSet::new(&(0..params.get_N()).map(key).collect::<Vec<_>>()).map_err(fail)?);
        let statement =
            TriptychStatement::new(&params, &ring, &witness.compute_linking_tag()).map_err(fail)?;
        Ok(Self { witness, statement, proof: None, rng })
    }

    /// In constant time.
    pub fn sign(&mut self) -> Result<(), JsError> {
        let transcript = &mut Transcript::new(b"message");
        self.proof = Some(
            TriptychProof::prove_with_rng(&self.witness, &self.statement, &mut self.rng, transcript)
                .map_err(fail)?,
        );
        Ok(())
    }

    pub fn verify(&self) -> bool {
        self.proof
            .as_ref()
            .is_some_and(|proof| proof.verify(&self.statement, &mut Transcript::new(b"message")).is_ok())
    }
}

#[wasm_bindgen]
pub struct Fujisaki(Tag, Signature);

#[wasm_bindgen]
impl Fujisaki {
    #[wasm_bindgen(constructor)]
    pub fn new(members: usize) -> Self {
        let rng = &mut rand_chacha_old::ChaCha20Rng::seed_from_u64(0);
        let (secrets, pubkeys): (Vec<_>, _) =
            (0..members).map(|_| fujisaki_ringsig::gen_keypair(&mut *rng)).unzip();
        let tag = Tag { pubkeys, issue: b"issue".into() };
        let signature = fujisaki_ringsig::sign(rng, b"message", &tag, &secrets[0]);
        Self(tag, signature)
    }

    pub fn verify(&self) -> bool {
        fujisaki_ringsig::verify(b"message", &self.0, &self.1)
    }
}
