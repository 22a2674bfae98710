//! Verified transactions that wait for a block.
//!
//! Ballots are kept by signer, at most two different ones each. A signer's first is owed a place in
//! the log until any ballot of that signer is there; what remains then is evidence, and is owed
//! nothing. Ballots are written to disk, so a restart breaks no promise.

use std::{collections::BTreeMap, rc::Rc};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, encoding::encode, format_of};

use crate::{
    ledger::{Body, Ledger, Transaction},
    poll::{Ballot, Encoded, Entry, PollId},
    rondo_bft::Height,
    store::{Table, Write},
};

const MAX_BALLOTS: usize = 16_384;
/// Other transactions have room of their own, so that ballots cannot keep a close out.
const MAX_OTHERS: usize = 256;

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
    owed: bool,
}

type SignerKey = (PollId, u16, Encoded);

#[derive(Default)]
pub struct Pool {
    /// By arrival.
    waiting: BTreeMap<u64, Waiting>,
    by_id: BTreeMap<Digest, u64>,
    by_signer: BTreeMap<(SignerKey, Entry), u64>,
    arrivals: u64,
}

fn signer(ballot: &Ballot) -> SignerKey {
    (ballot.poll, ballot.ring, ballot.contents.link_tag)
}

impl Pool {
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn contains(&self, id: &Digest) -> bool {
        self.by_id.contains_key(id)
    }

    /// In order of arrival.
    pub fn transactions(&self) -> impl Iterator<Item = &Rc<Transaction>> {
        self.waiting.values().map(|waiting| &waiting.pending.transaction)
    }

    fn of_signer(&self, signer: SignerKey) -> impl Iterator<Item = (&Entry, u64)> {
        let from = (signer, Entry { tag: signer.2, contents: Digest::default() });
        let entries = self.by_signer.range(from..).take_while(move |((key, _), _)| *key == signer);
        entries.map(|((_, entry), arrival)| (entry, *arrival))
    }

    /// Whether it, or a ballot that makes it needless, is here.
    pub fn covers(&self, transaction: &Transaction) -> bool {
        let Some(ballot) = transaction.ballot() else { return self.contains(&transaction.id()) };
        let known: Vec<_> = self.of_signer(signer(ballot)).map(|(entry, _)| *entry).collect();
        known.len() >= 2 || known.contains(&ballot.contents.entry())
    }

    pub fn has_room(&self, transaction: &Transaction) -> bool {
        match transaction {
            Transaction::Ballot(_) => self.by_signer.len() < MAX_BALLOTS,
            // There is at most one for each unclosed poll.
            Transaction::Close { poll, .. } => !self.has_close(poll),
            _ => self.len() - self.by_signer.len() < MAX_OTHERS,
        }
    }

    /// Returns the write that makes a ballot durable.
    pub fn insert(&mut self, pending: Pending, ledger: &Ledger, height: Height) -> Option<Write> {
        let (id, ballot) = (pending.transaction.id(), pending.transaction.ballot());
        self.arrivals += 1;
        self.by_id.insert(id, self.arrivals);
        self.by_signer
            .extend(ballot.map(|ballot| ((signer(ballot), ballot.contents.entry()), self.arrivals)));
        let write = ballot.map(|_| Write::put(Table::Pending.key().id(id), &pending));
        let owed = !ballot.is_some_and(|ballot| ledger.has_signer(ballot));
        self.waiting.insert(self.arrivals, Waiting { pending, id, since: height, owed });
        write
    }

    /// Drops what this delivered block has logged or made impossible.
    pub fn settle(&mut self, body: &Body, ledger: &Ledger) -> Vec<Write> {
        let signers = body.0.iter().filter_map(|transaction| transaction.ballot()).map(signer);
        let mut touched: Vec<u64> =
            signers.flat_map(|key| self.of_signer(key).map(|(_, arrival)| arrival)).collect();
        touched.extend(self.waiting.iter().filter_map(|(arrival, waiting)| {
            let ballot = waiting.pending.transaction.ballot();
            ballot.is_none_or(|ballot| !ledger.unclosed().contains(&ballot.poll)).then_some(*arrival)
        }));

        let mut writes = Vec::new();
        for arrival in touched {
            let Some(mut waiting) = self.waiting.remove(&arrival) else { continue };
            let transaction = waiting.pending.transaction.clone();
            if ledger.next().apply(&transaction).is_ok() {
                waiting.owed = transaction.ballot().is_none();
                self.waiting.insert(arrival, waiting);
                continue;
            }
            self.by_id.remove(&waiting.id);
            if let Some(ballot) = transaction.ballot() {
                self.by_signer.remove(&(signer(ballot), ballot.contents.entry()));
                writes.push(Write::clear(Table::Pending.key().id(waiting.id)));
            }
        }
        writes
    }

    /// Whether a ballot that this relay accepted for the poll still waits.
    pub fn owes(&self, poll: &PollId) -> bool {
        self.waiting.values().any(|Waiting { pending, owed, .. }| {
            *owed
                && pending.accepted
                && pending.transaction.ballot().is_some_and(|ballot| ballot.poll == *poll)
        })
    }

    pub fn has_close(&self, id: &PollId) -> bool {
        self.transactions()
            .any(|transaction| matches!(**transaction, Transaction::Close { poll, .. } if poll == *id))
    }

    /// The height at which the oldest owed transaction arrived.
    pub fn oldest_debt(&self) -> Option<Height> {
        self.waiting.values().find(|waiting| waiting.owed).map(|waiting| waiting.since)
    }

    /// The oldest of what has waited since that height, up to about `bytes`.
    pub fn waiting_since(&self, height: Height, mut bytes: usize) -> Vec<Rc<Transaction>> {
        let old = self.waiting.values().take_while(|waiting| waiting.since <= height);
        let fitting = old.map(|waiting| &waiting.pending.transaction).take_while(|transaction| {
            let had_room = bytes > 0;
            bytes = bytes.saturating_sub(encode(*transaction).len());
            had_room
        });
        fitting.cloned().collect()
    }
}
