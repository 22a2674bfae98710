//! Opening and ending polls.

use std::collections::BTreeMap;

use ostraka_ballot::Form;
use ostraka_client as client;
use ostraka_client::NewRoll;
use ostraka_crypto::{
    NetworkId,
    encoding::Format,
    ring::MAX_RING,
    schnorr::{ProvenKey, SecretKey},
};
use ostraka_ledger::{
    Order, check_spec,
    makers::{self, Makers, PollMailer},
    poll::{self, Spec},
    statements::StatementsPiece,
};
use ostraka_machine::{Time, chain::Chain};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    board::BoardTerms,
    boundary::{
        Result, bytes, decoded, digest, import, invalid, poll_id, public_key, register_id, secret_key,
    },
    network::NetworkView,
    query::export_query,
    roll::Maker,
};

/// All that determines a poll.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PollTerms {
    form: Form,
    /// Each issued voter's secret.
    secrets: Vec<String>,
    /// If there are any, the roll in their place: each voter's public key with its proof.
    #[serde(default)]
    keys: Vec<String>,
    /// Who made each of the keys. By default, the organiser.
    #[serde(default)]
    makers: Vec<Maker>,
    /// Each voter's, in the same order, if the form is weighted.
    #[serde(default)]
    weights: Vec<u32>,
    /// Without them, the poll is of version 1.
    #[tsify(optional)]
    safeguards: Option<Safeguards>,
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

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Safeguards {
    /// As from `doorKey`.
    #[tsify(optional)]
    door: Option<String>,
    /// By default 3, and 2 on a roll of two.
    #[tsify(optional)]
    minimum: Option<u32>,
    convener: String,
    reminds_only_absent: bool,
    /// As from `pin`.
    term: u32,
    committee: String,
    #[tsify(optional)]
    mailer: Option<VouchingMailer>,
    #[tsify(optional)]
    board: Option<BoardTerms>,
}

#[derive(Deserialize, Tsify)]
pub struct VouchingMailer {
    key: String,
    relay: u16,
    vouch: String,
}

impl Safeguards {
    /// The makers and weights are in the order of the keys.
    fn for_roll(
        self,
        network: &NetworkId,
        keys: &[ProvenKey],
        makers: &[Maker],
        weights: &[u32],
    ) -> Result<poll::Safeguards> {
        let maker = |at: usize| makers.get(at).map_or(makers::Maker::Organiser, |maker| (*maker).into());
        let sorted: BTreeMap<_, _> = keys.iter().enumerate().map(|(at, it)| (*it.key.bytes(), at)).collect();
        if !weights.is_empty() && weights.len() != keys.len() {
            return Err(invalid(format!("there are {} weights for {} voters", weights.len(), keys.len())));
        }
        let mailer = |VouchingMailer { key, relay, vouch }| -> Result<_> {
            Ok(PollMailer {
                key: public_key("the mailer's key", &key)?,
                relay,
                vouch: decoded("the mailer's signature", &vouch)?,
            })
        };
        Ok(poll::Safeguards {
            convener: self.convener,
            door: self.door.map(|door| public_key("the door's key", &door)).transpose()?,
            minimum: self.minimum.unwrap_or(poll::default_minimum(keys.len() as u32)),
            reminds_only_absent: self.reminds_only_absent,
            makers: Makers::new(&Vec::from_iter(sorted.values().copied().map(maker))),
            weights: sorted.values().filter_map(|at| weights.get(*at).copied()).collect(),
            mailer: self.mailer.map(mailer).transpose()?,
            pin: poll::Pin { term: self.term, committee: digest("the committee's digest", &self.committee)? },
            board: self.board.map(|board| board.on(network)).transpose()?,
        })
    }
}

pub fn proven(network: &NetworkId, secret: &str) -> Result<ProvenKey> {
    Ok(secret_key(network, secret)?.prove_possession(network))
}

/// The keys that are given, or with none those of the secrets.
pub fn roll_keys(network: &NetworkId, keys: &[String], secrets: &[String]) -> Result<Vec<ProvenKey>> {
    let issued = secrets.iter().filter(|_| keys.is_empty()).map(|secret| proven(network, secret));
    keys.iter().map(|key| decoded("a voter's key", key)).chain(issued).collect()
}

/// The orders that log a roll and any long statements, and open a poll on it.
#[wasm_bindgen]
pub struct Opening {
    network: NetworkId,
    organiser: SecretKey,
    roll: NewRoll,
    size: u32,
    statements: Vec<StatementsPiece>,
    spec: Spec,
}

#[wasm_bindgen]
impl Opening {
    #[wasm_bindgen(constructor)]
    pub fn new(view: &NetworkView, secret: &str, terms: Ts<PollTerms>) -> Result<Self> {
        let (network, terms) = (view.0.network().id, import(&terms)?);
        let organiser = secret_key(&network, secret)?;
        let keys = roll_keys(&network, &terms.keys, &terms.secrets)?;
        let roll = NewRoll::new(&organiser.public(), &keys).map_err(invalid)?;
        let safeguards = terms
            .safeguards
            .map(|it| it.for_roll(&network, &keys, &terms.makers, &terms.weights))
            .transpose()?;
        if safeguards.is_none() && !terms.weights.is_empty() {
            return Err(invalid("this network follows rules 1, whose polls have no weights"));
        }
        let mut spec = Spec {
            organiser: organiser.public(),
            roll: roll.id,
            nonce: bytes("the nonce", &terms.nonce)?,
            form: terms.form,
            statements: Chain::default(),
            ring_size: terms.ring_size.unwrap_or(if safeguards.is_some() {
                poll::DEFAULT_RING_SIZE
            } else {
                MAX_RING as u16
            }),
            opens_at: Time(terms.opens_at.unwrap_or(0)),
            closes_at: Time(terms.closes_at),
            register: terms.register.as_deref().map(register_id).transpose()?,
            is_brief: terms.is_brief,
            safeguards,
        };
        let statements = spec.set_statements_apart().map_err(invalid)?;
        Ok(Self { network, organiser, roll, size: keys.len() as u32, statements, spec })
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

    /// In hex, for a meeting's log.
    pub fn spec(&self) -> String {
        hex::encode(self.spec.to_bytes())
    }

    /// Each must be in the log before the next is handed over.
    pub fn commissions(&self) -> Vec<Commission> {
        let statements = self.statements.iter().cloned().map(Order::Statements);
        let orders =
            self.roll.orders.iter().cloned().chain(statements).chain([Order::open(self.spec.clone())]);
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
        Self::of(view, secret, Order::End(poll_id(poll)?))
    }

    pub fn extend(view: &NetworkView, secret: &str, poll: &str, deadline: f64) -> Result<Self> {
        Self::of(view, secret, Order::Extend(poll_id(poll)?, Time(deadline as u64)))
    }

    pub fn cancel(view: &NetworkView, secret: &str, poll: &str) -> Result<Self> {
        Self::of(view, secret, Order::Cancel(poll_id(poll)?))
    }

    /// The next run hands the order to a relay.
    pub fn submit(&mut self) {
        self.0.submit();
    }

    /// The next run looks for it in the state.
    pub fn look(&mut self) {
        self.0.look();
    }

    /// The sponsor to consent to, if that relay has admitted the organiser.
    pub fn prefer(&mut self, relay: u16) {
        self.0.prefer(relay);
    }

    /// Whether the next request hands the order over. A run that submits looks at the log first.
    #[wasm_bindgen(js_name = isLeaving)]
    pub fn is_leaving(&self) -> bool {
        self.0.is_leaving()
    }

    /// Whether the log has passed the order's time without it.
    #[wasm_bindgen(js_name = hasExpired)]
    pub fn has_expired(&self) -> bool {
        self.0.has_expired()
    }

    #[wasm_bindgen(js_name = isLogged)]
    pub fn is_logged(&self) -> bool {
        self.0.is_logged()
    }
}
