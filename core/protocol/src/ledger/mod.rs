//! The state that the log determines: organisers, rolls, polls, ballot lists, tallies, draws, rooms, mix keys
//! and the beacon's commitments.
//!
//! Records live in the store, and only the digests of the state tree's leaves stay in memory. So a
//! relay starts without replaying its log.

mod authenticate;
mod checks;
mod draft;
mod refusal;
mod rooms;
mod state;
mod transaction;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    rc::Rc,
};

pub use authenticate::{Batch, Verification, Verifier};
use borsh::{BorshDeserialize, BorshSerialize};
pub use checks::{check_round, check_sizes, check_spec};
pub use draft::Draft;
use ostraka_crypto::{
    Digest,
    encoding::{Format, encode},
    merkle::{Path, Root, Tree},
};
pub(crate) use refusal::require;
pub use refusal::*;
pub use state::*;
pub use transaction::*;

use crate::{
    beacon::Subset,
    committee::RelayId,
    genesis::Network,
    machine::Time,
    poll::{Ballot, Closed, Encoded, PollId, PollState, RollId, Spec},
    rondo_bft::{Block, Header, Height, MAX_BODY_BYTES, MAX_TRANSACTION_BYTES},
    shelf::{Piece, Shelf},
    store::{Key, Store, Table, Write},
};

pub const MAX_BLOCK_BALLOTS: usize = 512;
/// Each of these costs a replica a signature check in line with consensus.
pub const MAX_BLOCK_OTHERS: usize = 32;
/// Rings and chunks of rolls: each may cost a replica a job before it can vote.
pub const MAX_BLOCK_BATCHES: usize = 32;

/// A block's body.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub struct Body {
    pub subset: Option<Subset>,
    pub transactions: Vec<Rc<Transaction>>,
}
ostraka_crypto::format_of!(Body, "block body", version 1, at most MAX_BODY_BYTES);

/// The space left in a body.
pub struct Space {
    bytes: usize,
    ballots: usize,
    others: usize,
    batches: BTreeSet<Batch>,
}

impl Default for Space {
    fn default() -> Self {
        let bytes = MAX_TRANSACTION_BYTES - Body::default().to_bytes().len();
        Self { bytes, ballots: MAX_BLOCK_BALLOTS, others: MAX_BLOCK_OTHERS, batches: BTreeSet::new() }
    }
}

impl Space {
    /// Takes the space for the transaction, if there is enough.
    pub fn take(&mut self, transaction: &Transaction) -> bool {
        let places = if transaction.ballot().is_some() { &mut self.ballots } else { &mut self.others };
        let batch = Batch::of(transaction).filter(|batch| !self.batches.contains(batch));
        let has_place = *places > 0 && (batch.is_none() || self.batches.len() < MAX_BLOCK_BATCHES);
        let Some(left) = has_place.then(|| self.bytes.checked_sub(encode(transaction).len())).flatten()
        else {
            return false;
        };
        (self.bytes, *places) = (left, *places - 1);
        self.batches.extend(batch);
        true
    }
}

/// A record with its path to a state root.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Proven {
    pub record: Vec<u8>,
    pub path: Path,
}

impl Proven {
    pub fn proves(&self, leaf: &Leaf, state: &Root) -> bool {
        state.includes(&leaf_digest(&leaf.key(), &self.record), &self.path)
    }
}

#[derive(Clone, Copy)]
pub struct Uncounted {
    pub sponsor: RelayId,
    pub since: Height,
    /// In ciphertexts.
    pub size: usize,
}

pub struct Ledger {
    network: Rc<Network>,
    store: Rc<dyn Store>,
    /// This step's writes, which the store does not show yet.
    unsaved: BTreeMap<Key, Vec<u8>>,
    leaves: BTreeMap<Key, Digest>,
    tree: Tree,
    /// With the time at which acceptance ends.
    unclosed: BTreeMap<PollId, Time>,
    /// Closed polls whose tally is under way.
    uncounted: BTreeMap<PollId, Uncounted>,
    /// Of the last delivered block.
    height: Height,
    time: Time,
}

impl Ledger {
    /// Resumes at the tip, having checked that the stored state is the one that the tip certifies.
    pub fn new(network: Rc<Network>, store: Rc<dyn Store>, tip: Option<&Header>) -> Result<Self, Refusal> {
        let stored = |table: &Table| store.scan(&table.key(), &table.key().end(), u32::MAX);
        let leaves: BTreeMap<Key, Vec<u8>> = LEAF_TABLES.iter().flat_map(stored).collect();
        let (height, time) = tip.map_or((0, network.founded), |tip| (tip.height, tip.time));
        let mut ledger = Self {
            network,
            store,
            unsaved: BTreeMap::new(),
            leaves: BTreeMap::new(),
            tree: Tree::from_iter([]),
            unclosed: BTreeMap::new(),
            uncounted: BTreeMap::new(),
            height,
            time,
        };
        ledger.index(&leaves)?;
        let intact = tip.map_or(leaves.is_empty(), |tip| tip.state == ledger.tree.root());
        require(intact, Refusal::Damaged("the state does not match the last block".into()))?;
        Ok(ledger)
    }

    /// To be called when the store shows all earlier writes.
    pub fn saved(&mut self) {
        self.unsaved.clear();
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// A draft of the next block, at its earliest time.
    pub fn next(&self) -> Draft<'_> {
        self.draft(self.time + self.network.params.period)
    }

    pub fn draft(&self, time: Time) -> Draft<'_> {
        let founding = (self.height == 0).then(|| (Leaf::Roster.key(), self.network.roster.to_bytes()));
        Draft { ledger: self, height: self.height + 1, time, changes: founding.into_iter().collect() }
    }

    /// Runs the block after the tip, without looking at signatures.
    pub fn execute(&self, block: &Block) -> Result<(Body, Draft<'_>), Refusal> {
        let body = Body::from_bytes(&block.body).map_err(|_| Refusal::Shape)?;
        let (mut draft, mut space) = (self.draft(block.header.time), Space::default());
        require(draft.begin(body.subset.as_ref())? == block.header.beacon, Refusal::Shape)?;
        for transaction in &body.transactions {
            require(space.take(transaction), Refusal::Shape)?;
            draft.apply(transaction)?;
        }
        require(draft.root() == block.header.state, Refusal::Shape)?;
        Ok((body, draft))
    }

    pub fn deliver(&mut self, block: &Block) -> Result<(Body, Vec<Write>), Refusal> {
        let (body, Draft { changes, .. }) = self.execute(block)?;
        self.index(&changes)?;
        (self.height, self.time) = (block.header.height, block.header.time);
        self.unsaved.extend(changes.clone());
        Ok((body, changes.into_iter().map(|(key, record)| Write::Put(key, record)).collect()))
    }

    fn index(&mut self, changes: &BTreeMap<Key, Vec<u8>>) -> Result<(), Refusal> {
        for (key, record) in changes.iter().filter(|(key, _)| key.is_in(Table::Poll)) {
            let id = Digest(key.0.last_chunk().copied().unwrap_or_default());
            let poll = PollState::from_bytes(record)?;
            match poll.closed {
                None => self.unclosed.insert(id, poll.acceptance_ends(&self.network.params)),
                Some(_) => self.unclosed.remove(&id),
            };
            match poll.closed.filter(|closed| closed.tally.step().is_some()) {
                Some(Closed { height, tally, .. }) => self.uncounted.insert(
                    id,
                    Uncounted { sponsor: poll.sponsor, since: height, size: tally.shape.ciphertexts() },
                ),
                None => self.uncounted.remove(&id),
            };
        }
        if let Some(leaves) = self.leaves_after(changes) {
            self.tree = leaves.values().copied().collect();
            self.leaves = leaves;
        }
        Ok(())
    }

    /// None if no leaf changes.
    fn leaves_after(&self, changes: &BTreeMap<Key, Vec<u8>>) -> Option<BTreeMap<Key, Digest>> {
        let is_leaf = |key: &Key| LEAF_TABLES.iter().any(|table| key.is_in(*table));
        let mut changed = changes.iter().filter(|(key, _)| is_leaf(key)).peekable();
        changed.peek()?;
        let mut leaves = self.leaves.clone();
        leaves.extend(changed.map(|(key, record)| (key.clone(), leaf_digest(key, record))));
        Some(leaves)
    }

    fn record(&self, key: &Key) -> Option<Vec<u8>> {
        self.unsaved.get(key).cloned().or_else(|| self.store.get(key))
    }

    pub fn read<T: Format>(&self, key: &Key) -> Result<Option<T>, Refusal> {
        Ok(self.record(key).map(|record| T::from_bytes(&record)).transpose()?)
    }

    pub fn prove(&self, leaf: &Leaf) -> Option<Proven> {
        let key = leaf.key();
        Some(Proven { path: self.tree.prove(self.leaves.get(&key)?)?, record: self.record(&key)? })
    }

    pub fn unclosed(&self) -> &BTreeMap<PollId, Time> {
        &self.unclosed
    }

    pub fn uncounted(&self) -> &BTreeMap<PollId, Uncounted> {
        &self.uncounted
    }

    /// A piece that the state says is there.
    pub fn piece(&self, shelf: &Shelf, position: u32) -> Result<Piece, Refusal> {
        self.read(&shelf.key(position))?
            .ok_or_else(|| Refusal::Damaged("a piece of a poll is missing".into()))
    }

    /// Whether the log holds any ballot of this ballot's signer.
    pub fn has_signer(&self, ballot: &Ballot) -> bool {
        self.record(&draft::signer_key(ballot)).is_some()
    }
}

impl Draft<'_> {
    pub fn root(&self) -> Root {
        let changed = self.ledger.leaves_after(&self.changes);
        changed
            .map_or_else(|| self.ledger.tree.root(), |leaves| leaves.into_values().collect::<Tree>().root())
    }

    pub fn spec(&self, poll: &PollId) -> Result<Spec, Refusal> {
        self.read(&Table::PollSpec.key().id(poll))?.ok_or(Refusal::NoPoll)
    }

    pub fn ring_keys(&self, poll: &PollId, ring: u16) -> Result<Vec<Encoded>, Refusal> {
        let rings = self.poll(poll)?.rings;
        let size = rings.get(usize::from(ring)).ok_or(Refusal::Shape)?.size;
        let start: u32 = rings.iter().take(ring.into()).map(|ring| ring.size).sum();
        self.roll_keys(&self.spec(poll)?.roll, start..start + size)
    }

    fn roll_keys(&self, roll: &RollId, positions: Range<u32>) -> Result<Vec<Encoded>, Refusal> {
        let mut keys = Vec::new();
        for chunk in positions.start / CHUNK_KEYS..positions.end.div_ceil(CHUNK_KEYS) {
            let stored = self.read(&Table::RollKeys.key().id(roll).number(chunk))?;
            let RollKeys(stored) =
                stored.ok_or_else(|| Refusal::Damaged("part of a roll is missing".into()))?;
            keys.extend(stored);
        }
        Ok(keys.into_iter().skip((positions.start % CHUNK_KEYS) as usize).take(positions.len()).collect())
    }
}
