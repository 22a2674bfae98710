//! Ring signatures on their own, outside any poll.

use borsh::BorshDeserialize;
use js_sys::Uint8Array;
use ostraka_crypto::{
    Digest,
    encoding::{decode, encode},
    ring::{
        Issue, Ring, Scheme,
        compact::{Compact, linkable},
        fujisaki_suzuki::FujisakiSuzuki,
    },
};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::{Code, Result, bytes, digest, import, invalid, rng, secret_key};

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum RingScheme {
    Compact,
    Linkable,
    FujisakiSuzuki,
}

#[wasm_bindgen]
pub struct RingIssue {
    scheme: RingScheme,
    network: Digest,
    instance: Digest,
    ring: Ring,
}

#[wasm_bindgen]
impl RingIssue {
    #[wasm_bindgen(constructor)]
    pub fn new(scheme: Ts<RingScheme>, network: &str, instance: &str, keys: Vec<String>) -> Result<Self> {
        let keys = keys.iter().map(|key| bytes("a key", key)).collect::<Result<Vec<_>>>()?;
        Ok(Self {
            scheme: import(&scheme)?,
            network: digest("the network id", network)?,
            instance: digest("the instance", instance)?,
            ring: Ring::from_encodings(&keys).map_err(invalid)?,
        })
    }

    pub fn sign(&self, secret: &str, message: &[u8]) -> Result<Vec<u8>> {
        let (key, rng) = (secret_key(&self.network, secret)?, &mut rng()?);
        let signature = match self.scheme {
            RingScheme::Compact => Compact::sign(self.issue(), &key, message, rng).map(|s| encode(&s)),
            RingScheme::Linkable => {
                linkable::Presignature::new(self.issue(), &key, rng).map(|it| encode(&it.sign(message)))
            }
            RingScheme::FujisakiSuzuki => {
                FujisakiSuzuki::sign(self.issue(), &key, message, rng).map(|s| encode(&s))
            }
        };
        signature.map_err(|cause| Code::Outsider.because(cause))
    }

    /// Whether each message has a valid signature at its own index.
    #[wasm_bindgen(js_name = verifyAll)]
    pub fn verify_all(&self, messages: Vec<Uint8Array>, signatures: Vec<Uint8Array>) -> Result<bool> {
        let messages: Vec<Vec<u8>> = messages.iter().map(Uint8Array::to_vec).collect();
        let (issue, rng, signed) = (self.issue(), &mut rng()?, (&messages[..], &signatures[..]));
        Ok(match self.scheme {
            RingScheme::Compact => all_hold(signed, |batch| Compact::verify_all(issue, batch, rng)),
            RingScheme::Linkable => {
                all_hold(signed, |batch| !linkable::verify_each(issue, batch, rng).contains(&false))
            }
            RingScheme::FujisakiSuzuki => {
                all_hold(signed, |batch| FujisakiSuzuki::verify_all(issue, batch, rng))
            }
        })
    }
}

impl RingIssue {
    fn issue(&self) -> Issue<'_> {
        Issue { network: self.network, instance: self.instance, ring: &self.ring }
    }
}

fn all_hold<S: BorshDeserialize>(
    (messages, signatures): (&[Vec<u8>], &[Uint8Array]),
    verify: impl FnOnce(&[(&[u8], &S)]) -> bool,
) -> bool {
    let decoded = signatures.iter().map(|signature| decode("signature", &signature.to_vec()).ok());
    let Some(signatures) = decoded.collect::<Option<Vec<S>>>() else { return false };
    let batch: Vec<_> = messages.iter().map(Vec::as_slice).zip(&signatures).collect();
    signatures.len() == messages.len() && verify(&batch)
}

#[wasm_bindgen(js_name = publicKey)]
pub fn public_key(network: &str, secret: &str) -> Result<String> {
    Ok(hex::encode(secret_key(&digest("the network id", network)?, secret)?.public().bytes()))
}
