//! A meeting's whole history, as a reader rebuilds it from the entries. Every signature and rule is checked again.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use ostraka_consensus::genesis::Network;
use ostraka_crypto::{Digest, encoding::decode};
use ostraka_machine::{Encoded, Height, MeetingId, RollId, RoomId, Time, chain::Chain};

use super::{
    acts::{Act, Arrangements, Business, Deed, Directive, Entry, Item},
    attendance::{Attendance, Electorate, MemberNumber, Moment},
    rules::{Proceedings, Progress, Records, Standing},
};
use crate::{
    draw::ranking,
    refusal::{Refusal, require},
    roll::{RollKey, chunks_of, roll_id},
    room::room_log::Flaw,
};

#[derive(Clone, Debug)]
pub struct Minute {
    pub item: Item,
    /// Of its act.
    pub id: Digest,
    pub height: Height,
    pub time: Time,
    pub electorate: Rc<Electorate>,
    /// How many votes were checked in between its preparation and its entry, and so are not among those.
    pub missed: u32,
    /// Whether a motion's roll and weights are those of its electorate.
    pub is_regular: bool,
    /// The one that it is an item of.
    pub room: Option<RoomId>,
}

impl Minute {
    /// The round that draws it, if it is a lot of the relays.
    pub fn round(&self) -> Option<Height> {
        matches!(self.item.business, Business::Lot(_)).then_some(self.height)
    }

    /// The places of such a lot's entrants, winners first.
    pub fn ranking(&self, randomness: &Digest) -> Vec<u32> {
        let Business::Lot(lot) = &self.item.business else { return Vec::new() };
        ranking(&self.id, lot.entrants.len(), randomness)
    }
}

/// A room that the meeting has used.
#[derive(Clone, Debug)]
pub struct Connection {
    pub room: RoomId,
    roll: RollId,
    pub electorate: Rc<Electorate>,
}

#[derive(Clone)]
struct Roll {
    pieces: Vec<Vec<u8>>,
    keys: Vec<Encoded>,
}

#[derive(Clone)]
pub struct MeetingLog {
    network: Rc<Network>,
    proceedings: Proceedings,
    standings: BTreeMap<Encoded, Standing>,
    rolls: BTreeMap<RollId, Roll>,
    arrangements: Option<Arrangements>,
    attendance: Attendance,
    minutes: Vec<Minute>,
    connections: Vec<Connection>,
    acts: BTreeSet<Digest>,
    pieces: Vec<Vec<u8>>,
    times: Vec<Time>,
    opened_at: Option<Time>,
    adjourned_at: Option<Time>,
}

impl Records for MeetingLog {
    type Error = Refusal;

    fn is_listed(&self, roll: &RollId, member: &Encoded) -> Result<bool, Refusal> {
        Ok(self.rolls.get(roll).ok_or(Refusal::NoRoll)?.keys.binary_search(member).is_ok())
    }

    fn standing(&self, member: &Encoded) -> Result<Standing, Refusal> {
        Ok(self.standings.get(member).copied().unwrap_or_default())
    }

    fn time_of(&self, entry: u32) -> Result<Time, Refusal> {
        self.times.get(entry as usize).copied().ok_or(Refusal::Busy)
    }
}

impl MeetingLog {
    /// From the meeting's first entry.
    pub fn convene(network: Rc<Network>, meeting: &MeetingId, piece: &[u8]) -> Result<Self, Flaw> {
        let entry = signed_entry(&network, piece)?;
        require(entry.act.meeting == *meeting, Refusal::NoRoom)?;
        Ok(Self {
            network,
            proceedings: Proceedings::convene(&entry)?,
            standings: BTreeMap::new(),
            rolls: BTreeMap::new(),
            arrangements: None,
            attendance: Attendance::default(),
            minutes: Vec::new(),
            connections: Vec::new(),
            acts: [entry.act.id()].into(),
            pieces: vec![piece.to_vec()],
            times: vec![entry.time],
            opened_at: None,
            adjourned_at: None,
        })
    }

    /// The roll that must be added before this entry can be taken.
    pub fn lacks(&self, piece: &[u8]) -> Option<(RollId, Chain)> {
        let deed = decode::<Entry>("entry", piece).ok()?.act.deed;
        let Deed::Direct(_, Directive::Arrange(arrangements)) = deed else { return None };
        let id = roll_id(&self.proceedings.terms.organiser, &arrangements.roll.head);
        (!self.rolls.contains_key(&id)).then_some((id, arrangements.roll))
    }

    /// By its chunks, from which its id follows.
    pub fn add_roll(&mut self, pieces: Vec<Vec<u8>>) -> Result<(), Flaw> {
        let (mut keys, mut chain) = (Vec::new(), Chain::default());
        for piece in &pieces {
            keys.extend(
                decode::<Vec<RollKey>>("roll", piece).map_err(|_| Flaw::Roll)?.iter().map(|it| it.key),
            );
            chain = chain.push(piece);
        }
        keys.is_sorted_by(|a, b| a < b).then_some(()).ok_or(Flaw::Roll)?;
        self.rolls.insert(roll_id(&self.proceedings.terms.organiser, &chain.head), Roll { pieces, keys });
        Ok(())
    }

    /// Takes the next entry. An error changes nothing.
    pub fn push(&mut self, piece: &[u8]) -> Result<(), Flaw> {
        let entry = signed_entry(&self.network, piece)?;
        let Progress { proceedings, standings } =
            self.proceedings.after(&entry, self, &self.network.params)?;
        entry.act.proves_keys(&self.network.id).then_some(()).ok_or(Flaw::Possession)?;
        if let Deed::Direct(_, Directive::Arrange(arrangements)) = &entry.act.deed {
            let roll = proceedings.roll.and_then(|roll| self.rolls.get(&roll)).ok_or(Flaw::Roll)?;
            require(arrangements.fit(roll.keys.len()), Refusal::Shape)?;
        }
        self.proceedings = proceedings;
        self.standings.extend(standings);
        self.minute(&entry);
        self.acts.insert(entry.act.id());
        self.pieces.push(piece.to_vec());
        self.times.push(entry.time);
        Ok(())
    }

    fn minute(&mut self, entry: &Entry) {
        let at = Moment { entry: self.pieces.len() as u32, time: entry.time };
        let directive = match &entry.act.deed {
            Deed::Convene(_) => return,
            Deed::Direct(_, directive) => directive,
            Deed::Attend(_, movement) => {
                let member = self.enter(entry.act.author.bytes());
                return self.attendance.attend(member, movement, at);
            }
        };
        match directive {
            Directive::Arrange(arrangements) => {
                self.arrangements = Some((**arrangements).clone());
                let mut attendance = std::mem::take(&mut self.attendance);
                attendance.relist(|key| self.weight_of(key), at);
                self.attendance = attendance;
            }
            Directive::Open => self.opened_at = Some(at.time),
            Directive::Mark { member, is_present } => {
                let member = self.enter(member);
                self.attendance.mark(member, *is_present, at);
            }
            Directive::Grant(proxy) => {
                let both = (self.enter(proxy.giver.bytes()), self.enter(proxy.holder.bytes()));
                self.attendance.grant(both, proxy, at);
            }
            Directive::Revoke(giver) => {
                let giver = self.enter(giver);
                self.attendance.end_proxy(giver, false, at);
            }
            Directive::Connect { as_of, room } => {
                let electorate = Rc::new(self.electorate_after(*as_of));
                self.connections.push(Connection { room: room.id(), roll: room.roll, electorate });
            }
            Directive::Put(item) => self.minutes.push(self.minute_of(item, entry)),
            Directive::Adjourn => self.adjourned_at = Some(at.time),
        }
    }

    fn enter(&mut self, key: &Encoded) -> MemberNumber {
        self.attendance.enter(*key, self.weight_of(key).unwrap_or(0))
    }

    fn minute_of(&self, item: &Item, Entry { height, time, act }: &Entry) -> Minute {
        let electorate = self.electorate_after(item.as_of);
        let is_regular = match &item.business {
            Business::Poll(spec) => {
                spec.common.roll == self.roll_of(&electorate)
                    && spec.safeguards.weights == self.weights_of(&electorate)
            }
            Business::Room(_) => self.suits_room(&electorate),
            Business::Lot(_) | Business::Hands(_) | Business::Note(_) => true,
        };
        let had = |key| electorate.votes.binary_search_by_key(&key, |vote| *vote.key.key.bytes()).is_ok();
        let missed = self.electorate().votes.iter().filter(|vote| !had(*vote.key.key.bytes())).count() as u32;
        let same =
            self.minutes.last().map(|last| last.electorate.clone()).filter(|last| **last == electorate);
        Minute {
            item: item.clone(),
            id: act.id(),
            height: *height,
            time: *time,
            electorate: same.unwrap_or_else(|| Rc::new(electorate)),
            missed,
            is_regular,
            room: self.proceedings.room.filter(|_| matches!(item.business, Business::Room(_))),
        }
    }

    fn electorate_after(&self, entries: u32) -> Electorate {
        self.arrangements.as_ref().map(|it| self.attendance.electorate(entries, it)).unwrap_or_default()
    }

    /// Those who could vote now.
    pub fn electorate(&self) -> Electorate {
        self.electorate_after(self.pieces.len() as u32)
    }

    fn roll_of(&self, Electorate { votes, .. }: &Electorate) -> RollId {
        let keys: Vec<_> = votes.iter().map(|vote| vote.key).collect();
        roll_id(&self.proceedings.terms.organiser, &chunks_of(&keys).head)
    }

    /// In the order of its roll. Empty with equal votes.
    pub fn weights_of(&self, Electorate { votes, .. }: &Electorate) -> Vec<u32> {
        votes.iter().filter(|_| self.is_weighted()).map(|vote| vote.weight).collect()
    }

    pub fn is_weighted(&self) -> bool {
        self.arrangements.as_ref().is_some_and(|it| !it.weights.is_empty())
    }

    /// Whether the present room has a key for each of them and no other, and their votes are equal.
    pub fn suits_room(&self, electorate: &Electorate) -> bool {
        !self.is_weighted() && self.connection().is_some_and(|it| it.roll == self.roll_of(electorate))
    }

    /// None for a key that is not on the present roll.
    pub fn weight_of(&self, key: &Encoded) -> Option<u32> {
        let place = self.rolls.get(&self.proceedings.roll?)?.keys.binary_search(key).ok()?;
        Some(self.arrangements.as_ref()?.weights.get(place).copied().unwrap_or(1))
    }

    /// The act, unless the rules would refuse it at this time.
    pub fn checked(&self, act: Act, time: Time) -> Result<Act, Refusal> {
        let entry = Entry { height: Height(0), time, act };
        self.proceedings.after(&entry, self, &self.network.params).map(|_| entry.act)
    }

    pub fn network(&self) -> &Rc<Network> {
        &self.network
    }

    pub fn proceedings(&self) -> &Proceedings {
        &self.proceedings
    }

    pub fn arrangements(&self) -> Option<&Arrangements> {
        self.arrangements.as_ref()
    }

    pub fn attendance(&self) -> &Attendance {
        &self.attendance
    }

    pub fn minutes(&self) -> &[Minute] {
        &self.minutes
    }

    /// Oldest first.
    pub fn connections(&self) -> &[Connection] {
        &self.connections
    }

    /// The present one.
    pub fn connection(&self) -> Option<&Connection> {
        self.connections.last().filter(|_| self.proceedings.room.is_some())
    }

    pub fn holds(&self, act: &Digest) -> bool {
        self.acts.contains(act)
    }

    /// When it was opened and adjourned.
    pub fn times(&self) -> (Option<Time>, Option<Time>) {
        (self.opened_at, self.adjourned_at)
    }

    /// Each roll's chunks, as they were read.
    pub fn rolls(&self) -> Vec<Vec<Vec<u8>>> {
        self.rolls.values().map(|roll| roll.pieces.clone()).collect()
    }

    pub fn entries(&self) -> &[Vec<u8>] {
        &self.pieces
    }
}

fn signed_entry(network: &Network, piece: &[u8]) -> Result<Entry, Flaw> {
    // Pages make dates of these.
    let is_sane = |entry: &Entry| entry.time.0.max(entry.height.0) < 1 << 50;
    let entry = decode("entry", piece).ok().filter(is_sane).ok_or(Flaw::Unreadable)?;
    if entry.act.is_signed(&network.id) { Ok(entry) } else { Err(Flaw::Signature) }
}
