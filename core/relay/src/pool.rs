//! Verified transactions that wait for a block.
//!
//! Ballots are kept by signer, and written to disk, so a restart breaks no promise. One is owed a place in the log
//! until [`Ledger::settles`] it. In version 1 a signer has at most two here, and what remains after the first is
//! logged is evidence. In version 2 each has a higher number than the one before.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, encoding::encode, format_of};
use ostraka_ledger::{
    Body, Ledger, LedgerError, LedgerResult, MAX_BLOCK_BATCHES, Refusal, Space, Transaction,
    ballot::{Ballot, Entry},
    require,
    signer::{BallotRole, Signer},
};
use ostraka_machine::{
    Encoded, Fatal, Height, PollId,
    store::{Table, Write},
};

use crate::shares::{self, Kind, Owner, Place, Places};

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
    /// The height from which a fair leader could have taken it.
    due: Option<Height>,
    place: Place,
}

impl Waiting {
    fn is_owed(&self) -> bool {
        self.place.kind != Kind::Evidence
    }
}

type SignerKey = (PollId, u16, Encoded);

#[derive(Default)]
pub struct Pool {
    /// By arrival.
    waiting: BTreeMap<u64, Waiting>,
    ids: BTreeSet<Digest>,
    by_signer: BTreeMap<(SignerKey, Entry), u64>,
    places: Places,
    /// When a block last took something of each owner that has more waiting, as a number of `arrivals`.
    served: BTreeMap<Owner, u64>,
    arrivals: u64,
}

fn signer(ballot: &Ballot) -> SignerKey {
    (ballot.poll, ballot.ring, ballot.contents.link_tag)
}

impl Pool {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// How many notices of posts, and direct counts, wait. Each can take much of a block.
    pub fn posts(&self) -> usize {
        let is_count =
            |waiting: &Waiting| matches!(*waiting.pending.transaction, Transaction::DirectCount(_));
        self.waiting.values().filter(|waiting| waiting.place.kind == Kind::Post || is_count(waiting)).count()
    }

    pub fn contains(&self, id: &Digest) -> bool {
        self.ids.contains(id)
    }

    /// In the order in which a block takes them. An owner that a block has served goes to the back.
    pub fn in_turn(&self) -> Vec<&Rc<Transaction>> {
        let turns = self.turns(|_| true);
        turns.iter().filter_map(|arrival| Some(&self.waiting.get(arrival)?.pending.transaction)).collect()
    }

    /// The arrivals of some of what waits, in turn.
    fn turns(&self, is_wanted: impl Fn(&Waiting) -> bool) -> Vec<u64> {
        let wanted = self.waiting.iter().filter(|(_, waiting)| is_wanted(waiting));
        let queued = wanted.map(|(&arrival, Waiting { place, .. })| {
            let since = self.served.get(&place.owner).map_or(arrival, |served| arrival.max(*served));
            (place.owner, since, arrival)
        });
        shares::in_turn(queued.collect())
    }

    /// Whether it, or something that makes it needless, is here.
    pub fn covers(&self, transaction: &Transaction) -> bool {
        match transaction {
            Transaction::Ballot(ballot) => {
                let mut known = None;
                self.of_signer(signer(ballot))
                    .for_each(|(entry, _)| _ = Signer::take(&mut known, entry.contents));
                Signer::take(&mut known, ballot.contents.entry().contents) == BallotRole::Repeat
            }
            Transaction::BallotV2(ballot) => {
                let number =
                    |(_, arrival)| Some(self.waiting.get(&arrival)?.pending.transaction.ballot()?.number());
                self.of_signer(signer(ballot.ballot()))
                    .filter_map(number)
                    .any(|number| number >= ballot.ballot().number())
            }
            Transaction::Close { poll, .. } | Transaction::Certify { poll, .. } => self.has_close(poll),
            Transaction::DirectCount(count) => self.has_close(&count.poll),
            _ => self.contains(&transaction.id()),
        }
    }

    /// Whether a quorum's certificate for the poll waits: that it is drained, or later that it is counted.
    pub fn has_close(&self, poll: &PollId) -> bool {
        self.places.has_close(*poll)
    }

    /// The polls of which [`Self::has_close`] holds.
    pub fn closes(&self) -> impl Iterator<Item = PollId> {
        self.places.closes()
    }

    /// Returns whose place it would take.
    pub fn check_room(&self, transaction: &Transaction, ledger: &Ledger) -> Result<Owner, LedgerError> {
        let place = Place::of(transaction, ledger)?;
        require(self.places.has_room(place), Refusal::Busy)?;
        Ok(place.owner)
    }

    /// Returns the write that makes a ballot durable.
    pub fn insert(
        &mut self,
        pending: Pending,
        ledger: &Ledger,
        since: Height,
    ) -> Result<Option<Write>, Fatal> {
        let (id, place) = (pending.transaction.id(), Place::of(&pending.transaction, ledger).or_damaged()?);
        let write = pending.transaction.ballot().map(|_| Write::put(Table::Pending.key().id(id), &pending));
        self.arrivals += 1;
        self.add(self.arrivals, Waiting { pending, id, since, due: None, place });
        Ok(write)
    }

    /// Drops what this delivered block has logged or made impossible.
    pub fn settle(&mut self, body: &Body, ledger: &Ledger) -> Result<Vec<Write>, Fatal> {
        let signers = body.transactions.iter().filter_map(|transaction| transaction.ballot()).map(signer);
        let mut touched: Vec<u64> =
            signers.flat_map(|key| self.of_signer(key).map(|(_, arrival)| arrival)).collect();
        let retired: BTreeSet<(PollId, Encoded)> = body
            .transactions
            .iter()
            .filter_map(|transaction| match &**transaction {
                Transaction::Retirement(retirement) => Some((retirement.poll, *retirement.tag.bytes())),
                _ => None,
            })
            .collect();
        let is_over = |ballot: &Ballot| {
            !ledger.unclosed().contains_key(&ballot.poll)
                || retired.contains(&(ballot.poll, ballot.contents.link_tag))
        };
        touched.extend(self.waiting.iter().filter_map(|(arrival, waiting)| {
            let ballot = waiting.pending.transaction.ballot();
            ballot.is_none_or(is_over).then_some(*arrival)
        }));

        let mut writes = Vec::new();
        for arrival in touched {
            let Some(waiting) = self.remove(arrival) else { continue };
            let transaction = &waiting.pending.transaction;
            match ledger
                .next()
                .apply(transaction)
                .and_then(|()| Place::of(transaction, ledger))
                .unless_fatal()?
            {
                Ok(place) if place == waiting.place || self.places.has_room(place) => {
                    self.add(arrival, Waiting { place, ..waiting })
                }
                _ => {
                    writes.extend(
                        transaction.ballot().map(|_| Write::clear(Table::Pending.key().id(waiting.id))),
                    );
                    self.arrivals += 1;
                    self.served.insert(waiting.place.owner, self.arrivals);
                }
            }
        }
        let owners: BTreeSet<Owner> = self.waiting.values().map(|waiting| waiting.place.owner).collect();
        self.served.retain(|owner, _| owners.contains(owner));
        // A debt may rightly wait while later ones of other owners go first. So with each block, as many fall due as
        // any block has room for.
        let next = self.turns(|waiting| waiting.is_owed() && waiting.due.is_none());
        let mut space = Space::default();
        let fits =
            |arrival: &u64| self.waiting.get(arrival).is_some_and(|it| space.take(&it.pending.transaction));
        for arrival in Vec::from_iter(next.into_iter().filter(fits).take(MAX_BLOCK_BATCHES)) {
            self.waiting
                .entry(arrival)
                .and_modify(|waiting| waiting.due = Some(ledger.height().saturating_sub(1)));
        }
        Ok(writes)
    }

    /// The polls for which a ballot that this relay accepted still waits.
    pub fn owing(&self) -> impl Iterator<Item = PollId> {
        let accepted = self.debts().filter(|waiting| waiting.pending.accepted);
        accepted.filter_map(|waiting| Some(waiting.pending.transaction.ballot()?.poll))
    }

    /// The earliest height at which a debt fell due.
    pub fn oldest_debt(&self) -> Option<Height> {
        self.debts().filter_map(|waiting| waiting.due).min()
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

    fn add(&mut self, arrival: u64, waiting: Waiting) {
        let ballot = waiting.pending.transaction.ballot();
        self.by_signer.extend(ballot.map(|ballot| ((signer(ballot), ballot.contents.entry()), arrival)));
        self.places.take(waiting.place);
        self.ids.insert(waiting.id);
        self.waiting.insert(arrival, waiting);
    }

    fn remove(&mut self, arrival: u64) -> Option<Waiting> {
        let waiting = self.waiting.remove(&arrival)?;
        self.ids.remove(&waiting.id);
        if let Some(ballot) = waiting.pending.transaction.ballot() {
            self.by_signer.remove(&(signer(ballot), ballot.contents.entry()));
        }
        self.places.free(waiting.place);
        Some(waiting)
    }
}
