//! State transfer, for a relay whose next block the others have pruned.
//!
//! It copies what has changed in the state, each page under a seal; see [`ostraka_ledger::Extract`]. Then its log
//! lands on the first block of a recent epoch, which has that epoch's dealings, and fetches the blocks from there
//! on as usual. Its ledger skips those that it is already past. [`crate::history`] fetches the rounds between.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::{
    beacon::{self, Evidence, Finished, GeneratorCache},
    block::{BlockId, Decided},
    rondo_bft,
};
use ostraka_crypto::{bls, breeze::RoundProof, encoding::encode, format_of};
use ostraka_ledger::{LedgerResult, Refusal};
use ostraka_machine::{
    Fatal, Height, Offence, RelayId, Time,
    pace::Pace,
    store::{Store, Table, Write},
};
use ostraka_wire::{
    PeerMessage,
    transfer::{Message, Page},
};

use crate::{
    history::{History, ROUNDS_AT_ONCE},
    log::Log,
    outgoing::{Outgoing, Output},
    turns::Turns,
};

const ROUND_BYTES_AT_ONCE: usize = 1 << 20;

/// The block of the last page. Its leader may have kept the seal from the others, who cannot serve us without it.
#[derive(BorshSerialize, BorshDeserialize)]
struct Goal(BlockId, bls::Signature);
format_of!(Goal, "record of a state transfer", version 1, at most 128);

#[derive(Default)]
pub struct Transfer {
    /// Until the first page, among those who have said [`Message::Pruned`].
    pub turns: Turns,
    served: Pace,
    goal: Option<Goal>,
    /// The machines must be made again, once the store shows what was copied.
    pub is_done: bool,
}

impl Transfer {
    pub fn new(store: &(dyn Store + 'static)) -> Result<Self, Fatal> {
        Ok(Self { goal: store.read(&Table::Goal.key())?, ..Self::default() })
    }

    /// `last_round` is the beacon's.
    pub fn on_message(
        &mut self,
        (log, history): (&mut Log, &mut History),
        (now, last_round): (Time, Height),
        (from, message): (RelayId, Message),
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        match message {
            Message::Pruned => {
                self.turns.heard.insert(from);
                self.ask_state(log, now, false, out);
            }
            Message::State(page) if self.turns.answered(from) => {
                self.on_page((log, history), now, from, *page, out)?
            }
            Message::State(_) => {}
            Message::Rounds(rounds) => history.on_rounds(log, from, rounds, out),
            _ if !self.served.allows(from, now) => {}
            Message::WantState(first) => {
                if let Some((page, bytes)) = page(log, first, last_round)? {
                    self.served.charge(from, now, bytes);
                    out.send(from, PeerMessage::Transfer(Message::State(Box::new(page))));
                }
            }
            Message::WantRounds(first) => {
                let (rounds, bytes) = rounds(log, first, last_round)?;
                self.served.charge(from, now, bytes);
                out.send(from, PeerMessage::Transfer(Message::Rounds(rounds)));
            }
        }
        Ok(())
    }

    /// Asks the same peer again; or else the next, unless an answer is awaited.
    pub fn ask_state(&mut self, log: &Log, now: Time, again: bool, out: &mut Outgoing) {
        let (patience, turns) = (2 * log.params().timeout, &mut self.turns);
        let peer = if again { Some(turns.again(now, patience)) } else { turns.next(now, patience) };
        if let Some(peer) = peer {
            if let Some(Goal(block, seal)) = self.goal {
                out.send(peer, PeerMessage::Bft(rondo_bft::Message::Sealed(block, seal)));
            }
            out.send(peer, PeerMessage::Transfer(Message::WantState(log.ledger.cursor())));
            out.wake(now + patience);
        }
    }

    fn on_page(
        &mut self,
        (log, history): (&mut Log, &mut History),
        now: Time,
        from: RelayId,
        page: Page,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        let Page { anchor, extract, landing } = page;
        self.turns.heard.remove(&from);
        // Otherwise a peer could take a relay that is nearly current out of the log.
        let is_far = anchor.header.height > log.height() + log.least_history();
        let is_next =
            anchor.header.height >= log.ledger.height() && extract.path.first == log.ledger.cursor();
        if !(is_far && is_next) {
            self.ask_state(log, now, false, out);
            return Ok(());
        }
        let is_full = extract.is_full();
        let absorbed = match log.context.is_sealed(&anchor.header.id(), &anchor.seal) {
            true => log.ledger.absorb(&anchor.header, extract).unless_fatal()?,
            false => Err(Refusal::Signature),
        };
        let is_sound = absorbed.is_ok();
        match absorbed {
            Ok(writes) => {
                let goal = self.goal.insert(Goal(anchor.header.id(), anchor.seal));
                out.effects.persist(writes.into_iter().chain([Write::put(Table::Goal.key(), goal)]));
            }
            Err(_) => out.effects.blame(from, Offence::Transfer),
        }
        if !(is_sound && log.ledger.is_whole()) {
            self.ask_state(log, now, is_sound && is_full, out);
        } else {
            log.share_roster();
            if let Some((base, round)) = landing {
                land(log, history, from, &base, &round, out);
            }
            self.is_done = true;
            out.wake(now);
        }
        Ok(())
    }
}

fn land(
    log: &Log,
    history: &mut History,
    from: RelayId,
    base: &Decided,
    round: &RoundProof,
    out: &mut Outgoing,
) {
    let (header, params) = (&base.block.header, *log.params());
    if header.height <= log.height() {
        return;
    }
    let is_sound = header.height <= log.ledger.height()
        && header.height == params.first_height(params.epoch(header.height))
        && log.replica.is_final(base)
        && GeneratorCache::default().open(log.context.network.id, header, round).is_some();
    if !is_sound {
        return out.effects.blame(from, Offence::Transfer);
    }
    let blocks = Table::Block.key();
    out.effects.persist([
        Write::Clear(blocks.clone(), blocks.number(header.height)),
        history.skip_to(header.height),
    ]);
    out.effects.persist(base.as_tip().into_iter().chain(beacon::leap(&params, header.height)));
    out.emit(Output::Landed(header.height));
}

/// The state from this slot on, and what it costs to serve.
fn page(log: &Log, first: u32, last_round: Height) -> Result<Option<(Page, usize)>, Fatal> {
    let Some(anchor) = log.anchor() else { return Ok(None) };
    let Some(extract) = log.ledger.extract(first)? else { return Ok(None) };
    let mut landing = None;
    if extract.path.last + 1 == anchor.header.state.slots {
        let (store, base) = (&log.context.store, log.params().first_height(log.params().epoch(last_round)));
        let round: Option<Finished> = store.read(&Table::Round.key().number(base))?;
        landing =
            store.read::<Decided>(&Table::Block.key().number(base))?.zip(round.map(|round| round.proof));
    }
    let bytes = extract.bytes()
        + 256 * extract.records.len()
        + landing.as_ref().map_or(0, |(base, _)| base.block.body.len());
    Ok(Some((Page { anchor, extract, landing }, bytes)))
}

/// Rounds from this one on, and what they cost to serve.
fn rounds(log: &Log, first: Height, last: Height) -> Result<(Vec<Evidence>, usize), Fatal> {
    let (mut rounds, mut bytes) = (Vec::new(), 0);
    for round in first.through(last).take(ROUNDS_AT_ONCE) {
        let found = Evidence::read(&*log.context.store, round)?;
        let Some((_, evidence)) = found.filter(|_| bytes < ROUND_BYTES_AT_ONCE) else { break };
        bytes += encode(&evidence).len();
        rounds.push(evidence);
    }
    let cost = bytes + 1_024 * rounds.len();
    Ok((rounds, cost))
}
