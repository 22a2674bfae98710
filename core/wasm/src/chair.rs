//! Opening a room, and chairing it.

use ostraka_ballot::{Form, FormV1};
use ostraka_client as client;
use ostraka_client::NewRoll;
use ostraka_crypto::{
    NetworkId,
    encoding::{Format, encode},
    schnorr::SecretKey,
};
use ostraka_ledger::room::{
    acts::{Act, Deed, Directive, Lot, Motion, MotionV2, Spec},
    rules::check_opening,
};
use ostraka_machine::RulesVersion;
use ostraka_wire::Request;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    boundary::{Code, Result, bytes, decoded, export, import, invalid, secret_key},
    network::NetworkView,
    organiser::{Commission, roll_keys},
    query::export_query,
    room::{RoomFollower, unread},
};

/// All that determines a room.
#[derive(Deserialize, Tsify)]
pub struct RoomTerms {
    title: String,
    /// Each member's secret.
    secrets: Vec<String>,
    /// If there are any, the roll in their place: each member's public key with its proof.
    #[serde(default)]
    keys: Vec<String>,
    /// 16 bytes that keep two meetings with the same terms apart.
    nonce: String,
}

/// What logs a roll and opens a room on it.
#[wasm_bindgen]
pub struct RoomOpening {
    network: NetworkId,
    chair: SecretKey,
    roll: NewRoll,
    spec: Spec,
    secrets: Vec<String>,
}

#[wasm_bindgen]
impl RoomOpening {
    #[wasm_bindgen(constructor)]
    pub fn new(view: &NetworkView, secret: &str, terms: Ts<RoomTerms>) -> Result<Self> {
        let (network, RoomTerms { title, secrets, keys, nonce }) = (view.0.network().id, import(&terms)?);
        let chair = secret_key(&network, secret)?;
        let keys = roll_keys(&network, &keys, &secrets)?;
        check_opening(&title, keys.len()).map_err(invalid)?;
        let roll = NewRoll::new(&chair.public(), &keys).map_err(invalid)?;
        let spec = Spec { chair: chair.public(), roll: roll.id, nonce: bytes("the nonce", &nonce)?, title };
        Ok(Self { network, chair, roll, spec, secrets })
    }

    pub fn id(&self) -> String {
        self.spec.id().to_string()
    }

    /// In hex, for a meeting's log.
    pub fn spec(&self) -> String {
        hex::encode(encode(&self.spec))
    }

    /// Each secret's place in the roll, which is in the order of the keys.
    pub fn numbers(&self) -> Result<Vec<u16>> {
        let key = |secret: &String| Ok(*secret_key(&self.network, secret)?.public().bytes());
        let keys = self.secrets.iter().map(key).collect::<Result<Vec<_>>>()?;
        Ok(keys.iter().map(|key| keys.iter().filter(|other| *other < key).count() as u16).collect())
    }

    /// They must be in the log before the posting is handed over.
    pub fn commissions(&self) -> Vec<Commission> {
        let commission = |order| Commission(client::Commission::new(&self.network, &self.chair, order));
        self.roll.orders.iter().cloned().map(commission).collect()
    }

    /// Of the latest version that the network's rules allow, as the commissions found them.
    pub fn posting(&self, view: &NetworkView) -> Posting {
        let open = if view.0.rules() == RulesVersion::FIRST { Deed::Open } else { Deed::OpenV2 };
        Posting::of(Act::new(&self.network, self.spec.id(), &self.chair, open(Box::new(self.spec.clone()))))
    }
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Direction {
    Call,
    Seat {
        /// By default all who are present.
        #[tsify(optional)]
        members: Option<Vec<u16>>,
    },
    Put {
        form: Form,
        seconds: u16,
        #[tsify(optional)]
        amends: Option<u16>,
        /// Opens it even if an earlier count of the same wording could be subtracted from it.
        #[tsify(optional)]
        #[serde(rename = "opensRegardless")]
        opens_regardless: Option<bool>,
    },
    Draw {
        title: String,
        entrants: Vec<String>,
        winners: u16,
    },
    Hasten,
    Withdraw,
    Adjourn,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum PostingFate {
    Pending,
    Logged,
    /// Another of its author's acts has taken its turn, so it can never be logged.
    Overtaken,
}

/// An act of the chair on its way to the log.
#[wasm_bindgen]
pub struct Posting(client::Posting, Act);
export_query!(Posting);

impl Posting {
    fn of(act: Act) -> Self {
        Self(client::Posting::new(Request::Act(Box::new(act.clone().into()))), act)
    }
}

#[wasm_bindgen]
impl Posting {
    /// Throws what the rules would refuse it for. `live` are the relays that are not known to be down.
    #[wasm_bindgen(constructor)]
    pub fn new(
        view: &NetworkView,
        room_follower: &RoomFollower,
        secret: &str,
        direction: Ts<Direction>,
        live: &[u16],
    ) -> Result<Self> {
        let room_log = room_follower.0.room_log().ok_or_else(unread)?;
        let present = &room_log.proceedings().present;
        let directive = match import(&direction)? {
            Direction::Call => Directive::Call,
            Direction::Seat { members } => {
                let absent = || Code::Refused.because("only members who have checked in can be seated");
                let act = |member| present.get(&member).map(|presence| presence.act).ok_or_else(absent);
                let members = members.unwrap_or_else(|| present.keys().copied().collect());
                Directive::Seat(members.into_iter().map(act).collect::<Result<_>>()?)
            }
            Direction::Put { form, seconds, amends, opens_regardless }
                if room_log.proceedings().safeguards.is_some() =>
            {
                let opens_regardless = opens_regardless == Some(true);
                Directive::PutV2(Box::new(MotionV2 { form, amends, seconds, salt: 0, opens_regardless }))
            }
            Direction::Put { form, seconds, amends, .. } => {
                let form = FormV1::try_from(form).map_err(|error| Code::Refused.because(error))?;
                Directive::Put(Motion { form, amends, seconds, salt: 0 })
            }
            Direction::Draw { title, entrants, winners } => Directive::Draw(Lot { title, entrants, winners }),
            Direction::Hasten => Directive::Hasten,
            Direction::Withdraw => Directive::Withdraw,
            Direction::Adjourn => Directive::Adjourn,
        };
        Ok(Self::of(room_follower.0.direct(
            &secret_key(&room_log.network().id, secret)?,
            directive,
            (&view.0.tenure().committee, live),
        )?))
    }

    /// The signed act, in hex.
    pub fn act(&self) -> String {
        hex::encode(encode(&self.1))
    }

    /// Of an act that was signed earlier. The log takes it once, however often it is posted.
    #[wasm_bindgen(js_name = ofAct)]
    pub fn of_act(act: &str) -> Result<Self> {
        decoded("the chair's act", act).map(Self::of)
    }

    /// The next run hands the act to a relay.
    pub fn submit(&mut self) {
        *self = Self::of(self.1.clone());
    }

    pub fn fate(&self, room_follower: &RoomFollower) -> Result<Ts<PostingFate>> {
        export(&match (room_follower.0.room_log(), &self.1.deed) {
            // It may have been opened under the earlier rules.
            (Some(_), deed) if deed.spec().is_some() => PostingFate::Logged,
            (Some(room_log), _) if room_log.holds(&self.1.id()) => PostingFate::Logged,
            (Some(room_log), Deed::Direct(serial, _)) if *serial < room_log.proceedings().directives => {
                PostingFate::Overtaken
            }
            _ => PostingFate::Pending,
        })
    }
}
