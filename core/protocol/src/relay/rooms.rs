//! A relay's part in rooms: taking acts, and being a hop of cascades.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use super::Relay;
use crate::{
    committee::RelayId,
    ledger::{Refusal, Transaction, require},
    machine::{Effects, Machine, Time},
    poll::Encoded,
    room::{
        RoomId,
        acts::{Deed, Submission},
        cascade::{self, Batch, Cascade, Cast, Hops, Place},
    },
    seat::Seat,
    wire::PeerMessage,
};

/// Each false proof costs a pairing in line with consensus. One room's Byzantine seats are fewer than this.
const MAX_FORGERS: usize = 40;

pub struct Rooms {
    pub hops: Hops,
    /// Who has signed a false proof since the last block: by chair, and by whether it was in a filing.
    pub forgers: BTreeMap<(Encoded, bool), BTreeSet<Encoded>>,
}

impl Rooms {
    pub fn new(seat: &Seat) -> Self {
        Self { hops: Hops::new(seat.me, seat.store.clone()), forgers: BTreeMap::new() }
    }
}

impl Relay {
    /// Whether a seat of this room has this libp2p identity, and so may be reached through this relay.
    pub fn is_seated(&self, room: &RoomId, transport: &Encoded) -> bool {
        let open =
            self.ledger.proceedings(room).ok().flatten().filter(|proceedings| !proceedings.is_adjourned);
        let seating = open.and_then(|proceedings| proceedings.seating);
        seating.is_some_and(|seating| seating.seats.iter().any(|(_, keys)| keys.transport == *transport))
    }

    pub(super) fn on_act(
        &mut self,
        submission: Box<Submission>,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let (act, author) = (&submission.act, *submission.act.author.bytes());
        let chair =
            self.ledger.proceedings(&act.room)?.map_or(author, |proceedings| *proceedings.spec.chair.bytes());
        let kind = (chair, matches!(act.deed, Deed::File(_)));
        let is_barred = |forgers: &BTreeSet<_>| forgers.contains(&author) || forgers.len() >= MAX_FORGERS;
        require(!self.rooms.forgers.get(&kind).is_some_and(is_barred), Refusal::Busy)?;
        require(act.is_signed(&self.seat.network.id), Refusal::Signature)?;
        let taken = self.take(Rc::new(Transaction::Act(submission)), None, effects);
        if taken == Err(Refusal::Signature) {
            self.rooms.forgers.entry(kind).or_default().insert(author);
        }
        taken
    }

    /// With its room's sponsor. A relay that is behind does not know the motion yet.
    fn cascade(&self, place: Place) -> Result<(Cascade, RelayId), Refusal> {
        let proceedings = self.ledger.proceedings(&place.room)?.ok_or(Refusal::NoRoom)?;
        let cascade = Cascade::new(&self.seat.network, &proceedings, place).ok_or(Refusal::Busy)?;
        Ok((cascade, self.ledger.next().room(&place.room)?.sponsor))
    }

    pub(super) fn on_cast(
        &mut self,
        now: Time,
        cast: &Cast,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let peel = |packet: &[u8], context: &_| self.mixer.peel(packet, context);
        let admitted = self.rooms.hops.admit_cast(now, self.cascade(cast.place)?, cast, &peel)?;
        self.hop(now, admitted, effects);
        Ok(())
    }

    pub(super) fn on_batch(
        &mut self,
        now: Time,
        from: RelayId,
        batch: &Batch,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let peel = |packet: &[u8], context: &_| self.mixer.peel(packet, context);
        let admitted =
            self.rooms.hops.admit_batch(now, self.cascade(batch.place)?, (from, &batch.packets), &peel)?;
        self.hop(now, admitted, effects);
        Ok(())
    }

    pub(super) fn hop(&mut self, now: Time, input: cascade::Input, effects: &mut Effects<Self>) {
        drop(effects.adopt(self.rooms.hops.step(now, input), PeerMessage::Batch));
    }
}
