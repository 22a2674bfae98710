//! The rules of the state: what each transaction needs, and what it changes.
//!
//! Signatures are not looked at here; see [`super::authenticate`]. Every rule makes all its checks
//! before its first write, so a refused transaction leaves no trace.

use ostraka_consensus::{
    beacon::{Epoch, Setting, Subset},
    block::RoundCommitment,
    tree::Changes,
};
use ostraka_crypto::{
    encoding::{Format, encode},
    schnorr::{PublicKey, Signature},
    sealed::tdh2::Sealed,
    sharing::holder,
};
use ostraka_machine::{
    Encoded, Fatal, Height, PollId, RelayId, Time, View,
    chain::Chain,
    committee::Certificate,
    store::{Key, Table, stored},
};

use super::Ledger;
use crate::{
    ballot::Ballot,
    checks::{check_round, check_spec},
    draw::{Logged, Terms},
    error::LedgerError,
    handover::SETTLING_BLOCKS,
    limits::{
        CHUNK_KEYS, MAX_DRAWS_PER_ORGANISER, MAX_KEYS_PER_ORGANISER, MAX_ORGANISERS_PER_RELAY,
        MAX_POLLS_PER_ORGANISER, MAX_ROLL, MAX_ROLLS_PER_ORGANISER, MAX_UNCLOSED_PER_ORGANISER, MIN_ROLL,
    },
    poll::{Closed, Orders, PollState, RingState, Spec, Stage, ring_sizes},
    refusal::*,
    roll::{RollChunk, roll_id},
    shelf::{Piece, Shelf},
    signer::{BallotRole, Signer},
    state::*,
    tally::Progress,
    transaction::*,
};

/// The state as it would be after some transactions in a block of this height and time.
pub struct Draft<'a> {
    pub(super) ledger: &'a Ledger,
    pub(super) height: Height,
    pub(super) time: Time,
    pub(super) changes: Changes,
}

impl Draft<'_> {
    pub fn apply(&mut self, transaction: &Transaction) -> Result<(), LedgerError> {
        match transaction {
            Transaction::Notice { relay, notice, .. } => self.notice(*relay, notice),
            Transaction::Order(signed) => self.order(signed),
            Transaction::Ballot(ballot) => self.ballot(ballot),
            Transaction::Close { poll, drained } => self.close(poll, drained),
            Transaction::Act(submission) => self.act(submission),
            Transaction::Approval(signed) => self.approve(signed),
            Transaction::Enrolment(enrolment) => self.enrol(enrolment),
        }
    }

    /// Comes before a block's transactions. An epoch's first block has a subset, and no other block has.
    pub fn begin(&mut self, subset: Option<&Subset>) -> Result<RoundCommitment, LedgerError> {
        let (network, tenure) = (&self.ledger.network, self.tenure());
        let epoch = network.params.epoch(self.height);
        require(subset.is_some() == (self.height == network.params.first_height(epoch)), Refusal::Shape)?;
        if let Some(subset) = subset {
            let setting = Setting::new(network, epoch, &tenure.committee);
            require(subset.fits(&setting), Refusal::Shape)?;
            let parties = setting.keys.len() as u16;
            let (dealers, commitments) =
                (subset.dealings.keys().copied().collect(), subset.commitments.clone());
            self.put(Leaf::Epoch.key(), &Epoch { first_round: self.height, dealers, parties, commitments });
        }
        if tenure.first == self.height && tenure.term > 0 {
            self.take_office(&tenure)?;
        }
        self.press_handover()?;
        let commitment =
            self.read::<Epoch>(&Leaf::Epoch.key())?.and_then(|epoch| epoch.commitment(self.height));
        Ok(commitment.ok_or_else(|| Fatal::damaged("the beacon's commitments are missing"))?)
    }

    pub(super) fn read<T: Format>(&self, key: &Key) -> Result<Option<T>, Fatal> {
        match self.changes.get(key) {
            Some(record) => stored(record).map(Some),
            None => self.ledger.read(key),
        }
    }

    pub fn poll(&self, id: &PollId) -> Result<PollState, LedgerError> {
        Ok(self.read(&Leaf::Poll(*id).key())?.ok_or(Refusal::NoPoll)?)
    }

    pub fn organiser(&self, key: Encoded) -> Result<OrganiserState, LedgerError> {
        Ok(self.read(&Leaf::Organiser(key).key())?.ok_or(Refusal::NotAdmitted)?)
    }

    pub(super) fn put(&mut self, key: Key, record: &impl Format) {
        self.changes.insert(key, record.to_bytes());
    }

    /// Adds the piece to a shelf that holds this chain.
    pub(super) fn shelve(&mut self, shelf: Shelf, chain: Chain, bytes: Vec<u8>) {
        self.put(shelf.key(chain.length), &Piece { before: chain.head, bytes });
    }

    fn stage(&self, poll: &PollState) -> Stage {
        poll.stage(self.time, &self.ledger.network.params)
    }

    fn notice(&mut self, relay: RelayId, notice: &Notice) -> Result<(), LedgerError> {
        let tenure = self.tenure();
        let committee = &tenure.committee;
        require(committee.contains(relay) || matches!(notice, Notice::Handover(..)), Refusal::NotMember)?;
        match *notice {
            Notice::Handover(serial, ref deed) => self.hand_over(relay, serial, deed)?,
            Notice::Admit(organiser) => {
                let (leaf, counter) =
                    (Leaf::Organiser(*organiser.bytes()).key(), Table::Admissions.key().number(relay));
                // One whose sponsor has left goes to the first relay that claims it.
                let known = self.read::<OrganiserState>(&leaf)?;
                require(known.as_ref().is_none_or(|known| known.is_orphan(committee)), Refusal::Logged)?;
                let Admissions(used) = self.read(&counter)?.unwrap_or_default();
                self.put(counter, &Admissions(spend(used, 1, MAX_ORGANISERS_PER_RELAY, "organisers")?));
                self.put(leaf, &OrganiserState { admitted_by: relay, ..known.unwrap_or_default() });
            }
            Notice::Revoke(organiser) => {
                let state = self.organiser(*organiser.bytes())?;
                require(state.admitted_by == relay, Refusal::NotOwner)?;
                require(!state.is_revoked, Refusal::Logged)?;
                self.put(
                    Leaf::Organiser(*organiser.bytes()).key(),
                    &OrganiserState { is_revoked: true, ..state },
                );
            }
            Notice::MixKey { serial, key, .. } => {
                let mut keys: MixKeys = self.read(&Leaf::MixKeys.key())?.unwrap_or_default();
                require(serial == MixKey::next_serial(keys.0.get(&relay), tenure.term), Refusal::Logged)?;
                // With a new key each block, a relay could tell clients apart by the key that they use.
                let grace = self.ledger.network.params.mix_key_grace();
                require(keys.0.get(&relay).is_none_or(|old| self.time >= old.since + grace), Refusal::Busy)?;
                keys.0.insert(relay, MixKey { serial, key: key.to_bytes(), since: self.time });
                self.put(Leaf::MixKeys.key(), &keys);
            }
            Notice::Post { poll: id, term, step, author, position, ref piece } => {
                let (mut poll, params) = (self.poll(&id)?, &self.ledger.network.params);
                let tally = &mut poll.closed.as_mut().ok_or(Refusal::NotDrained)?.tally;
                require(holder(author) == relay, Refusal::NotOwner)?;
                let is_open = (tally.term, tenure.term) == (term, term)
                    && tally.is_open_to(step, author, committee, params, self.time);
                require(is_open, Refusal::Busy)?;
                let before = tally.extend((step, author), (position, piece), params, self.time)?;
                self.shelve(Shelf::Post(id, step, author), before, piece.clone());
                self.put(Leaf::Poll(id).key(), &poll);
            }
            Notice::Attest { poll: id, term, step, author, head } => {
                let mut poll = self.poll(&id)?;
                let tally = &mut poll.closed.as_mut().ok_or(Refusal::NotDrained)?.tally;
                require((tally.term, tenure.term) == (term, term), Refusal::Busy)?;
                tally.attest((step, author), head, relay, committee, self.time)?;
                self.put_closed(&id, &poll)?;
            }
        }
        Ok(())
    }

    fn order(
        &mut self,
        SignedOrder { organiser, order, signature }: &SignedOrder,
    ) -> Result<(), LedgerError> {
        let mut quotas = self.organiser(*organiser.bytes())?;
        require(!quotas.is_revoked || matches!(order, Order::End(_)), Refusal::Revoked)?;
        match order {
            Order::Roll(chunk) => self.roll(organiser, &mut quotas, chunk)?,
            Order::Open(spec) => self.open(organiser, &mut quotas, &(**spec).clone().into(), *signature)?,
            Order::End(poll) => self.end(organiser, poll, *signature)?,
            Order::Extend(poll, deadline) => self.extend(organiser, (poll, *deadline), *signature)?,
            Order::Cancel(poll) => self.cancel(organiser, &mut quotas, poll, *signature)?,
            Order::Draw(terms) => self.draw(organiser, &mut quotas, terms)?,
            Order::Register(terms) => self.open_register(organiser, &mut quotas, terms)?,
        }
        self.put(Leaf::Organiser(*organiser.bytes()).key(), &quotas);
        Ok(())
    }

    fn roll(
        &mut self,
        organiser: &PublicKey,
        quotas: &mut OrganiserState,
        chunk: &RollChunk,
    ) -> Result<(), LedgerError> {
        require((MIN_ROLL..=MAX_ROLL).contains(&chunk.size), Refusal::RollSize)?;
        let id = roll_id(organiser, &chunk.name);
        let mut roll = match self.read(&Leaf::Roll(id).key())? {
            Some(roll) => roll,
            None => {
                quotas.rolls = spend(quotas.rolls, 1, MAX_ROLLS_PER_ORGANISER, "rolls")?;
                quotas.roll_keys =
                    spend(quotas.roll_keys, chunk.size, MAX_KEYS_PER_ORGANISER, "voters' keys")?;
                // No valid key is all zeros, so every first key is greater.
                RollState {
                    organiser: *organiser.bytes(),
                    size: chunk.size,
                    filled: 0,
                    last_key: [0; 32],
                    chunks: Chain::default(),
                }
            }
        };
        let start = chunk.index.saturating_mul(CHUNK_KEYS);
        require(start >= roll.filled && roll.filled < roll.size, Refusal::Logged)?;
        let keys: Vec<_> = chunk.keys.iter().map(|key| key.key).collect();
        let count = CHUNK_KEYS.min(roll.size - roll.filled);
        let ascending = [&roll.last_key].into_iter().chain(&keys).is_sorted_by(|a, b| a < b);
        let next = (chunk.size, start, keys.len()) == (roll.size, roll.filled, count as usize);
        let (before, piece) = (roll.chunks, encode(&chunk.keys));
        roll.chunks = before.push(&piece);
        let named = roll.filled + count < roll.size || roll.chunks.head == chunk.name;
        require(next && ascending && named, Refusal::RollOrder)?;

        roll.filled += count;
        roll.last_key = keys.last().copied().unwrap_or(roll.last_key);
        self.shelve(Shelf::Roll(id), before, piece);
        self.put(Leaf::Roll(id).key(), &roll);
        self.put(Table::RollKeys.key().id(id).number(chunk.index), &RollKeys(keys));
        Ok(())
    }

    fn open(
        &mut self,
        organiser: &PublicKey,
        quotas: &mut OrganiserState,
        spec: &Spec,
        signature: Signature,
    ) -> Result<(), LedgerError> {
        let id = spec.id();
        require(self.read::<PollState>(&Leaf::Poll(id).key())?.is_none(), Refusal::Logged)?;
        let roll: RollState = self.read(&Leaf::Roll(spec.roll).key())?.ok_or(Refusal::NoRoll)?;
        require(roll.filled == roll.size, Refusal::NoRoll)?;
        require(spec.organiser == *organiser && roll.organiser == *organiser.bytes(), Refusal::NotOwner)?;
        check_spec(spec, roll.size, self.time, &self.ledger.network, &self.tenure().committee)?;
        let register = spec.register.map(|register| self.register(&register, organiser)).transpose()?;
        quotas.polls = spend(quotas.polls, 1, MAX_POLLS_PER_ORGANISER, "polls")?;
        quotas.unclosed = spend(quotas.unclosed, 1, MAX_UNCLOSED_PER_ORGANISER, "polls open at once")?;

        let mut keys = self.roll_keys(&spec.roll, 0..roll.size)?.into_iter();
        let ring = |size: u32| RingState::new(&keys.by_ref().take(size as usize).collect::<Vec<_>>());
        let poll = PollState {
            organiser: roll.organiser,
            sponsor: quotas.admitted_by,
            orders: Orders { open: signature, extensions: Vec::new(), end: None, cancel: None },
            is_brief: spec.is_brief,
            roll: roll.chunks,
            width: spec.form.width() as u32,
            opens_at: spec.opens_at.max(self.time),
            closes_at: spec.closes_at,
            closed: None,
            rings: ring_sizes(roll.size, spec.ring_size).map(ring).collect(),
        };
        self.put(Leaf::Poll(id).key(), &poll);
        self.put(Table::PollSpec.key().id(id), spec);
        if let Some(register) = register {
            self.announce(register, &id);
        }
        Ok(())
    }

    fn draw(
        &mut self,
        organiser: &PublicKey,
        quotas: &mut OrganiserState,
        terms: &Terms,
    ) -> Result<(), LedgerError> {
        let key = Leaf::Draw(terms.id()).key();
        require(self.read::<Logged>(&key)?.is_none(), Refusal::Logged)?;
        require(terms.organiser == *organiser, Refusal::NotOwner)?;
        check_round(terms.round, self.height, &self.ledger.network)?;
        quotas.draws = spend(quotas.draws, 1, MAX_DRAWS_PER_ORGANISER, "draws")?;
        self.put(key, &Logged { height: self.height, time: self.time });
        Ok(())
    }

    /// A ballot can be logged until the closing block: the end of acceptance is each relay's to keep.
    fn ballot(&mut self, ballot: &Ballot) -> Result<(), LedgerError> {
        let mut poll = self.poll(&ballot.poll)?;
        require(poll.orders.cancel.is_none(), Refusal::Cancelled)?;
        require(poll.closed.is_none() && poll.opens_at <= self.time, Refusal::NotOpen)?;
        let ring = poll.rings.get_mut(usize::from(ballot.ring)).ok_or(Refusal::Shape)?;
        let shape = (Sealed::encoded_bytes(poll.width as usize), Ballot::proof_bytes(ring.size));
        require((ballot.contents.sealed.len(), ballot.proof.len()) == shape, Refusal::Shape)?;

        let entry = ballot.contents.entry();
        let mut signer = self.read(&signer_key(ballot))?;
        let role = Signer::take(&mut signer, entry.contents);
        let signer = signer.filter(|_| role != BallotRole::Repeat).ok_or(Refusal::Logged)?;
        let piece = encode(ballot);
        let ballots = ring.ballots.push(&piece);
        self.shelve(
            Shelf::Ballots(ballot.poll, ballot.ring),
            std::mem::replace(&mut ring.ballots, ballots),
            piece,
        );
        self.put(list_key(&ballot.poll, ballot.ring, ring.list.length), &entry);
        self.put(signer_key(ballot), &signer);
        ring.voted += u32::from(role == BallotRole::Vote);
        ring.list = ring.list.push(&entry);
        self.put(Leaf::Poll(ballot.poll).key(), &poll);
        Ok(())
    }

    /// Whether the last committee's ballots may still be on their way.
    pub fn is_settling(&self) -> bool {
        let tenure = self.tenure();
        tenure.term > 0 && self.height < tenure.first + SETTLING_BLOCKS
    }

    fn close(&mut self, id: &PollId, drained: &Certificate) -> Result<(), LedgerError> {
        let mut poll = self.poll(id)?;
        require(poll.closed.is_none(), Refusal::Logged)?;
        require(self.stage(&poll) == Stage::Closing, Refusal::NotDrained)?;
        let tenure = self.tenure();
        require(!self.is_settling(), Refusal::NotDrained)?;
        let committee = &tenure.committee;
        require(
            drained.signers.is_subset(&committee.ids()) && committee.is_quorum(&drained.signers),
            Refusal::NotMember,
        )?;
        let (height, time, tally) = (self.height, self.time, self.new_tally(&poll));
        poll.closed = Some(Closed { height, time, term: tenure.term, drained: drained.clone(), tally });
        self.put_closed(id, &poll)
    }

    pub(super) fn new_tally(&self, poll: &PollState) -> Progress {
        let tenure = self.tenure();
        // Going by the height spreads the work of shuffling over the committee.
        let (enough, first) =
            (tenure.committee.thresholds().some_honest(), tenure.committee.leader(View(self.height.0)));
        Progress::new(tenure.term, poll.shape(enough), first, self.time)
    }

    /// A poll takes from its organiser's quota until it is counted.
    fn put_closed(&mut self, id: &PollId, poll: &PollState) -> Result<(), LedgerError> {
        if poll.tally().is_some_and(|tally| tally.step().is_none()) {
            let quotas = self.organiser(poll.organiser)?;
            let quotas = OrganiserState { unclosed: quotas.unclosed.saturating_sub(1), ..quotas };
            self.put(Leaf::Organiser(poll.organiser).key(), &quotas);
        }
        self.put(Leaf::Poll(*id).key(), poll);
        Ok(())
    }
}

pub(super) fn signer_key(ballot: &Ballot) -> Key {
    Table::Signer.key().id(ballot.poll).number(ballot.ring).id(ballot.contents.link_tag)
}
