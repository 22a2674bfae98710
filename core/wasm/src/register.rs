//! Opening and following a register, inviting to it and enrolling in it.

use ostraka_client::{self as client, NewRoll};
use ostraka_crypto::{
    encoding::{Format, encode},
    schnorr::ProvenKey,
};
use ostraka_ledger::{
    Order,
    officials::Board,
    register::{self, Enrolment, RegisterState, Terms, TermsV2},
};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    board::{BoardSummary, BoardTerms},
    boundary::{Code, Result, bytes, decoded, export, import, invalid, public_key, register_id, secret_key},
    meeting::status::MeetingSummary,
    network::NetworkView,
    organiser::{Commission, proven},
    query::export_query,
};

/// All that determines a register. Its members are no part of it.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RegisterTerms {
    title: String,
    /// Whether members make their own keys, with links that are invitations.
    is_enrolled: bool,
    /// 16 bytes that keep two registers with the same terms apart.
    nonce: String,
    /// Its officials at the opening.
    #[tsify(optional)]
    board: Option<BoardTerms>,
}

fn terms_of(view: &NetworkView, secret: &str, terms: &Ts<RegisterTerms>) -> Result<(Terms, Option<Board>)> {
    let (RegisterTerms { title, is_enrolled, nonce, board }, network) =
        (import(terms)?, &view.0.network().id);
    let organiser = secret_key(network, secret)?.public();
    let terms = Terms { organiser, nonce: bytes("the nonce", &nonce)?, title, is_enrolled };
    let board = board.map(|board| board.on(network)).transpose()?;
    terms.check().map_err(invalid)?;
    board.as_ref().map_or(Ok(()), |board| board.check(&organiser)).map_err(invalid)?;
    Ok((terms, board))
}

/// Throws what the relays would refuse the terms for.
#[wasm_bindgen(js_name = planRegister)]
pub fn plan_register(view: &NetworkView, secret: &str, terms: Ts<RegisterTerms>) -> Result<String> {
    Ok(terms_of(view, secret, &terms)?.0.id().to_string())
}

#[wasm_bindgen]
impl Commission {
    /// The orders that open it. With officials, they log its members' proven keys, unless it is enrolled, and its mailer.
    pub fn register(
        view: &NetworkView,
        secret: &str,
        terms: Ts<RegisterTerms>,
        keys: Vec<String>,
        mailer: Option<String>,
    ) -> Result<Vec<Commission>> {
        let (common, board) = terms_of(view, secret, &terms)?;
        let Some(board) = board else {
            return Ok(vec![Self::of(view, secret, Order::Register(Box::new(common)))?]);
        };
        let keys =
            keys.iter().map(|key| decoded("a voter's key", key)).collect::<Result<Vec<ProvenKey>>>()?;
        let roll = (!common.is_enrolled)
            .then(|| NewRoll::new(&common.organiser, &keys))
            .transpose()
            .map_err(invalid)?;
        let mailer = mailer.map(|key| public_key("the mailer's key", &key)).transpose()?;
        let terms = TermsV2 { common, board, roll: roll.as_ref().map(|roll| roll.id), mailer };
        let orders =
            roll.into_iter().flat_map(|roll| roll.orders).chain([Order::RegisterV2(Box::new(terms))]);
        orders.map(|order| Self::of(view, secret, order)).collect()
    }
}

/// The organiser's signature that makes the guest's secret an invitation.
#[wasm_bindgen]
pub fn invite(view: &NetworkView, secret: &str, register: &str, guest: &str) -> Result<String> {
    let network = &view.0.network().id;
    let (organiser, guest) = (secret_key(network, secret)?, secret_key(network, guest)?.public());
    Ok(hex::encode(encode(&register::invite(network, &organiser, &register_id(register)?, &guest))))
}

/// A public key, followed by the proof that a roll needs of it.
#[wasm_bindgen(js_name = provenKey)]
pub fn proven_key(view: &NetworkView, secret: &str) -> Result<String> {
    Ok(hex::encode(encode(&proven(&view.0.network().id, secret)?)))
}

/// A register as of one verified block.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RegisterStatus {
    id: String,
    title: String,
    /// The public key that opened it.
    organiser: String,
    is_enrolled: bool,
    /// Its officials now.
    #[tsify(optional)]
    board: Option<BoardSummary>,
    /// How many invitations have been used, also by people who were removed since.
    enrolments: u32,
    /// Their ids, oldest first.
    polls: Vec<String>,
    /// In the order in which they last changed their stage.
    meetings: Vec<MeetingSummary>,
}

#[derive(Serialize, Tsify)]
pub struct EnrolledKey {
    /// The invitation's public key.
    guest: String,
    /// As from `provenKey`.
    key: String,
}

#[wasm_bindgen]
pub struct RegisterFollower(client::RegisterFollower);
export_query!(RegisterFollower);

impl RegisterFollower {
    fn state(&self) -> Result<&RegisterState> {
        self.0.state().ok_or_else(|| invalid("the register has not been read yet"))
    }
}

#[wasm_bindgen]
impl RegisterFollower {
    #[wasm_bindgen(constructor)]
    pub fn new(register: &str, with_enrolments: bool) -> Result<Self> {
        Ok(Self(client::RegisterFollower::new(register_id(register)?, with_enrolments)))
    }

    #[wasm_bindgen(js_name = lookAgain)]
    pub fn look_again(&mut self) {
        self.0.look_again();
    }

    pub fn status(&self) -> Result<Ts<RegisterStatus>> {
        let RegisterState { terms, enrolments, board, .. } = self.state()?;
        export(&RegisterStatus {
            id: terms.id().to_string(),
            title: terms.title.clone(),
            organiser: hex::encode(terms.organiser.bytes()),
            is_enrolled: terms.is_enrolled,
            board: board.as_ref().map(Into::into),
            enrolments: enrolments.length,
            polls: self.0.polls().iter().map(ToString::to_string).collect(),
            meetings: MeetingSummary::all(self.0.announcements()),
        })
    }

    pub fn enrolments(&self) -> Result<Vec<Ts<EnrolledKey>>> {
        let key = |it: &Enrolment| {
            export(&EnrolledKey { guest: hex::encode(it.guest.bytes()), key: hex::encode(encode(&it.voter)) })
        };
        self.0.enrolments().iter().map(key).collect()
    }
}

#[wasm_bindgen]
pub struct Enrolling(client::Enrolling);
export_query!(Enrolling);

#[wasm_bindgen]
impl Enrolling {
    /// Store the voter's secret before submitting: an invitation names one key, for good.
    #[wasm_bindgen(constructor)]
    pub fn new(
        view: &NetworkView,
        register_follower: &RegisterFollower,
        guest: &str,
        pass: &str,
        voter: &str,
    ) -> Result<Self> {
        let network = &view.0.network().id;
        let invitation = (&secret_key(network, guest)?, decoded("an invitation", pass)?);
        let enrolment = Enrolment::new(
            network,
            &register_follower.state()?.terms,
            invitation,
            &secret_key(network, voter)?,
        );
        if !enrolment.is_signed(network) {
            return Err(Code::InvalidLink.because("the organiser did not make this invitation"));
        }
        Ok(Self(client::Enrolling::new(enrolment)))
    }

    pub fn submit(&mut self) {
        self.0.submit();
    }

    pub fn look(&mut self) {
        self.0.look();
    }

    /// Once the log shows the invitation used: whether for this voter.
    #[wasm_bindgen(js_name = isOurs)]
    pub fn is_ours(&self) -> Option<bool> {
        self.0.is_ours()
    }
}
