//! All that a relay hands to other threads. These encodings are for its own workers and never for peers.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::{
    beacon::{self, Evidence, GeneratorCache},
    block::Anchor,
    founding,
};
use ostraka_crypto::{Digest, NetworkId, bls, format_of};
use ostraka_ledger::{Verification, Verifier, handover, tally::work};
use ostraka_machine::Height;
use ostraka_wire::mix::peeling;
use rand::CryptoRng;

pub type JobId = u32;

#[derive(Default)]
pub struct JobIds {
    last: JobId,
    /// The jobs up to this one began before a state transfer, and their machines are gone.
    void: JobId,
}

impl JobIds {
    pub fn next(&self) -> JobId {
        self.last.wrapping_add(1)
    }

    pub fn take(&mut self) -> JobId {
        self.last = self.next();
        self.void = self.void.min(self.last.saturating_sub(1));
        self.last
    }

    pub fn void_all(&mut self) {
        self.void = self.last;
    }

    pub fn is_void(&self, job: JobId) -> bool {
        (1..=self.void).contains(&job)
    }
}

pub struct Job {
    pub id: JobId,
    pub work: Work,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Work {
    Verify(Verification),
    Founding(Box<founding::Job>),
    Tally(Box<work::Job>),
    Beacon(Box<beacon::jobs::Job>),
    Handover(Box<handover::work::Job>),
    Rounds(Box<OldRounds>),
    Peel(peeling::Job),
}
format_of!(Work, "job", version 1, at most 2000 << 20);

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Finding {
    Verdicts(Vec<bool>),
    Founding(Box<founding::Finding>),
    Tally(work::Finding),
    Beacon(beacon::jobs::Finding),
    Handover(handover::work::Finding),
    Rounds(Vec<Digest>),
    Peeled(Vec<peeling::Opened>),
}
format_of!(Finding, "job's finding", version 1, at most 128 << 20);

/// Consecutive rounds.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct OldRounds {
    pub network: NetworkId,
    pub key: bls::PublicKey,
    pub first: Height,
    pub rounds: Vec<Evidence>,
}

impl OldRounds {
    /// Their outputs, up to the first that is false.
    pub fn run(&self, is_sealed: impl Fn(&Anchor) -> bool, generators: &mut GeneratorCache) -> Vec<Digest> {
        let check = |(round, evidence): (Height, &Evidence)| {
            let (header, output) = evidence.open(self.network, &is_sealed, generators).ok()?;
            (header.height == round).then_some(output)
        };
        self.first.onwards().zip(&self.rounds).map_while(check).collect()
    }
}

#[derive(Default)]
pub struct Worker(Verifier);

impl Worker {
    pub fn run(&mut self, work: &Work, rng: &mut impl CryptoRng) -> Finding {
        match work {
            Work::Verify(verification) => Finding::Verdicts(self.0.run(verification, rng)),
            Work::Founding(job) => Finding::Founding(Box::new(job.run())),
            Work::Handover(job) => Finding::Handover(job.run()),
            Work::Rounds(job) => Finding::Rounds(
                job.run(|anchor| anchor.is_sealed(&job.network, &job.key), &mut self.0.generators),
            ),
            Work::Tally(job) => Finding::Tally(job.run(rng)),
            Work::Beacon(job) => Finding::Beacon(job.run(&mut self.0.generators, rng)),
            Work::Peel(job) => Finding::Peeled(job.run()),
        }
    }
}
