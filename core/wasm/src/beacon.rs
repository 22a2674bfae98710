//! Fetching and checking rounds of the beacon.

use ostraka_client as client;
use ostraka_consensus::beacon::{Published, Round};
use ostraka_crypto::{encoding::Format, sharing::holder};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    boundary::{Code, Result, export, invalid, round_number},
    network::NetworkView,
    query::export_query,
};

/// A round that has passed every check.
#[derive(Serialize, Tsify)]
pub struct BeaconRound {
    round: u64,
    /// 32 bytes, in hex.
    randomness: String,
    /// Its block's, in milliseconds since the Unix epoch.
    time: u64,
    epoch: u64,
    /// The relay that proposed its block.
    leader: u16,
    /// The relays whose secrets it sums.
    dealers: Vec<u16>,
}

impl From<&Round> for BeaconRound {
    fn from(round: &Round) -> Self {
        Self {
            round: round.round.0,
            randomness: round.randomness.to_string(),
            time: round.time.0,
            epoch: round.epoch,
            leader: round.leader,
            dealers: round.dealers.iter().copied().collect(),
        }
    }
}

/// The parts of a round's proof, to show. Bytes are in hex.
#[derive(Serialize, Tsify)]
pub struct ProofParts {
    /// The hashes of the round's block and of those after it, up to the one that the seal is on.
    blocks: Vec<String>,
    seal: String,
    commitment: String,
    shares: Vec<RoundShare>,
}

#[derive(Serialize, Tsify)]
pub struct RoundShare {
    relay: u16,
    share: String,
}

fn read(proof: &str) -> Result<Published> {
    let bytes = hex::decode(proof).map_err(|_| Code::Malformed.because("the beacon proof is not in hex"))?;
    Published::from_bytes(&bytes).map_err(|cause| Code::Malformed.because(cause))
}

#[wasm_bindgen]
impl NetworkView {
    /// Throws `malformed` or `false-answer` unless the proof, in hex, is of a round of this network.
    #[wasm_bindgen(js_name = verifyRound)]
    pub fn verify_round(&mut self, proof: &str) -> Result<Ts<BeaconRound>> {
        export(&BeaconRound::from(&self.0.check_round(&read(proof)?)?))
    }
}

/// Checks nothing.
#[wasm_bindgen(js_name = proofParts)]
pub fn proof_parts(proof: &str) -> Result<Ts<ProofParts>> {
    let evidence = read(proof)?.evidence;
    let share = |(relay, share)| RoundShare {
        relay: holder(relay),
        share: hex::encode(ostraka_crypto::encoding::encode(&share)),
    };
    export(&ProofParts {
        blocks: evidence.headers.iter().map(|header| header.id().hash.to_string()).collect(),
        seal: hex::encode(evidence.seal.0),
        commitment: evidence
            .headers
            .first()
            .map(|header| hex::encode(header.beacon.commitment))
            .unwrap_or_default(),
        shares: evidence.shares.0.into_iter().map(share).collect(),
    })
}

/// A relay holds a request for its next round for up to a second, and then refuses it with `no-round`.
#[wasm_bindgen]
pub struct RoundFetch(client::RoundFetch);
export_query!(RoundFetch);

#[wasm_bindgen]
impl RoundFetch {
    /// Without a number, the latest round, which must be current.
    #[wasm_bindgen(constructor)]
    pub fn new(round: Option<f64>) -> Result<Self> {
        Ok(Self(client::RoundFetch::new(round.map(round_number).transpose()?)))
    }

    pub fn round(&self) -> Result<Ts<BeaconRound>> {
        export(&BeaconRound::from(&self.found()?.0))
    }

    /// In hex.
    pub fn proof(&self) -> Result<String> {
        Ok(hex::encode(self.found()?.1.to_bytes()))
    }

    fn found(&self) -> Result<&(Round, Published)> {
        self.0.found().ok_or_else(|| invalid("the round has not been read yet"))
    }
}
