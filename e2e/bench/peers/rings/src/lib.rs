//! Each peer on a ring that is decoded already.

use std::{fmt::Display, sync::Arc};

use curve25519_dalek::{RistrettoPoint, Scalar, ristretto::CompressedRistretto};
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

fn transcript(message: &[u8]) -> Transcript {
    let mut transcript = Transcript::new(b"ballot");
    transcript.append_message(b"message", message);
    transcript
}

/// A signature is the linking tag and then the proof.
#[wasm_bindgen]
pub struct Triptych {
    params: Arc<TriptychParameters>,
    secrets: Vec<Scalar>,
    ring: Arc<TriptychInputSet>,
    statements: Vec<TriptychStatement>,
    proofs: Vec<TriptychProof>,
    rng: ChaCha20Rng,
}

#[wasm_bindgen]
impl Triptych {
    /// On a ring of base^digits keys, which are the same in every run.
    #[wasm_bindgen(constructor)]
    pub fn new(base: u32, digits: u32) -> Result<Self, JsError> {
        let params = Arc::new(TriptychParameters::new(base, digits).map_err(fail)?);
        let mut rng = ChaCha20Rng::seed_from_u64(0);
        let secrets: Vec<_> = (0..params.get_N()).map(|_| Scalar::random(&mut rng)).collect();
        let keys: Vec<_> = secrets.iter().map(RistrettoPoint::mul_base).collect();
        let ring = Arc::new(TriptychInputSet::new(&keys).map_err(fail)?);
        Ok(Self { params, secrets, ring, statements: Vec::new(), proofs: Vec::new(), rng })
    }

    pub fn sign(&mut self, place: u32, message: &[u8], in_constant_time: bool) -> Result<Vec<u8>, JsError> {
        let secret = self.secrets.get(place as usize).ok_or_else(|| fail("the ring has no such place"))?;
        let witness = TriptychWitness::new(&self.params, place, secret).map_err(fail)?;
        let tag = witness.compute_linking_tag();
        let statement = TriptychStatement::new(&self.params, &self.ring, &tag).map_err(fail)?;
        let (rng, transcript) = (&mut self.rng, &mut transcript(message));
        let proof = match in_constant_time {
            true => TriptychProof::prove_with_rng(&witness, &statement, rng, transcript),
            false => TriptychProof::prove_with_rng_vartime(&witness, &statement, rng, transcript),
        };
        Ok([tag.compress().as_bytes().as_slice(), &proof.map_err(fail)?.to_bytes()].concat())
    }

    /// Takes so many signatures, end to end, in place of those that it held.
    pub fn decode(&mut self, signatures: &[u8], count: usize) -> Result<(), JsError> {
        self.statements.clear();
        self.proofs.clear();
        for signature in signatures.chunks(signatures.len() / count) {
            let (tag, proof) = signature.split_first_chunk().ok_or_else(|| fail("a signature has no tag"))?;
            let tag = CompressedRistretto(*tag).decompress().ok_or_else(|| fail("a tag is not a point"))?;
            self.statements.push(TriptychStatement::new(&self.params, &self.ring, &tag).map_err(fail)?);
            self.proofs.push(TriptychProof::from_bytes(proof).map_err(fail)?);
        }
        Ok(())
    }

    /// Whether the signatures that it holds are of these messages, which have 32 bytes each.
    pub fn verify(&self, messages: &[u8]) -> bool {
        let mut transcripts: Vec<_> = messages.chunks(32).map(transcript).collect();
        TriptychProof::verify_batch(&self.statements, &self.proofs, &mut transcripts).is_ok()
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
