//! The relay's machine, and the worker that runs its jobs.

use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use ostraka_crypto::{Digest, bls, encoding::Format, schnorr::PublicKey};
use ostraka_protocol::{
    beacon,
    committee::Member,
    genesis::Network,
    handover::Succession,
    ledger::{Leaf, Refusal},
    machine::{Effect, Machine},
    relay::{Finding, Input, Organisers, Output, Peer, Relay, Role, Work, Worker},
    seat::Seat,
    store::{Key, Store, Table, Write},
    wire::{PeerMessage, Request},
};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    boundary::{Code, Result, bytes, export, import, invalid, rng, round_number, seed},
    network::NetworkView,
};

#[wasm_bindgen(typescript_custom_section)]
const DECLARATIONS: &str = "
export type Bytes = Uint8Array;

/** An ordered map that shows every write of earlier steps. */
export interface Records {
    get(key: Uint8Array): Uint8Array | undefined;
    scan(from: Uint8Array, to: Uint8Array, limit: number): [Uint8Array, Uint8Array][];
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Records")]
    pub type Records;

    #[wasm_bindgen(method, js_name = get)]
    fn get_record(this: &Records, key: &[u8]) -> Option<Vec<u8>>;

    #[wasm_bindgen(method, js_name = scan)]
    fn scan_records(this: &Records, from: &[u8], to: &[u8], limit: u32) -> Vec<Array>;
}

impl Store for Records {
    fn get(&self, key: &Key) -> Option<Vec<u8>> {
        self.get_record(&key.0)
    }

    fn scan(&self, from: &Key, to: &Key, limit: u32) -> Vec<(Key, Vec<u8>)> {
        let column = |row: &Array, index| row.get(index).unchecked_into::<Uint8Array>().to_vec();
        self.scan_records(&from.0, &to.0, limit)
            .iter()
            .map(|row| (Key(column(row, 0)), column(row, 1)))
            .collect()
    }
}

pub type Bytes = ByteBuf;

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum RelayEffect {
    Put {
        key: Bytes,
        value: Bytes,
    },
    Clear {
        from: Bytes,
        to: Bytes,
    },
    Send {
        to: u16,
        message: Bytes,
    },
    Broadcast {
        message: Bytes,
    },
    Wake {
        at: u64,
    },
    Run {
        job: u32,
        work: Bytes,
    },
    Answer {
        ticket: u32,
        response: Bytes,
    },

    /// [`RelayMachine::round`] has all rounds up to this one.
    Published {
        round: u64,
    },
    Entered {
        view: u64,
        leader: u16,
    },
    Peers {
        peers: Vec<PeerInfo>,
    },
    Landed {
        height: u64,
    },
    Blame {
        culprit: u16,
        offence: String,
    },
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RelayStatus {
    ready: bool,
    recovering: bool,
    role: RelayRole,
    /// Whether the dealing key has done its work.
    founded: bool,
    key_shares: bool,
    uncounted: usize,
    height: u64,
    time: u64,
    view: u64,
    leader: u16,
    epoch: u64,
    term: u32,
    /// How many the committee has.
    relays: usize,
    round: u64,
    missing_rounds: u64,
    pending: usize,
    unverified: usize,
    held_packets: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RelayRole {
    Candidate,
    Member,
    Leaving,
    Retired,
}

#[derive(Serialize, Tsify)]
pub struct PeerInfo {
    id: u16,
    transport: String,
    addresses: Vec<String>,
}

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
        let notary = bls::SecretKey::from_seed(&secret);
        let dealing = dealing.map(|seed| bytes("the relay's dealing secret", &seed)).transpose()?;
        let dealing = dealing.as_ref().map(Member::dealing_secret);
        let is_ours = |member: &Member| {
            member.key == notary.public()
                && dealing.as_ref().is_none_or(|key| member.dealing_key == key.public())
        };
        if ![&network.founders, view.0.tenure()]
            .iter()
            .all(|it| it.committee.members().get(&id).is_none_or(is_ours))
        {
            return Err(invalid("this relay's keys are not those of its descriptor"));
        }
        let mut seat = Seat::new(network.clone(), id, Box::new(notary), Rc::new(records));
        (seat.restored_at, seat.history) = (restored_at, history.unwrap_or(seat.history));
        let beacon = beacon::Secret::from_seed(&secret);
        let relay = Relay::new(seat, dealing.as_ref(), beacon, Vec::new(), now as u64, seed()?)
            .map_err(|cause| Code::Damaged.because(cause))?;
        Ok(Self { relay, network })
    }

    /// The proof of the present committee, in hex. Nothing for a moment, while the last block has no seal.
    pub fn warrant(&self) -> Result<Option<String>> {
        let warrant = self.relay.warrant().map_err(|cause| Code::Damaged.because(cause))?;
        Ok(warrant.map(|warrant| hex::encode(warrant.to_bytes())))
    }

    /// Takes the public keys of the organisers that the operator admits, and of those revoked.
    pub fn sponsor(&mut self, admitted: Vec<String>, revoked: Vec<String>) -> Result<()> {
        let keys = |keys: Vec<String>| keys.iter().map(|key| organiser_key(key)).collect::<Result<_>>();
        self.relay.sponsor(Organisers { admitted: keys(admitted)?, revoked: keys(revoked)? });
        Ok(())
    }

    pub fn tick(&mut self, now: f64) -> Result<Vec<Ts<RelayEffect>>> {
        self.step(now, Input::Tick)
    }

    /// Throws `malformed`, and changes nothing, if the message does not decode.
    pub fn receive(&mut self, now: f64, from: u16, message: &[u8]) -> Result<Vec<Ts<RelayEffect>>> {
        let message =
            PeerMessage::decode(message, &self.network).map_err(|cause| Code::Malformed.because(cause))?;
        self.step(now, Input::Received(from, message))
    }

    /// Throws `malformed`, and changes nothing, if the request does not decode.
    pub fn ask(&mut self, now: f64, ticket: u32, request: &[u8]) -> Result<Vec<Ts<RelayEffect>>> {
        let request =
            Request::decode(request, &self.network).map_err(|cause| Code::Malformed.because(cause))?;
        self.step(now, Input::Asked(ticket, request))
    }

    /// Takes what a [`JobRunner`] returned.
    pub fn worked(&mut self, now: f64, job: u32, finding: &[u8]) -> Result<Vec<Ts<RelayEffect>>> {
        self.step(now, Input::Worked(job, Finding::from_bytes(finding).map_err(invalid)?))
    }

    pub fn status(&self, now: f64) -> Result<Ts<RelayStatus>> {
        let status = self.relay.status(now as u64);
        export(&RelayStatus {
            ready: status.ready,
            recovering: status.recovering,
            role: match status.role {
                Role::Candidate => RelayRole::Candidate,
                Role::Member => RelayRole::Member,
                Role::Leaving => RelayRole::Leaving,
                Role::Retired => RelayRole::Retired,
            },
            founded: status.founded,
            key_shares: status.key_shares,
            uncounted: status.uncounted,
            height: status.height,
            time: status.time,
            view: status.view,
            leader: status.leader,
            epoch: status.epoch,
            term: status.term,
            relays: status.relays,
            round: status.round,
            missing_rounds: status.missing_rounds,
            pending: status.pending,
            unverified: status.unverified,
            held_packets: status.held_packets,
        })
    }

    /// Whether a seat of the room has this Ed25519 key as its libp2p identity.
    #[wasm_bindgen(js_name = isSeated)]
    pub fn is_seated(&self, room: &[u8], key: &[u8]) -> bool {
        let both = room.try_into().ok().zip(key.try_into().ok());
        both.is_some_and(|(room, key)| self.relay.is_seated(&Digest(room), key))
    }

    /// Nothing for a round that this relay does not have yet.
    pub fn round(&self, round: f64) -> Result<Option<Ts<ServedRound>>> {
        let round = round_number(round)?;
        let (output, published) = match self.relay.round(round) {
            Err(Refusal::NoRound) => return Ok(None),
            found => found.map_err(|cause| Code::Damaged.because(cause))?,
        };
        let time = published.evidence.headers.first().map_or(0, |header| header.time);
        export(&ServedRound {
            round,
            randomness: output.to_string(),
            time,
            proof: hex::encode(published.to_bytes()),
        })
        .map(Some)
    }

    fn step(&mut self, now: f64, input: Input) -> Result<Vec<Ts<RelayEffect>>> {
        let effects = self.relay.step(now as u64, input).into_iter();
        effects.filter_map(|effect| convert(effect).transpose()).map(|effect| export(&effect?)).collect()
    }
}

/// The number that the stored state, or else the genesis, gives the relay with this transport key.
#[wasm_bindgen(js_name = storedNumber)]
pub fn stored_number(view: &NetworkView, records: Records, transport: &str) -> Result<Option<u16>> {
    let stored = (&records as &dyn Store)
        .read(&Leaf::Succession.key())
        .map_err(|cause| Code::Damaged.because(cause))?;
    let succession = stored.unwrap_or_else(|| Succession::new(&view.0.network().founders.committee));
    Ok(succession.number_of(&bytes("the transport key", transport)?))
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

/// The first bytes of the records that a backup leaves out. An old mix key would open recorded packets,
/// and with old replay tags it would take a packet twice. A transport key would open a handover's dealings.
#[wasm_bindgen(js_name = fleetingTables)]
pub fn fleeting_tables() -> Vec<u8> {
    vec![Table::MixSecret as u8, Table::ReplayTag as u8, Table::Inbox as u8]
}

fn convert(effect: Effect<Relay>) -> Result<Option<RelayEffect>> {
    Ok(Some(match effect {
        Effect::Persist(Write::Put(key, value)) => {
            RelayEffect::Put { key: key.0.into(), value: value.into() }
        }
        Effect::Persist(Write::Clear(from, to)) => {
            RelayEffect::Clear { from: from.0.into(), to: to.0.into() }
        }
        Effect::Send(to, message) => RelayEffect::Send { to, message: message.to_bytes().into() },
        Effect::Broadcast(message) => RelayEffect::Broadcast { message: message.to_bytes().into() },
        Effect::Wake(at) => RelayEffect::Wake { at },
        Effect::Run(job) => RelayEffect::Run { job: job.id, work: job.work.to_bytes().into() },
        Effect::Emit(Output::Answer(ticket, response)) => {
            RelayEffect::Answer { ticket, response: response.to_bytes().into() }
        }
        // The driver reads the height from the status.
        Effect::Emit(Output::Delivered(_) | Output::Sealed(_) | Output::Round(..)) => return Ok(None),
        Effect::Emit(Output::Published(round)) => RelayEffect::Published { round },
        Effect::Emit(Output::Entered { view, leader }) => RelayEffect::Entered { view, leader },
        Effect::Emit(Output::Landed(height)) => RelayEffect::Landed { height },
        Effect::Emit(Output::Peers(peers)) => {
            let info = |(id, Peer { transport, addresses })| PeerInfo {
                id,
                transport: hex::encode(transport),
                addresses,
            };
            RelayEffect::Peers { peers: peers.into_iter().map(info).collect() }
        }
        Effect::Blame(fault) => {
            RelayEffect::Blame { culprit: fault.culprit, offence: fault.offence.to_string() }
        }
        Effect::Halt(cause) => return Err(Code::Damaged.because(cause)),
    }))
}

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
