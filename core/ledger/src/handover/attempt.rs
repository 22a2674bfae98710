//! How far a handover has come, and who may do what next.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::{genesis::Params, roster::Tenure};
use ostraka_crypto::{
    Digest, NetworkId, Transcript,
    schnorr::{PublicKey, SecretKey, Signature},
    sharing::holder,
};
use ostraka_machine::{Height, Millis, RelayId, Signers, Term, Time, committee::Committee};

use super::{Plan, work::Grievance};
use crate::refusal::{Refusal, require};

/// How long a step waits for relays that it can do without.
pub(super) fn grace(params: &Params) -> Millis {
    4 * params.timeout + 10 * params.period
}

/// One relay's part in a step.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Move {
    /// A transport key, and the proof that the relay holds it.
    Key(PublicKey, Signature),
    /// An encoded [`super::work::Dealing`].
    Deal(Vec<u8>),
    Complain(Grievance),
    /// The relay has stored its shares of the dealings that were chosen after so many complaints, and they have
    /// these verification keys.
    Acknowledge {
        strikes: u16,
        holders: Digest,
    },
}

fn possession(network: &NetworkId, serial: u32, relay: RelayId) -> Transcript {
    Transcript::new("transport key possession", network).with("handover", &serial).with("relay", &relay)
}

impl Move {
    pub fn key(network: &NetworkId, serial: u32, relay: RelayId, key: &SecretKey) -> Self {
        Self::Key(key.public(), key.sign(possession(network, serial, relay)))
    }

    pub fn proves_possession(&self, network: &NetworkId, serial: u32, relay: RelayId) -> bool {
        let Self::Key(key, signature) = self else { return true };
        signature.verify(key, possession(network, serial, relay))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Step {
    Keys,
    Dealings,
    Acknowledgements,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Stage {
    At(Step),
    Scheduled {
        term: Term,
        first: Height,
    },
    /// With the relays that it was waiting for.
    Failed(Step, Signers),
}

/// Frozen, as part of version 1 of the leaf of the committee's changes.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Attempt {
    pub stage: Stage,
    /// When the stage began.
    pub since: Time,
    pub keys: BTreeMap<RelayId, PublicKey>,
    /// In the order logged, without the cheats.
    pub dealers: Vec<RelayId>,
    /// Dealers that were proved to cheat.
    pub struck: Signers,
    /// The dealers that the new shares come from.
    pub chosen: Signers,
    pub acknowledgements: BTreeMap<RelayId, Digest>,
}

impl Attempt {
    pub fn new(since: Time) -> Self {
        let (keys, dealers, struck, chosen, acknowledgements) = Default::default();
        Self { stage: Stage::At(Step::Keys), since, keys, dealers, struck, chosen, acknowledgements }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.stage, Stage::At(_))
    }

    pub fn strikes(&self) -> u16 {
        self.struck.len() as u16
    }

    /// Spare dealings are welcome, in case a chosen one is struck.
    pub fn wants_dealing(&self, dealer: RelayId) -> bool {
        matches!(self.stage, Stage::At(Step::Dealings | Step::Acknowledgements))
            && !self.dealers.contains(&dealer)
            && !self.struck.contains(&dealer)
    }

    /// Dealings and complaints are verified elsewhere.
    pub fn take(
        &mut self,
        relay: RelayId,
        deed: &Move,
        (old, new): (&Committee, &Committee),
        time: Time,
    ) -> Result<(), Refusal> {
        let is_awaited = self.stage == Stage::At(Step::Acknowledgements)
            && self.keys.contains_key(&relay)
            && !self.acknowledgements.contains_key(&relay);
        match *deed {
            Move::Key(key, _) => {
                require(new.contains(relay), Refusal::NotMember)?;
                require(
                    self.stage == Stage::At(Step::Keys) && !self.keys.contains_key(&relay),
                    Refusal::Logged,
                )?;
                self.keys.insert(relay, key);
            }
            Move::Deal(_) => {
                require(old.contains(relay), Refusal::NotMember)?;
                require(self.wants_dealing(relay), Refusal::Logged)?;
                self.dealers.push(relay);
            }
            Move::Complain(Grievance { dealer, party, .. }) => {
                require(holder(party) == relay, Refusal::NotOwner)?;
                require(is_awaited && self.chosen.contains(&dealer), Refusal::Logged)?;
                self.dealers.retain(|other| *other != dealer);
                self.struck.insert(dealer);
                (self.chosen, self.acknowledgements) = Default::default();
                (self.stage, self.since) = (Stage::At(Step::Dealings), time);
            }
            Move::Acknowledge { strikes, holders } => {
                require(is_awaited && strikes == self.strikes(), Refusal::Logged)?;
                self.acknowledgements.insert(relay, holders);
            }
        }
        Ok(())
    }

    /// The verification keys that the most stake has acknowledged, and who did.
    fn acknowledged(&self, new: &Committee) -> Option<(Digest, Signers)> {
        let mut camps = BTreeMap::<Digest, Signers>::new();
        self.acknowledgements
            .iter()
            .for_each(|(relay, holders)| _ = camps.entry(*holders).or_default().insert(*relay));
        camps.into_iter().max_by_key(|(_, camp)| new.weights().stake(camp))
    }

    fn done(&self, step: Step, new: &Committee) -> Signers {
        match step {
            Step::Keys => self.keys.keys().copied().collect(),
            Step::Dealings => self.dealers.iter().copied().collect(),
            Step::Acknowledgements => self.acknowledged(new).map(|(_, camp)| camp).unwrap_or_default(),
        }
    }

    /// The relays that have not done their part in the step.
    pub fn awaited(&self, step: Step, old: &Committee, new: &Committee) -> Signers {
        &if step == Step::Dealings { old } else { new }.ids() - &self.done(step, new)
    }

    /// Runs at the start of each block. Returns the new tenure, once.
    pub fn press(
        &mut self,
        plan: &Plan,
        present: &Tenure,
        params: &Params,
        (height, time): (Height, Time),
    ) -> Option<Tenure> {
        let (Stage::At(step), old, new) = (self.stage.clone(), &present.committee, &plan.committee) else {
            return None;
        };
        let (done, awaited) = (self.done(step, new), self.awaited(step, old, new));
        // Those without a transport key will never acknowledge.
        let is_hopeless =
            step == Step::Acknowledgements && awaited.iter().all(|relay| !self.keys.contains_key(relay));
        let can_do_without = new.is_quorum(&done)
            && new.weights().shares(&done) >= new.thresholds().quorum()
            && awaited.is_subset(&old.ids());
        let may_go_on =
            can_do_without && (awaited.is_empty() || is_hopeless || time >= self.since + grace(params));
        let covers = |dealers: &Signers| old.weights().shares(dealers) >= old.thresholds().some_honest();
        let mut tenure = None;
        self.stage = match step {
            Step::Keys if may_go_on => Stage::At(Step::Dealings),
            Step::Dealings if covers(&done) => {
                let mut firsts =
                    (1..=self.dealers.len()).map(|count| self.dealers.iter().copied().take(count).collect());
                self.chosen = firsts.find(covers)?;
                Stage::At(Step::Acknowledgements)
            }
            Step::Acknowledgements if may_go_on => {
                let (term, first, holders) =
                    (present.term + 1, params.horizon(height), Some(self.acknowledged(new)?.0));
                tenure = Some(Tenure {
                    term,
                    first,
                    committee: new.clone(),
                    addresses: plan.addresses.clone(),
                    holders,
                });
                Stage::Scheduled { term, first }
            }
            _ if time >= self.since + plan.patience => Stage::Failed(step, awaited),
            _ => return None,
        };
        self.since = time;
        tenure
    }
}
