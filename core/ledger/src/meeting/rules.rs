//! A meeting's rules of order: what each act needs, and what it changes. Relays apply them to what they log, and
//! readers again to what they read.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_ballot::{Amount, Base, MAX_TITLE_CHARS, check_label};
use ostraka_consensus::genesis::Params;
use ostraka_crypto::{encoding::encode, format_of};
use ostraka_machine::{Encoded, RollId, RoomId, Time, chain::Chain};

use super::{
    ItemNumber, MAX_ARRANGEMENTS, MAX_ENTRY_BYTES, MAX_ITEMS, MAX_MEETING_BYTES, MAX_MEMBERS_ACTS,
    MAX_NAME_CHARS, MAX_NOTE_CHARS, MAX_PROXIES,
    acts::{Arrangements, Business, Deed, Directive, Entry, Hands, Item, Movement, Proxy, Stage, Terms},
};
use crate::{
    limits::order_life,
    refusal::{Refusal, insist, out_of_order, require},
    roll::roll_id,
    room::{self, rules::check_lot},
};

/// A meeting's leaf of the state tree. With each member's [`Standing`], it is all that the rules depend on.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Proceedings {
    pub terms: Terms,
    pub stage: Stage,
    pub entries: Chain,
    /// Of the chair's acts and of the members', so that neither can crowd the other out.
    bytes: (u32, u32),
    pub directives: u32,
    /// How many entries there were after the chair's last.
    directed: u32,
    arrangements: u16,
    pub roll: Option<RollId>,
    members: Amount,
    max_proxies: u8,
    pub items: ItemNumber,
    /// Until the relays count a motion.
    pub room: Option<RoomId>,
    /// The last of that room's items that an entry names.
    room_item: Option<room::ItemNumber>,
}
format_of!(Proceedings, "meeting's proceedings", version 1, at most 2 << 10);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Standing {
    /// The number of the member's next act. The chair's mark takes one too, so that no act on its way undoes that.
    pub turn: u32,
    pub acts: u8,
    is_present: bool,
    /// Of the member's proxy.
    holder: Option<Encoded>,
    /// How many proxies the member holds.
    held: u8,
}
format_of!(Standing, "member's standing", version 1, at most 48);

/// Where a relay or a reader keeps what is too large for [`Proceedings`].
pub trait Records {
    type Error: From<Refusal>;

    fn is_listed(&self, roll: &RollId, member: &Encoded) -> Result<bool, Self::Error>;
    fn standing(&self, member: &Encoded) -> Result<Standing, Self::Error>;
    /// Of the entry at this place, from 0.
    fn time_of(&self, entry: u32) -> Result<Time, Self::Error>;
}

/// What an entry leads to.
pub struct Progress {
    pub proceedings: Proceedings,
    /// Those that it changes.
    pub standings: BTreeMap<Encoded, Standing>,
}

impl Proceedings {
    /// From a meeting's first entry.
    pub fn convene(entry: &Entry) -> Result<Self, Refusal> {
        let Deed::Convene(terms) = &entry.act.deed else { return Err(Refusal::NoRoom) };
        require(entry.act.meeting == terms.id() && entry.act.author == terms.organiser, Refusal::NotOwner)?;
        check_label(&terms.title, MAX_TITLE_CHARS)
            .map_err(|cause| out_of_order(format!("the title {cause}")))?;
        Ok(Self {
            terms: (**terms).clone(),
            stage: Stage::Convened,
            entries: Chain::default().push(&encode(entry)),
            bytes: (0, 0),
            directives: 0,
            directed: 1,
            arrangements: 0,
            roll: None,
            members: Amount::default(),
            max_proxies: 0,
            items: 0,
            room: None,
            room_item: None,
        })
    }

    /// Signatures are not looked at, nor whether the log holds a roll, poll or room that the entry names.
    pub fn after<R: Records>(
        &self,
        entry: &Entry,
        records: &R,
        params: &Params,
    ) -> Result<Progress, R::Error> {
        let (Entry { act, time, .. }, piece) = (entry, encode(entry));
        require(act.meeting == self.terms.id(), Refusal::NoRoom)?;
        insist(piece.len() <= MAX_ENTRY_BYTES, "this is too long for a meeting's log; shorten its wording")?;
        let mut step = Step { next: self.clone(), standings: BTreeMap::new(), records };
        let bytes = match &act.deed {
            Deed::Convene(_) => return Err(Refusal::Logged.into()),
            Deed::Direct(serial, directive) => {
                require(act.author == self.terms.organiser, Refusal::NotOwner)?;
                require_turn(*serial, self.directives)?;
                insist(self.stage != Stage::Adjourned, "the meeting has ended")?;
                step.direct(directive, time.saturating_sub(order_life(params)))?;
                (step.next.directives, step.next.directed) = (serial + 1, self.entries.length + 1);
                &mut step.next.bytes.0
            }
            Deed::Attend(turn, movement) => {
                step.attend(*act.author.bytes(), *turn, movement)?;
                &mut step.next.bytes.1
            }
        };
        *bytes = bytes.saturating_add(piece.len() as u32);
        let is_closing = matches!(act.deed, Deed::Direct(_, Directive::Adjourn));
        insist(is_closing || *bytes <= MAX_MEETING_BYTES, "this meeting's log is full; open another")?;
        let proceedings = Self { entries: self.entries.push(&piece), ..step.next };
        Ok(Progress { proceedings, standings: step.standings })
    }
}

fn require_turn(given: u32, due: u32) -> Result<(), Refusal> {
    require(given >= due, Refusal::Logged)?;
    require(given == due, Refusal::Busy)
}

struct Step<'a, R> {
    next: Proceedings,
    standings: BTreeMap<Encoded, Standing>,
    records: &'a R,
}

impl<R: Records> Step<'_, R> {
    fn standing(&mut self, member: Encoded) -> Result<&mut Standing, R::Error> {
        let stored = self.records.standing(&member)?;
        Ok(self.standings.entry(member).or_insert(stored))
    }

    fn require_listed(&self, member: &Encoded) -> Result<(), R::Error> {
        let is_listed = self.next.roll.map(|roll| self.records.is_listed(&roll, member)).transpose()?;
        Ok(insist(is_listed == Some(true), "this link is not on the meeting's list of members")?)
    }

    fn require_open(&self) -> Result<(), Refusal> {
        insist(self.next.stage != Stage::Convened, "the meeting has not been opened yet")?;
        insist(self.next.stage == Stage::Open, "the meeting has ended")
    }

    fn attend(&mut self, member: Encoded, turn: u32, movement: &Movement) -> Result<(), R::Error> {
        require_turn(turn, self.standing(member)?.turn)?;
        self.require_open()?;
        self.require_listed(&member)?;
        let standing = self.standing(member)?;
        insist(standing.acts < MAX_MEMBERS_ACTS, "this link has checked in too often; ask for a new one")?;
        (standing.turn, standing.acts) = (turn + 1, standing.acts + 1);
        match movement {
            Movement::Arrive(keys) => {
                insist(
                    (1..=1 + usize::from(self.next.max_proxies)).contains(&keys.len()),
                    "a member checks in with a key, and at most one more for each proxy that is allowed",
                )?;
                self.set_presence(member, true)
            }
            Movement::Leave => self.set_presence(member, false),
            Movement::Report { .. } => Ok(()),
        }
    }

    /// A proxy ends when its giver comes, and does not come back when they go.
    fn set_presence(&mut self, member: Encoded, is_present: bool) -> Result<(), R::Error> {
        self.standing(member)?.is_present = is_present;
        if is_present { self.end_proxy(member) } else { Ok(()) }
    }

    fn end_proxy(&mut self, giver: Encoded) -> Result<(), R::Error> {
        if let Some(holder) = self.standing(giver)?.holder.take() {
            let holder = self.standing(holder)?;
            holder.held = holder.held.saturating_sub(1);
        }
        Ok(())
    }

    /// An electorate must include whoever came before `lately`.
    fn direct(&mut self, directive: &Directive, lately: Time) -> Result<(), R::Error> {
        match directive {
            Directive::Arrange(arrangements) => self.arrange(arrangements)?,
            Directive::Open => {
                insist(self.next.stage == Stage::Convened, "the meeting is open already")?;
                insist(self.next.roll.is_some(), "the meeting has no list of members yet")?;
                self.next.stage = Stage::Open;
            }
            Directive::Mark { member, is_present } => {
                self.require_open()?;
                self.require_listed(member)?;
                self.standing(*member)?.turn += 1;
                self.set_presence(*member, *is_present)?;
            }
            Directive::Grant(proxy) => self.grant(proxy)?,
            Directive::Revoke(giver) => {
                insist(self.standing(*giver)?.holder.is_some(), "this proxy has ended already")?;
                self.end_proxy(*giver)?;
            }
            Directive::Connect { as_of, room } => {
                self.require_current(*as_of, lately)?;
                require(room.chair == self.next.terms.organiser, Refusal::NotOwner)?;
                (self.next.room, self.next.room_item) = (Some(room.id()), None);
            }
            Directive::Put(item) => {
                self.require_current(item.as_of, lately)?;
                self.put(item)?;
            }
            Directive::Adjourn => (self.next.stage, self.next.room) = (Stage::Adjourned, None),
        }
        Ok(())
    }

    /// So a chair cannot leave a latecomer out by going back to before they came.
    fn require_current(&self, as_of: u32, lately: Time) -> Result<(), R::Error> {
        self.require_open()?;
        let entries = self.next.entries.length;
        require(as_of <= entries, Refusal::Busy)?;
        let is_current =
            self.next.directed <= as_of && (as_of == entries || lately <= self.records.time_of(as_of)?);
        Ok(insist(is_current, "members have come or gone since this was prepared; do it again")?)
    }

    fn arrange(&mut self, arrangements: &Arrangements) -> Result<(), Refusal> {
        let Arrangements { roll, weights, members, quorum, max_proxies, place, chair, .. } = arrangements;
        insist(
            self.next.arrangements < MAX_ARRANGEMENTS,
            "this meeting's list has changed too often; open another",
        )?;
        insist(*max_proxies <= MAX_PROXIES, format_args!("a member holds at most {MAX_PROXIES} proxies"))?;
        insist(
            quorum.heads <= members.heads && quorum.weight <= members.weight,
            "all the members together would not reach this quorum",
        )?;
        let total: u64 = weights.iter().copied().map(u64::from).sum();
        let fits = !weights.contains(&0) && total <= members.weight.into();
        require(fits && place.fits(MAX_NAME_CHARS) && chair.fits(MAX_NAME_CHARS), Refusal::Shape)?;
        self.next.roll = Some(roll_id(&self.next.terms.organiser, &roll.head));
        (self.next.members, self.next.max_proxies) = (*members, *max_proxies);
        self.next.arrangements += 1;
        Ok(())
    }

    fn grant(&mut self, Proxy { giver, holder, givers_name, holders_name }: &Proxy) -> Result<(), R::Error> {
        let (giver, holder, most) = (*giver.bytes(), *holder.bytes(), self.next.max_proxies);
        require(givers_name.fits(MAX_NAME_CHARS) && holders_name.fits(MAX_NAME_CHARS), Refusal::Shape)?;
        insist(giver != holder, "nobody can hold their own proxy")?;
        self.require_listed(&giver)?;
        self.require_listed(&holder)?;
        insist(!self.standing(giver)?.is_present, "this member is present, and so needs no proxy")?;
        self.end_proxy(giver)?;
        let held = &mut self.standing(holder)?.held;
        insist(*held < most, format_args!("the limit on the proxies of one holder is {most}"))?;
        *held += 1;
        self.standing(giver)?.holder = Some(holder);
        Ok(())
    }

    fn put(&mut self, Item { follows, business, .. }: &Item) -> Result<(), Refusal> {
        let next = &mut self.next;
        insist(next.items < MAX_ITEMS, format_args!("a meeting has at most {MAX_ITEMS} items"))?;
        insist(follows.is_none_or(|(_, item)| (1..=next.items).contains(&item)), "there is no such item")?;
        match business {
            Business::Poll(spec) => {
                require(spec.common.organiser == next.terms.organiser, Refusal::NotOwner)?;
                let mut rules = spec.common.form.questions.iter().filter_map(|question| question.rule);
                insist(
                    rules.all(|rule| [Base::Votes, Base::Given(next.members)].contains(&rule.of)),
                    "a majority of all members is of all who are on the meeting's list",
                )?;
                // The seats then leave, so that one question is never before both engines.
                next.room = None;
            }
            Business::Room(item) => {
                insist(next.room.is_some(), "the members' devices are not connected")?;
                insist(next.room_item.replace(*item) < Some(*item), "this item has been put already")?;
            }
            Business::Lot(lot) => check_lot(lot)?,
            Business::Hands(hands) => check_hands(hands)?,
            Business::Note(text) => require(text.fits(MAX_NOTE_CHARS), Refusal::Shape)?,
        }
        next.items += 1;
        Ok(())
    }
}

/// A larger majority may be needed, and a casting vote may carry a tie. Fewer for than against carry nothing.
fn check_hands(Hands { wording, counts, is_carried }: &Hands) -> Result<(), Refusal> {
    check_label(wording, MAX_NOTE_CHARS).map_err(|cause| out_of_order(format!("the wording {cause}")))?;
    insist(
        !is_carried || counts.is_none_or(|[yes, no, _]| yes >= no),
        "a motion with more hands against it than for it is not carried",
    )
}
