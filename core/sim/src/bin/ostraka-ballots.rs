//! Signs a ballot for every voter of a real network's yes/no poll, for the benchmarks. It is the pages' code, which is
//! several times faster outside WASM.
//!
//! It reads lines of hex: the network's id, a relay's answers with the poll's definition and with a reading, and then
//! each voter's secret. It writes a line of hex for each ballot, in the order of the roll.

use std::{error::Error, io::Write, thread};

use ostraka_ballot::Answer;
use ostraka_consensus::charter::Charter;
use ostraka_crypto::{
    Digest,
    encoding::Format,
    ring::{Issue, Ring},
    schnorr::SecretKey,
};
use ostraka_ledger::{
    ballot::{BlankBallot, VoterKeys},
    poll::{Spec, ring_sizes},
};
use ostraka_sim::Rng;
use ostraka_wire::Response;
use rand::{RngExt, SeedableRng};

fn main() -> Result<(), Box<dyn Error>> {
    let lines = std::io::stdin().lines().map(|line| Ok(hex::decode(line?)?));
    let lines: Vec<Vec<u8>> = lines.collect::<Result<_, Box<dyn Error>>>()?;
    let [network, spec, reading, secrets @ ..] = &lines[..] else { return Err("too few lines".into()) };
    let (Response::SpecV2(spec), Response::Reading(reading)) =
        (Response::from_bytes(spec)?, Response::from_bytes(reading)?)
    else {
        return Err("those are not a version 2 poll's definition and a reading".into());
    };
    let (network, spec) = (Digest(network[..].try_into()?), Spec::from(*spec));
    let (instance, ballot_key) = (spec.id().0, Charter::from_bytes(&reading.charter)?.keys.ballot);
    let key = |seed: &[u8]| SecretKey::from_seed(&network, seed.try_into().unwrap());
    let door = key(&secrets[0][32..]);
    let mut voters: Vec<_> = secrets.iter().map(|secret| key(&secret[..32])).collect();
    voters.sort_by_key(|voter| *voter.public().bytes());

    let (threads, mut rest) = (thread::available_parallelism()?.get(), &voters[..]);
    for (index, size) in (0..).zip(ring_sizes(voters.len() as u32, spec.ring_size)) {
        let members = rest.split_off(..size as usize).unwrap();
        let ring = Ring::new(members.iter().map(SecretKey::public).collect())?;
        let cast = |voter: &SecretKey| {
            let rng = &mut Rng::from_seed(*voter.public().bytes());
            let answers = spec.encode(&[Answer::Choice { options: vec![rng.random_range(0..3)] }]).unwrap();
            let keys = VoterKeys { device: &key(&rng.random::<[u8; 32]>()), door: Some(&door) };
            let issue = Issue { network, instance, ring: &ring };
            let blank = BlankBallot::new(issue, (index, Some(0)), voter, ballot_key, rng).unwrap();
            hex::encode(blank.cast(&answers, keys, rng).to_bytes()) + "\n"
        };
        let signed: String = thread::scope(|scope| {
            let parts = members.chunks(members.len().div_ceil(threads));
            let workers =
                Vec::from_iter(parts.map(|it| scope.spawn(|| String::from_iter(it.iter().map(cast)))));
            workers.into_iter().map(|worker| worker.join().unwrap()).collect()
        });
        std::io::stdout().write_all(signed.as_bytes())?;
    }
    Ok(())
}
