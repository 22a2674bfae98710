//! All that a relay hands to other threads. These encodings are for its own workers and never for peers.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::format_of;
use rand::CryptoRng;

use crate::{
    beacon, founding,
    ledger::{Verification, Verifier},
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
}
format_of!(Work, "job", version 1, at most 2000 << 20);

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Finding {
    Verdicts(Vec<bool>),
    Founding(Box<founding::Finding>),
    Tally(work::Finding),
    Beacon(beacon::jobs::Finding),
}
format_of!(Finding, "job's finding", version 1, at most 64 << 20);

#[derive(Default)]
pub struct Worker(Verifier);

impl Worker {
    pub fn run(&mut self, work: &Work, rng: &mut impl CryptoRng) -> Finding {
        match work {
            Work::Verify(verification) => Finding::Verdicts(self.0.run(verification, rng)),
            Work::Founding(job) => Finding::Founding(Box::new(job.run())),
            Work::Tally(job) => Finding::Tally(job.run(rng)),
            Work::Beacon(job) => Finding::Beacon(job.run(&mut self.0.generators)),
        }
    }
}
