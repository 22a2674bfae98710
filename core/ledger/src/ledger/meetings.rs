//! Meetings in the state. [`crate::meeting::rules`] says what is in order, and this keeps the records.

use ostraka_crypto::encoding::{decode, encode};
use ostraka_machine::{
    Encoded, Fatal, MeetingId, RollId, Time,
    chain::Chain,
    store::{Key, Table},
};

use super::{Draft, rooms::proceedings_key};
use crate::{
    error::LedgerError,
    limits::{CHUNK_KEYS, MAX_ROOMS_PER_ORGANISER},
    meeting::{
        acts::{Act, Announcement, Arrangements, Business, Deed, Directive, Entry, Stage, Terms},
        rules::{Proceedings, Progress, Records, Standing},
    },
    officials::require_that,
    refusal::*,
    register::RegisterState,
    roll::roll_id,
    room,
    shelf::{Piece, Shelf},
    state::*,
};

const TOO_LATE: &str = "its time to vote ran out before the relays took it; put it again";

fn standing_key(meeting: &MeetingId, member: &Encoded) -> Key {
    Table::Standing.key().id(meeting).id(member)
}

struct Stored<'a>(&'a Draft<'a>, MeetingId);

impl Records for Stored<'_> {
    type Error = LedgerError;

    /// A binary search of the chunks, so that a check-in reads little of a large roll.
    fn is_listed(&self, roll: &RollId, member: &Encoded) -> Result<bool, LedgerError> {
        let size = self.0.full_roll(roll)?.size;
        let (mut low, mut high) = (0, size.div_ceil(CHUNK_KEYS));
        while low < high {
            let middle = low.midpoint(high);
            let keys = self.0.roll_keys(roll, middle * CHUNK_KEYS..size.min((middle + 1) * CHUNK_KEYS))?;
            match keys.binary_search(member) {
                Err(0) => high = middle,
                Err(place) if place == keys.len() => low = middle + 1,
                found => return Ok(found.is_ok()),
            }
        }
        Ok(false)
    }

    fn standing(&self, member: &Encoded) -> Result<Standing, LedgerError> {
        Ok(self.0.read(&standing_key(&self.1, member))?.unwrap_or_default())
    }

    fn time_of(&self, entry: u32) -> Result<Time, LedgerError> {
        let Piece { bytes, .. } = self.0.read(&Shelf::Meeting(self.1).key(entry))?.ok_or(Refusal::Busy)?;
        Ok(decode::<Entry>("entry", &bytes).map_err(Fatal::damaged)?.time)
    }
}

impl Draft<'_> {
    pub fn meeting(&self, id: &MeetingId) -> Result<Proceedings, LedgerError> {
        Ok(self.read(&Leaf::Meeting(*id).key())?.ok_or(Refusal::NoRoom)?)
    }

    pub(super) fn meeting_act(&mut self, act: &Act) -> Result<(), LedgerError> {
        let (id, entry) = (act.meeting, Entry { height: self.height, time: self.time, act: act.clone() });
        let before: Option<Proceedings> = self.read(&Leaf::Meeting(id).key())?;
        let Progress { proceedings, standings } = match &before {
            Some(before) => before.after(&entry, &Stored(self, id), &self.ledger.network.params)?,
            None => Progress { proceedings: Proceedings::convene(&entry)?, standings: Default::default() },
        };
        let Proceedings { terms, stage, .. } = &proceedings;
        let register = self.register(&terms.register, &terms.organiser)?;
        let is_revoked = self.organiser(*terms.organiser.bytes())?.is_revoked;
        require(!is_revoked || *stage == Stage::Adjourned, Refusal::Revoked)?;
        match &act.deed {
            Deed::Convene(_) => self.spend_on_meeting(terms)?,
            Deed::Direct(_, Directive::Arrange(arrangements)) => self.take_roll(&register, arrangements)?,
            Deed::Direct(_, Directive::Connect { room, .. }) => drop(self.room(&room.id())?),
            Deed::Direct(_, Directive::Put(item)) => self.find(&item.business, &proceedings, &register)?,
            Deed::Direct(..) | Deed::Attend(..) => {}
        }
        if before.as_ref().is_none_or(|before| before.stage != *stage) {
            let title = terms.title.clone();
            let piece = encode(&Announcement { meeting: id, title, stage: *stage, time: self.time });
            let meetings = register.meetings.push(&piece);
            self.shelve(Shelf::Meetings(terms.register), register.meetings, piece);
            self.put(Leaf::Register(terms.register).key(), &RegisterState { meetings, ..register });
        }
        for (member, standing) in &standings {
            self.put(standing_key(&id, member), standing);
        }
        self.shelve(Shelf::Meeting(id), before.map_or(Chain::default(), |it| it.entries), encode(&entry));
        self.put(Leaf::Meeting(id).key(), &proceedings);
        Ok(())
    }

    fn spend_on_meeting(&mut self, terms: &Terms) -> Result<(), LedgerError> {
        let mut quotas = self.organiser(*terms.organiser.bytes())?;
        quotas.rooms = spend(quotas.rooms, 1, MAX_ROOMS_PER_ORGANISER, "meetings")?;
        self.put(Leaf::Organiser(*terms.organiser.bytes()).key(), &quotas);
        Ok(())
    }

    /// Officials guard a meeting's roll as they do a poll's.
    fn take_roll(
        &mut self,
        register: &RegisterState,
        arrangements: &Arrangements,
    ) -> Result<(), LedgerError> {
        let (id, roll) = (register.terms.id(), roll_id(&register.terms.organiser, &arrangements.roll.head));
        let RollState { size, chunks, .. } = self.full_roll(&roll)?;
        require(chunks == arrangements.roll && arrangements.fit(size as usize), Refusal::Shape)?;
        if register.board.is_some() {
            self.require_members(&id, &self.roll_keys(&roll, 0..size)?)?;
            self.restart_register_roll(&id, Some(roll));
        }
        Ok(())
    }

    /// An item's entry must not wait until its result is known, or the chair could minute only what suits.
    fn find(
        &self,
        business: &Business,
        meeting: &Proceedings,
        register: &RegisterState,
    ) -> Result<(), LedgerError> {
        match business {
            Business::Poll(spec) => {
                let is_open = self.time < self.poll(&spec.id())?.closes_at;
                insist(is_open, TOO_LATE)?;
                Ok(require_that(
                    spec.safeguards.board == register.board,
                    "a motion has the register's officials as they are now, and no others; put it again",
                )?)
            }
            Business::Room(item) => {
                let room::rules::Proceedings { items, pending, .. } =
                    self.read(&proceedings_key(&meeting.room.unwrap_or_default()))?.ok_or(Refusal::NoRoom)?;
                require(*item <= items, Refusal::Busy)?;
                // A lot closes as it is logged.
                let is_open = pending.is_some_and(|it| it.number == *item && self.time < it.closes_at);
                Ok(insist(*item == items || is_open, TOO_LATE)?)
            }
            Business::Lot(_) | Business::Hands(_) | Business::Note(_) => Ok(()),
        }
    }
}
