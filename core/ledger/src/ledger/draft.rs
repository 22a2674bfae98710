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
    schnorr::PublicKey,
    sharing::holder,
};
use ostraka_machine::{
    Encoded, Fatal, Height, PollId, RelayId, RulesVersion, Time,
    chain::Chain,
    store::{Key, Table, stored},
};

use super::Ledger;
use crate::{
    checks::check_round,
    draw::{Logged, Terms},
    error::LedgerError,
    limits::{
        CHUNK_KEYS, MAX_DRAWS_PER_ORGANISER, MAX_KEYS_PER_ORGANISER, MAX_ORGANISERS_PER_RELAY, MAX_ROLL,
        MAX_ROLLS_PER_ORGANISER, MIN_ROLL, max_order_life, pieces_per_notice,
    },
    makers::{AdmittedMailer, Mailers},
    officials::Measure,
    organiser::OrganiserState,
    poll::PollState,
    refusal::*,
    roll::{RollChunk, roll_id},
    shelf::{Piece, Shelf},
    state::*,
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
        require(transaction.rules() <= self.rules(), Refusal::EarlierRules)?;
        match transaction {
            Transaction::Notice { relay, notice, .. } => self.notice(*relay, notice),
            Transaction::Order(signed) => {
                // In a refusal that earlier releases can read.
                let outdated = "this network's orders must expire; reload the page, or upgrade";
                require(self.rules() == RulesVersion::FIRST, Refusal::OutOfOrder(outdated.into()))?;
                self.order(signed, None)
            }
            Transaction::TimedOrder(timed) => {
                require(self.time <= timed.expires, Refusal::Expired)?;
                require(
                    timed.expires <= self.time + max_order_life(&self.ledger.network.params),
                    Refusal::Busy,
                )?;
                self.order(&timed.signed, Some(timed.sponsor))
            }
            Transaction::BallotV2(ballot) => self.ballot(ballot.ballot()),
            Transaction::Retirement(retirement) => self.retire(retirement),
            Transaction::Certify { poll, certificate } => self.certify(poll, certificate),
            Transaction::DirectCount(count) => self.count_directly(count),
            Transaction::Stance(stance) => self.take_stance(stance),
            Transaction::Ballot(ballot) => self.ballot(ballot),
            Transaction::Close { poll, drained } => self.close(poll, drained),
            Transaction::Act(submission) => self.act(submission),
            Transaction::Approval(signed) => self.approve(signed),
            Transaction::Enrolment(enrolment) => self.enrol(enrolment),
            Transaction::MeetingAct(act) => self.meeting_act(act),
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
        self.make_up_for_outage()?;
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
        let changed = self.changes.get(&Leaf::Poll(*id).key());
        Ok(changed
            .map_or_else(|| self.ledger.poll(id), |record| stored(record).map(Some))?
            .ok_or(Refusal::NoPoll)?)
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

    /// Those of this block.
    pub fn rules(&self) -> RulesVersion {
        self.ledger.rules()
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
                let state = match self.read::<OrganiserState>(&leaf)? {
                    Some(mut known) => known.admit(relay, committee, self.rules()).map(|()| known)?,
                    None => OrganiserState::new(relay, self.rules()),
                };
                let Admissions(used) = self.read(&counter)?.unwrap_or_default();
                self.put(counter, &Admissions(spend(used, 1, MAX_ORGANISERS_PER_RELAY, "organisers")?));
                self.put(leaf, &state);
            }
            Notice::Revoke(organiser) => {
                let mut state = self.organiser(*organiser.bytes())?;
                state.revoke(relay, committee)?;
                self.put(Leaf::Organiser(*organiser.bytes()).key(), &state);
            }
            Notice::Mailer { notices, key } => {
                let mut mailers: Mailers = self.read(&Leaf::Mailers.key())?.unwrap_or_default();
                require(notices == mailers.of(relay).notices, Refusal::Logged)?;
                let admitted = AdmittedMailer {
                    notices: notices.checked_add(1).ok_or(Refusal::Shape)?,
                    key: key.map(|key| *key.bytes()),
                };
                mailers.0.insert(relay, admitted);
                self.put(Leaf::Mailers.key(), &mailers);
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
                let pieces = piece.chunks(params.chunk as usize);
                let most = pieces_per_notice(params, self.rules()) as usize;
                require((1..=most).contains(&pieces.len()), Refusal::Shape)?;
                let extend = |(more, piece)| {
                    let position = position.saturating_add(more);
                    Ok((tally.extend((step, author), (position, piece), params, self.time)?, piece))
                };
                for (before, piece) in (0..).zip(pieces).map(extend).collect::<Result<Vec<_>, Refusal>>()? {
                    self.shelve(Shelf::Post(id, step, author), before, piece.to_vec());
                }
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
        sponsor: Option<RelayId>,
    ) -> Result<(), LedgerError> {
        let mut quotas = self.organiser(*organiser.bytes())?;
        require(!quotas.is_revoked || matches!(order, Order::End(_)), Refusal::Revoked)?;
        sponsor.map_or(Ok(()), |sponsor| quotas.consent(sponsor))?;
        match order {
            Order::Roll(chunk) => self.roll(organiser, &mut quotas, chunk)?,
            Order::Open(spec) => self.open(organiser, &mut quotas, &(**spec).clone().into(), *signature)?,
            Order::OpenV2(spec) => self.open(organiser, &mut quotas, &(**spec).clone().into(), *signature)?,
            Order::Change { poll, number, change } => {
                self.change_roll((organiser, &mut quotas), (poll, *number, change), *signature)?
            }
            Order::End(poll) => {
                self.order_deadline((organiser, &mut quotas), Measure::End(*poll), *signature)?
            }
            Order::Extend(poll, deadline) => {
                self.order_deadline((organiser, &mut quotas), Measure::Extend(*poll, *deadline), *signature)?
            }
            Order::Cancel(poll) => {
                self.order_deadline((organiser, &mut quotas), Measure::Cancel(*poll), *signature)?
            }
            Order::Statements(piece) => self.log_statements(organiser, piece)?,
            Order::Draw(terms) => self.draw(organiser, &mut quotas, terms)?,
            Order::Register(terms) => self.open_register(organiser, &mut quotas, terms, None)?,
            Order::RegisterV2(terms) => self.open_overseen_register(organiser, &mut quotas, terms)?,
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
}
