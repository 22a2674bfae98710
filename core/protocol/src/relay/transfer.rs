//! State transfer, for a relay whose next block the others have pruned.
//!
//! It copies what has changed in the state, each page under a seal; see [`crate::ledger::Extract`]. Then its log
//! lands on the first block of a recent epoch, which has that epoch's dealings, and fetches the blocks from there
//! on as usual. Its ledger skips those that it is already past. [`super::history`] fetches the rounds between.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{bls, breeze::RoundProof, encoding::DecodeError, format_of};

use super::{Output, Relay, unless_damaged};
use crate::{
    beacon::{self, Evidence, Finished, GeneratorCache},
    committee::{RelayId, Signers},
    ledger::{Extract, Refusal},
    machine::{Effect, Effects, Offence, Time},
    pace::Pace,
    rondo_bft::{self, Anchor, BlockId, Decided, Height},
    store::{Store, Table, Write},
    wire::PeerMessage,
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Message {
    /// In answer to a request for blocks.
    Pruned,
    /// From this slot on.
    WantState(u32),
    State(Box<Page>),
    /// From this one on.
    WantRounds(Height),
    Rounds(Vec<Evidence>),
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Page {
    pub anchor: Anchor,
    pub extract: Extract,
    /// With the last page: an epoch's first block, and its round.
    pub landing: Option<(Decided, RoundProof)>,
}

/// Asks one peer at a time. One that fails costs one wait, and is passed over until it speaks again.
#[derive(Default)]
pub struct Turns {
    pub heard: Signers,
    last: RelayId,
    deadline: Option<Time>,
}

impl Turns {
    /// The peer to ask, unless one is being waited for.
    pub fn next(&mut self, now: Time, patience: Time) -> Option<RelayId> {
        match self.deadline {
            Some(deadline) if now < deadline => return None,
            Some(_) => drop(self.heard.remove(&self.last)),
            None => {}
        }
        let peer = self.heard.range(self.last + 1..).chain(&self.heard).next().copied();
        (self.last, self.deadline) = (peer.unwrap_or(self.last), peer.map(|_| now + patience));
        peer
    }

    /// Whether we were waiting for this peer.
    pub fn answered(&mut self, peer: RelayId) -> bool {
        self.deadline.take_if(|_| peer == self.last).is_some()
    }

    /// Gives the peer that has just answered another turn.
    fn again(&mut self, now: Time, patience: Time) -> RelayId {
        self.deadline = Some(now + patience);
        self.last
    }
}

/// The block of the last page. Its leader may have kept the seal from the others, who cannot serve us without it.
#[derive(BorshSerialize, BorshDeserialize)]
struct Goal(BlockId, bls::Signature);
format_of!(Goal, "record of a state transfer", version 1, at most 128);

#[derive(Default)]
pub struct Transfer {
    /// Until the first page, among those who have said [`Message::Pruned`].
    pub turns: Turns,
    pub served: Pace,
    goal: Option<Goal>,
    /// The machines must be made again, once the store shows what was copied.
    pub is_done: bool,
}

impl Transfer {
    pub fn new(store: &(dyn Store + 'static)) -> Result<Self, DecodeError> {
        Ok(Self { goal: store.read(&Table::Goal.key())?, ..Self::default() })
    }
}

impl Relay {
    pub(super) fn on_transfer(
        &mut self,
        now: Time,
        from: RelayId,
        message: Message,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        match message {
            Message::Pruned => {
                self.transfer.turns.heard.insert(from);
                self.ask_state(now, false, effects);
            }
            Message::State(page) if self.transfer.turns.answered(from) => {
                self.on_page(now, from, *page, effects)?
            }
            Message::State(_) => {}
            Message::Rounds(rounds) => self.on_rounds(from, rounds, effects),
            _ if !self.transfer.served.allows(from, now) => {}
            Message::WantState(first) => self.serve_state(now, from, first, effects)?,
            Message::WantRounds(first) => self.serve_rounds(now, from, first, effects)?,
        }
        Ok(())
    }

    /// Asks the same peer again; or else the next, unless an answer is awaited.
    pub(super) fn ask_state(&mut self, now: Time, again: bool, effects: &mut Effects<Self>) {
        let (patience, turns) = (2 * self.params().timeout, &mut self.transfer.turns);
        let peer = if again { Some(turns.again(now, patience)) } else { turns.next(now, patience) };
        if let Some(peer) = peer {
            if let Some(Goal(block, seal)) = self.transfer.goal {
                effects.push(Effect::Send(peer, PeerMessage::Bft(rondo_bft::Message::Sealed(block, seal))));
            }
            effects.push(Effect::Send(peer, PeerMessage::Transfer(Message::WantState(self.ledger.cursor()))));
            effects.push(Effect::Wake(now + patience));
        }
    }

    fn serve_state(
        &mut self,
        now: Time,
        to: RelayId,
        first: u32,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let Some(anchor) = self.replica.tip().and_then(Decided::anchor).filter(|_| self.is_in_step()) else {
            return Ok(());
        };
        let Some(extract) = self.ledger.extract(first)? else { return Ok(()) };
        let mut landing = None;
        if extract.path.last + 1 == anchor.header.state.slots {
            let (store, base) =
                (&self.seat.store, self.params().first_height(self.params().epoch(self.beacon.round())));
            let round: Option<Finished> = store.read(&Table::Round.key().number(base))?;
            landing =
                store.read::<Decided>(&Table::Block.key().number(base))?.zip(round.map(|round| round.proof));
        }
        let bytes = extract.bytes()
            + 256 * extract.records.len()
            + landing.as_ref().map_or(0, |(base, _)| base.block.body.len());
        self.transfer.served.charge(to, now, bytes);
        effects.push(Effect::Send(
            to,
            PeerMessage::Transfer(Message::State(Box::new(Page { anchor, extract, landing }))),
        ));
        Ok(())
    }

    fn on_page(
        &mut self,
        now: Time,
        from: RelayId,
        page: Page,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let Page { anchor, extract, landing } = page;
        self.transfer.turns.heard.remove(&from);
        // Otherwise a peer could take a relay that is nearly current out of the log.
        let is_far = anchor.header.height > self.replica.height() + self.least_history();
        let is_next =
            anchor.header.height >= self.ledger.height() && extract.path.first == self.ledger.cursor();
        if !(is_far && is_next) {
            self.ask_state(now, false, effects);
            return Ok(());
        }
        let is_full = extract.is_full();
        let absorbed = match self.seat.is_sealed(&anchor.header.id(), &anchor.seal) {
            true => unless_damaged(self.ledger.absorb(&anchor.header, extract))?,
            false => Err(Refusal::Signature),
        };
        let is_sound = absorbed.is_ok();
        match absorbed {
            Ok(writes) => {
                let goal = self.transfer.goal.insert(Goal(anchor.header.id(), anchor.seal));
                effects.persist(writes.into_iter().chain([Write::put(Table::Goal.key(), goal)]));
            }
            Err(_) => effects.blame(from, Offence::Transfer),
        }
        if !(is_sound && self.ledger.is_whole()) {
            self.ask_state(now, is_sound && is_full, effects);
        } else {
            self.seat.roster.replace(self.ledger.roster().clone());
            if let Some((base, round)) = landing {
                self.land(from, &base, &round, effects);
            }
            self.transfer.is_done = true;
            effects.push(Effect::Wake(now));
        }
        Ok(())
    }

    fn land(&mut self, from: RelayId, base: &Decided, round: &RoundProof, effects: &mut Effects<Self>) {
        let (header, params) = (&base.block.header, *self.params());
        if header.height <= self.replica.height() {
            return;
        }
        let is_sound = header.height <= self.ledger.height()
            && header.height == params.first_height(params.epoch(header.height))
            && self.replica.is_final(base)
            && GeneratorCache::default().open(self.seat.network.id, header, round).is_some();
        if !is_sound {
            return effects.blame(from, Offence::Transfer);
        }
        let blocks = Table::Block.key();
        effects.persist([
            Write::Clear(blocks.clone(), blocks.number(header.height)),
            self.history.skip_to(header.height),
        ]);
        effects.persist(base.as_tip().into_iter().chain(beacon::leap(&params, header.height)));
        effects.push(Effect::Emit(Output::Landed(header.height)));
    }
}
