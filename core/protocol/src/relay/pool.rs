//! Verified transactions that wait for a block.
//!
//! Ballots are kept by signer, at most two different ones each. A signer's first is owed a place in
//! the log until any ballot of that signer is there; what remains then is evidence, and is owed
//! nothing. Ballots are written to disk, so a restart breaks no promise.
//!
//! Room is shared out by the relay that admitted the organiser. So a Byzantine relay and its
//! organisers can fill their own share only, and cannot crowd out what would make us complain.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, encoding::encode, format_of};

use crate::{
    committee::RelayId,
    ledger::{Body, Ledger, Notice, Refusal, Transaction},
    poll::{Ballot, Encoded, Entry, PollId},
    rondo_bft::Height,
    room::{
        ItemNumber, RoomId,
        acts::{Act, Deed},
    },
    store::{Table, Write},
};

/// What a waiting transaction takes room from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Share {
    Ballots(RelayId),
    PollBallots(PollId),
    Evidence(RelayId),
    Orders(RelayId),
    OrganiserOrders(Encoded),
    Notices(RelayId),
    Posts(RelayId),
    Approval(RelayId),
    Close(PollId),
    Acts(RelayId),
    /// Of one member, or the chair.
    RoomActs(RoomId, Encoded),
    /// Apart from the other acts, so that a chair cannot crowd them out.
    Filings(RelayId),
    Filing(RoomId, ItemNumber),
    Enrolments(RelayId),
    /// By one invitation's key.
    Enrolment(Encoded),
}

impl Share {
    fn size(self) -> usize {
        match self {
            Self::Ballots(_) => 4096,
            Self::PollBallots(_) => 2048,
            Self::Evidence(_) => 128,
            Self::Orders(_) | Self::Notices(_) => 16,
            Self::Posts(_) => 8,
            Self::OrganiserOrders(_) => 4,
            Self::Acts(_) | Self::Filings(_) | Self::Enrolments(_) => 512,
            Self::RoomActs(..) => 2,
            Self::Approval(_) | Self::Close(_) | Self::Filing(..) | Self::Enrolment(_) => 1,
        }
    }

    fn of(transaction: &Transaction, ledger: &Ledger) -> Result<Vec<Self>, Refusal> {
        let draft = ledger.next();
        let sponsor = |organiser: Encoded| draft.organiser(organiser).map(|state| state.admitted_by);
        Ok(match transaction {
            Transaction::Notice { relay, notice, .. } => match **notice {
                Notice::Post { .. } => vec![Self::Posts(*relay)],
                _ => vec![Self::Notices(*relay)],
            },
            Transaction::Approval(signed) => vec![Self::Approval(signed.relay)],
            Transaction::Close { poll, .. } => vec![Self::Close(*poll)],
            Transaction::Enrolment(it) => {
                vec![Self::Enrolments(sponsor(*it.organiser.bytes())?), Self::Enrolment(*it.guest.bytes())]
            }
            Transaction::Act(submission) => {
                let Act { room, author, deed, .. } = &submission.act;
                let (room, author) = (*room, *author.bytes());
                match deed {
                    Deed::Open(_) => vec![Self::Orders(sponsor(author)?), Self::OrganiserOrders(author)],
                    Deed::File(filing) => {
                        vec![Self::Filings(draft.room(&room)?.sponsor), Self::Filing(room, filing.item)]
                    }
                    _ => vec![Self::Acts(draft.room(&room)?.sponsor), Self::RoomActs(room, author)],
                }
            }
            Transaction::Order(order) => {
                let organiser = *order.organiser.bytes();
                vec![Self::Orders(sponsor(organiser)?), Self::OrganiserOrders(organiser)]
            }
            Transaction::Ballot(ballot) => match draft.poll(&ballot.poll)?.sponsor {
                relay if ledger.has_signer(ballot) => vec![Self::Evidence(relay)],
                relay => vec![Self::Ballots(relay), Self::PollBallots(ballot.poll)],
            },
        })
    }
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Pending {
    pub transaction: Rc<Transaction>,
    /// Whether it came before acceptance ended. Later ballots are only carried for other relays.
    pub accepted: bool,
}
format_of!(Pending, "pending ballot", version 1, at most 64 << 10);

struct Waiting {
    pending: Pending,
    id: Digest,
    since: Height,
    shares: Vec<Share>,
}

impl Waiting {
    fn is_owed(&self) -> bool {
        !matches!(self.shares[..], [Share::Evidence(_)])
    }
}

type SignerKey = (PollId, u16, Encoded);

#[derive(Default)]
pub struct Pool {
    /// By arrival.
    waiting: BTreeMap<u64, Waiting>,
    ids: BTreeSet<Digest>,
    by_signer: BTreeMap<(SignerKey, Entry), u64>,
    used: BTreeMap<Share, usize>,
    arrivals: u64,
}

fn signer(ballot: &Ballot) -> SignerKey {
    (ballot.poll, ballot.ring, ballot.contents.link_tag)
}

impl Pool {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// How many pieces of posts wait.
    pub fn posts(&self) -> usize {
        self.used.iter().filter(|(share, _)| matches!(share, Share::Posts(_))).map(|(_, used)| used).sum()
    }

    pub fn contains(&self, id: &Digest) -> bool {
        self.ids.contains(id)
    }

    /// In order of arrival.
    pub fn transactions(&self) -> impl Iterator<Item = &Rc<Transaction>> {
        self.waiting.values().map(|waiting| &waiting.pending.transaction)
    }

    /// Whether it, or something that makes it needless, is here.
    pub fn covers(&self, transaction: &Transaction) -> bool {
        match transaction {
            Transaction::Ballot(ballot) => {
                let known: Vec<_> = self.of_signer(signer(ballot)).map(|(entry, _)| *entry).collect();
                known.len() >= 2 || known.contains(&ballot.contents.entry())
            }
            Transaction::Close { poll, .. } => self.has_close(poll),
            _ => self.contains(&transaction.id()),
        }
    }

    pub fn has_close(&self, poll: &PollId) -> bool {
        self.used.contains_key(&Share::Close(*poll))
    }

    pub fn check_room(&self, transaction: &Transaction, ledger: &Ledger) -> Result<(), Refusal> {
        if self.has_room(&Share::of(transaction, ledger)?) { Ok(()) } else { Err(Refusal::Busy) }
    }

    /// Returns the write that makes a ballot durable.
    pub fn insert(
        &mut self,
        pending: Pending,
        ledger: &Ledger,
        since: Height,
    ) -> Result<Option<Write>, Refusal> {
        let (id, shares) = (pending.transaction.id(), Share::of(&pending.transaction, ledger)?);
        let write = pending.transaction.ballot().map(|_| Write::put(Table::Pending.key().id(id), &pending));
        self.arrivals += 1;
        self.add(self.arrivals, Waiting { pending, id, since, shares });
        Ok(write)
    }

    /// Drops what this delivered block has logged or made impossible.
    pub fn settle(&mut self, body: &Body, ledger: &Ledger) -> Vec<Write> {
        let signers = body.transactions.iter().filter_map(|transaction| transaction.ballot()).map(signer);
        let mut touched: Vec<u64> =
            signers.flat_map(|key| self.of_signer(key).map(|(_, arrival)| arrival)).collect();
        touched.extend(self.waiting.iter().filter_map(|(arrival, waiting)| {
            let ballot = waiting.pending.transaction.ballot();
            ballot.is_none_or(|ballot| !ledger.unclosed().contains_key(&ballot.poll)).then_some(*arrival)
        }));

        let mut writes = Vec::new();
        for arrival in touched {
            let Some(waiting) = self.remove(arrival) else { continue };
            let transaction = &waiting.pending.transaction;
            match ledger.next().apply(transaction).and_then(|()| Share::of(transaction, ledger)) {
                Ok(shares) if self.has_room(&shares) => self.add(arrival, Waiting { shares, ..waiting }),
                _ => writes
                    .extend(transaction.ballot().map(|_| Write::clear(Table::Pending.key().id(waiting.id)))),
            }
        }
        writes
    }

    /// The polls for which a ballot that this relay accepted still waits.
    pub fn owing(&self) -> impl Iterator<Item = PollId> {
        let accepted = self.debts().filter(|waiting| waiting.pending.accepted);
        accepted.filter_map(|waiting| Some(waiting.pending.transaction.ballot()?.poll))
    }

    /// The height at which the oldest owed transaction arrived.
    pub fn oldest_debt(&self) -> Option<Height> {
        self.debts().next().map(|waiting| waiting.since)
    }

    /// The oldest of what has been owed since that height, up to about `bytes`.
    pub fn owed_since(&self, height: Height, mut bytes: usize) -> Vec<Rc<Transaction>> {
        let old = self.debts().take_while(|waiting| waiting.since <= height);
        let fitting = old.map(|waiting| &waiting.pending.transaction).take_while(|transaction| {
            let had_room = bytes > 0;
            bytes = bytes.saturating_sub(encode(*transaction).len());
            had_room
        });
        fitting.cloned().collect()
    }

    fn debts(&self) -> impl Iterator<Item = &Waiting> {
        self.waiting.values().filter(|waiting| waiting.is_owed())
    }

    fn of_signer(&self, signer: SignerKey) -> impl Iterator<Item = (&Entry, u64)> {
        let from = (signer, Entry { tag: signer.2, contents: Digest::default() });
        let entries = self.by_signer.range(from..).take_while(move |((key, _), _)| *key == signer);
        entries.map(|((_, entry), arrival)| (entry, *arrival))
    }

    fn has_room(&self, shares: &[Share]) -> bool {
        shares.iter().all(|share| self.used.get(share).is_none_or(|used| *used < share.size()))
    }

    fn add(&mut self, arrival: u64, waiting: Waiting) {
        let ballot = waiting.pending.transaction.ballot();
        self.by_signer.extend(ballot.map(|ballot| ((signer(ballot), ballot.contents.entry()), arrival)));
        waiting.shares.iter().for_each(|share| *self.used.entry(*share).or_default() += 1);
        self.ids.insert(waiting.id);
        self.waiting.insert(arrival, waiting);
    }

    fn remove(&mut self, arrival: u64) -> Option<Waiting> {
        let waiting = self.waiting.remove(&arrival)?;
        self.ids.remove(&waiting.id);
        if let Some(ballot) = waiting.pending.transaction.ballot() {
            self.by_signer.remove(&(signer(ballot), ballot.contents.entry()));
        }
        for share in &waiting.shares {
            let left = self.used.remove(share).map(|used| used - 1).filter(|left| *left > 0);
            self.used.extend(left.map(|left| (*share, left)));
        }
        Some(waiting)
    }
}
