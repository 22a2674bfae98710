//! What operators approve, and how their approvals add up.

use std::{collections::BTreeMap, rc::Rc};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::{
    genesis::Params,
    roster::{Addresses, Tenure},
};
use ostraka_crypto::{
    Digest, NetworkId, Transcript,
    encoding::Format,
    format_of,
    schnorr::{SecretKey, Signature},
};
use ostraka_machine::{
    Encoded, Height, Millis, RelayId, Signers, Time,
    committee::{Committee, Member},
};

use super::{Attempt, MAX_DEALING_BYTES, Proposal, Stage, Upgrade, attempt::grace, work};
use crate::refusal::{Refusal, require};

const DAY: Millis = 86_400_000;
const MAX_APPROVAL_DAYS: Millis = 30;
const MAX_PATIENCE_DAYS: Millis = 7;
const MAX_ADDRESSES: usize = 8;
const MAX_ADDRESS_BYTES: usize = 300;

fn refusal(cause: impl ToString) -> Refusal {
    Refusal::Handover(cause.to_string())
}

/// The next committee.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Plan {
    /// How many changes a quorum approved before. So an approval serves for one attempt.
    pub serial: u32,
    pub committee: Rc<Committee>,
    pub addresses: Addresses,
    /// How long each step may take.
    pub patience: Millis,
}
format_of!(Plan, "plan for a committee", version 1, at most 256 << 10);

impl Plan {
    pub fn id(&self) -> Digest {
        Digest::of("plan", &self.to_bytes())
    }
}

pub struct Entrant {
    pub member: Member,
    pub addresses: Vec<String>,
}

/// A plan, by how it differs from the present committee. With no difference it renews the shares.
#[derive(Default)]
pub struct Amendment {
    /// For a member, this replaces its addresses.
    pub joining: Vec<Entrant>,
    pub leaving: Signers,
    /// By name. Others keep theirs, and a newcomer has 1.
    pub stakes: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Approval {
    pub serial: u32,
    /// An encoded [`Proposal`], since decoding is dear, and needed only once a quorum agrees. Empty, to withdraw.
    pub plan: Vec<u8>,
    /// A later approval replaces an earlier one.
    pub until: Time,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct SignedApproval {
    pub relay: RelayId,
    pub approval: Approval,
    pub signature: Signature,
}

/// Frozen, as part of version 1 of the leaf of the committee's changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Approved {
    /// None if withdrawn.
    pub plan: Option<Digest>,
    pub until: Time,
}

/// A leaf of the state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Succession {
    /// The transport key of every relay that was ever in a plan, by its number.
    pub numbers: Vec<Encoded>,
    /// That of the next change.
    pub serial: u32,
    pub approvals: BTreeMap<RelayId, Approved>,
    pub attempt: Option<Attempt>,
    /// None while the rules have never been raised.
    pub upgrade: Option<Upgrade>,
}

impl Approval {
    pub fn logged(&self) -> Approved {
        Approved { plan: (!self.plan.is_empty()).then(|| Digest::of("plan", &self.plan)), until: self.until }
    }

    /// With the relay's beacon key, which is cheaper to check than its BLS key: anybody can submit one.
    pub fn sign(self, network: &NetworkId, relay: RelayId, key: &SecretKey) -> SignedApproval {
        SignedApproval { relay, signature: key.sign(self.statement(network, relay)), approval: self }
    }

    fn statement(&self, network: &NetworkId, relay: RelayId) -> Transcript {
        Transcript::new("operator approval", network)
            .with("relay", &relay)
            .with("approval", &(self.serial, self.logged()))
    }
}

impl SignedApproval {
    pub fn is_signed(&self, network: &NetworkId, by: &Member) -> bool {
        self.signature.verify(&by.beacon_key, self.approval.statement(network, self.relay))
    }
}

impl Succession {
    pub fn new(founders: &Committee) -> Self {
        let numbers = founders.members().values().map(|member| member.transport).collect();
        Self { numbers, serial: 0, approvals: BTreeMap::new(), attempt: None, upgrade: None }
    }

    pub fn number_of(&self, transport: &Encoded) -> Option<RelayId> {
        self.numbers.iter().position(|known| known == transport).map(|number| number as RelayId)
    }

    /// Who approves this plan at this time.
    pub fn backers(&self, plan: &Digest, time: Time) -> Signers {
        let backs = |approved: &Approved| approved.plan == Some(*plan) && time <= approved.until;
        self.approvals.iter().filter(|(_, approved)| backs(approved)).map(|(relay, _)| *relay).collect()
    }

    /// Refuses until the last handover has failed or its term has begun.
    pub fn check_idle(&self, present: &Tenure) -> Result<(), Refusal> {
        let is_over = |attempt: &Attempt| match attempt.stage {
            Stage::Scheduled { term, .. } => term <= present.term,
            _ => !attempt.is_running(),
        };
        require(
            self.attempt.as_ref().is_none_or(is_over),
            refusal("another change is under way; wait for its end"),
        )
    }

    /// The same whoever makes it, and in whichever order the entrants are named.
    pub fn plan(
        &self,
        present: &Tenure,
        mut amendment: Amendment,
        patience: Millis,
        params: &Params,
    ) -> Result<Plan, Refusal> {
        let (old, mut addresses) = (&present.committee, present.addresses.clone());
        let staked = |(id, member): (&RelayId, &Member)| {
            (*id, (member.clone(), old.weights().stake(&[*id].into()) as u32))
        };
        let mut members: BTreeMap<_, _> = old.members().iter().map(staked).collect();
        let mut fresh = self.numbers.len() as RelayId..;
        amendment.joining.sort_by_key(|entrant| entrant.member.transport);
        amendment.joining.sort_by(|a, b| a.member.name.cmp(&b.member.name));
        for Entrant { member, addresses: own } in amendment.joining {
            require(
                member.proves_possession(),
                refusal(format_args!("{:?} does not prove that it holds its keys", member.name)),
            )?;
            let id = self.number_of(&member.transport).or_else(|| fresh.next()).unwrap_or_default();
            let stake = members.get(&id).map_or(1, |(_, stake)| *stake);
            members.insert(id, (member, stake));
            addresses.insert(id, own);
        }
        for id in amendment.leaving {
            members.remove(&id).ok_or_else(|| refusal(format_args!("relay {id} is not in the committee")))?;
            addresses.remove(&id);
        }
        for (name, stake) in amendment.stakes {
            let named = members.values_mut().find(|(member, _)| member.name == name);
            named
                .ok_or_else(|| refusal(format_args!("no relay of the new committee is called {name:?}")))?
                .1 = stake;
        }
        let committee = Rc::new(Committee::staked(members).map_err(refusal)?);
        let mut names: Vec<_> = committee.members().values().map(|member| &member.name).collect();
        names.sort_unstable();
        require(names.is_sorted_by(|a, b| a < b), refusal("two relays would have one name"))?;
        let plan = Plan { serial: self.serial, committee, addresses, patience };
        self.numbered(&plan, old, params).map(|_| plan)
    }

    /// The numbers with the plan's newcomers, if the plan is in order. Their proofs of possession are for those
    /// who approve it to check.
    fn numbered(&self, plan: &Plan, old: &Committee, params: &Params) -> Result<Vec<Encoded>, Refusal> {
        let (mut numbers, new) = (self.numbers.clone(), &plan.committee);
        for (id, member) in new.members() {
            if usize::from(*id) == numbers.len() && !numbers.contains(&member.transport) {
                numbers.push(member.transport);
            }
            let is_itself = numbers.get(usize::from(*id)) == Some(&member.transport)
                && old.members().get(id).is_none_or(|known| known == member);
            require(
                is_itself,
                refusal(format_args!("{:?} is known with another name or other keys", member.name)),
            )?;
        }
        let fit = |own: &Vec<String>| {
            own.len() <= MAX_ADDRESSES && own.iter().all(|it| it.len() <= MAX_ADDRESS_BYTES)
        };
        let is_bounded = plan.addresses.values().all(fit) && plan.to_bytes().len() <= Plan::MAX_BYTES;
        require(is_bounded && plan.serial == self.serial, refusal("the plan is malformed or too long"))?;
        let least = 2 * grace(params);
        require(
            (least..=MAX_PATIENCE_DAYS * DAY).contains(&plan.patience),
            refusal(format_args!(
                "each step needs from {} seconds to {MAX_PATIENCE_DAYS} days",
                least.div_ceil(1_000)
            )),
        )?;
        params.check_dealings(new).map_err(refusal)?;
        // A committee must also be able to hand over to its like.
        require(
            [old, new].iter().all(|from| work::largest_dealing(from, new) <= MAX_DEALING_BYTES),
            refusal("these stakes take too many shares to hand over; use simpler ratios"),
        )?;
        Ok(numbers)
    }

    /// Returns the plan if this approval completes the quorum for one. Its attempt has then begun.
    pub fn approve(
        &mut self,
        SignedApproval { relay, approval, .. }: &SignedApproval,
        present: &Tenure,
        params: &Params,
        (height, time): (Height, Time),
    ) -> Result<Option<Plan>, Refusal> {
        require(present.committee.contains(*relay), Refusal::NotMember)?;
        let is_news = self.approvals.get(relay).is_none_or(|known| known.until < approval.until);
        require(approval.serial >= self.serial && is_news, Refusal::Logged)?;
        require(approval.serial == self.serial, Refusal::Busy)?;
        self.check_idle(present)?;
        require(
            (time..=time + MAX_APPROVAL_DAYS * DAY).contains(&approval.until)
                && approval.plan.len() <= Plan::MAX_BYTES,
            refusal(format_args!(
                "an approval lasts up to {MAX_APPROVAL_DAYS} days; check this machine's clock"
            )),
        )?;
        let approved = approval.logged();
        self.approvals.insert(*relay, approved);
        if !approved.plan.is_some_and(|plan| present.committee.is_quorum(&self.backers(&plan, time))) {
            return Ok(None);
        }
        let plan = match Proposal::from_bytes(&approval.plan).map_err(refusal)? {
            Proposal::Committee(plan) => {
                self.numbers = self.numbered(&plan, &present.committee, params)?;
                self.attempt = Some(Attempt::new(time));
                Some(plan)
            }
            Proposal::Rules(raise) => {
                self.upgrade = Some(raise.schedule(self.upgrade, height)?);
                None
            }
        };
        (self.serial, self.approvals) = (self.serial + 1, BTreeMap::new());
        Ok(plan)
    }
}
