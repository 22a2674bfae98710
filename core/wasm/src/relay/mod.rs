//! The relay's machine.

mod effects;
mod jobs;
mod records;
mod status;

use std::rc::Rc;

use ostraka_consensus::{beacon, context::RelayContext, genesis::Network};
use ostraka_crypto::{Digest, bls, encoding::Format, schnorr::PublicKey};
use ostraka_ledger::Refusal;
use ostraka_machine::{Machine, RoomId, Time, committee::Member};
use ostraka_relay::{Asker, Finding, Input, Organisers, Relay};
use ostraka_wire::{PeerMessage, Request, Response};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use self::{
    effects::{RelayEffect, convert, stopped},
    records::Records,
    status::RelayStatus,
};
use crate::{
    boundary::{Code, Result, bytes, export, import, invalid, public_key, round_number, seed},
    network::NetworkView,
};

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RelaySettings {
    id: u16,
    signing: String,
    #[tsify(type = "string | undefined")]
    dealing: Option<String>,
    /// When the records were last put back to an earlier state, or lost.
    #[tsify(type = "number | undefined")]
    restored_at: Option<u64>,
    /// How many blocks to keep.
    #[tsify(type = "number | undefined")]
    history: Option<u64>,
}

/// A round as the HTTP routes give it. Bytes are in hex.
#[derive(Serialize, Tsify)]
pub struct ServedRound {
    round: u64,
    randomness: String,
    time: u64,
    proof: String,
}

#[wasm_bindgen]
pub struct RelayMachine {
    relay: Relay,
    network: Rc<Network>,
}

#[wasm_bindgen]
impl RelayMachine {
    #[wasm_bindgen(constructor)]
    pub fn new(view: &NetworkView, settings: Ts<RelaySettings>, records: Records, now: f64) -> Result<Self> {
        let RelaySettings { id, signing, dealing, restored_at, history } = import(&settings)?;
        let (network, secret) = (view.0.network().clone(), bytes("the relay's secret", &signing)?);
        let signer = bls::SecretKey::from_seed(&secret);
        let dealing = dealing.map(|seed| bytes("the relay's dealing secret", &seed)).transpose()?;
        let dealing = dealing.as_ref().map(Member::dealing_secret);
        let is_ours = |member: &Member| {
            member.key == signer.public()
                && dealing.as_ref().is_none_or(|key| member.dealing_key == key.public())
        };
        if ![&network.founders, view.0.tenure()]
            .iter()
            .all(|it| it.committee.members().get(&id).is_none_or(is_ours))
        {
            return Err(invalid("this relay's keys are not those of its descriptor"));
        }
        let mut context = RelayContext::new(network.clone(), id, Box::new(signer), Rc::new(records));
        (context.restored_at, context.history) = (restored_at.map(Time), history.unwrap_or(context.history));
        let beacon = beacon::Secret::from_seed(&secret);
        let relay = Relay::new(context, dealing.as_ref(), beacon, Vec::new(), Time(now as u64), seed()?)
            .and_then(|relay| relay.check_keys().map(|()| relay))
            .map_err(stopped)?;
        Ok(Self { relay, network })
    }

    /// The proof of the present committee, in hex. Nothing for a moment, while the last block has no seal.
    pub fn warrant(&self) -> Result<Option<String>> {
        let warrant = self.relay.warrant().map_err(stopped)?;
        Ok(warrant.map(|warrant| hex::encode(warrant.to_bytes())))
    }

    /// Takes the public keys of the organisers that the operator admits, and of those revoked.
    pub fn sponsor(&mut self, admitted: Vec<String>, revoked: Vec<String>) -> Result<()> {
        let keys = |keys: Vec<String>| keys.iter().map(|key| organiser_key(key)).collect::<Result<_>>();
        self.relay.sponsor(Organisers { admitted: keys(admitted)?, revoked: keys(revoked)? });
        Ok(())
    }

    /// Takes the public key of the operator's mailer, if there is one.
    #[wasm_bindgen(js_name = admitMailer)]
    pub fn admit_mailer(&mut self, key: Option<String>) -> Result<()> {
        self.relay.admit_mailer(key.map(|key| public_key("the mailer's key", &key)).transpose()?);
        Ok(())
    }

    pub fn tick(&mut self, now: f64) -> Result<Vec<Ts<RelayEffect>>> {
        self.step(now, Input::Tick)
    }

    /// Throws `malformed`, and changes nothing, if a message of a known version does not decode.
    pub fn receive(&mut self, now: f64, from: u16, message: &[u8]) -> Result<Vec<Ts<RelayEffect>>> {
        match PeerMessage::decode(message, &self.network) {
            Ok(message) => self.step(now, Input::Received(from, message)),
            Err(cause) if cause.is_newer() => Ok(vec![export(&RelayEffect::NewerPeer { relay: from })?]),
            Err(cause) => Err(Code::Malformed.because(cause)),
        }
    }

    /// Throws `malformed`, and changes nothing, if a request of a known version does not decode.
    /// `origin` is the same for all connections from one address.
    pub fn ask(
        &mut self,
        now: f64,
        ticket: u32,
        origin: u32,
        request: &[u8],
    ) -> Result<Vec<Ts<RelayEffect>>> {
        match Request::decode(request, &self.network) {
            Ok(request) => self.step(now, Input::Asked(Asker { ticket, origin }, request)),
            Err(cause) if cause.is_newer() => {
                let response = Response::Refused(Refusal::OlderRelay).to_bytes().into();
                Ok(vec![export(&RelayEffect::Answer { ticket, response })?])
            }
            Err(cause) => Err(Code::Malformed.because(cause)),
        }
    }

    /// Takes what a [`jobs::JobRunner`] returned.
    pub fn worked(&mut self, now: f64, job: u32, finding: &[u8]) -> Result<Vec<Ts<RelayEffect>>> {
        self.step(now, Input::Worked(job, Finding::from_bytes(finding).map_err(invalid)?))
    }

    pub fn status(&self, now: f64) -> Result<Ts<RelayStatus>> {
        export(&RelayStatus::from(self.relay.status(Time(now as u64))))
    }

    /// Whether a seat of the room has this Ed25519 key as its libp2p identity.
    #[wasm_bindgen(js_name = isSeated)]
    pub fn is_seated(&self, room: &[u8], key: &[u8]) -> bool {
        let both = room.try_into().ok().zip(key.try_into().ok());
        both.is_some_and(|(room, key)| self.relay.is_seated(&RoomId(Digest(room)), key))
    }

    /// Nothing for a round that this relay does not have yet.
    pub fn round(&self, round: f64) -> Result<Option<Ts<ServedRound>>> {
        let round = round_number(round)?;
        let Some((output, published)) = self.relay.round(round).map_err(stopped)? else { return Ok(None) };
        let time = published.evidence.headers.first().map_or(0, |header| header.time.0);
        export(&ServedRound {
            round: round.0,
            randomness: output.to_string(),
            time,
            proof: hex::encode(published.to_bytes()),
        })
        .map(Some)
    }

    fn step(&mut self, now: f64, input: Input) -> Result<Vec<Ts<RelayEffect>>> {
        let effects = self.relay.step(Time(now as u64), input).into_iter();
        effects.filter_map(|effect| convert(effect).transpose()).map(|effect| export(&effect?)).collect()
    }
}

fn organiser_key(key: &str) -> Result<PublicKey> {
    PublicKey::from_bytes(bytes("an organiser's key", key)?)
        .ok_or_else(|| invalid("that is no organiser's public key"))
}

/// Throws unless it is a public key.
#[wasm_bindgen(js_name = checkOrganiser)]
pub fn check_organiser(key: &str) -> Result<()> {
    organiser_key(key).map(drop)
}
