//! The close rule: a poll closes only on a quorum's statements that all they accepted is logged.
//!
//! Any quorum includes one of any t + 1 honest relays. So a leader cannot drop a ballot that t + 1
//! honest relays accepted, however near the deadline.

use std::rc::Rc;

use ostraka_crypto::bls;

use super::Relay;
use crate::{
    committee::RelayId,
    ledger::{Refusal, Transaction},
    machine::{Effect, Effects},
    poll::{PollId, Stage},
    wire::PeerMessage,
};

impl Relay {
    /// Runs after each block, which also repeats statements that were lost.
    pub(super) fn state_drained(&mut self, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        self.drained.retain(|poll, _| self.ledger.unclosed().contains(poll));
        for id in self.ledger.unclosed().clone() {
            let poll = self.ledger.next().poll(&id)?;
            let ended = poll.stage(self.replica.time(), self.params()) == Stage::Closing;
            if ended && !self.pool.owes(&id) && !self.intake.owes(&id) {
                let signature = self.seat.notary.sign(&poll.closing_statement(&self.seat.network.id, &id));
                effects.push(Effect::Broadcast(PeerMessage::Drained(id, signature)));
                self.on_drained(self.seat.me, id, signature, effects)?;
            }
        }
        Ok(())
    }

    pub(super) fn on_drained(
        &mut self,
        from: RelayId,
        id: PollId,
        signature: bls::Signature,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        if !self.ledger.unclosed().contains(&id) || self.pool.has_close(&id) {
            return Ok(());
        }
        let poll = self.ledger.next().poll(&id)?;
        // Until then we may not know the deadline that the others signed.
        let ended = poll.stage(self.replica.time(), self.params()) == Stage::Closing;
        let votes = self.drained.entry(id).or_default();
        votes.insert(from, signature);
        let statement = poll.closing_statement(&self.seat.network.id, &id);
        match ended
            .then(|| self.seat.certify(self.replica.height() + 1, &statement, votes, effects))
            .flatten()
        {
            Some(drained) => self.take(Rc::new(Transaction::Close { poll: id, drained }), None, effects),
            None => Ok(()),
        }
    }
}
