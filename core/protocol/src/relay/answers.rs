//! A relay's answers to clients. Each comes with, or can be checked against, a state proof.

use std::rc::Rc;

use ostraka_crypto::{encoding::Format, ring::MAX_RING};

use super::Relay;
use crate::{
    ledger::{Refusal, Transaction, list_key},
    machine::{Effects, Time},
    store::Table,
    wire::{BALLOT_PAGE, MAX_LEAVES, Position, Reading, Request, Response},
};

impl Relay {
    pub(super) fn answer(
        &mut self,
        now: Time,
        request: Request,
        effects: &mut Effects<Self>,
    ) -> Result<Response, Refusal> {
        Ok(match request {
            Request::Read { leaves, list } => Response::Reading(Box::new(Reading {
                clock: now,
                anchor: self.replica.tip().ok_or(Refusal::Busy)?.clone(),
                leaves: leaves.iter().take(MAX_LEAVES).map(|leaf| self.ledger.prove(leaf)).collect(),
                entries: list
                    .map_or(Ok(Vec::new()), |at| self.list(Table::ListEntry, at, 2 * MAX_RING as u32))?,
            })),
            Request::Spec(poll) => Response::Spec(Box::new(self.ledger.next().spec(&poll)?)),
            Request::Ring(poll, ring) => Response::Ring(self.ledger.next().ring_keys(&poll, ring)?),
            Request::Ballots(at) => {
                self.ledger.next().poll(&at.poll)?.closed.ok_or(Refusal::NotDrained)?;
                Response::Ballots(self.list(Table::Ballot, at, BALLOT_PAGE)?)
            }
            Request::Order(order) => {
                self.take(Rc::new(Transaction::Order(order)), None, effects)?;
                Response::Taken
            }
            Request::Packet(packet) => {
                self.mix(now, crate::mix::mixer::Input::Packet(packet), effects)?;
                Response::Taken
            }
        })
    }

    fn list<T: Format>(&self, table: Table, at: Position, limit: u32) -> Result<Vec<T>, Refusal> {
        let key = |position| list_key(table, &at.poll, at.ring, position);
        Ok(self.seat.store.read_range(&key(at.from), &key(u32::MAX), limit)?)
    }
}
