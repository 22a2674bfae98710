//! The worker that runs the relay's jobs.

use ostraka_crypto::encoding::Format;
use ostraka_relay::{Work, Worker};
use wasm_bindgen::prelude::*;

use crate::boundary::{Result, invalid, rng};

#[wasm_bindgen]
#[derive(Default)]
pub struct JobRunner(Worker);

#[wasm_bindgen]
impl JobRunner {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The work may hold a key share.
    pub fn run(&mut self, work: &[u8]) -> Result<Vec<u8>> {
        Ok(self.0.run(&Work::from_bytes(work).map_err(invalid)?, &mut rng()?).to_bytes())
    }
}
