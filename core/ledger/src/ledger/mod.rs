//! The state that the log determines: committees, organisers, rolls, polls, ballot lists, tallies, draws,
//! meetings, rooms, mix keys and the beacon's commitments.
//!
//! Records and their tree live in the store. Memory holds the committees and an index of the polls under way.

mod authenticate;
mod ballots;
mod copy;
mod deadlines;
mod draft;
mod meetings;
mod officials;
mod polls;
mod register_rolls;
mod registers;
mod roll_changes;
mod rooms;
mod statements;
mod succession;

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    rc::Rc,
};

pub use authenticate::{Batch, Verification, Verifier};
use borsh::{BorshDeserialize, BorshSerialize};
pub use copy::Extract;
pub use draft::Draft;
use ostraka_consensus::{
    beacon::Subset,
    block::{Block, Header, MAX_BODY_BYTES, MAX_TRANSACTION_BYTES},
    genesis::Network,
    roster::{Roster, Tenure},
    tree::{Changes, Root, Tree, leaf_digest},
};
use ostraka_crypto::{
    Digest,
    encoding::{Format, encode},
    format_of,
};
use ostraka_machine::{
    Encoded, Fatal, Height, PollId, RelayId, RollId, RulesVersion, Term, Time,
    store::{Key, Store, Table, Write, stored},
};

use crate::{
    error::LedgerError,
    handover::{Plan, Succession, Upgrade},
    limits::CHUNK_KEYS,
    poll::{Closed, PollState, Spec},
    refusal::{Refusal, require},
    shelf::{Piece, Shelf},
    state::{Leaf, Proven, RollKeys, RollState},
    transaction::Transaction,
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
format_of!(Body, "block body", version 1, at most MAX_BODY_BYTES);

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

#[derive(Clone, Copy)]
pub struct Uncounted {
    pub sponsor: RelayId,
    pub since: Height,
    pub term: Term,
    /// In ciphertexts.
    pub size: usize,
}

/// The block that the state is of.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
struct Position {
    height: Height,
    time: Time,
    root: Root,
    is_whole: bool,
}
format_of!(Position, "position of the state", version 1, at most 64);

#[derive(BorshSerialize, BorshDeserialize)]
struct Active(PollId);
format_of!(Active, "index of polls", version 1, at most 33);

fn mismatch() -> Fatal {
    Fatal::Damaged("the state does not match the last block".into())
}

/// Decodes a record that the state's root vouches for. After a state transfer it may be of a later release.
pub fn state_record<T: Format>(record: &[u8]) -> Result<T, Fatal> {
    T::from_bytes(record).map_err(|cause| match cause.is_newer() {
        true => Fatal::Outdated(cause.to_string()),
        false => Fatal::damaged(cause),
    })
}

pub struct Ledger {
    network: Rc<Network>,
    store: Rc<dyn Store>,
    /// This step's writes, which the store does not show yet.
    unsaved: Changes,
    position: Position,
    roster: Roster,
    plan: Option<Rc<Plan>>,
    upgrade: Option<Upgrade>,
    /// With the time at which acceptance ends.
    unclosed: BTreeMap<PollId, Time>,
    /// Closed polls whose tally is under way.
    uncounted: BTreeMap<PollId, Uncounted>,
    /// Polls whose tally is done, and that wait for the certificate on their final state.
    uncertified: BTreeSet<PollId>,
    /// Of all those polls the motions, with their deadlines.
    motions: BTreeMap<PollId, Time>,
    /// The last to be read in this state. Each ballot asks for its poll several times.
    last_poll: RefCell<Option<(PollId, PollState)>>,
}

impl Ledger {
    /// Resumes, having checked what it reads against the tip. After a state transfer it may be ahead of that.
    pub fn new(network: Rc<Network>, store: Rc<dyn Store>, tip: Option<&Header>) -> Result<Self, Fatal> {
        let start =
            Position { height: Height(0), time: network.founded, root: Root::default(), is_whole: true };
        let position: Position = store.read(&Table::Ledger.key())?.unwrap_or(start);
        let polls = store.read_all(Table::Active)?.into_iter().map(|Active(poll)| Leaf::Poll(poll));
        let leaves = [Leaf::MixKeys, Leaf::Epoch, Leaf::Succession, Leaf::Plan].into_iter().chain(polls);
        let tenures = store.scan(&Table::Tenure.key(), &Table::Tenure.key().end(), u32::MAX);
        let keys = leaves.map(|leaf| leaf.key()).chain(tenures.into_iter().map(|(key, _)| key));
        let (roster, (unsaved, plan, upgrade, unclosed, uncounted, uncertified, motions)) =
            (Roster::new(network.founders.clone()), Default::default());
        let mut ledger = Self {
            network,
            store,
            unsaved,
            position,
            roster,
            plan,
            upgrade,
            unclosed,
            uncounted,
            uncertified,
            motions,
            last_poll: RefCell::default(),
        };

        let fits = |tip: &Header| {
            tip.height < position.height || (tip.height, tip.state) == (position.height, position.root)
        };
        tip.is_none_or(fits).then_some(()).ok_or_else(mismatch)?;
        for key in keys {
            if let Some(Proven { record, .. }) = ledger.proven(&key)? {
                ledger.index(&key, &record)?;
            }
        }
        Ok(ledger)
    }

    /// To be called when the store shows all earlier writes.
    pub fn saved(&mut self) {
        self.unsaved.clear();
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    pub fn height(&self) -> Height {
        self.position.height
    }

    /// Of the block that the state is of.
    pub fn time(&self) -> Time {
        self.position.time
    }

    /// False in the midst of a state transfer, when the records are of no one block.
    pub fn is_whole(&self) -> bool {
        self.position.is_whole
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The last rise of the rules that the operators agreed on. It may lie ahead.
    pub fn upgrade(&self) -> Option<Upgrade> {
        self.upgrade
    }

    /// Those of the next block.
    pub fn rules(&self) -> RulesVersion {
        Upgrade::rules_at(self.upgrade, self.height() + 1).max(self.network.rules)
    }

    /// A draft of the next block, at its earliest time.
    pub fn next(&self) -> Draft<'_> {
        self.draft(self.position.time + self.network.params.period)
    }

    pub fn draft(&self, time: Time) -> Draft<'_> {
        let mut draft = Draft { ledger: self, height: self.height() + 1, time, changes: Changes::new() };
        if self.height() == Height(0) {
            draft.put(Leaf::Tenure(0).key(), &*self.network.founders);
            let (before, to) = (RulesVersion::FIRST, self.network.rules);
            let upgrade = (to > before).then_some(Upgrade { before, to, from: Height::FIRST });
            draft.put(
                Leaf::Succession.key(),
                &Succession { upgrade, ..Succession::new(&self.network.founders.committee) },
            );
        }
        draft
    }

    /// Runs the block after the tip, without looking at signatures. Also returns the tree's changes.
    pub fn execute(&self, block: &Block) -> Result<(Body, Draft<'_>, Changes), LedgerError> {
        let body = Body::from_bytes(&block.body).map_err(|_| Refusal::Shape)?;
        let (mut draft, mut space) = (self.draft(block.header.time), Space::default());
        require(draft.begin(body.subset.as_ref())? == block.header.beacon, Refusal::Shape)?;
        for transaction in &body.transactions {
            require(space.take(transaction), Refusal::Shape)?;
            draft.apply(transaction)?;
        }
        let (root, tree) = draft.root()?;
        require(root == block.header.state, Refusal::Shape)?;
        Ok((body, draft, tree))
    }

    pub fn deliver(&mut self, block: &Block) -> Result<(Body, Vec<Write>), LedgerError> {
        let (body, Draft { mut changes, .. }, tree) = self.execute(block)?;
        let Header { height, time, state: root, .. } = block.header;
        changes.extend(tree);
        Ok((body, self.advance(Position { height, time, root, is_whole: true }, changes)?))
    }

    fn advance(&mut self, position: Position, mut changes: Changes) -> Result<Vec<Write>, Fatal> {
        let mut marks = vec![(Table::Ledger.key(), position.to_bytes())];
        for (key, record) in &changes {
            if let Some(id) = self.index(key, record)? {
                let is_active = self.unclosed.contains_key(&id)
                    || self.uncounted.contains_key(&id)
                    || self.uncertified.contains(&id);
                marks.push((
                    Table::Active.key().id(id),
                    if is_active { Active(id).to_bytes() } else { Vec::new() },
                ));
            }
        }
        changes.extend(marks);
        self.position = position;
        self.last_poll.take();
        self.unsaved.extend(changes.clone());
        let write = |(key, record): (Key, Vec<u8>)| {
            if record.is_empty() { Write::clear(key) } else { Write::Put(key, record) }
        };
        Ok(changes.into_iter().map(write).collect())
    }

    /// Notes what memory holds of a record. Returns its id if it is a poll.
    fn index(&mut self, key: &Key, record: &[u8]) -> Result<Option<PollId>, Fatal> {
        if key.is_in(Table::Tenure) {
            self.roster.extend(state_record(record)?);
        } else if key.is_in(Table::Succession) {
            self.upgrade = state_record::<Succession>(record)?.upgrade;
        } else if key.is_in(Table::Plan) {
            self.plan = Some(Rc::new(state_record(record)?));
        } else if key.is_in(Table::Poll) {
            let (id, poll) = (
                PollId(Digest(key.0.last_chunk().copied().unwrap_or_default())),
                state_record::<PollState>(record)?,
            );
            match poll.tally() {
                Some(tally) if tally.step().is_none() && !poll.is_counted() => self.uncertified.insert(id),
                _ => self.uncertified.remove(&id),
            };
            match poll.is_motion() && !poll.is_counted() && poll.orders.cancel.is_none() {
                true => self.motions.insert(id, poll.closes_at),
                false => self.motions.remove(&id),
            };
            match poll.closed {
                None if poll.orders.cancel.is_none() => {
                    self.unclosed.insert(id, poll.acceptance_ends(&self.network.params))
                }
                _ => self.unclosed.remove(&id),
            };
            match poll.closed.filter(|closed| closed.tally.step().is_some()) {
                Some(Closed { height, tally, .. }) => self.uncounted.insert(
                    id,
                    Uncounted {
                        sponsor: poll.sponsor,
                        since: height,
                        term: tally.term,
                        size: tally.shape.ciphertexts() + tally.shape.summands(),
                    },
                ),
                None => self.uncounted.remove(&id),
            };
            return Ok(Some(id));
        }
        Ok(None)
    }

    fn record(&self, key: &Key) -> Option<Vec<u8>> {
        self.unsaved.get(key).cloned().or_else(|| self.store.get(key)).filter(|record| !record.is_empty())
    }

    fn with_tree<T>(&self, task: impl FnOnce(Tree) -> T) -> T {
        task(Tree { root: self.position.root, read: &|key| self.record(key) })
    }

    pub fn read<T: Format>(&self, key: &Key) -> Result<Option<T>, Fatal> {
        self.record(key).map(|record| stored(&record)).transpose()
    }

    fn poll(&self, id: &PollId) -> Result<Option<PollState>, Fatal> {
        let mut last = self.last_poll.borrow_mut();
        if last.as_ref().is_none_or(|(known, _)| known != id) {
            *last = self.read(&Leaf::Poll(*id).key())?.map(|poll| (*id, poll));
        }
        Ok(last.as_ref().map(|(_, poll)| poll.clone()))
    }

    pub fn prove(&self, leaf: &Leaf) -> Result<Option<Proven>, Fatal> {
        self.proven(&leaf.key())
    }

    fn proven(&self, key: &Key) -> Result<Option<Proven>, Fatal> {
        let (record, slot) = match (self.record(key), self.with_tree(|tree| tree.place(key))?) {
            (None, None) => return Ok(None),
            (record, slot) => record.zip(slot).ok_or_else(mismatch)?,
        };
        let path = self.with_tree(|tree| tree.path(slot, slot))?;
        let holds = self.position.root.holds(&path, [(slot, leaf_digest(key, &record))].into());
        if holds { Ok(Some(Proven { record, path })) } else { Err(mismatch()) }
    }

    pub fn unclosed(&self) -> &BTreeMap<PollId, Time> {
        &self.unclosed
    }

    pub fn uncounted(&self) -> &BTreeMap<PollId, Uncounted> {
        &self.uncounted
    }

    pub fn uncertified(&self) -> &BTreeSet<PollId> {
        &self.uncertified
    }

    /// The motions that are yet to be counted, and whose deadline is past and so can move no more.
    pub fn ended_motions(&self) -> impl Iterator<Item = (PollId, Time)> {
        self.motions.iter().map(|(id, deadline)| (*id, *deadline)).filter(|(_, at)| *at <= self.time())
    }

    pub fn is_ended_motion(&self, poll: &PollId) -> bool {
        self.motions.get(poll).is_some_and(|deadline| *deadline <= self.time())
    }

    /// A piece that the state says is there.
    pub fn piece(&self, shelf: &Shelf, position: u32) -> Result<Piece, Fatal> {
        self.read(&shelf.key(position))?.ok_or_else(|| Fatal::Damaged("a piece of a poll is missing".into()))
    }
}

impl Draft<'_> {
    /// With the tree's changes.
    pub fn root(&self) -> Result<(Root, Changes), Fatal> {
        self.ledger.with_tree(|tree| tree.append(&self.changes))
    }

    /// Of the committee that decides this block.
    pub fn tenure(&self) -> Rc<Tenure> {
        self.ledger.roster.at(self.height).clone()
    }

    pub fn spec(&self, poll: &PollId) -> Result<Spec, LedgerError> {
        Ok(self.read(&Table::PollSpec.key().id(poll))?.ok_or(Refusal::NoPoll)?)
    }

    /// Without those that were added.
    pub fn ring_keys(&self, poll: &PollId, ring: u16) -> Result<Vec<Encoded>, LedgerError> {
        let rings = self.poll(poll)?.rings;
        let size = rings.get(usize::from(ring)).ok_or(Refusal::Shape)?.size;
        let start: u32 = rings.iter().take(ring.into()).map(|ring| ring.size).sum();
        Ok(self.roll_keys(&self.spec(poll)?.roll, start..start + size)?)
    }

    fn full_roll(&self, id: &RollId) -> Result<RollState, LedgerError> {
        let roll = self.read::<RollState>(&Leaf::Roll(*id).key())?;
        Ok(roll.filter(|roll| roll.filled == roll.size).ok_or(Refusal::NoRoll)?)
    }

    fn roll_keys(&self, roll: &RollId, positions: Range<u32>) -> Result<Vec<Encoded>, Fatal> {
        let mut keys = Vec::new();
        for chunk in positions.start / CHUNK_KEYS..positions.end.div_ceil(CHUNK_KEYS) {
            let stored = self.read(&Table::RollKeys.key().id(roll).number(chunk))?;
            let RollKeys(stored) =
                stored.ok_or_else(|| Fatal::Damaged("part of a roll is missing".into()))?;
            keys.extend(stored);
        }
        Ok(keys.into_iter().skip((positions.start % CHUNK_KEYS) as usize).take(positions.len()).collect())
    }
}
