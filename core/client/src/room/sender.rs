//! A seat's own ballot: the choice until the close, then one sealed ballot, sent into each cascade in turn
//! until a quorum of ballots is delivered. A batch is no reason to stop: the others may lack it.
//!
//! The ballot is stored before it is sent, since signing twice would name the seat. It is blank if nothing
//! was chosen. When a seat sends, and to whom, depends neither on its choice nor on its own ballot's fate.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_agreement::avcp::label_of;
use ostraka_consensus::genesis::Network;
use ostraka_crypto::{
    Digest,
    encoding::encode,
    format_of,
    group::Element,
    ring::Issue,
    sealed::{SealingKey, signed::SignedRow},
};
use ostraka_ledger::room::{
    ItemNumber, MemberNumber,
    cascade::{CASCADES, Cascade, Cast, Place, SLOT},
    rules::{Business, Item, notice},
};
use ostraka_machine::{
    Millis, Time,
    store::{Table, Write},
};
use ostraka_wire::Request;
use rand::CryptoRng;

use super::{
    attendee::{Ask, Sight},
    session::SeatSession,
};

/// How often a seat asks for a batch, and offers a packet that was not taken.
const POLL: Millis = 100;
/// How long an answer is waited for.
const ANSWER: Millis = 2_000;

/// What a device knows of its own part in a motion.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Slip {
    pub item: ItemNumber,
    /// Encoded answers, until they are sealed.
    pub choice: Option<Vec<u8>>,
    /// Until the motion is over.
    ballot: Option<Vec<u8>>,
    pub label: Option<Digest>,
    pub is_blank: bool,
    /// The members that this seat saw sign two ballots.
    pub traced: Vec<MemberNumber>,
}
format_of!(Slip, "seat's voting slip", version 1, at most 64 << 10);

impl Slip {
    pub(super) fn new(item: ItemNumber) -> Self {
        Self { item, ..Self::default() }
    }

    pub(super) fn write(&self) -> Write {
        Write::put(Table::Slip.key().number(self.item), self)
    }

    /// Forgets all but the receipt. Returns whether there was more.
    pub(super) fn retire(&mut self) -> bool {
        self.choice.take().is_some() | self.ballot.take().is_some()
    }

    fn seal(
        &mut self,
        session: &SeatSession,
        sight: &Sight,
        item: &Item,
        rng: &mut impl CryptoRng,
    ) -> Option<()> {
        let Business::Motion(motion) = &item.business else { return None };
        let key = SealingKey::new(Element::from_bytes(sight.proceedings.seating.as_ref()?.key?)?);
        let issue =
            Issue { network: session.assembly.network, instance: item.id, ring: &session.assembly.ring };
        // Zeros are the blank answer to every kind of question.
        let answers = self.choice.take().unwrap_or_else(|| vec![0; motion.form.width()]);
        let ballot = encode(&SignedRow::new(issue, &session.credentials.ring, &key, &answers, rng).ok()?);
        (self.is_blank, self.label) = (answers.iter().all(|byte| *byte == 0), Some(label_of(&ballot)));
        self.ballot = Some(ballot);
        Some(())
    }
}

/// One cascade that has begun.
struct Attempt {
    cascade: Cascade,
    /// Until its relay has answered for it.
    cast: Option<Cast>,
    ask_at: Time,
}

#[derive(Default)]
pub struct BallotSender {
    attempts: Vec<Attempt>,
}

pub struct Context<'a> {
    pub network: &'a Network,
    pub sight: &'a Sight,
    pub session: &'a SeatSession,
    pub item: &'a Item,
}

/// The cascade whose slot this is, which may be past the last. None before the close.
pub fn slot(item: &Item, now: Time) -> Option<u8> {
    now.checked_since(item.closes_at).map(|late| (late / SLOT).min(CASCADES.into()) as u8)
}

impl BallotSender {
    /// Returns the write of a new ballot, what to ask, and when to come again.
    pub fn advance(
        &mut self,
        now: Time,
        Context { network, sight, session, item }: Context,
        slip: &mut Slip,
        rng: &mut impl CryptoRng,
    ) -> (Option<Write>, Vec<Ask>, Option<Time>) {
        let deliberation = session.deliberation();
        let Some(slot) = slot(item, now) else { return (None, Vec::new(), Some(item.closes_at)) };
        if slot == CASCADES || deliberation.is_some_and(|it| it.has_ballots()) {
            return (None, Vec::new(), None);
        }
        // Whatever our clock says, nothing is cast while the chair could still withdraw the motion.
        if sight.time + notice(&network.params) < item.closes_at {
            return (None, Vec::new(), None);
        }
        let sealed = slip.label.is_none().then(|| slip.seal(session, sight, item, rng)).flatten();
        let write = sealed.map(|()| slip.write());

        let place = Place { room: sight.proceedings.id, item: item.number, cascade: slot };
        if self.attempts.last().is_none_or(|last| last.cascade.place.cascade != slot)
            && let Some(cascade) = Cascade::new(network, &sight.proceedings, place)
        {
            let cast = slip
                .ballot
                .as_deref()
                .and_then(|it| cascade.cast((session.me, &session.credentials.ring), it, &sight.mixes, rng));
            self.attempts.retain(|earlier| earlier.cascade.place.cascade + 1 == slot);
            self.attempts.push(Attempt { cascade, cast, ask_at: now });
        }

        let (mut asks, mut wake) = (Vec::new(), item.closes_at + SLOT * Millis::from(slot + 1));
        for Attempt { cascade: Cascade { place, route, .. }, cast, ask_at } in &mut self.attempts {
            let (relay, request) = match cast.as_ref().filter(|_| place.cascade == slot) {
                Some(_) if now < *ask_at => (None, None),
                Some(cast) => (route.first(), Some(Request::Cast(Box::new(cast.clone())))),
                None if deliberation.is_none_or(|it| it.has_batch(place.cascade)) => continue,
                None => (route.last(), (*ask_at <= now).then_some(Request::Batch(*place))),
            };
            if let Some(request) = request {
                asks.push(Ask { relay: relay.copied(), request });
                *ask_at = now + ANSWER;
            }
            wake = wake.min(*ask_at);
        }
        (write, asks, Some(wake))
    }

    /// A request of this cascade was answered. A packet is offered again only to a relay that was busy.
    pub fn answered(&mut self, now: Time, place: Place, is_final: bool) {
        if let Some(attempt) = self.attempts.iter_mut().find(|attempt| attempt.cascade.place == place) {
            attempt.cast.take_if(|_| is_final);
            attempt.ask_at = now + POLL;
        }
    }
}
