//! Rooms in the state. [`crate::room::rules`] says what is in order, and this keeps the records.

use ostraka_crypto::encoding::encode;
use ostraka_machine::{
    Encoded, Fatal, RoomId, RulesVersion,
    chain::Chain,
    store::{Key, Table},
};

use super::{Draft, Ledger};
use crate::{
    error::LedgerError,
    limits::MAX_ROOMS_PER_ORGANISER,
    refusal::*,
    room::{
        MAX_MEMBERS,
        acts::{Act, Deed, Entry, RoomState, Spec, Submission},
        cascade::Mixers,
        rules::{Proceedings, check_opening},
    },
    shelf::Shelf,
    state::*,
};

pub(super) fn proceedings_key(room: &RoomId) -> Key {
    Table::Proceedings.key().id(room)
}

impl Ledger {
    pub fn proceedings(&self, room: &RoomId) -> Result<Option<Proceedings>, Fatal> {
        self.read(&proceedings_key(room))
    }
}

impl Draft<'_> {
    pub fn room(&self, room: &RoomId) -> Result<RoomState, LedgerError> {
        Ok(self.read(&Leaf::Room(*room).key())?.ok_or(Refusal::NoRoom)?)
    }

    pub(super) fn act(&mut self, Submission { act, attachment }: &Submission) -> Result<(), LedgerError> {
        let mixers = match act.deed {
            Deed::Direct(..) => Mixers::new(&self.tenure().committee, &self.ledger.network.params),
            _ => Mixers::default(),
        };
        let entry = Entry { height: self.height, time: self.time, mixers, act: act.clone() };
        require(attachment.is_empty() || matches!(act.deed, Deed::Deal(..) | Deed::Hand(_)), Refusal::Shape)?;
        let (state, proceedings) =
            match (self.read::<Proceedings>(&proceedings_key(&act.room))?, act.deed.spec()) {
                (Some(before), _) => {
                    let (roll, safeguards) = (self.members(&before.spec)?.1, before.safeguards.clone());
                    let after = before.after(&entry, &roll, &self.ledger.network.params)?;
                    let state = self.room(&act.room)?;
                    self.attach(&after, act, attachment)?;
                    if let Deed::Hand(handing) = &act.deed {
                        let wanted = safeguards.as_ref().and_then(|it| it.wanted_for(handing.item));
                        require(
                            wanted.is_some_and(|wanted| wanted.is_met_by(handing, attachment)),
                            Refusal::Shape,
                        )?;
                        self.shelve(
                            Shelf::Exhibits(act.room, after.entries),
                            Chain::default(),
                            attachment.clone(),
                        );
                    }
                    (state, after)
                }
                (None, Some(spec)) => self.open_room(act, spec)?,
                (None, None) => return Err(Refusal::NoRoom.into()),
            };
        let piece = encode(&entry);
        self.put(Leaf::Room(act.room).key(), &RoomState { entries: state.entries.push(&piece), ..state });
        self.shelve(Shelf::Room(act.room), state.entries, piece);
        self.put(proceedings_key(&act.room), &proceedings);
        Ok(())
    }

    fn members(&self, spec: &Spec) -> Result<(RollState, Vec<Encoded>), LedgerError> {
        let roll = self.full_roll(&spec.roll)?;
        let keys = self.roll_keys(&spec.roll, 0..roll.size.min(MAX_MEMBERS))?;
        Ok((roll, keys))
    }

    fn open_room(&mut self, act: &Act, spec: &Spec) -> Result<(RoomState, Proceedings), LedgerError> {
        // In a refusal that earlier releases can read.
        let outdated = "this network opens only meetings of version 2; reload the page, or upgrade";
        insist(act.deed.rules() > RulesVersion::FIRST || self.rules() == RulesVersion::FIRST, outdated)?;
        let mut quotas = self.organiser(*act.author.bytes())?;
        require(!quotas.is_revoked, Refusal::Revoked)?;
        let (roll, keys) = self.members(spec)?;
        require(roll.organiser == *act.author.bytes(), Refusal::NotOwner)?;
        check_opening(&spec.title, roll.size as usize)?;
        let proceedings = Proceedings::open(act, &keys)?;
        quotas.rooms = spend(quotas.rooms, 1, MAX_ROOMS_PER_ORGANISER, "meetings")?;
        self.put(Leaf::Organiser(roll.organiser).key(), &quotas);
        Ok((
            RoomState { sponsor: quotas.admitted_by, roll: roll.chunks, entries: Chain::default() },
            proceedings,
        ))
    }

    /// Shelves the dealing that the act has just added to the seating.
    fn attach(&mut self, after: &Proceedings, act: &Act, dealing: &[u8]) -> Result<(), LedgerError> {
        let (Deed::Deal(number, named), Some(seating)) = (&act.deed, &after.seating) else { return Ok(()) };
        let fits = dealing.len() <= seating.max_dealing_bytes() && Chain::default().push(dealing) == *named;
        let (seat, _) = seating.dealings.last().filter(|_| fits).ok_or(Refusal::Shape)?;
        self.shelve(Shelf::Dealing(act.room, *number, *seat), Chain::default(), dealing.to_vec());
        Ok(())
    }
}
