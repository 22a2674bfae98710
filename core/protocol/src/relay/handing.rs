//! A relay's part in handovers. It looks at the log after each block, and does what is missing there.
//!
//! A transport key is on disk before it is announced, and new shares before they are acknowledged. The key is
//! erased as soon as the attempt has no more use for it, and old shares once the next term has a block.

use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, encoding::DecodeError, format_of};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{Relay, Work};
use crate::{
    charter::Shares,
    handover::{
        Attempt, Move, Plan, Stage, Step,
        work::{Finding, Job, Setting, Task, transport_key},
    },
    ledger::{Notice, Refusal},
    machine::Effects,
    store::{Store, Table, Write},
};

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

pub struct Handing {
    seed: Zeroizing<[u8; 32]>,
    inbox: Option<Inbox>,
    /// Our dealing, with the attempt's serial number.
    dealt: Option<(u32, Vec<u8>)>,
    /// The serial number and the complaints at the start of the job that runs.
    running: Option<(u32, u16)>,
}

impl Handing {
    pub fn new(store: &(dyn Store + 'static), seed: [u8; 32]) -> Result<Self, DecodeError> {
        Ok(Self { seed: seed.into(), inbox: store.read(&Table::Inbox.key())?, dealt: None, running: None })
    }

    pub fn abandon_job(&mut self) {
        self.running = None;
    }

    fn erase(&mut self) -> Option<Write> {
        self.inbox.take().map(|_| Write::clear(Table::Inbox.key()))
    }
}

impl Relay {
    pub(super) fn hand_over(&mut self, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        self.keep_shares(effects);
        let Some((plan, attempt)) = self.ledger.handover()? else { return Ok(()) };
        let is_spent = |inbox: &Inbox| {
            let is_opened = inbox.opened.as_ref().is_some_and(|(strikes, _)| *strikes == attempt.strikes());
            match attempt.stage {
                _ if inbox.serial != plan.serial => true,
                Stage::At(_) => false,
                Stage::Scheduled { .. } => is_opened || !attempt.keys.contains_key(&self.seat.me),
                Stage::Failed(..) => true,
            }
        };
        if self.handing.inbox.as_ref().is_some_and(is_spent) {
            effects.persist(self.handing.erase());
        }
        for deed in [self.receive(&plan, &attempt, effects)?, self.deal(&plan, &attempt, effects)]
            .into_iter()
            .flatten()
        {
            self.announce(Box::new(Notice::Handover(plan.serial, deed)), effects);
        }
        Ok(())
    }

    /// Takes up the shares that a tenure vouches for, and erases those of past terms.
    pub(super) fn keep_shares(&mut self, effects: &mut Effects<Self>) {
        let (present, last) = (self.seat.tenure(self.replica.height()), self.ledger.roster().last());
        if let Some(Inbox { opened: Some((_, Finding::Shares(shares))), .. }) = &self.handing.inbox
            && last.holders == Some(shares.holders().digest())
        {
            let shares = Shares { term: last.term, ..(**shares).clone() };
            effects.persist([shares.write()].into_iter().chain(self.handing.erase()));
            self.seat.hold(shares);
        }
        for (term, _) in self.seat.shares.borrow_mut().extract_if(..present.term, |_, _| true) {
            effects.persist([Write::clear(Table::Shares.key().number(term))]);
        }
        if present.term > 0 {
            effects.persist(self.founding.close());
        }
    }

    fn receive(
        &mut self,
        plan: &Plan,
        attempt: &Attempt,
        effects: &mut Effects<Self>,
    ) -> Result<Option<Move>, Refusal> {
        let (me, network, serial) = (self.seat.me, self.seat.network.id, plan.serial);
        if attempt.stage == Stage::At(Step::Keys)
            && plan.committee.contains(me)
            && !attempt.keys.contains_key(&me)
            // Those who hold the old rounds may all be about to leave.
            && (self.history.missing() == 0 || self.seat.is_member(self.replica.height()))
        {
            let Handing { inbox, seed: source, .. } = &mut self.handing;
            let inbox = inbox.get_or_insert_with(|| {
                let seed = Digest::of("transport seed", &**source).0;
                // Otherwise this process could make the key again after erasing it.
                **source = Digest::of("next seed", &**source).0;
                let inbox = Inbox { serial, seed, opened: None };
                effects.persist([Write::put(Table::Inbox.key(), &inbox)]);
                inbox
            });
            return Ok(Some(Move::key(&network, serial, me, &transport_key(&network, &inbox.seed))));
        }
        // After a restore the logged key may be one that we no longer have.
        let is_logged =
            |inbox: &&Inbox| attempt.keys.get(&me) == Some(&transport_key(&network, &inbox.seed).public());
        let Some(inbox) =
            self.handing.inbox.as_ref().filter(is_logged).filter(|_| !attempt.chosen.is_empty())
        else {
            return Ok(None);
        };
        let is_awaited = attempt.is_running() && !attempt.acknowledgements.contains_key(&me);
        Ok(match inbox.opened.as_ref().filter(|(strikes, _)| *strikes == attempt.strikes()) {
            Some((strikes, Finding::Shares(shares))) if is_awaited => {
                Some(Move::Acknowledge { strikes: *strikes, holders: shares.holders().digest() })
            }
            Some((_, Finding::Cheated(grievance))) if is_awaited => Some(Move::Complain(**grievance)),
            None if self.handing.running.is_none() => {
                let dealings =
                    attempt.chosen.iter().map(|dealer| Ok((*dealer, self.ledger.dealing(*dealer)?)));
                let task = Task::Open(me, inbox.seed, dealings.collect::<Result<_, Refusal>>()?);
                self.start_task(task, plan, attempt, effects);
                None
            }
            _ => None,
        })
    }

    fn deal(&mut self, plan: &Plan, attempt: &Attempt, effects: &mut Effects<Self>) -> Option<Move> {
        let is_wanted = attempt.wants_dealing(self.seat.me);
        self.handing.dealt.take_if(|(serial, _)| *serial != plan.serial || !is_wanted);
        let shares: Rc<Shares> = self.seat.shares(self.replica.height() + 1).filter(|_| is_wanted)?;
        if self.handing.dealt.is_none() && self.handing.running.is_none() {
            self.start_task(Task::Deal(self.seat.me, Box::new((*shares).clone())), plan, attempt, effects);
        }
        self.handing.dealt.as_ref().map(|(_, dealing)| Move::Deal(dealing.clone()))
    }

    fn start_task(&mut self, task: Task, plan: &Plan, attempt: &Attempt, effects: &mut Effects<Self>) {
        self.handing.running = Some((plan.serial, attempt.strikes()));
        let setting = Setting::new(self.seat.network.id, plan, attempt);
        self.run(Work::Handover(Box::new(Job { setting, task })), effects);
    }

    pub(super) fn on_handover_finding(
        &mut self,
        finding: Finding,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let Some((serial, strikes)) = self.handing.running.take() else { return Ok(()) };
        if let Finding::Dealt(dealing) = finding {
            self.handing.dealt = Some((serial, dealing));
        } else if let Some(inbox) = self.handing.inbox.as_mut().filter(|inbox| inbox.serial == serial) {
            inbox.opened = Some((strikes, finding));
            effects.persist([Write::put(Table::Inbox.key(), inbox)]);
        }
        self.hand_over(effects)
    }
}
