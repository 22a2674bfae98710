//! A quorum's approvals of its successor, by their own keys. The holders of the network's seal cannot forge one.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, NetworkId, encoding::Format, format_of, schnorr::Signature};
use ostraka_machine::{RelayId, Time, committee::Committee};

use super::{Approval, Plan, SignedApproval};

/// A leaf of the state, for each term that was planned under the second rules or after they were agreed.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Mandate {
    pub plan: Plan,
    /// Until when each approval held, and its signature.
    pub approvals: BTreeMap<RelayId, (Time, Signature)>,
}
format_of!(Mandate, "mandate of a committee", version 1, at most Plan::MAX_BYTES + (20 << 10));

impl Mandate {
    pub fn is_from(&self, network: &NetworkId, committee: &Committee) -> bool {
        let plan = self.plan.to_bytes();
        let is_signed = |(&relay, &(until, signature)): (&RelayId, &(Time, Signature))| {
            let approval = Approval { serial: self.plan.serial, plan: plan.clone(), until };
            committee.members().get(&relay).is_some_and(|member| {
                SignedApproval { relay, approval, signature }.is_signed(network, member)
            })
        };
        committee.is_quorum(&self.approvals.keys().copied().collect()) && self.approvals.iter().all(is_signed)
    }
}

/// A relay's last approval, kept until a quorum makes a mandate of it.
#[derive(BorshSerialize, BorshDeserialize)]
pub(crate) struct KeptApproval {
    pub plan: Option<Digest>,
    pub serial: u32,
    pub until: Time,
    pub signature: Signature,
}
format_of!(KeptApproval, "kept approval", version 1, at most 128);
