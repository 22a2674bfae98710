//! A member's own part in a meeting.

use ostraka_client::{self as client, Participant};
use ostraka_ledger::meeting::attendance::{Electorate, Grant};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::following::MeetingFollower;
use crate::{
    boundary::{Result, bytes, export, secret_key},
    room::room_id,
};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Presence {
    /// The link is not on the meeting's list.
    Outsider,
    Absent,
    /// The chair has recorded that the member has left.
    MarkedOut,
    /// The chair has recorded the member as present, and no device has checked in.
    MarkedIn,
    Here,
    /// Another device has checked in with the link.
    Elsewhere,
}

#[derive(Serialize, Tsify)]
pub struct HeldProxy {
    /// The giver's.
    name: String,
    weight: u32,
}

/// A key that this device votes with.
#[derive(Serialize, Tsify)]
pub struct OwnVote {
    secret: String,
    /// The giver's name, if it is by proxy.
    #[tsify(optional)]
    giver: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Participation {
    presence: Presence,
    /// The member's place in the status, once the log names them.
    #[tsify(optional)]
    number: Option<usize>,
    held: Vec<HeldProxy>,
    /// The name of whoever holds the member's own proxy.
    #[tsify(optional)]
    holder: Option<String>,
    /// Whether a proxy has come since this device checked in, so that it must do so again.
    lacks_keys: bool,
    /// For each item in order, the member's own first.
    votes: Vec<Vec<OwnVote>>,
    /// This device's secret in each room that it is of, by the room's id.
    seats: Vec<(String, String)>,
}

impl MeetingFollower {
    fn participant(&self, secret: &str, device: &str) -> Result<Participant<'_>> {
        let log = self.log()?;
        Ok(Participant {
            log,
            key: secret_key(&log.network().id, secret)?,
            device: bytes("a device's seed", device)?,
        })
    }
}

/// `secret` is that of the member's link, and `device` 32 random bytes that are stored.
#[wasm_bindgen]
impl MeetingFollower {
    pub fn participation(&self, secret: &str, device: &str) -> Result<Ts<Participation>> {
        let member = self.participant(secret, device)?;
        let held = |grant: &Grant| HeldProxy {
            name: member.name_in(grant),
            weight: member.log.attendance().members().get(grant.giver).map_or(0, |giver| giver.weight),
        };
        let votes = |electorate: &Electorate| -> Vec<OwnVote> {
            let vote = |(seed, grant): (_, Option<&Grant>)| OwnVote {
                secret: hex::encode(seed),
                giver: grant.map(|grant| member.name_in(grant)),
            };
            member.votes_in(electorate).into_iter().map(vote).collect()
        };
        let seats =
            member.log.connections().iter().filter_map(|it| {
                Some((it.room.to_string(), votes(&it.electorate).into_iter().next()?.secret))
            });
        export(&Participation {
            presence: match member.presence() {
                client::Presence::Outsider => Presence::Outsider,
                client::Presence::Absent => Presence::Absent,
                client::Presence::MarkedOut => Presence::MarkedOut,
                client::Presence::MarkedIn => Presence::MarkedIn,
                client::Presence::Here => Presence::Here,
                client::Presence::Elsewhere => Presence::Elsewhere,
            },
            number: member.number(),
            held: member.held().into_iter().map(held).collect(),
            holder: member.given().map(|grant| member.name_in(grant)),
            lacks_keys: member.lacks_keys(),
            votes: member.log.minutes().iter().map(|minute| votes(&minute.electorate)).collect(),
            seats: seats.collect(),
        })
    }

    /// This and the next two give a signed act, in hex.
    pub fn arrive(&self, secret: &str, device: &str) -> Result<String> {
        self.checked(self.participant(secret, device)?.arrive())
    }

    pub fn leave(&self, secret: &str, device: &str) -> Result<String> {
        self.checked(self.participant(secret, device)?.leave())
    }

    /// Nothing if there is no news.
    pub fn report(&self, secret: &str, device: &str, room: &str, is_short: bool) -> Result<Option<String>> {
        let act = self.participant(secret, device)?.report(room_id(room)?, is_short);
        act.map(|act| self.checked(act)).transpose()
    }
}
