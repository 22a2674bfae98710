//! The wasm-bindgen boundary. Each benchmark returns its figures as JSON.

use std::hint::black_box;

use ostraka_crypto::{Digest, bls};
use wasm_bindgen::prelude::*;

use crate::{
    Figures, Micros, Outcome,
    handel::{Faults, Signatures},
};

#[wasm_bindgen]
extern "C" {
    /// The CPU time used so far.
    #[wasm_bindgen(typescript_type = "{ micros(): number }")]
    pub type CpuClock;

    #[wasm_bindgen(method)]
    fn micros(this: &CpuClock) -> f64;
}

/// Grows the heap once. V8 collects garbage whenever a large memory grows, which a node would be
/// charged for only because all nodes share this one.
#[wasm_bindgen]
pub fn reserve(bytes: usize) {
    drop(black_box(Vec::<u8>::with_capacity(bytes)));
}

#[wasm_bindgen]
pub fn adkg(nodes: u16, clock: &CpuClock) -> Result<String, JsError> {
    report(crate::adkg::run(nodes, &|| clock.micros() as Micros))
}

#[wasm_bindgen]
pub fn seal(nodes: u16, clock: &CpuClock) -> Result<String, JsError> {
    report(crate::seal::run(nodes, &|| clock.micros() as Micros))
}

#[wasm_bindgen(js_name = beaconCost)]
pub fn beacon_cost(nodes: u16, batch: u32, clock: &CpuClock) -> Result<String, JsError> {
    report(crate::beacon::cost(nodes, batch, &|| clock.micros() as Micros))
}

#[wasm_bindgen(js_name = beaconProofs)]
pub fn beacon_proofs(nodes: u16, batch: u32, clock: &CpuClock) -> Result<String, JsError> {
    report(crate::beacon::proofs(nodes, batch, &|| clock.micros() as Micros))
}

#[wasm_bindgen(js_name = beaconRate)]
pub fn beacon_rate(nodes: u16, batch: u32, clock: &CpuClock) -> Result<String, JsError> {
    report(crate::beacon::rate(nodes, batch, &|| clock.micros() as Micros))
}

#[wasm_bindgen]
pub fn room(seats: u16, absent: u16, clock: &CpuClock) -> Result<String, JsError> {
    report(crate::room::run(seats, absent, &|| clock.micros() as Micros))
}

#[wasm_bindgen]
pub fn handel(
    nodes: u16,
    faults: Faults,
    signatures: Signatures,
    clock: &CpuClock,
) -> Result<String, JsError> {
    report(crate::handel::run(nodes, faults, signatures, &|| clock.micros() as Micros))
}

/// One key's signatures on 32-byte statements, to time beside another library.
#[wasm_bindgen]
pub struct Bls(bls::SecretKey, bls::PublicKey);

#[wasm_bindgen]
impl Bls {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u8) -> Self {
        let secret = bls::SecretKey::from_seed(&[seed; 32]);
        let public = secret.public();
        Self(secret, public)
    }

    pub fn sign(&self, statement: &[u8]) -> Result<Vec<u8>, JsError> {
        Ok(self.0.sign(&Digest(statement.try_into()?)).0.into())
    }

    pub fn verify(&self, statement: &[u8], signature: &[u8]) -> Result<bool, JsError> {
        Ok(bls::Signature(signature.try_into()?).verify([&self.1], &Digest(statement.try_into()?)))
    }
}

fn report(figures: Outcome<Figures>) -> Result<String, JsError> {
    Ok(serde_json::to_string(&figures.map_err(|cause| JsError::new(&cause.to_string()))?)?)
}
