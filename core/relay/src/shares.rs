//! How the pool's places and a block's space are shared out: among sponsors, a sponsor's organisers, and an
//! organiser's polls and rooms.
//!
//! A sponsor is the relay that admitted the organiser. So a Byzantine relay and its organisers can fill their own
//! share only, and cannot crowd out what would make us complain.

use std::collections::BTreeMap;

use ostraka_crypto::Digest;
use ostraka_ledger::{
    Ledger, LedgerError, Notice, Transaction,
    ballot::Ballot,
    meeting,
    officials::BoardId,
    room::{
        ItemNumber,
        acts::{Act, Deed},
    },
};
use ostraka_machine::{Encoded, MeetingId, PollId, RelayId, RoomId};

/// Whose a transaction is. A relay's own have no organiser, and an organiser's orders no subject.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    sponsor: RelayId,
    organiser: Option<Encoded>,
    /// A poll, a meeting, a room or a register.
    subject: Option<Digest>,
}

impl Owner {
    /// For what takes its turns apart from all sponsors.
    pub const NOBODY: Self = Self { sponsor: RelayId::MAX, organiser: None, subject: None };

    #[cfg(test)]
    pub fn poll(sponsor: RelayId, organiser: u8, poll: u8) -> Self {
        Self { sponsor, organiser: Some([organiser; 32]), subject: Some(Digest([poll; 32])) }
    }

    /// Its sponsor, its organiser and itself.
    pub fn lineage(self) -> [Self; 3] {
        [Self { organiser: None, subject: None, ..self }, Self { subject: None, ..self }, self]
    }
}

/// Each sponsor has places for each of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Ballot,
    /// A ballot that is owed nothing.
    Evidence,
    Order,
    Notice,
    Post,
    Approval,
    Close,
    Act,
    /// Apart from the other acts, so that a chair cannot crowd them out.
    Filing,
    Exhibits,
    Enrolment,
    /// A member's act in a meeting. The chair's are orders, and so do not wait behind these.
    Attendance,
    Retirement,
    /// The organiser's own, or one with a board that has no unclosed poll.
    Stance,
    /// An official's, with a board that has an unclosed poll. An organiser has too few of those to fill its share, and
    /// so cannot crowd out its officials with boards of its own making.
    Oversight,
}

impl Kind {
    fn places(self) -> usize {
        match self {
            Self::Ballot | Self::Oversight => 4096,
            Self::Evidence => 256,
            Self::Order | Self::Notice => 16,
            Self::Stance | Self::Exhibits => 32,
            Self::Post => 8,
            Self::Approval => 1,
            // Each took a quorum's signatures.
            Self::Close => usize::MAX / 2,
            Self::Act | Self::Filing | Self::Enrolment | Self::Attendance | Self::Retirement => 512,
        }
    }
}

/// Who or what may have only a few transactions waiting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ration {
    Orders(Encoded),
    Close(PollId),
    /// Of one member, or the chair.
    Acts(RoomId, Encoded),
    Filing(RoomId, ItemNumber),
    Exhibits(RoomId, ItemNumber),
    /// By one invitation's key.
    Enrolment(Encoded),
    Attendance(MeetingId, Encoded),
    Retirement(PollId, Encoded),
    /// Of one official, or the organiser.
    Stance(BoardId, Encoded),
}

impl Ration {
    fn places(self) -> usize {
        match self {
            Self::Orders(_) => 4,
            Self::Acts(..) | Self::Exhibits(..) => 2,
            Self::Close(_)
            | Self::Filing(..)
            | Self::Enrolment(_)
            | Self::Attendance(..)
            | Self::Retirement(..)
            | Self::Stance(..) => 1,
        }
    }
}

/// What a waiting transaction takes up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub kind: Kind,
    pub owner: Owner,
    ration: Option<Ration>,
}

impl Place {
    pub fn of(transaction: &Transaction, ledger: &Ledger) -> Result<Self, LedgerError> {
        let draft = ledger.next();
        let of_relay = |sponsor| Owner { sponsor, organiser: None, subject: None };
        let of_organiser = |organiser, subject| {
            let owner = |sponsor| Owner { sponsor, organiser: Some(organiser), subject };
            draft.organiser(organiser).map(|state| owner(state.admitted_by))
        };
        let of_poll = |id: PollId| {
            let poll = draft.poll(&id);
            poll.map(|poll| Owner {
                sponsor: poll.sponsor,
                organiser: Some(poll.organiser),
                subject: Some(id.0),
            })
        };
        let of_room = |id: RoomId| {
            let chair = ledger.proceedings(&id)?.map(|proceedings| *proceedings.spec.chair.bytes());
            draft.room(&id).map(|room| Owner { sponsor: room.sponsor, organiser: chair, subject: Some(id.0) })
        };
        let order = |by| of_organiser(by, None).map(|owner| (Kind::Order, owner, Some(Ration::Orders(by))));
        let vote = |ballot: &Ballot| -> Result<_, LedgerError> {
            Ok((
                if ledger.settles(ballot)? { Kind::Evidence } else { Kind::Ballot },
                of_poll(ballot.poll)?,
                None,
            ))
        };
        let (kind, owner, ration) = match transaction {
            Transaction::Notice { relay, notice, .. } => match **notice {
                Notice::Post { .. } => (Kind::Post, of_relay(*relay), None),
                _ => (Kind::Notice, of_relay(*relay), None),
            },
            Transaction::Approval(signed) => (Kind::Approval, of_relay(signed.relay), None),
            Transaction::Close { poll, .. } | Transaction::Certify { poll, .. } => {
                (Kind::Close, of_poll(*poll)?, Some(Ration::Close(*poll)))
            }
            Transaction::DirectCount(count) => {
                (Kind::Close, of_poll(count.poll)?, Some(Ration::Close(count.poll)))
            }
            Transaction::Enrolment(it) => {
                let owner = of_organiser(*it.organiser.bytes(), Some(it.register.0))?;
                (Kind::Enrolment, owner, Some(Ration::Enrolment(*it.guest.bytes())))
            }
            Transaction::Act(submission) => {
                let Act { room, author, deed, .. } = &submission.act;
                let (room, author) = (*room, *author.bytes());
                match deed {
                    Deed::Open(_) | Deed::OpenV2(_) => order(author)?,
                    Deed::File(filing) | Deed::FileCount(filing, _) => {
                        (Kind::Filing, of_room(room)?, Some(Ration::Filing(room, filing.item)))
                    }
                    Deed::Hand(handing) => {
                        (Kind::Exhibits, of_room(room)?, Some(Ration::Exhibits(room, handing.item)))
                    }
                    _ => (Kind::Act, of_room(room)?, Some(Ration::Acts(room, author))),
                }
            }
            Transaction::MeetingAct(act) => match act.deed {
                meeting::acts::Deed::Attend(..) => {
                    let chair = *draft.meeting(&act.meeting)?.terms.organiser.bytes();
                    let ration = Ration::Attendance(act.meeting, *act.author.bytes());
                    (Kind::Attendance, of_organiser(chair, Some(act.meeting.0))?, Some(ration))
                }
                _ => order(*act.author.bytes())?,
            },
            Transaction::Order(signed) => order(*signed.organiser.bytes())?,
            Transaction::TimedOrder(timed) => order(*timed.signed.organiser.bytes())?,
            Transaction::Retirement(it) => {
                (Kind::Retirement, of_poll(it.poll)?, Some(Ration::Retirement(it.poll, *it.key.bytes())))
            }
            Transaction::Stance(it) => {
                let (docket, author) = (draft.docket(&it.board)?, *it.author.bytes());
                let is_oversight = author != docket.organiser && !docket.polls.is_empty();
                let kind = if is_oversight { Kind::Oversight } else { Kind::Stance };
                (
                    kind,
                    of_organiser(docket.organiser, Some(it.board.0))?,
                    Some(Ration::Stance(it.board, author)),
                )
            }
            Transaction::Ballot(ballot) => vote(ballot)?,
            Transaction::BallotV2(ballot) => vote(ballot.ballot())?,
        };
        Ok(Self { kind, owner, ration })
    }

    fn accounts(self) -> impl Iterator<Item = Account> {
        let held =
            (0..).zip(self.owner.lineage()).map(move |(level, owner)| Account::Held(self.kind, level, owner));
        held.chain(self.ration.map(Account::Rationed))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Account {
    /// At one level of a lineage.
    Held(Kind, u8, Owner),
    Rationed(Ration),
}

/// The places in use.
#[derive(Default)]
pub struct Places(BTreeMap<Account, usize>);

impl Places {
    /// A place is refused once the poll and its organiser hold, on average, as many as the sponsor has left: the
    /// dynamic threshold of Choudhury and Hahne. So one poll gets half at most, and one organiser two thirds. Those who hold
    /// least are the last to be refused, and nothing that was promised a place is ever pushed out.
    pub fn has_room(&self, place: Place) -> bool {
        let [sponsor, organiser, subject] =
            [0, 1, 2].map(|level| place.accounts().nth(level).map_or(0, |it| self.used(it)));
        let held = if place.owner.organiser.is_some() { organiser + subject } else { 0 };
        held < 2 * place.kind.places().saturating_sub(sponsor)
            && place.ration.is_none_or(|ration| self.used(Account::Rationed(ration)) < ration.places())
    }

    pub fn has_close(&self, poll: PollId) -> bool {
        self.used(Account::Rationed(Ration::Close(poll))) > 0
    }

    pub fn closes(&self) -> impl Iterator<Item = PollId> {
        self.0.range(Account::Rationed(Ration::Close(PollId::default()))..).map_while(|(account, _)| {
            match account {
                Account::Rationed(Ration::Close(poll)) => Some(*poll),
                _ => None,
            }
        })
    }

    pub fn take(&mut self, place: Place) {
        place.accounts().for_each(|account| *self.0.entry(account).or_default() += 1);
    }

    pub fn free(&mut self, place: Place) {
        for account in place.accounts() {
            let left = self.0.remove(&account).map(|used| used - 1).filter(|left| *left > 0);
            self.0.extend(left.map(|left| (account, left)));
        }
    }

    fn used(&self, account: Account) -> usize {
        self.0.get(&account).copied().unwrap_or(0)
    }
}

/// Puts items in the order of their turns: one of each sponsor, of a sponsor's one of each organiser, and of an
/// organiser's one of each subject. Among these, who has waited longest goes first. One subject's keep their order.
pub fn in_turn<T>(items: Vec<(Owner, u64, T)>) -> Vec<T> {
    interleave(items, 0).into_iter().map(|(_, _, item)| item).collect()
}

fn interleave<T>(items: Vec<(Owner, u64, T)>, level: usize) -> Vec<(Owner, u64, T)> {
    let mut groups: BTreeMap<Option<Owner>, Vec<_>> = BTreeMap::new();
    for item in items {
        groups.entry(item.0.lineage().get(level).copied()).or_default().push(item);
    }
    let mut ranked = Vec::new();
    for (owner, group) in groups {
        let group = if owner.is_some() { interleave(group, level + 1) } else { group };
        let since = group.first().map(|(_, since, _)| *since);
        ranked.extend(group.into_iter().enumerate().map(|(turn, item)| ((turn, since), item)));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, item)| item).collect()
}

/// Gives single turns in the same way, to owners that come and go.
#[derive(Default)]
pub struct Rotation {
    /// For each level of each waiting owner's lineage: its last turn, or when it began to wait.
    since: BTreeMap<(u8, Owner), u64>,
    turns: u64,
}

impl Rotation {
    pub fn choose(&mut self, waiting: impl Iterator<Item = Owner> + Clone) -> Option<Owner> {
        let levels = |owner: Owner| (0..).zip(owner.lineage());
        let since = |level| (level, self.since.get(&level).copied().unwrap_or(self.turns));
        self.since = waiting.clone().flat_map(levels).map(since).collect();
        let chosen = waiting.min_by_key(|owner| {
            Vec::from_iter(levels(*owner).map(|level| self.since.get(&level).copied()))
        })?;
        self.turns += 1;
        self.since.extend(levels(chosen).map(|level| (level, self.turns)));
        Some(chosen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lets the owners take ballots' places in turn until none can.
    fn flood(places: &mut Places, owners: &[Owner]) -> usize {
        let (mut taken, mut before) = (0, None);
        while before.replace(taken) != Some(taken) {
            for &owner in owners {
                let place = Place { kind: Kind::Ballot, owner, ration: None };
                if places.has_room(place) {
                    places.take(place);
                    taken += 1;
                }
            }
        }
        taken
    }

    #[test]
    fn floods_leave_places_for_other_polls_organisers_and_sponsors() {
        let mut places = Places::default();
        assert_eq!(flood(&mut places, &[Owner::poll(0, 0, 0)]), 2048);
        assert_eq!(flood(&mut places, &[Owner::poll(0, 0, 1)]), 512);
        flood(&mut places, &Vec::from_iter((2..20).map(|id| Owner::poll(0, 0, id))));
        assert!(flood(&mut places, &[Owner::poll(0, 0, 20)]) > 0);
        assert!(flood(&mut places, &[Owner::poll(0, 1, 0)]) > 680);
        assert_eq!(flood(&mut places, &[Owner::poll(1, 2, 0)]), 2048);
    }

    #[test]
    fn turns_go_by_sponsor_then_organiser_then_poll() {
        let owners = [
            ('a', Owner::poll(0, 0, 9)),
            ('b', Owner::poll(0, 0, 1)),
            ('c', Owner::poll(0, 1, 2)),
            ('d', Owner::poll(1, 2, 3)),
        ];
        let items = owners.iter().flat_map(|owner| [owner; 3]).zip(0..);
        let order = in_turn(items.map(|((name, owner), since)| (*owner, since, *name)).collect());
        assert_eq!(String::from_iter(order), "adcdbdcacbab");
    }

    #[test]
    fn many_polls_gain_their_organiser_no_more_turns() {
        let (other, stranger) = (Owner::poll(0, 1, 0), Owner::poll(1, 2, 0));
        let (mut rotation, waiting) =
            (Rotation::default(), (0..200).map(|id| Owner::poll(0, 0, id)).chain([other, stranger]));
        let turns: Vec<_> = (0..800).filter_map(|_| rotation.choose(waiting.clone())).collect();
        let count = |owner| turns.iter().filter(|turn| **turn == owner).count();
        assert_eq!(
            [stranger, other, Owner::poll(0, 0, 0), Owner::poll(0, 0, 199)].map(count),
            [400, 200, 1, 1]
        );
    }
}
