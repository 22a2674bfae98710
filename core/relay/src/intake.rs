//! A transaction's way into the pool: the cheap checks, a job if it needs one, and word to the others.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_ledger::{Batch, Body, LedgerError, LedgerResult, Notice, Refusal, Transaction, require};
use ostraka_machine::{
    Alarm, Fatal, Offence, PollId, RelayId, Time,
    store::{Table, Write},
};
use ostraka_wire::PeerMessage;

use crate::{
    acceptance::Acceptance,
    jobs::{JobId, Work},
    log::Log,
    outgoing::Outgoing,
    pool::{Pending, Pool},
    queues::{Moment, Queues, Source, Unverified},
};

/// The most transactions read from one message.
const MAX_PENDING_PER_MESSAGE: usize = 512;

#[derive(Default)]
pub struct Intake {
    pub pool: Pool,
    pub acceptance: Acceptance,
    queues: Queues,
    alarm: Alarm,
}

impl Intake {
    /// Forgets what waits, and takes up the ballots that are on disk.
    pub fn resume(&mut self, log: &Log) -> Result<(), Fatal> {
        (self.pool, self.queues) = Default::default();
        self.acceptance.resume(log);
        for pending in log.context.store.read_all(Table::Pending)? {
            self.pool.insert(pending, &log.ledger, log.ledger.height())?;
        }
        Ok(())
    }

    pub fn unverified(&self) -> usize {
        self.queues.len()
    }

    /// The polls for which a ballot that came in time is not logged yet.
    pub fn owing(&self) -> impl Iterator<Item = PollId> {
        self.pool.owing().chain(self.queues.owing())
    }

    /// After the ledger has applied this block.
    pub fn settle(&mut self, log: &Log, body: &Body) -> Result<Vec<Write>, Fatal> {
        self.acceptance.note_endings(log, body);
        if self.unverified() > 0 {
            self.queues.forget(&body.transactions.iter().map(|transaction| transaction.id()).collect());
        }
        self.pool.settle(body, &log.ledger)
    }

    /// What another relay has verified.
    pub fn on_pending(
        &mut self,
        log: &Log,
        from: RelayId,
        transactions: Vec<Rc<Transaction>>,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        for transaction in transactions.into_iter().take(MAX_PENDING_PER_MESSAGE) {
            // Any other refusal may only mean that one of us is a block behind.
            if self.take(log, transaction, Some(from), out).unless_fatal()? == Err(Refusal::Signature) {
                out.effects.blame(from, Offence::Transaction);
                break;
            }
        }
        Ok(())
    }

    pub fn take(
        &mut self,
        log: &Log,
        transaction: Rc<Transaction>,
        source: Source,
        out: &mut Outgoing,
    ) -> Result<(), LedgerError> {
        let id = transaction.id();
        if self.queues.renew(&id) || self.pool.covers(&transaction) {
            return Ok(());
        }
        let owner = self.pool.check_room(&transaction, &log.ledger)?;
        // The cheaper check comes first: opening a poll reads its whole roll, and a relay's signature or
        // a room's act costs a pairing. A ballot's door keeps an outsider's forgery out of the queue.
        let mut draft = log.ledger.next();
        // The proofs of their new keys come last, so that a replay does not cost them.
        let is_signed = match &*transaction {
            Transaction::TimedOrder(timed) => timed.is_signed(&log.context.network.id),
            Transaction::MeetingAct(act) => act.is_signed(&log.context.network.id),
            _ => true,
        };
        require(is_signed, Refusal::Signature)?;
        if matches!(
            *transaction,
            Transaction::Order(_)
                | Transaction::Approval(_)
                | Transaction::Retirement(_)
                | Transaction::Stance(_)
                | Transaction::BallotV2(_)
        ) {
            draft.check_signatures(&log.context, &transaction)?;
            draft.apply(&transaction)?;
        } else {
            draft.apply(&transaction)?;
            draft.check_signatures(&log.context, &transaction)?;
        }
        // Those who have just left cannot hold up the close for their ballots, so the new committee does.
        let accepted =
            !transaction.ballot().is_some_and(|ballot| self.acceptance.has_ended(log, &ballot.poll))
                || (source.is_some() && log.ledger.next().is_settling());
        // Another relay may have accepted it in time, and cannot sign the close until it is logged.
        if !accepted && source.is_none() {
            return Err(Refusal::NotOpen.into());
        }
        let (batch, pending) = (Batch::of(&transaction), Pending { transaction, accepted });
        match batch {
            Some(batch) => {
                let item = Unverified { pending, id, batch, source, since: self.acceptance.clock() };
                require(self.queues.push(owner, item), Refusal::Busy)?
            }
            None => self.admit(log, vec![pending], source, out)?,
        }
        Ok(())
    }

    /// Signs notices of our own and takes them. The caller repeats each until it is logged.
    pub fn announce(
        &mut self,
        log: &Log,
        notices: impl IntoIterator<Item = Notice>,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        let relay = log.context.me;
        for notice in notices {
            let signature = log.context.signer.sign(&notice.statement(&log.context.network.id, relay));
            let signed = Transaction::Notice { relay, notice: Box::new(notice), signature };
            self.take(log, Rc::new(signed), Some(relay), out).unless_fatal()?.ok();
        }
        Ok(())
    }

    pub fn verify_next(&mut self, log: &Log, now: Time, out: &mut Outgoing) -> Result<(), Fatal> {
        let (id, is_ending) = (out.jobs.next(), is_ending(log, now));
        let moment = moment(log, now, &is_ending);
        while let Some((batch, items)) = self.queues.start(id, &moment) {
            let transactions: Vec<&Transaction> =
                items.iter().map(|item| &*item.pending.transaction).collect();
            match log.ledger.next().verification(&log.context, batch, &transactions).unless_fatal()? {
                Ok(work) => drop(out.run(Work::Verify(work))),
                // The log has moved on while they waited.
                Err(_) => drop(self.queues.finish(id, &[], &moment)),
            }
        }
        if let Some(at) = self.queues.resumes_at() {
            self.alarm.set(now, at, &mut out.effects);
        }
        Ok(())
    }

    pub fn on_verdicts(
        &mut self,
        log: &Log,
        now: Time,
        (job, verdicts): (JobId, &[bool]),
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        let mut by_source = BTreeMap::<Source, (Vec<Pending>, bool)>::new();
        for (item, valid) in self.queues.finish(job, verdicts, &moment(log, now, &is_ending(log, now))) {
            let (fitting, has_forged) = by_source.entry(item.source).or_default();
            *has_forged |= !valid;
            // The log may have moved while the job ran.
            if valid && log.ledger.next().apply(&item.pending.transaction).unless_fatal()?.is_ok() {
                fitting.push(item.pending);
            }
        }
        for (source, (fitting, has_forged)) in by_source {
            if let Some(relay) = source.filter(|_| has_forged) {
                out.effects.blame(relay, Offence::Transaction);
            }
            self.admit(log, fitting, source, out)?;
        }
        Ok(())
    }

    /// Pools verified transactions, and sends them to all relays unless a relay sent them to us.
    fn admit(
        &mut self,
        log: &Log,
        verified: Vec<Pending>,
        source: Source,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        let mut news = Vec::new();
        for pending in verified {
            if !self.pool.covers(&pending.transaction)
                && self.pool.check_room(&pending.transaction, &log.ledger).unless_fatal()?.is_ok()
            {
                news.push(pending.transaction.clone());
                out.effects.persist(self.pool.insert(pending, &log.ledger, log.height())?);
            }
        }
        if source.is_none_or(|relay| relay == log.context.me) && !news.is_empty() {
            // A direct count is large, and most relays have made it themselves.
            if !news.iter().all(|it| matches!(**it, Transaction::DirectCount(_))) {
                out.broadcast(PeerMessage::Pending(news));
            } else if log.replica.leader() != log.context.me {
                out.send(log.replica.leader(), PeerMessage::Pending(news));
            }
        }
        Ok(())
    }
}

fn is_ending(log: &Log, now: Time) -> impl Fn(&PollId) -> bool {
    move |poll| {
        let is_changing_hands = !log.context.is_member(log.height() + 1) || log.ledger.next().is_settling();
        is_changing_hands
            || log.ledger.unclosed().get(poll).is_none_or(|end| now + log.params().drain >= *end)
    }
}

fn moment<'a>(log: &Log, now: Time, is_ending: &'a dyn Fn(&PollId) -> bool) -> Moment<'a> {
    let leader = Some(log.replica.leader()).filter(|leader| *leader != log.context.me);
    Moment { now, period: log.params().period, leader, is_ending }
}
