//! Boots the relays and runs their jobs, and decides what they are charged for.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_consensus::{
    beacon::{
        GeneratorCache, Secret, Subset,
        jobs::{self, Prepared, Task},
    },
    context::RelayContext,
};
use ostraka_crypto::{
    breeze::{Commitment, Setup},
    encoding::{Format, decode, encode},
};
use ostraka_ledger::Verification;
use ostraka_machine::{Height, RelayId, Time};
use ostraka_relay::{Finding, Work, Worker};
use ostraka_sim::{Rng, disk::Disk, keys};
use ostraka_wire::PeerMessage;
use rand::SeedableRng;

use super::relay::{Input, Relay};
use crate::{Micros, Outcome, founded::Founded, meter::Meter, network::Driver};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Every relay runs every job. The log has modelled signatures, and its steps are free.
    BeaconAlone,
    /// The log has real BLS. One relay checks each dealer's offer, and one the subset. The others are
    /// charged its time.
    OnTheLog,
}

/// A dealer's offer that one relay has found right, and what that took.
struct Checked {
    setup: Setup,
    commitment: Commitment,
    took: Micros,
}

impl Checked {
    /// A signature that differs from the product's fails the run, when its dealer checks it.
    fn acknowledge(&self, epoch: u64, party: RelayId, secret: &Secret) -> Finding {
        let statement = self.setup.transcript("breeze acknowledgement").with("commitment", &self.commitment);
        let signature = encode(&secret.key().sign(statement)).try_into().ok();
        let checked = Prepared::Checked { dealer: self.commitment.dealer, party, signature };
        Finding::Beacon(jobs::Finding { epoch, result: jobs::Outcome::Preparation(checked) })
    }
}

pub struct Staging<'a> {
    /// By all relays, under the figure for each kind of job.
    pub spent: BTreeMap<&'static str, Micros>,
    founded: &'a Founded,
    meter: &'a Meter<'a>,
    mode: Mode,
    blocks: Height,
    /// One for all, as a relay's worker builds its tables once and keeps them for all epochs.
    worker: Worker,
    rng: Rng,
    generators: GeneratorCache,
    offers: BTreeMap<RelayId, Checked>,
    subset: Option<(Subset, Micros)>,
}

impl<'a> Staging<'a> {
    pub fn new(founded: &'a Founded, meter: &'a Meter<'a>, mode: Mode, blocks: Height) -> Self {
        Self {
            spent: BTreeMap::new(),
            founded,
            meter,
            mode,
            blocks,
            worker: Worker::default(),
            rng: Rng::seed_from_u64(0),
            generators: GeneratorCache::default(),
            offers: BTreeMap::new(),
            subset: None,
        }
    }

    pub fn nodes(&self) -> RelayId {
        self.founded.dealt.shares.len() as RelayId
    }

    /// Charges what another relay took for the like of this job, if one has run it.
    fn recall(&self, work: &Work) -> Option<Finding> {
        match work {
            Work::Verify(Verification::Subset(_, subset)) => {
                let (_, took) = self.subset.as_ref().filter(|(valid, _)| valid == subset)?;
                Some(self.meter.charge(*took, || Finding::Verdicts(vec![true])))
            }
            Work::Beacon(job) => {
                let Task::Check { secret, dealer, party, .. } = &job.task else { return None };
                let checked = self.offers.get(dealer)?;
                Some(
                    self.meter
                        .charge(checked.took, || checked.acknowledge(job.setting.epoch, *party, secret)),
                )
            }
            _ => None,
        }
    }

    /// A check that failed ends the run before it is recalled, since its relay blames someone.
    fn remember(&mut self, work: Work, took: Micros) -> Outcome {
        match work {
            Work::Verify(Verification::Subset(_, subset)) => self.subset = Some((subset, took)),
            Work::Beacon(job) => {
                if let Task::Check { dealer, commitment, .. } = &job.task {
                    let setup = job.setting.setup(&mut self.generators).ok_or("no setup")?;
                    let commitment = decode("commitment", commitment)?;
                    self.offers.insert(*dealer, Checked { setup, commitment, took });
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn figure(work: &Work) -> &'static str {
    match work {
        Work::Beacon(job) => match job.task {
            Task::Deal { .. } => "dealMillis",
            Task::Check { .. } => "checkOffersMillis",
            Task::Publish { .. } => "publishMillis",
            _ => "subsetMillis",
        },
        _ => "subsetMillis",
    }
}

impl<'a> Driver for Staging<'a> {
    type Machine = Relay<'a>;

    fn boot(&mut self, node: RelayId, disk: Rc<Disk>, now: Time) -> Outcome<Relay<'a>> {
        let (Founded { network, charter, dealt }, is_real) = (self.founded, self.mode == Mode::OnTheLog);
        let mut context = RelayContext::new(network.clone(), node, keys::signer(node, is_real), disk);
        context.charter = charter.clone().into();
        context.hold(dealt.shares[usize::from(node)].clone());
        Relay::new(context, now, self.blocks, (!is_real).then_some(self.meter))
    }

    fn tick() -> Input {
        Input::Tick
    }

    fn received(from: RelayId, message: PeerMessage) -> Input {
        Input::Received(from, message)
    }

    /// A job and its finding are encoded and decoded, as on their way to and from a thread.
    fn work(&mut self, _: RelayId, work: Work) -> Outcome<Input> {
        if let Some(finding) = self.recall(&work) {
            return Ok(Input::Worked(finding));
        }
        let (meter, before) = (self.meter, self.meter.now());
        let finding = self.worker.run(&Work::from_bytes(&work.to_bytes())?, &mut self.rng);
        let finding = Finding::from_bytes(&finding.to_bytes())?;
        let took = meter.now() - before;
        *self.spent.entry(figure(&work)).or_default() += took;
        if self.mode == Mode::OnTheLog {
            meter.charge(0, || self.remember(work, took))?;
        }
        Ok(Input::Worked(finding))
    }
}
