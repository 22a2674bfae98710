//! The close rule: a poll closes only on a quorum's statements that all they accepted is logged.
//!
//! Any quorum includes one of any t + 1 honest relays. So a leader cannot drop a ballot that t + 1
//! honest relays accepted, however near the deadline.

use std::{collections::BTreeSet, rc::Rc};

use ostraka_crypto::bls;

use super::{Relay, unless_damaged};
use crate::{
    committee::RelayId,
    ledger::{Body, Order, Refusal, Transaction},
    machine::{Effect, Effects},
    poll::PollId,
    wire::PeerMessage,
};

/// Each statement costs a signature, so polls that end together close over several blocks.
const STATEMENTS_PER_BLOCK: usize = 8;

impl Relay {
    /// Runs after each block, which also repeats statements that were lost.
    pub(super) fn state_drained(&mut self, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        self.drained.retain(|poll, _| self.ledger.unclosed().contains_key(poll));
        let owing: BTreeSet<PollId> = self.pool.owing().chain(self.queues.owing()).collect();
        let may_state = self.seat.is_member(self.replica.height() + 1) && !self.ledger.next().is_settling();
        let drained =
            |id: &PollId| may_state && self.has_ended(id) && !owing.contains(id) && !self.pool.has_close(id);
        let due: BTreeSet<_> = self
            .ledger
            .unclosed()
            .iter()
            .filter(|(id, _)| drained(id))
            .map(|(id, end)| (*end, *id))
            .collect();
        for (_, id) in due.into_iter().take(STATEMENTS_PER_BLOCK) {
            let statement = self.ledger.next().poll(&id)?.closing_statement(&self.seat.network.id, &id);
            let signature = self.seat.notary.sign(&statement);
            effects.push(Effect::Broadcast(PeerMessage::Drained(id, signature)));
            self.on_drained(self.seat.me, id, signature, effects)?;
        }
        Ok(())
    }

    /// An order to end takes its block's time for the deadline. A leader that dates that block in the past must not
    /// shorten the drain by it.
    pub(super) fn note_endings(&mut self, body: &Body) {
        let behind = self.clock.saturating_sub(self.replica.time()).min(self.params().tolerance);
        for transaction in &body.transactions {
            if let Transaction::Order(signed) = &**transaction
                && let Order::End(poll) = signed.order
            {
                self.backdated.insert(poll, behind);
            }
        }
        self.backdated.retain(|poll, _| self.ledger.unclosed().contains_key(poll));
    }

    /// Whether this relay has stopped accepting the poll's ballots, and waits for its close. The log must say so, and
    /// our own clock too, since a leader may date a block ahead by the whole tolerance.
    pub(super) fn has_ended(&self, poll: &PollId) -> bool {
        let clock = self.clock.saturating_sub(self.backdated.get(poll).copied().unwrap_or(0));
        self.ledger.unclosed().get(poll).is_some_and(|end| self.replica.time().min(clock) >= *end)
    }

    pub(super) fn on_drained(
        &mut self,
        from: RelayId,
        id: PollId,
        signature: bls::Signature,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        if !self.ledger.unclosed().contains_key(&id) || self.pool.has_close(&id) {
            return Ok(());
        }
        let poll = self.ledger.next().poll(&id)?;
        // Until then we may not know the deadline that the others signed.
        let ended = self.has_ended(&id);
        let votes = self.drained.entry(id).or_default();
        votes.insert(from, signature);
        let statement = poll.closing_statement(&self.seat.network.id, &id);
        match ended
            .then(|| self.seat.certify(self.replica.height() + 1, &statement, votes, effects))
            .flatten()
        {
            // If it is refused, the statements come again.
            Some(drained) => {
                unless_damaged(self.take(Rc::new(Transaction::Close { poll: id, drained }), None, effects))
                    .map(drop)
            }
            None => Ok(()),
        }
    }
}
