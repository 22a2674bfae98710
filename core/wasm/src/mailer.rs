//! What a mailer signs and checks.

use ostraka_client as client;
use ostraka_crypto::{
    Digest, NetworkId, Transcript,
    encoding::{Format, encode},
    ring::compact::linkable,
    schnorr::Signature,
};
use ostraka_ledger::makers::vouch_statement;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    boundary::{Result, bytes, decoded, digest, export, invalid, poll_id, public_key, secret_key},
    network::NetworkView,
    query::export_query,
};

/// The mailer's signature on the set of keys that it made. The scope is a register's id, or else a poll's nonce.
#[wasm_bindgen]
pub fn vouch(
    view: &NetworkView,
    secret: &str,
    organiser: &str,
    scope: &str,
    keys: Vec<String>,
) -> Result<String> {
    let (network, scope) =
        (&view.0.network().id, hex::decode(scope).map_err(|_| invalid("the scope must be in hex"))?);
    let keys = keys.iter().map(|key| bytes("a voter's key", key)).collect::<Result<_>>()?;
    let statement = vouch_statement(network, &public_key("the organiser's key", organiser)?, &scope, keys);
    Ok(hex::encode(encode(&secret_key(network, secret)?.sign(statement))))
}

fn request(network: &NetworkId, body: &[u8]) -> Transcript {
    Transcript::new("request to a mailer", network).with("body", &Digest::of("request", body))
}

#[wasm_bindgen(js_name = signRequest)]
pub fn sign_request(view: &NetworkView, secret: &str, body: &[u8]) -> Result<String> {
    let network = &view.0.network().id;
    Ok(hex::encode(encode(&secret_key(network, secret)?.sign(request(network, body)))))
}

/// False also for a key or a signature that does not decode.
#[wasm_bindgen(js_name = isRequestSigned)]
pub fn is_request_signed(view: &NetworkView, key: &str, body: &[u8], signature: &str) -> bool {
    let both = public_key("a key", key).ok().zip(decoded::<Signature>("a signature", signature).ok());
    both.is_some_and(|(key, signature)| signature.verify(&key, request(&view.0.network().id, body)))
}

/// The key of an envelope between the holders of `secret` and of `other`.
#[wasm_bindgen(js_name = sharedKey)]
pub fn shared_key(network: &str, secret: &str, other: &str) -> Result<Vec<u8>> {
    let network = digest("the network id", network)?;
    let other = public_key("the envelope's key", other)?;
    Ok(secret_key(&network, secret)?.shared_with(&network, &other).0.to_vec())
}

/// A voter's tag in a version 2 poll. It shows whether they have voted.
#[wasm_bindgen(js_name = linkTag)]
pub fn link_tag(network: &str, poll: &str, secret: &str) -> Result<String> {
    let network = digest("the network id", network)?;
    Ok(hex::encode(linkable::link_tag(&network, &poll_id(poll)?.0, &secret_key(&network, secret)?).bytes()))
}

#[derive(Serialize, Tsify)]
pub struct AdmittedMailer {
    relay: u16,
    key: String,
}

#[wasm_bindgen]
pub struct Admission(client::Admission);
export_query!(Admission);

#[wasm_bindgen]
impl Admission {
    #[wasm_bindgen(constructor)]
    pub fn new(organiser: &str) -> Result<Self> {
        Ok(Self(client::Admission::new(bytes("the organiser's key", organiser)?)))
    }

    /// And not revoked.
    #[wasm_bindgen(js_name = isAdmitted)]
    pub fn is_admitted(&self) -> bool {
        self.0.is_admitted
    }

    pub fn mailers(&self) -> Result<Vec<Ts<AdmittedMailer>>> {
        let each = self.0.mailers.0.iter().filter_map(|(relay, mailer)| {
            Some(AdmittedMailer { relay: *relay, key: hex::encode(mailer.key?) })
        });
        each.map(|mailer| export(&mailer)).collect()
    }
}
