//! Reading a meeting's log, and seeing an act onto it.

use ostraka_client as client;
use ostraka_crypto::encoding::{Format, encode};
use ostraka_ledger::meeting::{
    self,
    acts::{Act, Deed},
    meeting_log::MeetingLog,
    private::chairs_key,
    rules::Records,
};
use ostraka_machine::MeetingId;
use ostraka_wire::Request;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::status::MeetingStatus;
use crate::{
    boundary::{Result, decoded, digest, export, secret_key},
    chair::PostingFate,
    network::NetworkView,
    query::export_query,
    room::unread,
};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MeetingLimits {
    /// The highest cap on one holder's proxies.
    proxies: u8,
    items: u16,
    /// Of a name or the place; and of a note or the wording of a show of hands.
    name_chars: usize,
    note_chars: usize,
}

#[wasm_bindgen(js_name = meetingLimits)]
pub fn meeting_limits() -> Result<Ts<MeetingLimits>> {
    export(&MeetingLimits {
        proxies: meeting::MAX_PROXIES,
        items: meeting::MAX_ITEMS,
        name_chars: meeting::MAX_NAME_CHARS,
        note_chars: meeting::MAX_NOTE_CHARS,
    })
}

#[wasm_bindgen]
pub struct MeetingFollower(pub(super) client::MeetingFollower);
export_query!(MeetingFollower);

impl MeetingFollower {
    pub(super) fn log(&self) -> Result<&MeetingLog> {
        self.0.log().ok_or_else(unread)
    }

    /// In hex. Throws what the rules would refuse it for.
    pub(super) fn checked(&self, act: Act) -> Result<String> {
        Ok(hex::encode(encode(&self.log()?.checked(act, self.0.time().ok_or_else(unread)?)?)))
    }
}

#[wasm_bindgen]
impl MeetingFollower {
    #[wasm_bindgen(constructor)]
    pub fn new(meeting: &str) -> Result<Self> {
        Ok(Self(client::MeetingFollower::new(MeetingId(digest("the meeting's id", meeting)?))))
    }

    #[wasm_bindgen(js_name = lookAgain)]
    pub fn look_again(&mut self) {
        self.0.look_again();
    }

    /// The status changes only when this does.
    pub fn revision(&self) -> usize {
        self.0.log().map_or(0, |log| log.entries().len()) + self.0.rounds().len()
    }

    /// With the chair's secret, it has the private texts too.
    pub fn status(&self, secret: Option<String>) -> Result<Ts<MeetingStatus>> {
        let log = self.log()?;
        let (network, terms) = (&log.network().id, &log.proceedings().terms);
        let chair = secret.map(|secret| secret_key(network, &secret)).transpose()?;
        let key = chair
            .filter(|it| it.public() == terms.organiser)
            .map(|it| chairs_key(network, &it, &terms.nonce));
        export(&MeetingStatus::new(log, &self.0.rounds(), key.as_ref()))
    }
}

/// An act on its way to a meeting's log, which takes it once however often it is posted.
#[wasm_bindgen]
pub struct MeetingPosting(client::Posting, Act);
export_query!(MeetingPosting);

impl MeetingPosting {
    fn of(act: Act) -> Self {
        Self(client::Posting::new(Request::MeetingAct(Box::new(act.clone()))), act)
    }
}

#[wasm_bindgen]
impl MeetingPosting {
    #[wasm_bindgen(constructor)]
    pub fn new(act: &str) -> Result<Self> {
        decoded("a meeting's act", act).map(Self::of)
    }

    /// The next run hands the act to a relay.
    pub fn submit(&mut self) {
        *self = Self::of(self.1.clone());
    }

    pub fn fate(&self, follower: &MeetingFollower) -> Result<Ts<PostingFate>> {
        let Act { author, deed, .. } = &self.1;
        let is_overtaken = |log: &MeetingLog| match deed {
            Deed::Convene(_) => false,
            Deed::Direct(serial, _) => *serial < log.proceedings().directives,
            Deed::Attend(turn, _) => log.standing(author.bytes()).is_ok_and(|standing| *turn < standing.turn),
        };
        export(&match follower.0.log() {
            Some(log) if log.holds(&self.1.id()) => PostingFate::Logged,
            Some(log) if is_overtaken(log) => PostingFate::Overtaken,
            _ => PostingFate::Pending,
        })
    }
}
