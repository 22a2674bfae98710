//! A transaction's way into the pool: the cheap checks, a job if it needs one, and word to the others.

use std::rc::Rc;

use super::{
    JobId, Relay, Work,
    pool::Pending,
    queues::{Source, Unverified},
    unless_damaged,
};
use crate::{
    ledger::{Batch, Notice, Refusal, Transaction},
    machine::{Effect, Effects, Offence},
    wire::PeerMessage,
};

impl Relay {
    pub(super) fn take(
        &mut self,
        transaction: Rc<Transaction>,
        source: Source,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let id = transaction.id();
        if self.queues.contains(&id) || self.pool.covers(&transaction) {
            return Ok(());
        }
        let owner = self.pool.check_room(&transaction, &self.ledger)?;
        // The cheaper check comes first: opening a poll reads its whole roll, and a relay's signature or
        // a room's act costs a pairing.
        let mut draft = self.ledger.next();
        if let Transaction::Order(_) | Transaction::Approval(_) = *transaction {
            draft.check_signatures(&self.seat, &transaction)?;
            draft.apply(&transaction)?;
        } else {
            draft.apply(&transaction)?;
            draft.check_signatures(&self.seat, &transaction)?;
        }

        // Those who have just left cannot hold up the close for their ballots, so the new committee does.
        let accepted = !transaction.ballot().is_some_and(|ballot| self.has_ended(&ballot.poll))
            || (source.is_some() && self.ledger.next().is_settling());
        // Another relay may have accepted it in time, and cannot sign the close until it is logged.
        if !accepted && source.is_none() {
            return Err(Refusal::NotOpen);
        }
        let (batch, pending) = (Batch::of(&transaction), Pending { transaction, accepted });
        match batch {
            Some(batch) => self
                .queues
                .push(source, owner, Unverified { pending, id, batch })
                .then_some(())
                .ok_or(Refusal::Busy),
            None => self.admit(vec![pending], source, effects),
        }
    }

    /// Signs a notice of our own and takes it. The caller repeats it until it is logged.
    pub(super) fn announce(&mut self, notice: Box<Notice>, effects: &mut Effects<Self>) {
        let relay = self.seat.me;
        let signature = self.seat.notary.sign(&notice.statement(&self.seat.network.id, relay));
        self.take(Rc::new(Transaction::Notice { relay, notice, signature }), Some(relay), effects).ok();
    }

    pub(super) fn verify_next(&mut self, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        let id = self.jobs.wrapping_add(1);
        while let Some((batch, items)) = self.queues.start(id) {
            let transactions: Vec<&Transaction> =
                items.iter().map(|item| &*item.pending.transaction).collect();
            match unless_damaged(self.ledger.next().verification(&self.seat, batch, &transactions))? {
                Ok(work) => drop(self.run(Work::Verify(work), effects)),
                // The log has moved on while they waited.
                Err(_) => drop(self.queues.finish(id, &[])),
            }
        }
        Ok(())
    }

    pub(super) fn on_intake_verdicts(
        &mut self,
        job: JobId,
        verdicts: &[bool],
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let Some((source, mut valid, clean)) = self.queues.finish(job, verdicts) else { return Ok(()) };
        if let Some(relay) = source.filter(|_| !clean) {
            effects.blame(relay, Offence::Transaction);
        }
        // The log may have moved while the job ran.
        valid.retain(|pending| self.ledger.next().apply(&pending.transaction).is_ok());
        self.admit(valid, source, effects)
    }

    /// Pools verified transactions, and sends them to all relays unless a relay sent them to us.
    fn admit(
        &mut self,
        verified: Vec<Pending>,
        source: Source,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let mut news = Vec::new();
        for pending in verified {
            if !self.pool.covers(&pending.transaction)
                && self.pool.check_room(&pending.transaction, &self.ledger).is_ok()
            {
                news.push(pending.transaction.clone());
                effects.persist(self.pool.insert(pending, &self.ledger, self.replica.height())?);
            }
        }
        if source.is_none_or(|relay| relay == self.seat.me) && !news.is_empty() {
            effects.push(Effect::Broadcast(PeerMessage::Pending(news)));
        }
        Ok(())
    }
}
