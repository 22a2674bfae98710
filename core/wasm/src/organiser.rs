//! Opening and ending polls.

use ostraka_ballot::Form;
use ostraka_crypto::{NetworkId, encoding::Format, ring::MAX_RING, schnorr::SecretKey};
use ostraka_protocol::{
    client::{self, NewRoll},
    ledger::{Order, check_spec},
    poll::Spec,
};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    boundary::{Result, bytes, digest, import, invalid, secret_key},
    errands::export_errand,
    network::NetworkView,
};

/// All that determines a poll on an issued roll.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PollTerms {
    form: Form,
    /// Each voter's secret.
    secrets: Vec<String>,
    /// 16 bytes that keep two polls with the same terms apart.
    nonce: String,
    closes_at: u64,
    #[tsify(optional)]
    opens_at: Option<u64>,
    #[tsify(optional)]
    ring_size: Option<u16>,
}

pub fn issue_roll(network: &NetworkId, organiser: &SecretKey, secrets: &[String]) -> Result<NewRoll> {
    let proven = |secret: &String| Ok(secret_key(network, secret)?.prove_possession(network));
    let keys = secrets.iter().map(proven).collect::<Result<Vec<_>>>()?;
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
        let roll = issue_roll(&network, &organiser, &terms.secrets)?;
        let spec = Spec {
            organiser: organiser.public(),
            roll: roll.id,
            nonce: bytes("the nonce", &terms.nonce)?,
            form: terms.form,
            ring_size: terms.ring_size.unwrap_or(MAX_RING as u16),
            opens_at: terms.opens_at.unwrap_or(0),
            closes_at: terms.closes_at,
        };
        Ok(Self { network, organiser, roll, size: terms.secrets.len() as u32, spec })
    }

    /// Throws what the relays would refuse the poll for now.
    pub fn check(&self, view: &NetworkView, now: f64) -> Result<()> {
        check_spec(
            &self.spec,
            self.size,
            view.0.time(now as u64),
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
        let orders = self.roll.orders.iter().cloned().chain([Order::Open(Box::new(self.spec.clone()))]);
        orders
            .map(|order| Commission(client::Commission::new(&self.network, &self.organiser, order)))
            .collect()
    }
}

#[wasm_bindgen]
pub struct Commission(pub(crate) client::Commission);
export_errand!(Commission);

#[wasm_bindgen]
impl Commission {
    /// The order that brings a poll's deadline forward to now.
    pub fn end(view: &NetworkView, secret: &str, poll: &str) -> Result<Self> {
        let network = view.0.network().id;
        let order = Order::End(digest("the poll id", poll)?);
        Ok(Self(client::Commission::new(&network, &secret_key(&network, secret)?, order)))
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
