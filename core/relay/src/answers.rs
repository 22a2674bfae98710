//! A relay's answers to clients. Each comes with, or can be checked against, a state proof.

use std::{
    collections::{BTreeMap, VecDeque, btree_map::Entry},
    ops::Range,
};

use ostraka_crypto::{Digest, encoding::Format, ring::MAX_RING};
use ostraka_ledger::{
    Leaf, Ledger, LedgerError, Proven, Refusal,
    limits::MAX_RECASTS,
    list_key, require,
    shelf::{Piece, Shelf},
};
use ostraka_machine::{Fatal, Height, Millis, Time, store::Key};
use ostraka_wire::{MAX_LEAVES, PAGE_BYTES, Position, Reading, Response};

use crate::{log::Log, outgoing::Outgoing};

/// Each connection asks one thing at a time, so this is above the most connections.
const MAX_READERS: usize = 16_384;
/// Readers that have piled up are served over several steps, of about this many list entries each.
const ENTRIES_PER_STEP: usize = 8_192;
const KEPT_PROOFS: usize = 32;
const SEAL_PATIENCE: Millis = 1_000;

/// Readings that wait for the last block's seal, which on the slow path is a message behind it.
#[derive(Default)]
pub struct Readers {
    waiting: VecDeque<Reader>,
    proofs: Proofs,
}

/// Of one block's state. All pages of a poll ask for the same leaves.
#[derive(Default)]
struct Proofs {
    height: Height,
    by_key: BTreeMap<Key, Option<Proven>>,
}

impl Proofs {
    fn of(&mut self, ledger: &Ledger, leaf: &Leaf) -> Result<Option<Proven>, Fatal> {
        if std::mem::replace(&mut self.height, ledger.height()) != self.height
            || self.by_key.len() > KEPT_PROOFS
        {
            self.by_key.clear();
        }
        Ok(match self.by_key.entry(leaf.key()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => place.insert(ledger.prove(leaf)?).clone(),
        })
    }
}

struct Reader {
    ticket: u32,
    until: Time,
    leaves: Vec<Leaf>,
    list: Option<Position>,
}

impl Readers {
    pub fn add(
        &mut self,
        now: Time,
        ticket: u32,
        mut leaves: Vec<Leaf>,
        list: Option<Position>,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        if self.waiting.len() >= MAX_READERS {
            return out.reply(ticket, Err(Refusal::Busy.into()));
        }
        leaves.truncate(MAX_LEAVES);
        leaves.shrink_to_fit();
        self.waiting.push_back(Reader { ticket, until: now + SEAL_PATIENCE, leaves, list });
        Ok(())
    }

    /// Runs at the end of each step. The replica's own ticks see to it that nobody waits for ever.
    pub fn serve(&mut self, log: &Log, now: Time, out: &mut Outgoing) -> Result<(), Fatal> {
        // The store must show the lists of the block that the reading is from.
        if !self.waiting.is_empty() && log.ledger.has_unsaved() {
            out.wake(now);
            return Ok(());
        }
        let mut served = 0;
        let anchor = log.anchor().zip(log.context.charter.get());
        while let Some(reader) = self.waiting.pop_front_if(|reader| anchor.is_some() || now >= reader.until) {
            let response = anchor.clone().ok_or(Refusal::Busy.into()).and_then(|(anchor, charter)| {
                let leaves = reader
                    .leaves
                    .iter()
                    .map(|leaf| self.proofs.of(&log.ledger, leaf))
                    .collect::<Result<_, _>>()?;
                let entries: Vec<_> = match reader.list {
                    Some(Position { poll, ring, from }) => {
                        let key = |position| list_key(&poll, ring, position);
                        log.context.store.read_range(
                            &key(from),
                            &key(u32::MAX),
                            (1 + u32::from(MAX_RECASTS)) * MAX_RING as u32,
                        )?
                    }
                    None => Vec::new(),
                };
                served += 64 + entries.len();
                Ok(Response::Reading(Box::new(Reading {
                    clock: now,
                    charter: charter.to_bytes(),
                    anchor,
                    leaves,
                    entries,
                })))
            });
            out.reply(reader.ticket, response)?;
            if served >= ENTRIES_PER_STEP {
                out.wake(now + 1);
                break;
            }
        }
        Ok(())
    }
}

pub fn pieces(log: &Log, shelf: Shelf, positions: Range<u32>) -> Result<Response, LedgerError> {
    // While a poll is open, a request for some ballots could link an address to one of them.
    if let Shelf::Ballots(poll, _) = shelf {
        require(log.ledger.next().poll(&poll)?.closed.is_some(), Refusal::NotDrained)?;
    }
    let (mut pieces, mut head, mut size) = (Vec::new(), Digest::default(), 0);
    for position in positions.rev() {
        let Piece { before, bytes } = log.ledger.read(&shelf.key(position))?.ok_or(Refusal::Busy)?;
        (head, size) = (before, size + bytes.len());
        pieces.push(bytes);
        if size >= PAGE_BYTES {
            break;
        }
    }
    Ok(Response::Pieces(pieces, head))
}
