//! The operators' side of a simulated change of committee, and what must hold after one.

use std::collections::BTreeMap;

use ostraka_consensus::charter::{Charter, Holding, Shares, Sharing};
use ostraka_crypto::{
    encoding::Format,
    sharing::{Group, Party, Scalar, polynomial::Polynomial},
};
use ostraka_ledger::{
    Leaf, Refusal,
    handover::{Amendment, Approval, Entrant, Plan, Proposal, Stage, Succession},
};
use ostraka_machine::{Millis, RelayId, Signers, store::Table};
use ostraka_wire::Request;

use crate::{
    Verdict, ensure,
    federation::Sim,
    keys::{self, PARAMS},
};

/// Joining relays must be the lowest numbers that are unused, or ones that have been in a plan.
pub fn amendment(joining: &[RelayId], leaving: &[RelayId], stakes: &[(RelayId, u32)]) -> Amendment {
    Amendment {
        joining: joining
            .iter()
            .map(|id| Entrant { member: keys::member(*id), addresses: Vec::new() })
            .collect(),
        leaving: leaving.iter().copied().collect(),
        stakes: stakes.iter().map(|(id, stake)| (keys::member(*id).name, *stake)).collect(),
    }
}

impl Sim {
    /// As the honest relay that is furthest has it.
    pub fn succession(&self) -> Succession {
        self.leaf(self.foremost(), Leaf::Succession).unwrap()
    }

    pub fn plan(&self, amendment: Amendment, patience: Millis) -> Result<Plan, Refusal> {
        self.succession().plan(self.stage.present(), amendment, patience, &PARAMS)
    }

    pub fn approval(&self, relay: RelayId, plan: &Plan) -> Request {
        self.approval_of(relay, plan.serial, &Proposal::Committee(plan.clone()))
    }

    pub fn approval_of(&self, relay: RelayId, serial: u32, proposal: &Proposal) -> Request {
        let approval = Approval { serial, plan: proposal.to_bytes(), until: self.now + 86_400_000 };
        Request::Approval(Box::new(approval.sign(
            &self.stage.network.id,
            relay,
            &keys::beacon_secret(relay).key(),
        )))
    }

    /// Every honest operator approves. The handover has then begun.
    pub fn approve(&mut self, plan: &Plan) -> Verdict {
        let approvals: Vec<_> =
            self.honest().into_iter().map(|host| self.approval(self.hosts[host].id, plan)).collect();
        for approval in &approvals {
            self.ask(self.honest()[0], approval.clone())?;
        }
        approvals.into_iter().try_for_each(|approval| self.log(approval))
    }

    /// Until the handover has failed, or its term has begun.
    pub fn await_handover(&mut self) -> Verdict<Stage> {
        for _ in 0..3_000 {
            match self.succession().attempt.unwrap().stage {
                Stage::At(_) => {}
                Stage::Scheduled { first, .. } if self.stage.height() < first => {}
                ended => return Ok(ended),
            }
            self.run_for(PARAMS.period)?;
        }
        ensure(false, "stall", || format!("the handover never ended: {:?}", self.succession()))
            .map(|()| unreachable!())
    }

    pub fn shares(&self, host: usize) -> Vec<Shares> {
        self.store(host).read_all(Table::Shares).unwrap()
    }

    /// The honest members' stored shares give both secret keys, fewer than a threshold do not, and nothing older
    /// remains. Returns the members that have none.
    pub fn audit_keys(&self) -> Verdict<Signers> {
        let (tenure, honest) = (self.stage.present(), self.honest());
        let keys = self.store(honest[0]).read::<Charter>(&Table::Charter.key()).unwrap().unwrap().keys;
        let (mut held, mut bare) = (Vec::new(), Signers::new());
        for &host in &honest {
            let mut own = self.shares(host);
            let is_clean = own.iter().all(|it| it.term == tenure.term)
                && self.store(host).get(&Table::Inbox.key()).is_none();
            ensure(is_clean, "kept-key", || format!("host {host} holds old shares or a transport key"))?;
            bare.extend(own.is_empty().then_some(self.hosts[host].id));
            held.append(&mut own);
        }
        let is_same = |shares: &Shares| {
            shares.keys().is_some_and(|own| (own.seal, own.ballot) == (keys.seal, keys.ballot))
        };
        let [low, high] = [Sharing::Low, Sharing::High].map(|sharing| sharing.threshold(&tenure.committee));
        let is_whole = !held.is_empty()
            && held.iter().all(is_same)
            && give(held.iter().map(|it| &it.ballot), low, held[0].public_keys.1) == Some(true)
            && give(held.iter().map(|it| &it.seal.low), low, held[0].public_keys.0) == Some(true)
            && give(held.iter().map(|it| &it.seal.high), high, held[0].public_keys.0) != Some(false);
        ensure(is_whole, "lost-key", || {
            format!("the honest shares of term {} do not give the keys", tenure.term)
        })?;
        Ok(bare)
    }
}

/// Whether the shares lie on one polynomial of exactly this threshold, through the key. None if they are too few.
fn give<'a, G: Group>(
    holdings: impl Iterator<Item = &'a Holding<G>>,
    threshold: usize,
    key: G,
) -> Option<bool> {
    let shares: BTreeMap<Party, Scalar<G>> = holdings.flat_map(|holding| holding.own.clone()).collect();
    let polynomial = (shares.len() >= threshold).then(|| Polynomial::interpolate(&shares))?;
    Some(
        polynomial.coefficients().len() == threshold
            && G::combine_public(&[(polynomial.coefficient(0), G::generator())]) == key,
    )
}

pub const PATIENCE: Millis = 60_000;

pub fn begin(sim: &mut Sim, amendment: Amendment) {
    let plan = sim.plan(amendment, PATIENCE).unwrap();
    sim.approve(&plan).unwrap();
}

pub fn change(sim: &mut Sim, amendment: Amendment) -> Stage {
    begin(sim, amendment);
    let stage = sim.await_handover().unwrap();
    sim.heal().unwrap();
    stage
}
