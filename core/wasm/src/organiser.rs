//! Opening and ending polls.

use ostraka_ballot::Form;
use ostraka_client as client;
use ostraka_client::NewRoll;
use ostraka_crypto::{
    NetworkId,
    encoding::Format,
    ring::MAX_RING,
    schnorr::{ProvenKey, SecretKey},
};
use ostraka_ledger::{Order, check_spec, poll::Spec};
use ostraka_machine::{PollId, Time};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    boundary::{Result, bytes, decoded, digest, import, invalid, register_id, secret_key},
    network::NetworkView,
    query::export_query,
};

/// All that determines a poll.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PollTerms {
    form: Form,
    /// Each issued voter's secret.
    secrets: Vec<String>,
    /// In their place, for a register's poll: each voter's public key with its proof.
    #[serde(default)]
    keys: Vec<String>,
    #[tsify(optional)]
    register: Option<String>,
    /// For a motion in a meeting: the relays wait only briefly for late ballots.
    #[serde(default)]
    is_brief: bool,
    /// 16 bytes that keep two polls with the same terms apart.
    nonce: String,
    closes_at: u64,
    #[tsify(optional)]
    opens_at: Option<u64>,
    #[tsify(optional)]
    ring_size: Option<u16>,
}

pub fn proven(network: &NetworkId, secret: &str) -> Result<ProvenKey> {
    Ok(secret_key(network, secret)?.prove_possession(network))
}

pub fn issue_roll(network: &NetworkId, organiser: &SecretKey, secrets: &[String]) -> Result<NewRoll> {
    let keys = secrets.iter().map(|secret| proven(network, secret)).collect::<Result<Vec<_>>>()?;
    NewRoll::new(&organiser.public(), &keys).map_err(invalid)
}

/// The orders that log a roll and open a poll on it.
#[wasm_bindgen]
pub struct Opening {
    network: NetworkId,
    organiser: SecretKey,
    roll: NewRoll,
    size: u32,
    spec: Spec,
}

#[wasm_bindgen]
impl Opening {
    #[wasm_bindgen(constructor)]
    pub fn new(view: &NetworkView, secret: &str, terms: Ts<PollTerms>) -> Result<Self> {
        let (network, terms) = (view.0.network().id, import(&terms)?);
        let organiser = secret_key(&network, secret)?;
        let keys = terms.keys.iter().map(|key| decoded("a voter's key", key));
        let keys = keys
            .chain(terms.secrets.iter().map(|secret| proven(&network, secret)))
            .collect::<Result<Vec<_>>>()?;
        let roll = NewRoll::new(&organiser.public(), &keys).map_err(invalid)?;
        let spec = Spec {
            organiser: organiser.public(),
            roll: roll.id,
            nonce: bytes("the nonce", &terms.nonce)?,
            form: terms.form,
            ring_size: terms.ring_size.unwrap_or(MAX_RING as u16),
            opens_at: Time(terms.opens_at.unwrap_or(0)),
            closes_at: Time(terms.closes_at),
            register: terms.register.as_deref().map(register_id).transpose()?,
            is_brief: terms.is_brief,
        };
        Ok(Self { network, organiser, roll, size: keys.len() as u32, spec })
    }

    /// Throws what the relays would refuse the poll for now.
    pub fn check(&self, view: &NetworkView, now: f64) -> Result<()> {
        check_spec(
            &self.spec,
            self.size,
            view.0.time(Time(now as u64)),
            view.0.network(),
            &view.0.tenure().committee,
        )
        .map_err(invalid)
    }

    pub fn id(&self) -> String {
        self.spec.id().to_string()
    }

    /// Each must be in the log before the next is handed over.
    pub fn commissions(&self) -> Vec<Commission> {
        let orders = self.roll.orders.iter().cloned().chain([Order::open(self.spec.clone())]);
        orders
            .map(|order| Commission(client::Commission::new(&self.network, &self.organiser, order)))
            .collect()
    }
}

#[wasm_bindgen]
pub struct Commission(pub(crate) client::Commission);
export_query!(Commission);

impl Commission {
    pub fn of(view: &NetworkView, secret: &str, order: Order) -> Result<Self> {
        let network = view.0.network().id;
        Ok(Self(client::Commission::new(&network, &secret_key(&network, secret)?, order)))
    }
}

#[wasm_bindgen]
impl Commission {
    /// The order that brings a poll's deadline forward to now.
    pub fn end(view: &NetworkView, secret: &str, poll: &str) -> Result<Self> {
        Self::of(view, secret, Order::End(PollId(digest("the poll id", poll)?)))
    }

    pub fn extend(view: &NetworkView, secret: &str, poll: &str, deadline: f64) -> Result<Self> {
        Self::of(view, secret, Order::Extend(PollId(digest("the poll id", poll)?), Time(deadline as u64)))
    }

    pub fn cancel(view: &NetworkView, secret: &str, poll: &str) -> Result<Self> {
        Self::of(view, secret, Order::Cancel(PollId(digest("the poll id", poll)?)))
    }

    /// The next run hands the order to a relay.
    pub fn submit(&mut self) {
        self.0.submit();
    }

    /// The next run looks for it in the state.
    pub fn look(&mut self) {
        self.0.look();
    }

    #[wasm_bindgen(js_name = isLogged)]
    pub fn is_logged(&self) -> bool {
        self.0.is_logged()
    }
}
