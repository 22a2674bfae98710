//! A relay's answers to clients. Each comes with, or can be checked against, a state proof.

use std::{collections::VecDeque, ops::Range, rc::Rc};

use ostraka_crypto::{Digest, encoding::Format, ring::MAX_RING};

use super::{Output, Relay, unless_damaged};
use crate::{
    ledger::{Leaf, Refusal, Transaction, list_key, require},
    machine::{Effect, Effects, Time},
    mix::{backlog::Sender, mixer},
    rondo_bft::Decided,
    roster::Warrant,
    shelf::{Piece, Shelf},
    wire::{MAX_LEAVES, PAGE_BYTES, Position, Reading, Request, Response},
};

/// Each connection asks one thing at a time, so this is above the most connections.
const MAX_READERS: usize = 16_384;
/// Readers that have piled up are served over several steps, of about this many list entries each.
const ENTRIES_PER_STEP: usize = 8_192;
const SEAL_PATIENCE: Time = 1_000;

/// Readings that wait for the last block's seal, which on the slow path is a message behind it.
#[derive(Default)]
pub struct Readers(VecDeque<Reader>);

struct Reader {
    ticket: u32,
    until: Time,
    leaves: Vec<Leaf>,
    list: Option<Position>,
}

pub(super) fn reply(
    ticket: u32,
    response: Result<Response, Refusal>,
    effects: &mut Effects<Relay>,
) -> Result<(), Refusal> {
    let response = unless_damaged(response)?.unwrap_or_else(Response::Refused);
    effects.push(Effect::Emit(Output::Answer(ticket, response)));
    Ok(())
}

/// Where a client's request comes from.
#[derive(Clone, Copy)]
pub struct Asker {
    /// Comes back with the answer.
    pub ticket: u32,
    /// The same for all connections from one address.
    pub origin: u32,
}

impl Relay {
    pub(super) fn on_request(
        &mut self,
        now: Time,
        Asker { ticket, origin }: Asker,
        request: Request,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let response = match request {
            _ if self.replica.tip().is_none() || !self.is_in_step() => Err(Refusal::Busy),
            Request::Read { .. } if self.readers.0.len() >= MAX_READERS => Err(Refusal::Busy),
            Request::Read { leaves, list } => {
                let leaves = leaves.iter().take(MAX_LEAVES).copied().collect();
                self.readers.0.push_back(Reader { ticket, until: now + SEAL_PATIENCE, leaves, list });
                return Ok(());
            }
            Request::Round(round) => return self.on_round_request(now, ticket, round, effects),
            Request::Spec(poll) => self.ledger.next().spec(&poll).map(|spec| Response::Spec(Box::new(spec))),
            Request::Ring(poll, ring) => self.ledger.next().ring_keys(&poll, ring).map(Response::Ring),
            Request::Pieces(shelf, start, end) => self.pieces(shelf, start..end),
            Request::Act(submission) => self.on_act(submission, effects).map(|()| Response::Taken),
            Request::Cast(cast) => self.on_cast(now, &cast, effects).map(|()| Response::Taken),
            Request::Batch(place) => {
                self.rooms.hops.exit(&place).map(|it| Response::Batch(it.to_vec())).ok_or(Refusal::Busy)
            }
            Request::Order(order) => {
                self.take(Rc::new(Transaction::Order(order)), None, effects).map(|()| Response::Taken)
            }
            Request::Approval(approval) => {
                self.take(Rc::new(Transaction::Approval(approval)), None, effects).map(|()| Response::Taken)
            }
            Request::Enrolment(enrolment) => {
                self.take(Rc::new(Transaction::Enrolment(enrolment)), None, effects).map(|()| Response::Taken)
            }
            // The answer does not wait for the packet's turn, since the client's reads wait for the answer.
            Request::Packet(packet) => self
                .mix(now, mixer::Input::Packet(Sender::Client(origin), packet), effects)
                .map(|()| Response::Taken),
        };
        reply(ticket, response, effects)
    }

    /// Runs at the end of each step. The replica's own ticks see to it that nobody waits for ever.
    pub(super) fn serve_readers(&mut self, now: Time, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        // The store must show the lists of the block that the reading is from.
        if !self.readers.0.is_empty() && self.ledger.has_unsaved() {
            effects.push(Effect::Wake(now));
            return Ok(());
        }
        let mut served = 0;
        let anchor = self
            .replica
            .tip()
            .and_then(Decided::anchor)
            .filter(|_| self.is_in_step())
            .zip(self.seat.charter.get());
        while let Some(reader) = self.readers.0.pop_front_if(|reader| anchor.is_some() || now >= reader.until)
        {
            let response = anchor.clone().ok_or(Refusal::Busy).and_then(|(anchor, charter)| {
                let leaves =
                    reader.leaves.iter().map(|leaf| self.ledger.prove(leaf)).collect::<Result<_, _>>()?;
                let entries: Vec<_> = match reader.list {
                    Some(Position { poll, ring, from }) => {
                        let key = |position| list_key(&poll, ring, position);
                        self.seat.store.read_range(&key(from), &key(u32::MAX), 2 * MAX_RING as u32)?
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
            reply(reader.ticket, response, effects)?;
            if served >= ENTRIES_PER_STEP {
                effects.push(Effect::Wake(now + 1));
                break;
            }
        }
        Ok(())
    }

    /// The proof of the present committee. None for a moment, while the last block has no seal.
    pub fn warrant(&self) -> Result<Option<Warrant>, Refusal> {
        let anchor = self.replica.tip().and_then(Decided::anchor).filter(|_| self.is_in_step());
        let Some((anchor, charter)) = anchor.zip(self.seat.charter.get()) else { return Ok(None) };
        let (term, charter) = (anchor.header.term, charter.to_bytes());
        Ok(self.ledger.prove(&Leaf::Tenure(term))?.map(|tenure| Warrant { charter, anchor, term, tenure }))
    }

    fn pieces(&self, shelf: Shelf, positions: Range<u32>) -> Result<Response, Refusal> {
        // While a poll is open, a request for some ballots could link an address to one of them.
        if let Shelf::Ballots(poll, _) = shelf {
            require(self.ledger.next().poll(&poll)?.closed.is_some(), Refusal::NotDrained)?;
        }
        let (mut pieces, mut head, mut size) = (Vec::new(), Digest::default(), 0);
        for position in positions.rev() {
            let Piece { before, bytes } = self.ledger.read(&shelf.key(position))?.ok_or(Refusal::Busy)?;
            (head, size) = (before, size + bytes.len());
            pieces.push(bytes);
            if size >= PAGE_BYTES {
                break;
            }
        }
        Ok(Response::Pieces(pieces, head))
    }
}
