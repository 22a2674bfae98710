//! A relay's copy of the log and of the state, which all its duties read.

use std::rc::Rc;

use ostraka_consensus::{
    block::{Anchor, Decided},
    context::RelayContext,
    genesis::Params,
    rondo_bft::Replica,
};
use ostraka_crypto::encoding::Format;
use ostraka_ledger::{Leaf, Ledger, warrant::Warrant};
use ostraka_machine::{Fatal, Height, Time};

pub struct Log {
    pub context: Rc<RelayContext>,
    /// It gets no input until the relay has its charter.
    pub replica: Replica,
    pub ledger: Ledger,
}

impl Log {
    pub fn new(context: Rc<RelayContext>, now: Time) -> Result<Self, Fatal> {
        let replica = Replica::new(context.clone(), now)?;
        let tip = replica.tip().map(|tip| &tip.block.header);
        let ledger = Ledger::new(context.network.clone(), context.store.clone(), tip)?;
        let log = Self { context, replica, ledger };
        log.share_roster();
        log.require_rules().map(|()| log)
    }

    /// After the ledger has moved.
    pub fn share_roster(&self) {
        self.context.roster.replace(self.ledger.roster().clone());
    }

    /// Comes before a block is built, checked or applied. Under rules that it does not know, a relay would
    /// take honest leaders for faulty, or reach another state than the others.
    pub fn require_rules(&self) -> Result<(), Fatal> {
        let (rules, known) = (self.ledger.rules(), self.context.known_rules);
        let cause = || {
            format!("the network follows version {rules} of the rules, and this release knows up to {known}")
        };
        if rules <= known { Ok(()) } else { Err(Fatal::Outdated(cause())) }
    }

    pub fn params(&self) -> &Params {
        &self.context.network.params
    }

    /// Of the last delivered block.
    pub fn height(&self) -> Height {
        self.replica.height()
    }

    pub fn has_charter(&self) -> bool {
        self.context.charter.get().is_some()
    }

    /// Whether the state is that of the last delivered block.
    pub fn is_in_step(&self) -> bool {
        self.ledger.is_whole() && self.ledger.height() == self.height()
    }

    pub fn is_current(&self, now: Time) -> bool {
        self.is_in_step() && now <= self.replica.time() + self.params().freshness()
    }

    /// What vouches for the state. None for a moment, while the last block has no seal.
    pub fn anchor(&self) -> Option<Anchor> {
        self.replica.tip().and_then(Decided::anchor).filter(|_| self.is_in_step())
    }

    pub fn warrant(&self) -> Result<Option<Warrant>, Fatal> {
        let Some((anchor, charter)) = self.anchor().zip(self.context.charter.get()) else { return Ok(None) };
        let (term, charter) = (anchor.header.term, charter.to_bytes());
        Ok(self.ledger.prove(&Leaf::Tenure(term))?.map(|tenure| Warrant { charter, anchor, term, tenure }))
    }

    /// A relay that is fewer blocks behind is sure to find its next one.
    pub fn least_history(&self) -> u64 {
        2 * u64::from(self.params().epoch_blocks)
    }
}
