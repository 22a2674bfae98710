//! Making and following draws. A draw crosses the boundary as its fragment, which holds all of it.

use ostraka_client as client;
use ostraka_crypto::encoding::Format;
use ostraka_ledger::{
    Order,
    draw::{self, Draw},
    limits::MAX_DRAW_DAYS,
};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    beacon::BeaconRound,
    boundary::{Code, Result, export, import, invalid, round_number, secret_key, seed},
    network::NetworkView,
    organiser::Commission,
    query::export_query,
};

#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct DrawTerms {
    title: String,
    entrants: Vec<String>,
    /// As many as there are entrants, for an ordering of all.
    winners: u32,
    round: f64,
}

#[derive(Serialize, Tsify)]
pub struct DrawInfo {
    id: String,
    network: String,
    /// The public key that logged it.
    organiser: String,
    title: String,
    entrants: Vec<String>,
    winners: u32,
    round: u64,
}

/// A draw as of one verified block. Times are milliseconds since the Unix epoch.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DrawStatus {
    /// The block that logged it, and that block's time.
    logged_in: u64,
    logged_at: u64,
    height: u64,
    time: u64,
    #[tsify(optional)]
    outcome: Option<DrawOutcome>,
}

#[derive(Serialize, Tsify)]
pub struct DrawOutcome {
    round: BeaconRound,
    /// Indices into the entrants, winners first.
    ranking: Vec<u32>,
}

#[derive(Serialize, Tsify)]
pub struct DrawLimits {
    entrants: usize,
    /// Characters of a name or the title.
    text: usize,
    /// How far ahead the round may be.
    days: u64,
    /// Characters of a fragment.
    fragment: usize,
}

const MAX_FRAGMENT: usize = Draw::MAX_BYTES.div_ceil(3) * 4;

#[wasm_bindgen(js_name = drawLimits)]
pub fn draw_limits() -> Result<Ts<DrawLimits>> {
    let (entrants, text, days) = (draw::MAX_ENTRANTS, draw::MAX_TEXT, MAX_DRAW_DAYS);
    export(&DrawLimits { entrants, text, days, fragment: MAX_FRAGMENT })
}

/// Salts the list afresh, and returns the draw's fragment.
#[wasm_bindgen(js_name = planDraw)]
pub fn plan_draw(view: &NetworkView, secret: &str, terms: Ts<DrawTerms>) -> Result<String> {
    let (network, DrawTerms { title, entrants, winners, round }) = (view.0.network().id, import(&terms)?);
    let organiser = secret_key(&network, secret)?.public();
    let draw =
        Draw { network, organiser, round: round_number(round)?, winners, salt: seed()?, title, entrants };
    draw.check().map_err(invalid)?;
    Ok(draw.to_fragment())
}

fn read(fragment: &str) -> Result<Draw> {
    Draw::from_link(fragment).map_err(|cause| Code::InvalidLink.because(cause))
}

fn read_for(view: &NetworkView, fragment: &str) -> Result<Draw> {
    let is_ours = |draw: &Draw| draw.network == view.0.network().id;
    Some(read(fragment)?)
        .filter(is_ours)
        .ok_or_else(|| Code::WrongNetwork.because("the draw is from another network"))
}

#[wasm_bindgen(js_name = readDraw)]
pub fn read_draw(fragment: &str) -> Result<Ts<DrawInfo>> {
    let draw = read(fragment)?;
    export(&DrawInfo {
        id: draw.terms().id().to_string(),
        network: draw.network.to_string(),
        organiser: hex::encode(draw.organiser.bytes()),
        title: draw.title,
        entrants: draw.entrants,
        winners: draw.winners,
        round: draw.round.0,
    })
}

#[wasm_bindgen]
impl Commission {
    /// The order that logs a draw.
    pub fn draw(view: &NetworkView, secret: &str, fragment: &str) -> Result<Self> {
        let draw = read_for(view, fragment)?;
        let order = Order::Draw(Box::new(draw.terms()));
        Ok(Self(client::Commission::new(&draw.network, &secret_key(&draw.network, secret)?, order)))
    }
}

#[wasm_bindgen]
pub struct Drawing(client::Drawing);
export_query!(Drawing);

#[wasm_bindgen]
impl Drawing {
    #[wasm_bindgen(constructor)]
    pub fn new(view: &NetworkView, fragment: &str) -> Result<Self> {
        Ok(Self(client::Drawing::new(read_for(view, fragment)?)))
    }

    #[wasm_bindgen(js_name = lookAgain)]
    pub fn look_again(&mut self) {
        self.0.look_again();
    }

    pub fn status(&self) -> Result<Ts<DrawStatus>> {
        let seen = self.0.seen().ok_or_else(|| invalid("the draw has not been read yet"))?;
        export(&DrawStatus {
            logged_in: seen.logged.height.0,
            logged_at: seen.logged.time.0,
            height: seen.height.0,
            time: seen.time.0,
            outcome: self.0.outcome().map(|(round, ranking)| DrawOutcome { round: round.into(), ranking }),
        })
    }
}
