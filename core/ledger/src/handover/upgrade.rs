//! Raising the version of the rules, which operators approve as they do a new committee.
//!
//! The proposal travels in an approval's opaque bytes. So a relay of any release logs approvals of it alike, and
//! releases can mix until a quorum has approved.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_machine::{Height, RulesVersion};

use crate::refusal::{Refusal, require};

/// What operators approve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Raise {
    pub to: RulesVersion,
    /// If the log is past it when the quorum is complete, the rules rise with the next block.
    pub from: Height,
}

/// A raise that a quorum has approved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Upgrade {
    pub before: RulesVersion,
    pub to: RulesVersion,
    /// The first block under the new rules.
    pub from: Height,
}

impl Upgrade {
    /// The rules of a block at or after the one that logged the last upgrade.
    pub fn rules_at(last: Option<Self>, height: Height) -> RulesVersion {
        last.map_or(RulesVersion::FIRST, |last| if height < last.from { last.before } else { last.to })
    }
}

impl Raise {
    /// For a quorum that is complete in the block of this height. It replaces an upgrade that is still ahead.
    ///
    /// Whether we know the version does not matter here: relays that do and relays that do not must log the same.
    pub fn schedule(self, last: Option<Upgrade>, height: Height) -> Result<Upgrade, Refusal> {
        let before = Upgrade::rules_at(last, height);
        let cause = format!("the network already follows version {before} of the rules");
        require(self.to > before, Refusal::Handover(cause))?;
        Ok(Upgrade { before, to: self.to, from: self.from.max(height + 1) })
    }
}
