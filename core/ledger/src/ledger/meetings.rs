//! Meetings in the state. [`crate::meeting::rules`] says what is in order, and this keeps the records.

use ostraka_crypto::encoding::{decode, encode};
use ostraka_machine::{
    Encoded, Fatal, MeetingId, RollId, Time,
    chain::Chain,
    store::{Key, Table},
};

use super::Draft;
use crate::{
    error::LedgerError,
    limits::{CHUNK_KEYS, MAX_ROOMS_PER_ORGANISER},
    meeting::{
        acts::{Act, Announcement, Arrangements, Business, Deed, Directive, Entry, Terms},
        rules::{Proceedings, Progress, Records, Standing},
    },
    officials::require_that,
    refusal::*,
    register::RegisterState,
    roll::roll_id,
    shelf::{Piece, Shelf},
    state::*,
};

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
        require(!quotas.is_revoked, Refusal::Revoked)?;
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

    /// Members hear of a motion by its entry, which must not wait until its result is known.
    fn find(
        &self,
        business: &Business,
        meeting: &Proceedings,
        register: &RegisterState,
    ) -> Result<(), LedgerError> {
        match business {
            Business::Poll(spec) => {
                let is_open = self.time < self.poll(&spec.id())?.closes_at;
                insist(is_open, "its time to vote ran out before the relays took it; put it again")?;
                Ok(require_that(
                    spec.safeguards.board == register.board,
                    "a motion has the register's officials as they are now, and no others; put it again",
                )?)
            }
            Business::Room(item) => {
                let room = self.ledger.proceedings(&meeting.room.unwrap_or_default())?;
                Ok(require(room.is_some_and(|room| *item < room.items), Refusal::Busy)?)
            }
            Business::Lot(_) | Business::Hands(_) | Business::Note(_) => Ok(()),
        }
    }
}
