//! The baseline: a beacon whose output is the hash of a threshold BLS signature on the round's number.

use std::hint::black_box;

use ostraka_consensus::context::Votes;
use ostraka_crypto::{Digest, bls};
use ostraka_machine::RelayId;

use crate::{Micros, Outcome, founded::Founded, regions::delay};

/// Checking each share is slow, so only one round in this many is also timed that way.
const USUAL_EVERY: u64 = 8;

/// Times one relay in each round, and another in the next.
pub struct ThresholdBls<'a> {
    founded: &'a Founded,
    cpu_time: &'a dyn Fn() -> Micros,
    /// Of the degree-t sharing.
    keys: Vec<bls::SecretKey>,
    /// Each round's time when only the result is verified.
    best: Vec<Micros>,
    /// The same when each share from another relay is verified first.
    usual: Vec<Micros>,
}

impl<'a> ThresholdBls<'a> {
    pub fn new(founded: &'a Founded, cpu_time: &'a dyn Fn() -> Micros) -> Self {
        let keys = founded
            .dealt
            .shares
            .iter()
            .flat_map(|shares| shares.seal.low.own.values())
            .map(|share| share.secret_key())
            .collect();
        Self { founded, cpu_time, keys, best: Vec::new(), usual: Vec::new() }
    }

    pub fn rounds(&self) -> u64 {
        self.best.len() as u64
    }

    pub fn spent(&self) -> Micros {
        self.best.iter().chain(&self.usual).sum()
    }

    /// The mean round in the best form and in the usual one.
    pub fn millis(&self) -> (f64, f64) {
        let mean = |times: &[Micros]| times.iter().sum::<Micros>() as f64 / 1e3 / times.len() as f64;
        (mean(&self.best), mean(&self.usual))
    }

    /// The relay uses its own share and the first t to arrive, and ignores the rest for free.
    pub fn round(&mut self) -> Outcome {
        let (round, nodes) = (self.rounds(), self.keys.len() as RelayId);
        let (me, statement) = ((round % u64::from(nodes)) as RelayId, Digest::of("bls round", &round));
        let mut others: Vec<RelayId> = (0..nodes).filter(|other| *other != me).collect();
        others.sort_by_key(|other| delay(*other, me));
        others.truncate(self.founded.network.founders.committee.thresholds().tolerated());
        let received: Votes =
            others.into_iter().map(|other| (other, self.keys[usize::from(other)].sign(&statement))).collect();

        self.best.push(self.time(me, &statement, received.clone(), false)?);
        if round.is_multiple_of(USUAL_EVERY) {
            self.usual.push(self.time(me, &statement, received, true)?);
        }
        Ok(())
    }

    fn time(&self, me: RelayId, statement: &Digest, mut shares: Votes, checks_each: bool) -> Outcome<Micros> {
        let keys = &self.founded.dealt.shares[usize::from(me)].seal.low.verification_keys;
        let is_valid = |(signer, share): (&RelayId, &bls::Signature)| {
            keys[signer].public_key().is_some_and(|key| share.verify([&key], statement))
        };
        let before = (self.cpu_time)();
        if checks_each && !shares.iter().all(is_valid) {
            return Err("a BLS share is wrong".into());
        }
        shares.insert(me, self.keys[usize::from(me)].sign(statement));
        let signature = bls::Signature::interpolate(&shares).ok_or("a BLS share does not decode")?;
        if !signature.verify([&self.founded.charter.keys.seal], statement) {
            return Err("the BLS signature is wrong".into());
        }
        black_box(Digest::of("bls output", &signature));
        Ok((self.cpu_time)() - before)
    }
}
