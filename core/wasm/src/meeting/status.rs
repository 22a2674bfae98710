//! A meeting as pages and programs read it. Times are milliseconds since the Unix epoch, by the relays' clocks.

use std::collections::BTreeMap;

use ostraka_ballot::{Amount, Form};
use ostraka_crypto::Digest;
use ostraka_ledger::meeting::{
    acts::{self, Announcement, Business, Hands, Stage},
    attendance::{self, Span},
    meeting_log::{MeetingLog, Minute},
    private::Private,
};
use ostraka_machine::Height;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum MeetingStage {
    /// Proxies can be recorded, and nobody can check in.
    Convened,
    Open,
    Adjourned,
}

impl From<Stage> for MeetingStage {
    fn from(stage: Stage) -> Self {
        match stage {
            Stage::Convened => Self::Convened,
            Stage::Open => Self::Open,
            Stage::Adjourned => Self::Adjourned,
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct MeetingSummary {
    id: String,
    title: String,
    stage: MeetingStage,
    /// When it reached that stage.
    since: u64,
}

impl MeetingSummary {
    pub fn all(announcements: &[Announcement]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for Announcement { meeting, title, stage, time } in announcements {
            let id = meeting.to_string();
            all.retain(|earlier| earlier.id != id);
            all.push(Self { id, title: title.clone(), stage: (*stage).into(), since: time.0 });
        }
        all
    }
}

/// As of one verified block.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MeetingStatus {
    id: String,
    register: String,
    /// The public key that chairs it.
    organiser: String,
    title: String,
    stage: MeetingStage,
    #[tsify(optional)]
    opened_at: Option<u64>,
    #[tsify(optional)]
    adjourned_at: Option<u64>,
    /// Once the chair has stated them.
    #[tsify(optional)]
    arrangements: Option<Arrangements>,
    headcount: Headcount,
    /// All who have come, or given or held a proxy. Other fields name them by their place here.
    members: Vec<MeetingMember>,
    /// In the order recorded, ended ones too.
    proxies: Vec<MeetingProxy>,
    /// The one in which the members' devices count now.
    #[tsify(optional)]
    room: Option<MeetingRoom>,
    items: Vec<MeetingItem>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Arrangements {
    members: Amount,
    is_weighted: bool,
    /// A measure that is 0 asks nothing.
    quorum: Amount,
    max_proxies: u8,
    /// Whether those who are represented count towards the quorum.
    proxies_count: bool,
    /// Only the chair can read these two.
    #[tsify(optional)]
    place: Option<String>,
    #[tsify(optional)]
    chair: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Headcount {
    present: Amount,
    /// By a holder who is present.
    represented: Amount,
    /// Of both, those who have a device to vote with.
    votes: u32,
    quorum: Amount,
    /// Those who count towards it.
    counted: Amount,
    is_quorate: bool,
}

impl From<attendance::Headcount> for Headcount {
    fn from(from: attendance::Headcount) -> Self {
        let attendance::Headcount { present, represented, votes, quorum, counted } = from;
        Self { present, represented, votes, quorum, counted, is_quorate: from.is_quorate() }
    }
}

#[derive(Serialize, Tsify)]
pub struct Stay {
    from: u64,
    #[tsify(optional)]
    until: Option<u64>,
}

impl From<&Span> for Stay {
    fn from(Span { from, until }: &Span) -> Self {
        Self { from: from.time.0, until: until.map(|it| it.time.0) }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MeetingMember {
    /// The public key of their link.
    key: String,
    weight: u32,
    /// False once the link has been replaced or removed.
    is_listed: bool,
    is_present: bool,
    has_device: bool,
    stays: Vec<Stay>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ProxyState {
    InForce,
    /// Its holder is not present.
    Waiting,
    /// The link of one of the two is no longer valid, or the cap was lowered.
    Void,
    GiverCame,
    Revoked,
}

#[derive(Serialize, Tsify)]
pub struct MeetingProxy {
    giver: usize,
    holder: usize,
    state: ProxyState,
    span: Stay,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MeetingRoom {
    id: String,
    /// Whether it is of exactly those who could vote now.
    is_current: bool,
    /// By their number in the room.
    members: Vec<usize>,
    /// Those whose devices report that they reach too few of the others.
    short: Vec<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum SequelKind {
    Amendment,
    Runoff,
    Repeat,
}

/// What an item is to the earlier one with this number.
#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
pub struct Sequel {
    kind: SequelKind,
    of: u16,
}

impl From<Sequel> for (acts::Sequel, u16) {
    fn from(Sequel { kind, of }: Sequel) -> Self {
        match kind {
            SequelKind::Amendment => (acts::Sequel::Amendment, of),
            SequelKind::Runoff => (acts::Sequel::Runoff, of),
            SequelKind::Repeat => (acts::Sequel::Repeat, of),
        }
    }
}

impl From<(acts::Sequel, u16)> for Sequel {
    fn from((kind, of): (acts::Sequel, u16)) -> Self {
        match kind {
            acts::Sequel::Amendment => Self { kind: SequelKind::Amendment, of },
            acts::Sequel::Runoff => Self { kind: SequelKind::Runoff, of },
            acts::Sequel::Repeat => Self { kind: SequelKind::Repeat, of },
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MeetingItem {
    /// From 1.
    number: usize,
    time: u64,
    #[tsify(optional)]
    follows: Option<Sequel>,
    business: MeetingBusiness,
    /// Of those to whom it was put.
    headcount: Headcount,
    /// Votes that were checked in while it was on its way to the log, and are not among those.
    missed: u32,
    /// False if its roll is not that of those present and represented. Minutes with such an item fail their check.
    is_regular: bool,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum MeetingBusiness {
    /// A motion that the relays count.
    Poll { poll: String, form: Form },
    /// A motion or a lot of the members' devices, by its number in their room.
    Room { room: String, item: u16 },
    Lot {
        title: String,
        entrants: Vec<String>,
        winners: u16,
        round: u64,
        /// Once that round has come: the places in `entrants`, winners first.
        #[tsify(optional)]
        ranking: Option<Vec<u32>>,
    },
    Hands {
        wording: String,
        /// For, against and abstaining.
        #[tsify(optional)]
        counts: Option<[u32; 3]>,
        is_carried: bool,
    },
    Note {
        /// Only the chair can read it.
        #[tsify(optional)]
        text: Option<String>,
    },
}

impl MeetingStatus {
    /// `key` is that of the chair's private texts.
    pub fn new(log: &MeetingLog, rounds: &BTreeMap<Height, Digest>, key: Option<&Digest>) -> Self {
        let (proceedings, electorate, (opened_at, adjourned_at)) =
            (log.proceedings(), log.electorate(), log.times());
        let (terms, entries, attendance) = (&proceedings.terms, proceedings.entries.length, log.attendance());
        let read = |text: &Private| key.map(|key| text.read(key));
        let member = |it: &attendance::Member| MeetingMember {
            key: hex::encode(it.key),
            weight: it.weight,
            is_listed: it.is_listed,
            is_present: it.is_present(entries),
            has_device: !it.keys(entries).is_empty(),
            stays: it.stays.iter().map(Into::into).collect(),
        };
        let holdings = attendance.holdings(entries, log.arrangements().map_or(0, |it| it.max_proxies));
        let proxy = |(at, it): (usize, &attendance::Grant)| {
            let is_usable = holdings.get(&it.holder).is_some_and(|held| held.contains(&at))
                && attendance.members().get(it.holder).is_some_and(|holder| holder.is_listed);
            let state = match it.span.until {
                Some(_) if it.has_come => ProxyState::GiverCame,
                Some(_) => ProxyState::Revoked,
                None if electorate.in_force.contains(&at) => ProxyState::InForce,
                None if is_usable => ProxyState::Waiting,
                None => ProxyState::Void,
            };
            MeetingProxy { giver: it.giver, holder: it.holder, state, span: (&it.span).into() }
        };
        let item = |(minute, number): (&Minute, usize)| MeetingItem {
            number,
            time: minute.time.0,
            follows: minute.item.follows.map(Into::into),
            business: business_of(minute, rounds, key),
            headcount: minute.electorate.headcount.into(),
            missed: minute.missed,
            is_regular: minute.is_regular,
        };
        Self {
            id: terms.id().to_string(),
            register: terms.register.to_string(),
            organiser: hex::encode(terms.organiser.bytes()),
            title: terms.title.clone(),
            stage: proceedings.stage.into(),
            opened_at: opened_at.map(|time| time.0),
            adjourned_at: adjourned_at.map(|time| time.0),
            arrangements: log.arrangements().map(|it| Arrangements {
                members: it.members,
                is_weighted: log.is_weighted(),
                quorum: it.quorum,
                max_proxies: it.max_proxies,
                proxies_count: it.proxies_count,
                place: read(&it.place),
                chair: read(&it.chair),
            }),
            headcount: electorate.headcount.into(),
            members: attendance.members().iter().map(member).collect(),
            proxies: attendance.grants().iter().enumerate().map(proxy).collect(),
            room: log.connection().map(|it| {
                let members: Vec<_> = it.electorate.votes.iter().map(|vote| vote.holder).collect();
                let is_short = |at: &usize| {
                    attendance.members().get(*at).is_some_and(|member| member.short_in == Some(it.room))
                };
                let short = members.iter().copied().filter(is_short).collect();
                MeetingRoom {
                    id: it.room.to_string(),
                    is_current: log.suits_room(&electorate),
                    members,
                    short,
                }
            }),
            items: log.minutes().iter().zip(1..).map(item).collect(),
        }
    }
}

fn business_of(minute: &Minute, rounds: &BTreeMap<Height, Digest>, key: Option<&Digest>) -> MeetingBusiness {
    match minute.item.business.clone() {
        Business::Poll(spec) => MeetingBusiness::Poll { poll: spec.id().to_string(), form: spec.common.form },
        Business::Room(item) => {
            MeetingBusiness::Room { room: minute.room.unwrap_or_default().to_string(), item }
        }
        Business::Lot(lot) => MeetingBusiness::Lot {
            title: lot.title,
            entrants: lot.entrants,
            winners: lot.winners,
            round: minute.height.0,
            ranking: rounds.get(&minute.height).map(|randomness| minute.ranking(randomness)),
        },
        Business::Hands(Hands { wording, counts, is_carried }) => {
            MeetingBusiness::Hands { wording, counts, is_carried }
        }
        Business::Note(text) => MeetingBusiness::Note { text: key.map(|key| text.read(key)) },
    }
}
