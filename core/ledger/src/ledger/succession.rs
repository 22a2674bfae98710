//! Changes of the committee in the state. [`crate::handover`] says what is in order, and this keeps the records.

use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::roster::Tenure;
use ostraka_crypto::{encoding::Format, format_of};
use ostraka_machine::{
    Fatal, RelayId,
    store::{Key, Table},
};

use super::{Draft, Ledger};
use crate::{
    error::LedgerError,
    handover::{Attempt, KeptApproval, MAX_DEALING_BYTES, Mandate, Move, Plan, SignedApproval, Succession},
    poll::Closed,
    refusal::{Refusal, require},
    state::{Leaf, MixKeys},
};

/// A relay's dealing in the last handover that it dealt in.
#[derive(BorshSerialize, BorshDeserialize)]
struct Dealt(Vec<u8>);
format_of!(Dealt, "dealing of key shares", version 1, at most MAX_DEALING_BYTES + 5);

fn dealing_key(dealer: RelayId) -> Key {
    Table::Dealing.key().number(dealer)
}

fn approval_key(relay: RelayId) -> Key {
    Table::Approval.key().number(relay)
}

impl Ledger {
    /// The last one that began, whatever became of it.
    pub fn handover(&self) -> Result<Option<(Rc<Plan>, Attempt)>, Fatal> {
        let Some(plan) = &self.plan else { return Ok(None) };
        Ok(self.next().succession()?.attempt.map(|attempt| (plan.clone(), attempt)))
    }

    /// One that the attempt says is there.
    pub fn dealing(&self, dealer: RelayId) -> Result<Vec<u8>, Fatal> {
        let dealt = self.read(&dealing_key(dealer))?.map(|Dealt(dealing)| dealing);
        dealt.ok_or_else(|| Fatal::Damaged("a dealing of key shares is missing".into()))
    }
}

impl Draft<'_> {
    fn succession(&self) -> Result<Succession, Fatal> {
        self.read(&Leaf::Succession.key())?
            .ok_or_else(|| Fatal::Damaged("the list of relays is missing".into()))
    }

    /// The plan with this number, if it is the last and was logged before this block.
    pub(super) fn plan(&self, serial: u32) -> Result<Rc<Plan>, Refusal> {
        let is_last =
            |plan: &Rc<Plan>| plan.serial == serial && !self.changes.contains_key(&Leaf::Plan.key());
        self.ledger.plan.clone().filter(is_last).ok_or(Refusal::Busy)
    }

    pub(super) fn approve(&mut self, signed: &SignedApproval) -> Result<(), LedgerError> {
        let (mut succession, tenure) = (self.succession()?, self.tenure());
        let params = &self.ledger.network.params;
        // From the first raise on, even one that lies ahead: then no poll of the second rules meets a term with no mandate.
        let keeps_mandates = succession.upgrade.is_some();
        let plan = succession.approve(signed, &tenure, params, (self.height, self.time))?;
        if keeps_mandates {
            self.keep_approval(signed, plan.as_ref())?;
        }
        if let Some(plan) = plan {
            self.changes.insert(Leaf::Plan.key(), plan.to_bytes());
        }
        self.put(Leaf::Succession.key(), &succession);
        Ok(())
    }

    /// With the plan, if this approval completes its quorum.
    fn keep_approval(&mut self, signed: &SignedApproval, plan: Option<&Plan>) -> Result<(), Fatal> {
        let SignedApproval { relay, approval, signature } = signed;
        let kept = KeptApproval {
            plan: approval.logged().plan,
            serial: approval.serial,
            until: approval.until,
            signature: *signature,
        };
        self.put(approval_key(*relay), &kept);
        let Some(plan) = plan else { return Ok(()) };
        let (tenure, mut mandate) =
            (self.tenure(), Mandate { plan: plan.clone(), approvals: Default::default() });
        for relay in tenure.committee.ids() {
            let backing = self
                .read::<KeptApproval>(&approval_key(relay))?
                .filter(|it| (it.plan, it.serial) == (kept.plan, kept.serial));
            mandate.approvals.extend(backing.map(|it| (relay, (it.until, it.signature))));
        }
        self.put(Leaf::Mandate(tenure.term + 1).key(), &mandate);
        Ok(())
    }

    pub(super) fn hand_over(&mut self, relay: RelayId, serial: u32, deed: &Move) -> Result<(), LedgerError> {
        let (plan, mut succession) = (self.plan(serial)?, self.succession()?);
        let attempt = succession.attempt.as_mut().ok_or(Refusal::Busy)?;
        attempt.take(relay, deed, (&self.tenure().committee, &plan.committee), self.time)?;
        if let Move::Deal(dealing) = deed {
            require(dealing.len() <= MAX_DEALING_BYTES, Refusal::Shape)?;
            self.put(dealing_key(relay), &Dealt(dealing.clone()));
        }
        self.put(Leaf::Succession.key(), &succession);
        Ok(())
    }

    /// Moves a handover on, as the time and the earlier blocks warrant.
    pub(super) fn press_handover(&mut self) -> Result<(), Fatal> {
        let Some(plan) = self.ledger.plan.clone() else { return Ok(()) };
        let (mut succession, old, params) = (self.succession()?, self.tenure(), &self.ledger.network.params);
        let Some(attempt) = succession.attempt.as_mut() else { return Ok(()) };
        let before = attempt.stage.clone();
        if let Some(tenure) = attempt.press(&plan, &old, params, (self.height, self.time)) {
            self.put(Leaf::Tenure(tenure.term).key(), &tenure);
        }
        if attempt.stage != before {
            self.put(Leaf::Succession.key(), &succession);
        }
        Ok(())
    }

    /// In a term's first block. A chain of shuffles must be of one committee, so tallies begin again.
    pub(super) fn take_office(&mut self, tenure: &Tenure) -> Result<(), LedgerError> {
        let mut keys: MixKeys = self.read(&Leaf::MixKeys.key())?.unwrap_or_default();
        keys.0.retain(|relay, _| tenure.committee.contains(*relay));
        self.put(Leaf::MixKeys.key(), &keys);
        for id in self.ledger.uncounted.keys() {
            let mut poll = self.poll(id)?;
            let tally = self.new_tally(&poll);
            poll.closed = poll.closed.map(|closed| Closed { tally, ..closed });
            self.put(Leaf::Poll(*id).key(), &poll);
        }
        Ok(())
    }
}
