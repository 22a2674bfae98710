//! A room's rules of order: what each act needs, and what it changes. Relays apply them to what they
//! log, and clients again to what they read.
//!
//! One item is before the room at a time. The chair can withdraw a motion only before any seat has
//! cast. Moving on from an item does not undo it: its certificate is still taken, so a chair who has
//! seen an outcome cannot be rid of it by delaying it.

use std::collections::{BTreeMap, BTreeSet};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_ballot::{Form, MAX_TITLE_CHARS, check_label, check_names};
use ostraka_consensus::genesis::Params;
use ostraka_crypto::{
    Digest, NetworkId, breeze::Sizes, encoding::encode, format_of, sealed::signed::SignedRow, sharing::Party,
};
use ostraka_machine::{
    Encoded, Height, Millis, RoomId, RulesVersion, Time, chain::Chain, thresholds::Thresholds,
};

use super::{
    ITEMS_PER_SEATING, ItemNumber, MAX_DEALT_BYTES, MAX_LOT_ENTRANTS, MAX_MEMBERS, MAX_MOTION_SECONDS,
    MAX_PRESENT, MAX_ROOM_BYTES, MAX_SEATS, MAX_TURNS, MIN_SEATS, MemberNumber,
    acts::{Act, Deed, Directive, Entry, Filing, Lot, Motion, Outcome, Spec},
    cascade::Mixers,
    credentials::{CheckIn, SeatKeys},
    exhibits::Proofs,
    safeguards::{Safeguards, Vote},
    verifier::OutcomeVerifier,
};
use crate::refusal::{Refusal, insist, out_of_order, require};

/// How long after its close an item without an outcome blocks the next.
pub const HOLD: Millis = 30_000;

/// How many lapsed items can still be settled. To push one out takes so many times [`HOLD`].
const MAX_OVERDUE: usize = 16;

/// The time in which every connected seat hears of a new entry.
pub fn notice(params: &Params) -> Millis {
    3 * params.period.max(1_000)
}

/// All of a room's past that its rules depend on.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Proceedings {
    pub id: RoomId,
    pub spec: Spec,
    pub entries: u32,
    bytes: u32,
    /// The most that the seatings' dealings can take.
    dealt: u32,
    pub directives: u32,
    /// The roll call that members check in to. Each seating ends one.
    pub call: u32,
    /// Whether seated members are to check in too.
    pub is_called: bool,
    pub present: BTreeMap<MemberNumber, Presence>,
    pub seating: Option<Seating>,
    /// How many items there have been.
    pub items: ItemNumber,
    /// The last of them, until it is settled or withdrawn.
    pub pending: Option<Item>,
    /// The last motions and lots that lapsed, oldest first.
    overdue: Vec<OutcomeVerifier>,
    pub is_adjourned: bool,
    /// None in version 1, whose bytes are those of the other fields.
    #[borsh(skip)]
    pub safeguards: Option<Safeguards>,
}
format_of!(Proceedings, "room's proceedings", versions up to 2 as Stored, at most 1 << 20);

#[derive(BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
enum Stored {
    V1(Proceedings) = 1,
    V2(Proceedings, Safeguards) = 2,
}

impl From<Proceedings> for Stored {
    fn from(mut proceedings: Proceedings) -> Self {
        match proceedings.safeguards.take() {
            None => Self::V1(proceedings),
            Some(safeguards) => Self::V2(proceedings, safeguards),
        }
    }
}

impl From<Stored> for Proceedings {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::V1(proceedings) => proceedings,
            Stored::V2(proceedings, safeguards) => Self { safeguards: Some(safeguards), ..proceedings },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Presence {
    pub act: Digest,
    pub turn: u8,
    pub keys: SeatKeys,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Seating {
    /// Those of its own item.
    pub number: ItemNumber,
    pub id: Digest,
    pub height: Height,
    pub call: u32,
    /// In the order of the roll.
    pub seats: Vec<(MemberNumber, SeatKeys)>,
    /// In the order logged.
    pub dealings: Vec<(Party, Chain)>,
    /// Once the seats have certified it.
    pub key: Option<Encoded>,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Item {
    pub number: ItemNumber,
    pub id: Digest,
    /// Of the block that logged it.
    pub mixers: Mixers,
    pub time: Time,
    /// Only a motion's is later than its time.
    pub closes_at: Time,
    pub business: Business,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Business {
    Seating,
    Motion(Motion),
    Lot(Lot),
    /// A motion of version 2.
    Vote(Box<Vote>),
}

impl Business {
    /// A motion's.
    pub fn form(&self) -> Option<&Form> {
        match self {
            Self::Motion(motion) => Some(&motion.form),
            Self::Vote(vote) => Some(&vote.motion.form),
            Self::Seating | Self::Lot(_) => None,
        }
    }

    pub fn vote(&self) -> Option<&Vote> {
        if let Self::Vote(vote) = self { Some(vote) } else { None }
    }

    /// The length of each of a motion's ballots.
    pub fn ballot_bytes(&self, seats: usize) -> Option<usize> {
        match self.vote() {
            Some(vote) => Some(vote.lengths.ballot as usize),
            None => Some(SignedRow::encoded_bytes(self.form()?.width(), seats)),
        }
    }
}

impl Seating {
    pub fn thresholds(&self) -> Thresholds {
        Thresholds { parties: self.seats.len() }
    }

    pub fn seat_of(&self, member: MemberNumber) -> Option<Party> {
        self.seats.iter().position(|(seated, _)| *seated == member).map(|seat| seat as Party)
    }

    pub fn keys(&self, seat: Party) -> Option<&SeatKeys> {
        self.seats.get(usize::from(seat)).map(|(_, keys)| keys)
    }

    /// Which of the seating's secrets is this item's, and no other's.
    pub fn secret_of(&self, item: ItemNumber) -> usize {
        item.saturating_sub(self.number + 1).into()
    }

    /// The round of the beacon that places the seats for Handel. Nobody knew it when they were fixed.
    pub fn round(&self) -> Height {
        self.height + 1
    }

    pub fn members(&self) -> BTreeSet<MemberNumber> {
        self.seats.iter().map(|(member, _)| *member).collect()
    }

    pub fn max_dealing_bytes(&self) -> usize {
        let sizes = Sizes { parties: self.seats.len(), batch: ITEMS_PER_SEATING.into() };
        sizes.dealing(self.thresholds().tolerated())
    }
}

impl Item {
    /// From when the chair may move on without an outcome.
    pub fn lapses_at(&self) -> Time {
        let delay = self.business.vote().map_or(0, |vote| vote.delay);
        self.closes_at + if self.business == Business::Seating { 0 } else { HOLD + delay }
    }
}

pub fn check_opening(title: &str, members: usize) -> Result<(), Refusal> {
    check_label(title, MAX_TITLE_CHARS).map_err(|cause| out_of_order(format!("the title {cause}")))?;
    insist(
        (MIN_SEATS..=MAX_MEMBERS as usize).contains(&members),
        format_args!("a meeting has {MIN_SEATS} to {MAX_MEMBERS} members, not {members}"),
    )
}

impl Proceedings {
    /// From a room's first entry.
    pub fn open(act: &Act, roll: &[Encoded]) -> Result<Self, Refusal> {
        let spec = act.deed.spec().ok_or(Refusal::NoRoom)?;
        require(act.room == spec.id() && act.author == spec.chair, Refusal::NotOwner)?;
        check_opening(&spec.title, roll.len())?;
        Ok(Self {
            id: act.room,
            spec: spec.clone(),
            entries: 1,
            bytes: 0,
            dealt: 0,
            overdue: Vec::new(),
            directives: 0,
            call: 0,
            is_called: true,
            present: BTreeMap::new(),
            seating: None,
            items: 0,
            pending: None,
            is_adjourned: false,
            safeguards: matches!(act.deed, Deed::OpenV2(_)).then(Safeguards::default),
        })
    }

    /// The proofs inside an act: all but its own signature. They are checked on the state before it.
    pub fn proofs_hold(&self, network: &NetworkId, act: &Act) -> bool {
        match &act.deed {
            Deed::CheckIn(check_in) => check_in.proves_possession(network, &act.room, &act.author),
            Deed::File(filing) => {
                self.verifier(filing.item).is_some_and(|verifier| verifier.is_signed(network, filing))
            }
            Deed::FileCount(filing, proofs) => self.verifier(filing.item).is_some_and(|verifier| {
                verifier.is_signed(network, filing) && verifier.is_vouched(network, proofs)
            }),
            _ => true,
        }
    }

    /// The state after the entry. Signatures and proofs are not looked at.
    pub fn after(mut self, entry: &Entry, roll: &[Encoded], params: &Params) -> Result<Self, Refusal> {
        let Entry { act, .. } = entry;
        let member = || {
            let place = roll.binary_search(act.author.bytes());
            place.map(|place| place as MemberNumber).map_err(|_| out_of_order("this link is not on the roll"))
        };
        require(act.room == self.id, Refusal::NoRoom)?;
        let is_known = act.deed.rules() == RulesVersion::FIRST || self.safeguards.is_some();
        insist(is_known || act.deed.spec().is_some(), "this meeting was opened under the earlier rules")?;
        let was_adjourned = self.is_adjourned;
        match &act.deed {
            Deed::Open(_) | Deed::OpenV2(_) => return Err(Refusal::Logged),
            Deed::Direct(serial, directive) => {
                require(act.author == self.spec.chair, Refusal::NotOwner)?;
                require(*serial >= self.directives, Refusal::Logged)?;
                require(*serial == self.directives, Refusal::Busy)?;
                insist(!was_adjourned, "the meeting has ended")?;
                self.directives += 1;
                self.direct(directive, entry, params)?;
            }
            Deed::File(filing) => self.file((member()?, entry.time), filing, None)?,
            Deed::FileCount(filing, proofs) => self.file((member()?, entry.time), filing, Some(proofs))?,
            Deed::Hand(handing) => {
                member()?;
                require(self.verifier(handing.item).is_none() && handing.item < self.items, Refusal::Busy)?;
                self.safeguards.iter_mut().try_for_each(|safeguards| safeguards.take(handing))?;
            }
            _ if was_adjourned => return Err(Refusal::Logged),
            Deed::CheckIn(check_in) => self.check_in(member()?, check_in, act.id())?,
            Deed::Deal(number, dealing) => self.deal(member()?, *number, *dealing)?,
        }
        // An outcome is never refused for its size, and a full room can still be ended.
        self.bytes = self.bytes.saturating_add(encode(act).len() as u32);
        let is_closing = act.deed.filing().is_some()
            || matches!(act.deed, Deed::Hand(_) | Deed::Direct(_, Directive::Adjourn));
        insist(is_closing || self.bytes <= MAX_ROOM_BYTES, "this meeting's log is full; open another")?;
        self.entries += 1;
        Ok(self)
    }

    fn check_in(&mut self, member: MemberNumber, check_in: &CheckIn, act: Digest) -> Result<(), Refusal> {
        let &CheckIn { call, turn, keys, .. } = check_in;
        require(call <= self.call, Refusal::Busy)?;
        let earlier = self.present.remove(&member);
        require(call == self.call && earlier.is_none_or(|earlier| earlier.turn < turn), Refusal::Logged)?;
        insist(turn < MAX_TURNS, "this link has changed devices too often; ask the chair to call the roll")?;
        insist(
            self.present.len() < MAX_PRESENT,
            format_args!("{MAX_PRESENT} members have checked in already"),
        )?;
        insist(self.present.values().all(|other| !other.keys.overlap(&keys)), "these keys are another's")?;
        self.present.insert(member, Presence { act, turn, keys });
        Ok(())
    }

    /// Any 2t + 1 dealings include the t + 1 valid ones that the seats need, so relays check none.
    fn deal(&mut self, member: MemberNumber, number: ItemNumber, dealing: Chain) -> Result<(), Refusal> {
        let seating =
            self.seating.as_mut().filter(|seating| seating.number >= number).ok_or(Refusal::Busy)?;
        let is_needed =
            seating.key.is_none() && seating.dealings.len() <= 2 * seating.thresholds().tolerated();
        require(seating.number == number && is_needed, Refusal::Logged)?;
        let seat = seating.seat_of(member).ok_or_else(|| out_of_order("only a seat deals"))?;
        require(seating.dealings.iter().all(|(dealer, _)| *dealer != seat), Refusal::Logged)?;
        seating.dealings.push((seat, dealing));
        Ok(())
    }

    /// Of an item that can still be settled.
    fn verifier(&self, number: ItemNumber) -> Option<OutcomeVerifier> {
        match self.pending.as_ref().filter(|item| item.number == number).zip(self.seating.as_ref()) {
            Some((item, seating)) => Some(OutcomeVerifier::new(item, seating)),
            None => self.overdue.iter().find(|verifier| verifier.number == number).cloned(),
        }
    }

    fn file(
        &mut self,
        filer: (MemberNumber, Time),
        filing: &Filing,
        proofs: Option<&Proofs>,
    ) -> Result<(), Refusal> {
        require(filing.item < self.items, Refusal::Busy)?;
        let verifier = self.verifier(filing.item).ok_or(Refusal::Logged)?;
        verifier.check(filer.0, filing, proofs).map_err(out_of_order)?;
        if let Some((safeguards, (count, wanted))) =
            self.safeguards.as_mut().zip(proofs.and_then(|proofs| verifier.record(filer, filing, proofs)))
        {
            safeguards.note(count, wanted);
        }
        self.pending.take_if(|item| item.number == filing.item);
        self.overdue.retain(|verifier| verifier.number != filing.item);
        if let (Outcome::Seated(key), Some(seating)) = (&filing.outcome, &mut self.seating) {
            seating.key = Some(*key);
        }
        Ok(())
    }

    fn direct(&mut self, directive: &Directive, entry: &Entry, params: &Params) -> Result<(), Refusal> {
        let soon = entry.time + notice(params);
        match directive {
            Directive::Call => self.begin_call(true),
            Directive::Seat(acts) => self.seat(acts, entry)?,
            Directive::Put(motion) => {
                self.check_motion(motion, params)?;
                self.begin_item(
                    Business::Motion(motion.clone()),
                    1_000 * Millis::from(motion.seconds),
                    entry,
                )?;
            }
            Directive::PutV2(motion) => {
                let seats = self.ready_seating()?.members();
                let safeguards = self.safeguards.as_mut().ok_or(Refusal::Shape)?;
                let vote = safeguards.admit(motion, &seats, params)?;
                self.check_terms(motion.seconds, motion.amends, params)?;
                self.begin_item(Business::Vote(Box::new(vote)), 1_000 * Millis::from(motion.seconds), entry)?;
            }
            Directive::Draw(lot) => {
                self.ready_seating()?;
                check_lot(lot)?;
                self.begin_item(Business::Lot(lot.clone()), 0, entry)?;
            }
            Directive::Hasten | Directive::Withdraw => {
                let open = self.pending.take().filter(|item| soon < item.closes_at);
                let open = open.ok_or_else(|| out_of_order("the vote has closed, or is about to"))?;
                self.pending = (*directive == Directive::Hasten).then_some(Item { closes_at: soon, ..open });
            }
            Directive::Adjourn => {
                self.move_on(entry.time)?;
                self.is_adjourned = true;
                self.begin_call(false);
            }
        }
        Ok(())
    }

    fn begin_call(&mut self, is_called: bool) {
        (self.call, self.is_called) = (self.call + 1, is_called);
        self.present.clear();
    }

    fn move_on(&mut self, time: Time) -> Result<(), Refusal> {
        let Some((item, seating)) = self.pending.take().zip(self.seating.as_ref()) else { return Ok(()) };
        insist(item.lapses_at() <= time, "the last item is still under way; wait for its result")?;
        self.overdue
            .extend((item.business != Business::Seating).then(|| OutcomeVerifier::new(&item, seating)));
        self.overdue.drain(..self.overdue.len().saturating_sub(MAX_OVERDUE));
        Ok(())
    }

    fn begin_item(&mut self, business: Business, span: Millis, entry: &Entry) -> Result<(), Refusal> {
        let time = entry.time;
        self.move_on(time)?;
        let number = self.items;
        self.items = number.checked_add(1).ok_or_else(|| out_of_order("the agenda is full"))?;
        let id = self.item_id(&entry.act);
        self.pending =
            Some(Item { number, id, mixers: entry.mixers.clone(), time, closes_at: time + span, business });
        Ok(())
    }

    /// The id of the item that this act of the chair begins. A seating's act names its check-ins.
    pub fn item_id(&self, act: &Act) -> Digest {
        Digest::of("room item", &(self.seating.as_ref().map(|seating| seating.id), act.id()))
    }

    fn seat(&mut self, acts: &[Digest], entry: &Entry) -> Result<(), Refusal> {
        let size = acts.len();
        insist(
            (MIN_SEATS..=MAX_SEATS).contains(&size),
            format_args!("a meeting needs {MIN_SEATS} to {MAX_SEATS} seats, not {size}"),
        )?;
        let chosen = self.present.iter().filter(|(_, presence)| acts.contains(&presence.act));
        let seats: Vec<_> = chosen.map(|(member, presence)| (*member, presence.keys)).collect();
        insist(seats.len() == size, "the list of those present has just changed; try again")?;
        let (number, id) = (self.items, self.item_id(&entry.act));
        self.begin_item(Business::Seating, 0, entry)?;
        let (height, call) = (entry.height, self.call);
        let seating = Seating { number, id, height, call, seats, dealings: Vec::new(), key: None };
        self.dealt += ((2 * seating.thresholds().tolerated() + 1) * seating.max_dealing_bytes()) as u32;
        insist(self.dealt <= MAX_DEALT_BYTES, "this room has been seated too often; open another")?;
        self.seating = Some(seating);
        self.begin_call(false);
        Ok(())
    }

    fn ready_seating(&self) -> Result<&Seating, Refusal> {
        let seating = self.seating.as_ref().filter(|seating| seating.key.is_some());
        let seating = seating.ok_or_else(|| out_of_order("the room is not seated yet"))?;
        insist(
            seating.secret_of(self.items) < ITEMS_PER_SEATING.into(),
            format_args!(
                "a seating lasts for {ITEMS_PER_SEATING} items; call the roll and seat the room again"
            ),
        )?;
        Ok(seating)
    }

    fn check_motion(&self, motion: &Motion, params: &Params) -> Result<(), Refusal> {
        insist(
            self.safeguards.is_none(),
            "this meeting takes only motions of version 2; reload the page, or upgrade",
        )?;
        let seating = self.ready_seating()?;
        motion.form.validate().map_err(|error| Refusal::Form(error.to_string()))?;
        let (needed, payload) =
            (SignedRow::encoded_bytes(motion.form.width(), seating.seats.len()) as u32, params.payload);
        require(needed <= payload, Refusal::TooWide { needed, payload })?;
        self.check_terms(motion.seconds, motion.amends, params)
    }

    fn check_terms(&self, seconds: u16, amends: Option<ItemNumber>, params: &Params) -> Result<(), Refusal> {
        let least = notice(params).div_ceil(1_000);
        insist(
            (least..=MAX_MOTION_SECONDS.into()).contains(&seconds.into()),
            format_args!("a vote lasts {least} to {MAX_MOTION_SECONDS} seconds"),
        )?;
        insist(amends.is_none_or(|item| item < self.items), "there is no such motion to amend")
    }
}

pub(crate) fn check_lot(Lot { title, entrants, winners }: &Lot) -> Result<(), Refusal> {
    let count = entrants.len();
    check_label(title, MAX_TITLE_CHARS).map_err(|cause| out_of_order(format!("the title {cause}")))?;
    insist(
        (2..=MAX_LOT_ENTRANTS).contains(&count),
        format_args!("lots are drawn among 2 to {MAX_LOT_ENTRANTS} entrants, not {count}"),
    )?;
    check_names(entrants).map_err(out_of_order)?;
    insist(
        (1..=count).contains(&usize::from(*winners)),
        format_args!("the number of winners must be from 1 to {count}, the number of entrants"),
    )
}
