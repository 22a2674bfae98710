//! All that a relay hands to other threads. These encodings are for its own workers and never for peers.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, format_of};
use rand::CryptoRng;

use super::history;
use crate::{
    beacon, founding, handover,
    ledger::{Verification, Verifier},
    mix::peeling,
    tally::work,
};

pub type JobId = u32;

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
    Rounds(Box<history::Job>),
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
format_of!(Finding, "job's finding", version 1, at most 64 << 20);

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
