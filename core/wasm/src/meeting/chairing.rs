//! Convening a meeting, and signing the chair's acts.

use ostraka_ballot::Amount;
use ostraka_client::NewRoll;
use ostraka_crypto::{
    Digest,
    encoding::{Format, encode},
    schnorr::{ProvenKey, SecretKey},
};
use ostraka_ledger::{
    chunks_of,
    meeting::{
        MAX_NAME_CHARS, MAX_NOTE_CHARS,
        acts::{Act, Arrangements, Business, Deed, Directive, Entry, Hands, Item, Proxy, Terms},
        meeting_log::MeetingLog,
        private::{Private, chairs_key, lock_of},
        rules::Proceedings,
    },
    poll::Spec,
    room::acts::Lot,
};
use ostraka_machine::{Height, Time};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{following::MeetingFollower, status::Sequel};
use crate::{
    boundary::{Result, bytes, decoded, export, import, invalid, public_key, register_id, rng, secret_key},
    network::NetworkView,
    organiser::{Commission, roll_keys},
};

/// All that determines a meeting.
#[derive(Deserialize, Tsify)]
pub struct MeetingTerms {
    register: String,
    title: String,
    /// 16 bytes that keep two meetings with the same terms apart.
    nonce: String,
}

#[derive(Serialize, Tsify)]
pub struct Convening {
    id: String,
    /// Its first act, in hex.
    act: String,
}

/// Throws what the relays would refuse the terms for.
#[wasm_bindgen(js_name = conveneMeeting)]
pub fn convene_meeting(view: &NetworkView, secret: &str, terms: Ts<MeetingTerms>) -> Result<Ts<Convening>> {
    let (network, MeetingTerms { register, title, nonce }) = (&view.0.network().id, import(&terms)?);
    let (chair, nonce) = (secret_key(network, secret)?, bytes("the nonce", &nonce)?);
    let lock = lock_of(&chairs_key(network, &chair, &nonce));
    let terms = Terms { organiser: chair.public(), register: register_id(&register)?, nonce, title, lock };
    let act = Act::new(network, terms.id(), &chair, Deed::Convene(Box::new(terms)));
    let convening = Convening { id: act.meeting.to_string(), act: hex::encode(encode(&act)) };
    Proceedings::convene(&Entry { height: Height(0), time: Time(0), act }).map_err(invalid)?;
    export(&convening)
}

#[wasm_bindgen]
impl Commission {
    /// The orders that log a roll of these proven keys.
    pub fn roll(view: &NetworkView, secret: &str, keys: Vec<String>) -> Result<Vec<Commission>> {
        let network = &view.0.network().id;
        let roll = NewRoll::new(&secret_key(network, secret)?.public(), &roll_keys(network, &keys, &[])?);
        roll.map_err(invalid)?.orders.into_iter().map(|order| Self::of(view, secret, order)).collect()
    }
}

/// Those who could vote now.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Electorate {
    /// How many entries that is after.
    as_of: u32,
    /// Each with its proof.
    keys: Vec<String>,
    /// In the same order. Empty with equal votes.
    weights: Vec<u32>,
}

#[wasm_bindgen(js_name = electorateOf)]
pub fn electorate_of(follower: &MeetingFollower) -> Result<Ts<Electorate>> {
    let log = follower.log()?;
    let electorate = log.electorate();
    export(&Electorate {
        as_of: log.proceedings().entries.length,
        keys: electorate.votes.iter().map(|vote| hex::encode(encode(&vote.key))).collect(),
        weights: log.weights_of(&electorate),
    })
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NewArrangements {
    /// The members' standing keys, each with its proof.
    keys: Vec<String>,
    /// In the same order. Empty with equal votes.
    weights: Vec<u32>,
    members: Amount,
    quorum: Amount,
    max_proxies: u8,
    proxies_count: bool,
    place: String,
    chair: String,
}

#[derive(Deserialize, Tsify)]
pub struct NamedKey {
    /// A public key, without its proof.
    key: String,
    name: String,
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum MeetingDirection {
    Arrange {
        arrangements: NewArrangements,
    },
    Open,
    Mark {
        member: String,
        is_present: bool,
    },
    Grant {
        giver: NamedKey,
        holder: NamedKey,
    },
    Revoke {
        giver: String,
    },
    /// `spec` is a `RoomOpening`'s.
    Connect {
        as_of: u32,
        spec: String,
    },
    Put {
        as_of: u32,
        #[tsify(optional)]
        follows: Option<Sequel>,
        business: NewBusiness,
    },
    Adjourn,
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum NewBusiness {
    /// `spec` is an `Opening`'s.
    Poll {
        spec: String,
    },
    Room {
        item: u16,
    },
    Lot {
        title: String,
        entrants: Vec<String>,
        winners: u16,
    },
    Hands {
        wording: String,
        #[tsify(optional)]
        counts: Option<[u32; 3]>,
        is_carried: bool,
    },
    Note {
        text: String,
    },
}

fn private(key: &Digest, what: &str, text: &str, most: usize) -> Result<Private> {
    match text.chars().count() {
        chars if chars > most => Err(invalid(format!("{what} has {chars} characters; shorten it to {most}"))),
        _ => Ok(Private::new(key, text, &mut rng()?)),
    }
}

struct Chair<'a> {
    log: &'a MeetingLog,
    key: SecretKey,
}

impl<'a> Chair<'a> {
    fn of(follower: &'a MeetingFollower, secret: &str) -> Result<Self> {
        let log = follower.log()?;
        Ok(Self { log, key: secret_key(&log.network().id, secret)? })
    }

    fn own_key(&self) -> Digest {
        chairs_key(&self.log.network().id, &self.key, &self.log.proceedings().terms.nonce)
    }

    fn arrangements(&self, new: &NewArrangements) -> Result<Arrangements> {
        let keys = roll_keys(&self.log.network().id, &new.keys, &[])?;
        let mut order: Vec<_> = keys.iter().enumerate().collect();
        order.sort_by_key(|(_, it)| *it.key.bytes());
        let sorted: Vec<ProvenKey> = order.iter().map(|(_, key)| **key).collect();
        Ok(Arrangements {
            roll: chunks_of(&sorted),
            weights: order.iter().filter_map(|(at, _)| new.weights.get(*at).copied()).collect(),
            members: new.members,
            quorum: new.quorum,
            max_proxies: new.max_proxies,
            proxies_count: new.proxies_count,
            place: private(&self.own_key(), "the place", &new.place, MAX_NAME_CHARS)?,
            chair: private(&self.own_key(), "the chair's name", &new.chair, MAX_NAME_CHARS)?,
        })
    }

    fn proxy(&self, giver: &NamedKey, holder: &NamedKey) -> Result<Proxy> {
        let (givers_key, holders_key) =
            (public_key("the giver", &giver.key)?, public_key("the holder", &holder.key)?);
        let name = |reader, name| {
            private(&self.key.shared_with(&self.log.network().id, reader), "a name", name, MAX_NAME_CHARS)
        };
        Ok(Proxy {
            givers_name: name(&holders_key, &giver.name)?,
            holders_name: name(&givers_key, &holder.name)?,
            giver: givers_key,
            holder: holders_key,
        })
    }

    fn business(&self, new: NewBusiness) -> Result<Business> {
        Ok(match new {
            NewBusiness::Poll { spec } => {
                let spec = Spec::from_bytes(&hex::decode(spec).map_err(invalid)?).map_err(invalid)?;
                Business::Poll(spec.frozen().map_err(|_| invalid("a motion is a poll of version 2"))?)
            }
            NewBusiness::Room { item } => Business::Room(item),
            NewBusiness::Lot { title, entrants, winners } => Business::Lot(Lot { title, entrants, winners }),
            NewBusiness::Hands { wording, counts, is_carried } => {
                Business::Hands(Hands { wording, counts, is_carried })
            }
            NewBusiness::Note { text } => {
                Business::Note(private(&self.own_key(), "the note", &text, MAX_NOTE_CHARS)?)
            }
        })
    }

    fn directive(&self, direction: MeetingDirection) -> Result<Directive> {
        Ok(match direction {
            MeetingDirection::Arrange { arrangements } => {
                Directive::Arrange(Box::new(self.arrangements(&arrangements)?))
            }
            MeetingDirection::Open => Directive::Open,
            MeetingDirection::Mark { member, is_present } => {
                Directive::Mark { member: bytes("a member's key", &member)?, is_present }
            }
            MeetingDirection::Grant { giver, holder } => {
                Directive::Grant(Box::new(self.proxy(&giver, &holder)?))
            }
            MeetingDirection::Revoke { giver } => Directive::Revoke(bytes("the giver's key", &giver)?),
            MeetingDirection::Connect { as_of, spec } => {
                Directive::Connect { as_of, room: decoded("a room", &spec)? }
            }
            MeetingDirection::Put { as_of, follows, business } => Directive::Put(Box::new(Item {
                as_of,
                follows: follows.map(Into::into),
                business: self.business(business)?,
            })),
            MeetingDirection::Adjourn => Directive::Adjourn,
        })
    }
}

/// The chair's next act, in hex. Throws what the rules would refuse it for.
#[wasm_bindgen(js_name = directMeeting)]
pub fn direct_meeting(
    follower: &MeetingFollower,
    secret: &str,
    direction: Ts<MeetingDirection>,
) -> Result<String> {
    let chair = Chair::of(follower, secret)?;
    let Proceedings { terms, directives, .. } = chair.log.proceedings();
    let deed = Deed::Direct(*directives, chair.directive(import(&direction)?)?);
    follower.checked(Act::new(&chair.log.network().id, terms.id(), &chair.key, deed))
}

/// Whether the log states exactly these already.
#[wasm_bindgen(js_name = isArranged)]
pub fn is_arranged(follower: &MeetingFollower, secret: &str, new: Ts<NewArrangements>) -> Result<bool> {
    let (chair, new) = (Chair::of(follower, secret)?, import(&new)?);
    let Some(old) = chair.log.arrangements() else { return Ok(false) };
    let is_same = [(&old.place, &new.place), (&old.chair, &new.chair)]
        .iter()
        .all(|(old, new)| old.read(&chair.own_key()) == **new);
    Ok(is_same
        && *old
            == Arrangements {
                place: old.place.clone(),
                chair: old.chair.clone(),
                ..chair.arrangements(&new)?
            })
}
