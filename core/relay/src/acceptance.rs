//! When a relay stops accepting a poll's ballots.

use std::collections::BTreeMap;

use ostraka_ledger::{Body, Order, Transaction, officials::Measure};
use ostraka_machine::{Millis, PollId, Time};

use crate::log::Log;

#[derive(Default)]
pub struct Acceptance {
    /// This relay's own time, at the present step.
    clock: Time,
    /// For each poll that was ended early, how far that block's time was behind our clock.
    backdated: BTreeMap<PollId, Millis>,
    /// For each motion whose deadline is past, when its drain ends by our clock.
    drains: BTreeMap<PollId, Time>,
}

impl Acceptance {
    /// What has ended by this clock stays so, even if it is set back.
    pub fn tell_time(&mut self, now: Time) {
        self.clock = self.clock.max(now);
    }

    pub fn clock(&self) -> Time {
        self.clock
    }

    /// An order to end takes its block's time for the deadline. A leader that dates that block in the past must not
    /// shorten the drain by it.
    pub fn note_endings(&mut self, log: &Log, body: &Body) {
        let behind = self.clock.since(log.replica.time()).min(log.params().tolerance);
        for transaction in &body.transactions {
            if let Some(signed) = transaction.order()
                && let Order::End(poll) = signed.order
            {
                self.backdated.insert(poll, behind);
            }
            if let Transaction::Stance(stance) = &**transaction
                && let (Measure::End(poll), true) = (stance.measure, stance.is_for)
                && log.ledger.next().poll(&poll).is_ok_and(|state| state.orders.end.is_some())
            {
                self.backdated.insert(poll, behind);
            }
        }
        self.backdated.retain(|poll, _| log.ledger.unclosed().contains_key(poll));
        // What is left of the drain runs from now, so neither a block's date nor a fast clock of ours cuts it short.
        let clock = self.clock;
        self.note_drains(log, |end| end.max(clock + end.since(log.ledger.time())));
    }

    /// After a restart. We may have signed that a motion is drained, and must not begin its drain again.
    pub fn resume(&mut self, log: &Log) {
        self.note_drains(log, |end| end);
    }

    fn note_drains(&mut self, log: &Log, by_our_clock: impl Fn(Time) -> Time) {
        let drain = |(poll, _)| {
            let end = *log.ledger.unclosed().get(&poll)?;
            // What we noted in the midst of a state transfer may be of an earlier deadline.
            Some((poll, self.drains.get(&poll).map_or_else(|| by_our_clock(end), |noted| end.max(*noted))))
        };
        self.drains = log.ledger.ended_motions().filter_map(drain).collect();
    }

    /// The motions that stop accepting without waiting for a block, and when.
    pub fn drains(&self) -> &BTreeMap<PollId, Time> {
        &self.drains
    }

    /// Whether this relay has stopped accepting the poll's ballots, and waits for its close. The log must say so, and
    /// our own clock too, since a leader may date a block ahead by the whole tolerance.
    pub fn has_ended(&self, log: &Log, poll: &PollId) -> bool {
        let clock = self.clock.saturating_sub(self.backdated.get(poll).copied().unwrap_or(0));
        log.ledger.unclosed().get(poll).is_some_and(|end| log.replica.time().min(clock) >= *end)
            || self.drains.get(poll).is_some_and(|end| self.clock >= *end)
    }
}
