//! A replica's part in the normal case: figure 14, lines 7 to 10, 17 to 19, 22, 23, 26 and 27.

use std::rc::Rc;

use ostraka_machine::{
    Effect, Offence, RelayId, View,
    store::{Table, Write},
};

use super::{Job, Message, Proposal, Replica, Step};
use crate::block::{
    Block, BlockId, Certified, Decided, Finality, Header, Phase, Qc, Vote, new_view_statement,
};

pub struct Candidate {
    /// The view that it was received in.
    view: View,
    id: BlockId,
    block: Rc<Block>,
    standing: Standing,
}

#[derive(PartialEq)]
enum Standing {
    /// We will not prepare it. It is still kept, since a quorum may prepare it without us.
    Refused,
    /// The lock and the clock allow it in this view, and its body is being checked.
    Checking,
    Approved,
}

impl Replica {
    pub(super) fn on_proposal(&mut self, step: &mut Step, from: RelayId, proposal: Proposal) {
        let Proposal { view, block, justify, parent, mandate } = proposal;
        match parent {
            Some(Finality::Certificate(qc)) => self.on_advance(step, from, qc),
            Some(Finality::Seal(parent, seal)) => self.on_sealed(step, from, parent, seal),
            None => {}
        }
        if from != self.leader_of(view) || !self.extends_tip(&block.header) {
            return;
        }
        if let Some(mandate) = mandate.filter(|_| view > self.view()) {
            let statement = new_view_statement(&self.context.network.id, view);
            if !self.context.is_certified(block.header.height, &statement, &mandate) {
                return step.effects.blame(from, Offence::Certificate);
            }
            self.enter(step, view);
        }
        if view != self.view() {
            return;
        }
        self.unannounced = false;

        let id = block.header.id();
        match self.candidate.as_ref().filter(|known| known.view == view) {
            Some(known) if known.id != id => return step.effects.blame(from, Offence::Equivocation),
            Some(known) if known.standing == Standing::Approved => {
                return self.vote(step, Phase::Prepare, id);
            }
            Some(_) => return,
            None => {}
        }
        let sound = match &justify {
            Some(qc) => {
                qc.vote.view < view && self.is_prepared(&Certified { block: block.clone(), qc: qc.clone() })
            }
            None => {
                let Header { view: first_view, term, proposer, time, height, .. } = block.header;
                (first_view, term, proposer) == (view, self.context.tenure(height).term, from)
                    && time >= self.due()
                    && block.is_whole()
            }
        };
        if !sound {
            return step.effects.blame(from, Offence::Block);
        }

        let justify = justify.as_ref().map(|qc| &qc.vote);
        let unlocked =
            self.promises.lock.is_none_or(|lock| self.context.safety.may_prepare(&lock, &id, justify));
        let timely = block.header.time.0.abs_diff(step.now.0) <= self.context.network.params.tolerance;
        let standing = if unlocked && justify.is_some() {
            // A quorum checked its body and its time when it was fresh.
            self.vote(step, Phase::Prepare, id);
            Standing::Approved
        } else if unlocked && timely {
            step.effects.push(Effect::Run(Job::Check(block.clone())));
            Standing::Checking
        } else {
            Standing::Refused
        };
        self.candidate = Some(Candidate { view, id, block, standing });
    }

    /// A verdict may come views late, when the same block has come again and the lock has refused it.
    pub(super) fn on_checked(&mut self, step: &mut Step, block: BlockId, valid: bool) {
        let view = self.view();
        let asked = |known: &&mut Candidate| {
            (known.id, known.view) == (block, view) && known.standing == Standing::Checking
        };
        let Some(candidate) = self.candidate.as_mut().filter(asked) else { return };
        if valid {
            candidate.standing = Standing::Approved;
            self.vote(step, Phase::Prepare, block);
        } else {
            candidate.standing = Standing::Refused;
            step.effects.blame(self.leader(), Offence::Block);
            self.wish(step, view + 1);
        }
    }

    pub(super) fn on_advance(&mut self, step: &mut Step, from: RelayId, qc: Qc) {
        let Vote { view, phase, block: id } = qc.vote;
        if id.height <= self.height() {
            return;
        }
        let Some(block) = self.known_block(&id) else {
            let decided = if phase == Phase::Commit { id.height } else { id.height - 1 };
            return self.catch_up.claim(from, decided);
        };
        if phase != Phase::Commit && view < self.view() {
            return;
        }
        if from != self.context.me && !self.is_valid(&qc) {
            return step.effects.blame(from, Offence::Certificate);
        }
        self.enter(step, view);
        match phase {
            Phase::Prepare => {
                self.raise_high(step, Certified { block, qc });
                self.vote(step, Phase::PreCommit, id);
            }
            Phase::PreCommit => {
                let safety = &self.context.safety;
                if self.promises.lock.is_none_or(|lock| safety.rank(&qc.vote) > safety.rank(&lock)) {
                    self.promises.lock = Some(qc.vote);
                    self.persist_promises(step);
                }
                self.vote(step, Phase::Commit, id);
            }
            Phase::Commit => self.deliver(step, Decided { block, finality: Finality::Certificate(qc) }),
        }
    }

    /// The block of that id, if we hold it and it extends the tip.
    pub(super) fn known_block(&self, id: &BlockId) -> Option<Rc<Block>> {
        let candidate = self.candidate.as_ref().filter(|candidate| candidate.id == *id).map(|c| &c.block);
        let high = self.high.as_ref().filter(|high| high.qc.vote.block == *id).map(|high| &high.block);
        candidate.or(high).filter(|block| self.extends_tip(&block.header)).cloned()
    }

    pub(super) fn outranks_high(&self, qc: &Qc) -> bool {
        self.high
            .as_ref()
            .is_none_or(|high| self.context.safety.rank(&qc.vote) > self.context.safety.rank(&high.qc.vote))
    }

    pub(super) fn raise_high(&mut self, step: &mut Step, prepared: Certified) {
        if self.outranks_high(&prepared.qc) {
            step.effects.persist([Write::put(Table::High.key(), &prepared)]);
            self.high = Some(prepared);
        }
    }

    fn vote(&mut self, step: &mut Step, phase: Phase, block: BlockId) {
        let vote = Vote { view: self.view(), phase, block };
        if self.abstains() || !self.context.is_member(block.height) || !self.promises.allows(&vote) {
            return;
        }
        if self.promises.voted.replace(vote) != Some(vote) {
            self.persist_promises(step);
        }
        let signature = self.context.signer.sign(&vote.statement(&self.context.network.id));
        self.send(step, self.leader(), Message::Vote(vote, signature, self.fast_shares(&vote)));
    }
}
