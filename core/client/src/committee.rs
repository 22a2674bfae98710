//! Who the relays are, and what becomes of a change.

use ostraka_consensus::block::Header;
use ostraka_ledger::{
    Leaf, Refusal,
    handover::{Plan, SignedApproval, Succession},
    warrant::Warrant,
};
use ostraka_machine::Term;
use ostraka_wire::{Reading, Request, Response};

use crate::{
    answer::{AnswerError, unexpected},
    query::Query,
    reader::{Leaves, Reader, Source},
};

/// Fetches one term's warrant, and lets the reader learn from it.
pub struct WarrantFetch {
    term: Term,
    found: Option<Warrant>,
}

impl WarrantFetch {
    pub fn new(term: Term) -> Self {
        Self { term, found: None }
    }

    pub fn found(&self) -> Option<&Warrant> {
        self.found.as_ref()
    }
}

impl Query for WarrantFetch {
    fn request(&self) -> Option<Request> {
        self.found.is_none().then(|| Request::Read { leaves: vec![Leaf::Tenure(self.term)], list: None })
    }

    fn accept(&mut self, reader: &mut Reader, _: Source, response: Response) -> Result<(), AnswerError> {
        let Response::Reading(reading) = response else { return Err(unexpected(response)) };
        let Reading { charter, anchor, leaves, .. } = *reading;
        let tenure = leaves.into_iter().next().flatten().ok_or(AnswerError::Stale)?;
        let warrant = Warrant { charter, anchor, term: self.term, tenure };
        reader.learn(&warrant)?;
        self.found = Some(warrant);
        Ok(())
    }
}

/// The changes of the committee as of one current block.
pub struct CommitteeState {
    pub header: Header,
    pub succession: Succession,
    /// That of the last attempt.
    pub plan: Option<Plan>,
}

/// Hands in an approval if there is one, and then reads. Afterwards the reader knows the present committee.
#[derive(Default)]
pub struct CommitteeQuery {
    approval: Option<SignedApproval>,
    found: Option<CommitteeState>,
    warrant: Option<WarrantFetch>,
}

impl CommitteeQuery {
    pub fn after(approval: SignedApproval) -> Self {
        Self { approval: Some(approval), ..Self::default() }
    }

    pub fn found(&self) -> Option<&CommitteeState> {
        self.found.as_ref().filter(|_| self.request().is_none())
    }
}

impl Query for CommitteeQuery {
    fn request(&self) -> Option<Request> {
        match (&self.approval, &self.found) {
            (Some(approval), _) => Some(Request::Approval(Box::new(approval.clone()))),
            (None, None) => Some(Request::Read { leaves: vec![Leaf::Succession, Leaf::Plan], list: None }),
            (None, Some(_)) => self.warrant.as_ref()?.request(),
        }
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        match (&mut self.warrant, self.approval.is_some(), response) {
            (Some(warrant), _, response) => {
                warrant.accept(reader, source, response)?;
                // It may be from a block before the term began, which does not put the committee in charge.
                if reader.unknown_term().is_some_and(|term| term <= warrant.term) {
                    warrant.found = None;
                    return Err(AnswerError::Stale);
                }
            }
            (None, true, Response::Taken | Response::Refused(Refusal::Logged)) => self.approval = None,
            (None, false, Response::Reading(reading)) => {
                reader.check(source, &reading)?;
                let succession: Succession = reading.leaf(0, Leaf::Succession)?.ok_or(AnswerError::Stale)?;
                reader.learn_rules(&reading, 0)?;
                let plan: Option<Plan> = reading.leaf(1, Leaf::Plan)?;
                if plan.is_none() && succession.attempt.is_some() {
                    return Err(AnswerError::False("plan"));
                }
                self.warrant = reader.unknown_term().map(WarrantFetch::new);
                self.found = Some(CommitteeState { header: reading.anchor.header, succession, plan });
            }
            (.., response) => return Err(unexpected(response)),
        }
        Ok(())
    }
}
