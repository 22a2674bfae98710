//! A relay's part in handovers. It looks at the log after each block, and does what is missing there.
//!
//! A transport key is on disk before it is announced, and new shares before they are acknowledged. The key is
//! erased as soon as the attempt has no more use for it, and old shares once the next term has a block.

use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::charter::Shares;
use ostraka_crypto::{Digest, format_of};
use ostraka_ledger::{
    Notice,
    handover::{
        Attempt, Move, Plan, Stage, Step,
        work::{Finding, Job, Setting, Task, transport_key},
    },
};
use ostraka_machine::{
    Fatal,
    store::{Store, Table, Write},
};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{jobs::Work, log::Log, outgoing::Outgoing};

/// What this relay has as a recipient in one attempt.
#[derive(BorshSerialize, BorshDeserialize, ZeroizeOnDrop)]
struct Inbox {
    serial: u32,
    /// Of its transport key.
    seed: [u8; 32],
    /// With the number of complaints that came before.
    #[zeroize(skip)]
    opened: Option<(u16, Finding)>,
}
format_of!(Inbox, "record of a handover", version 1, at most 129 << 10);

pub struct Handover {
    seed: Zeroizing<[u8; 32]>,
    inbox: Option<Inbox>,
    /// Our dealing, with the attempt's serial number.
    dealt: Option<(u32, Vec<u8>)>,
    /// The serial number and the complaints at the start of the job that runs.
    running: Option<(u32, u16)>,
}

impl Handover {
    pub fn new(store: &(dyn Store + 'static), seed: [u8; 32]) -> Result<Self, Fatal> {
        Ok(Self { seed: seed.into(), inbox: store.read(&Table::Inbox.key())?, dealt: None, running: None })
    }

    pub fn abandon_job(&mut self) {
        self.running = None;
    }

    fn erase(&mut self) -> Option<Write> {
        self.inbox.take().map(|_| Write::clear(Table::Inbox.key()))
    }

    /// Returns what to announce.
    pub fn take_part(
        &mut self,
        log: &Log,
        has_all_rounds: bool,
        out: &mut Outgoing,
    ) -> Result<Vec<Notice>, Fatal> {
        let Some((plan, attempt)) = log.ledger.handover()? else { return Ok(Vec::new()) };
        let is_spent = |inbox: &Inbox| {
            let is_opened = inbox.opened.as_ref().is_some_and(|(strikes, _)| *strikes == attempt.strikes());
            match attempt.stage {
                _ if inbox.serial != plan.serial => true,
                Stage::At(_) => false,
                Stage::Scheduled { .. } => is_opened || !attempt.keys.contains_key(&log.context.me),
                Stage::Failed(..) => true,
            }
        };
        if self.inbox.as_ref().is_some_and(is_spent) {
            out.effects.persist(self.erase());
        }
        let received = self.receive(log, (&plan, &attempt), has_all_rounds, out)?;
        let deeds = [received, self.deal(log, &plan, &attempt, out)].into_iter().flatten();
        Ok(deeds.map(|deed| Notice::Handover(plan.serial, deed)).collect())
    }

    /// Takes up the shares that a tenure vouches for, and erases those of past terms.
    pub fn keep_shares(&mut self, log: &Log, out: &mut Outgoing) {
        let (present, last) = (log.context.tenure(log.height()), log.ledger.roster().last());
        if let Some(Inbox { opened: Some((_, Finding::Shares(shares))), .. }) = &self.inbox
            && last.holders == Some(shares.holders().digest())
        {
            let shares = Shares { term: last.term, ..(**shares).clone() };
            out.effects.persist([shares.write()].into_iter().chain(self.erase()));
            log.context.hold(shares);
        }
        for (term, _) in log.context.shares.borrow_mut().extract_if(..present.term, |_, _| true) {
            out.effects.persist([Write::clear(Table::Shares.key().number(term))]);
        }
    }

    fn receive(
        &mut self,
        log: &Log,
        (plan, attempt): (&Plan, &Attempt),
        has_all_rounds: bool,
        out: &mut Outgoing,
    ) -> Result<Option<Move>, Fatal> {
        let (me, network, serial) = (log.context.me, log.context.network.id, plan.serial);
        if attempt.stage == Stage::At(Step::Keys)
            && plan.committee.contains(me)
            && !attempt.keys.contains_key(&me)
            // Those who hold the old rounds may all be about to leave.
            && (has_all_rounds || log.context.is_member(log.height()))
        {
            let Self { inbox, seed: source, .. } = self;
            let inbox = inbox.get_or_insert_with(|| {
                let seed = Digest::of("transport seed", &**source).0;
                // Otherwise this process could make the key again after erasing it.
                **source = Digest::of("next seed", &**source).0;
                let inbox = Inbox { serial, seed, opened: None };
                out.effects.persist([Write::put(Table::Inbox.key(), &inbox)]);
                inbox
            });
            return Ok(Some(Move::key(&network, serial, me, &transport_key(&network, &inbox.seed))));
        }
        // After a restore the logged key may be one that we no longer have.
        let is_logged =
            |inbox: &&Inbox| attempt.keys.get(&me) == Some(&transport_key(&network, &inbox.seed).public());
        let Some(inbox) = self.inbox.as_ref().filter(is_logged).filter(|_| !attempt.chosen.is_empty()) else {
            return Ok(None);
        };
        let is_awaited = attempt.is_running() && !attempt.acknowledgements.contains_key(&me);
        Ok(match inbox.opened.as_ref().filter(|(strikes, _)| *strikes == attempt.strikes()) {
            Some((strikes, Finding::Shares(shares))) if is_awaited => {
                Some(Move::Acknowledge { strikes: *strikes, holders: shares.holders().digest() })
            }
            Some((_, Finding::Cheated(grievance))) if is_awaited => Some(Move::Complain(**grievance)),
            None if self.running.is_none() => {
                let dealings =
                    attempt.chosen.iter().map(|dealer| Ok((*dealer, log.ledger.dealing(*dealer)?)));
                let task = Task::Open(me, inbox.seed, dealings.collect::<Result<_, Fatal>>()?);
                self.start_task(log, task, plan, attempt, out);
                None
            }
            _ => None,
        })
    }

    fn deal(&mut self, log: &Log, plan: &Plan, attempt: &Attempt, out: &mut Outgoing) -> Option<Move> {
        let is_wanted = attempt.wants_dealing(log.context.me);
        self.dealt.take_if(|(serial, _)| *serial != plan.serial || !is_wanted);
        let shares: Rc<Shares> = log.context.shares(log.height() + 1).filter(|_| is_wanted)?;
        if self.dealt.is_none() && self.running.is_none() {
            self.start_task(log, Task::Deal(log.context.me, Box::new((*shares).clone())), plan, attempt, out);
        }
        self.dealt.as_ref().map(|(_, dealing)| Move::Deal(dealing.clone()))
    }

    fn start_task(&mut self, log: &Log, task: Task, plan: &Plan, attempt: &Attempt, out: &mut Outgoing) {
        self.running = Some((plan.serial, attempt.strikes()));
        let setting = Setting::new(log.context.network.id, plan, attempt);
        out.run(Work::Handover(Box::new(Job { setting, task })));
    }

    /// Returns whether it was awaited.
    pub fn on_finding(&mut self, finding: Finding, out: &mut Outgoing) -> bool {
        let Some((serial, strikes)) = self.running.take() else { return false };
        if let Finding::Dealt(dealing) = finding {
            self.dealt = Some((serial, dealing));
        } else if let Some(inbox) = self.inbox.as_mut().filter(|inbox| inbox.serial == serial) {
            inbox.opened = Some((strikes, finding));
            out.effects.persist([Write::put(Table::Inbox.key(), inbox)]);
        }
        true
    }
}
