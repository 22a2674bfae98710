//! Following the committee and the rules, and changing them.

use std::collections::BTreeMap;

use ostraka_client as client;
use ostraka_client::CommitteeState;
use ostraka_consensus::beacon;
use ostraka_crypto::encoding::Format;
use ostraka_ledger::{
    Refusal,
    handover::{self, Approval, Entrant, Raise, Stage, Step, Upgrade},
    warrant::Warrant,
};
use ostraka_machine::{RulesVersion, Signers, Time};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    boundary::{Code, Result, bytes, export, import, invalid, round_number},
    network::{CommitteeInfo, NetworkView, read_descriptor},
    query::export_query,
};

const APPROVAL_MILLIS: u64 = 7 * 86_400_000;

#[wasm_bindgen]
impl NetworkView {
    /// Takes the proof of a committee, in hex. Throws unless it is of this network.
    pub fn learn(&mut self, warrant: &str) -> Result<()> {
        let bytes = hex::decode(warrant)
            .map_err(|_| Code::Malformed.because("the proof of a committee is not in hex"))?;
        self.0.learn(&Warrant::from_bytes(&bytes).map_err(|cause| Code::Malformed.because(cause))?)?;
        Ok(())
    }

    pub fn term(&self) -> u32 {
        self.0.tenure().term
    }

    /// A later term that has begun, and whose committee is not known yet.
    #[wasm_bindgen(js_name = unknownTerm)]
    pub fn unknown_term(&self) -> Option<u32> {
        self.0.unknown_term()
    }
}

#[wasm_bindgen]
pub struct WarrantFetch(client::WarrantFetch);
export_query!(WarrantFetch);

#[wasm_bindgen]
impl WarrantFetch {
    #[wasm_bindgen(constructor)]
    pub fn new(term: u32) -> Self {
        Self(client::WarrantFetch::new(term))
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum ChangeStep {
    Keys,
    Dealings,
    Acknowledgements,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "state", rename_all = "camelCase")]
pub enum ChangeProgress {
    /// With the relays that have not done their part.
    Running {
        step: ChangeStep,
        awaited: Vec<u16>,
    },
    Failed {
        step: ChangeStep,
        awaited: Vec<u16>,
    },
    /// The keys are handed over. The term begins with this block.
    Scheduled {
        first: u64,
    },
    Done {
        first: u64,
    },
}

/// The last change that a quorum approved.
#[derive(Serialize, Tsify)]
pub struct Change {
    id: String,
    committee: CommitteeInfo,
    progress: ChangeProgress,
    /// Old relays that were proved to deal false shares.
    cheats: Vec<u16>,
}

#[derive(Serialize, Tsify)]
pub struct FederationStatus {
    height: u64,
    term: u32,
    /// The version of the rules that the next block follows.
    rules: u16,
    /// A rise of the rules that a quorum has approved, and that lies ahead.
    #[tsify(optional)]
    upgrade: Option<RulesUpgrade>,
    committee: CommitteeInfo,
    /// The plan that each relay approves at present.
    approvals: Vec<Backing>,
    #[tsify(optional)]
    change: Option<Change>,
}

#[derive(Serialize, Tsify)]
pub struct RulesUpgrade {
    to: u16,
    /// The first block under those rules.
    from: u64,
}

#[derive(Serialize, Tsify)]
pub struct RulesProposal {
    /// The same for all operators who mean the same change.
    id: String,
    /// In hex.
    plan: String,
}

/// The highest version of the rules that this release knows.
#[wasm_bindgen(js_name = knownRules)]
pub fn known_rules() -> u16 {
    RulesVersion::LATEST.0
}

#[derive(Serialize, Tsify)]
pub struct Backing {
    relay: u16,
    plan: String,
}

#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Amendment {
    joining: Vec<Joining>,
    leaving: Vec<u16>,
    /// Names, each with its stake.
    stakes: Vec<(String, u32)>,
    /// How long each step of the handover may take, in milliseconds.
    patience: u64,
}

#[derive(Deserialize, Tsify)]
pub struct Joining {
    /// From its descriptor.
    member: String,
    addresses: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Proposal {
    /// The same for all operators who mean the same change.
    id: String,
    committee: CommitteeInfo,
    /// In hex.
    plan: String,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct CommitteeQuery(client::CommitteeQuery);
export_query!(CommitteeQuery);

#[wasm_bindgen]
impl CommitteeQuery {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn status(&self, view: &NetworkView) -> Result<Ts<FederationStatus>> {
        let (CommitteeState { header, succession, plan }, tenure) = (self.found()?, view.0.tenure());
        let name = |step| match step {
            Step::Keys => ChangeStep::Keys,
            Step::Dealings => ChangeStep::Dealings,
            Step::Acknowledgements => ChangeStep::Acknowledgements,
        };
        let list = |relays: &Signers| relays.iter().copied().collect();
        let change = plan.as_ref().zip(succession.attempt.as_ref()).map(|(plan, attempt)| Change {
            id: plan.id().to_string(),
            committee: CommitteeInfo::new(&plan.committee, &plan.addresses),
            progress: match attempt.stage {
                Stage::At(step) => ChangeProgress::Running {
                    step: name(step),
                    awaited: list(&attempt.awaited(step, &tenure.committee, &plan.committee)),
                },
                Stage::Failed(step, ref awaited) => {
                    ChangeProgress::Failed { step: name(step), awaited: list(awaited) }
                }
                Stage::Scheduled { first, .. } if header.height < first => {
                    ChangeProgress::Scheduled { first: first.0 }
                }
                Stage::Scheduled { first, .. } => ChangeProgress::Done { first: first.0 },
            },
            cheats: list(&attempt.struck),
        });
        let current = succession.approvals.iter().filter(|(_, approved)| header.time <= approved.until);
        let rules = Upgrade::rules_at(succession.upgrade, header.height + 1);
        let ahead = succession.upgrade.filter(|upgrade| upgrade.to > rules);
        export(&FederationStatus {
            rules: rules.0,
            upgrade: ahead.map(|Upgrade { to, from, .. }| RulesUpgrade { to: to.0, from: from.0 }),
            height: header.height.0,
            term: tenure.term,
            committee: CommitteeInfo::new(&tenure.committee, &tenure.addresses),
            approvals: current
                .filter_map(|(&relay, it)| Some(Backing { relay, plan: it.plan?.to_string() }))
                .collect(),
            change,
        })
    }

    /// Of the relay with this transport key, if it was ever in an approved plan.
    #[wasm_bindgen(js_name = numberOf)]
    pub fn number_of(&self, transport: &str) -> Result<Option<u16>> {
        Ok(self.found()?.succession.number_of(&bytes("the transport key", transport)?))
    }

    pub fn propose(&self, view: &NetworkView, amendment: Ts<Amendment>) -> Result<Ts<Proposal>> {
        let (Amendment { joining, leaving, stakes, patience }, tenure) =
            (import(&amendment)?, view.0.tenure());
        let entrant =
            |Joining { member, addresses }| Ok(Entrant { member: read_descriptor(&member)?, addresses });
        let amendment = handover::Amendment {
            joining: joining.into_iter().map(entrant).collect::<Result<_>>()?,
            leaving: leaving.into_iter().collect(),
            stakes: BTreeMap::from_iter(stakes),
        };
        let succession = &self.found()?.succession;
        succession.check_idle(tenure)?;
        let plan = succession.plan(tenure, amendment, patience, &view.0.network().params).map_err(invalid)?;
        let committee = CommitteeInfo::new(&plan.committee, &plan.addresses);
        export(&Proposal { id: plan.id().to_string(), committee, plan: hex::encode(plan.to_bytes()) })
    }

    /// A raise of the rules, from the next block after the quorum or from this later one.
    #[wasm_bindgen(js_name = proposeRules)]
    pub fn propose_rules(
        &self,
        view: &NetworkView,
        rules: f64,
        from: Option<f64>,
    ) -> Result<Ts<RulesProposal>> {
        let (CommitteeState { header, succession, .. }, known) = (self.found()?, RulesVersion::LATEST);
        let to = (1..=known.0).find(|to| f64::from(*to) == rules).map(RulesVersion);
        let to =
            to.ok_or_else(|| invalid(format_args!("this release knows the rules up to version {known}")))?;
        let raise = Raise {
            to,
            from: from
                .map(round_number)
                .transpose()
                .map_err(|_| invalid("a block's height is a whole number from 1 on"))?
                .unwrap_or_default(),
        };
        succession.check_idle(view.0.tenure())?;
        raise.schedule(succession.upgrade, header.height + 1).map_err(invalid)?;
        let proposal = handover::Proposal::Rules(raise);
        export(&RulesProposal { id: proposal.id().to_string(), plan: hex::encode(proposal.to_bytes()) })
    }

    /// Signs the plan of a [`Proposal`] or a [`RulesProposal`] from this reading; or, if it is empty, withdraws an approval.
    pub fn approve(&self, view: &NetworkView, secret: &str, plan: &str) -> Result<SignedApproval> {
        let (CommitteeState { header, succession, .. }, tenure) = (self.found()?, view.0.tenure());
        succession.check_idle(tenure)?;
        let key = beacon::Secret::from_seed(&bytes("the relay's secret", secret)?).key();
        let own = tenure.committee.members().iter().find(|(_, member)| member.beacon_key == key.public());
        let (&relay, _) = own.ok_or(Refusal::NotMember)?;
        let earlier = succession.approvals.get(&relay).map_or(Time(0), |approved| approved.until);
        let (plan, until) =
            (hex::decode(plan).map_err(invalid)?, (header.time + APPROVAL_MILLIS).max(earlier + 1));
        Ok(SignedApproval(Approval { serial: succession.serial, plan, until }.sign(
            &view.0.network().id,
            relay,
            &key,
        )))
    }

    /// Whether the log has it, or has moved past it.
    pub fn shows(&self, approval: &SignedApproval) -> Result<bool> {
        let (succession, signed) = (&self.found()?.succession, &approval.0);
        let is_there =
            succession.approvals.get(&signed.relay).is_some_and(|it| it.until >= signed.approval.until);
        Ok(is_there || succession.serial > signed.approval.serial)
    }

    /// Makes the next run hand this in first, and read again.
    pub fn submit(&mut self, approval: &SignedApproval) {
        self.0 = client::CommitteeQuery::after(approval.0.clone());
    }

    #[wasm_bindgen(js_name = lookAgain)]
    pub fn look_again(&mut self) {
        self.0 = client::CommitteeQuery::default();
    }

    fn found(&self) -> Result<&CommitteeState> {
        self.0.found().ok_or_else(|| invalid("the committee has not been read yet"))
    }
}

#[wasm_bindgen]
pub struct SignedApproval(handover::SignedApproval);
