//! One key generation in ristretto255, from the first dealing until the links fall silent.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_agreement::adkg::{Adkg, Both, Identity, Input, Job, Keys, Message};
use ostraka_crypto::{
    Digest,
    encoding::{decode, encode},
    schnorr::{PublicKey, SecretKey},
    sharing::{Group, Party, Ristretto, Scalar, polynomial::Polynomial},
};
use ostraka_machine::{Millis, Time, thresholds::Thresholds};
use ostraka_sim::disk::Disk;

use crate::{
    Figures, Micros, Outcome,
    network::{Driver, Network, Node},
};

const NETWORK: Digest = Digest([7; 32]);
const EPOCH: Millis = 1_800_000_000_000;
const PATIENCE: Micros = 600_000_000;

struct Parties(BTreeMap<Party, PublicKey>);

fn secret(party: Party) -> SecretKey {
    SecretKey::from_seed(&NETWORK, &Digest::of("benchmark key", &party).0)
}

impl Driver for Parties {
    type Machine = Adkg<Ristretto>;

    fn boot(&mut self, node: Party, disk: Rc<Disk>, _: Time) -> Outcome<Self::Machine> {
        let own = Identity::new(NETWORK, Digest::default(), self.0.clone(), secret(node))?;
        Ok(Adkg::new(own, Digest::of("benchmark seed", &node).0, &*disk)?)
    }

    fn tick() -> Input<Ristretto> {
        Input::Tick
    }

    fn received(from: Party, message: Message<Ristretto>) -> Input<Ristretto> {
        Input::Received(from, message)
    }

    /// The job and its finding cross as bytes, as they do to and from a worker.
    fn work(&mut self, _: Party, job: Job<Ristretto>) -> Outcome<Input<Ristretto>> {
        let finding = decode::<Job<Ristretto>>("job", &encode(&job))?.run();
        Ok(Input::Worked(decode("finding", &encode(&finding))?))
    }
}

pub fn run(nodes: Party, cpu_time: &dyn Fn() -> Micros) -> Outcome<Figures> {
    let parties = Parties((0..nodes).map(|party| (party, secret(party).public())).collect());
    let mut network = Network::new(parties, nodes, Time(EPOCH), cpu_time);
    if !network.run_until(PATIENCE)? || network.nodes.iter().any(|node| node.outputs.len() != 1) {
        return Err("not every node ended, once, with keys".into());
    }
    check(&network.nodes.iter().map(|node| &node.outputs[0].1).collect::<Vec<_>>())?;

    let finished = |node: &Node<Parties>| node.outputs[0].0;
    Ok(Figures::from([
        ("nodes", f64::from(nodes)),
        ("seconds", network.mean(finished) / 1e6),
        ("slowestSeconds", network.nodes.iter().map(finished).max().unwrap_or(0) as f64 / 1e6),
        ("cpuSecondsPerNode", network.mean(|node| node.usage.cpu) / 1e6),
        ("megabytesPerNode", network.mean(|node| node.usage.sent_bytes) / 1e6),
        ("messagesPerNode", network.mean(|node| node.usage.messages)),
    ]))
}

/// All nodes have the same public keys, and shares of that one key at exactly the two degrees.
fn check(keys: &[&Keys<Ristretto>]) -> Outcome {
    let (first, thresholds) = (keys[0], Thresholds { parties: keys.len() });
    if keys.iter().any(|k| k.public_key != first.public_key || k.verification_keys != first.verification_keys)
    {
        return Err("the nodes disagree on the public keys".into());
    }
    let public = |scalar| Ristretto::combine_public(&[(scalar, Ristretto::generator())]);
    let holds = |threshold, listed: &BTreeMap<Party, Ristretto>, pick: fn(Both<_>) -> Scalar<Ristretto>| {
        let shares: BTreeMap<_, _> = (0..).zip(keys.iter().map(|own| pick(own.shares))).collect();
        let whole = Polynomial::interpolate(&shares);
        whole.coefficients().len() == threshold
            && public(whole.coefficient(0)) == first.public_key
            && *listed == shares.iter().map(|(&party, &share)| (party, public(share))).collect()
    };
    let Both { low, high } = &first.verification_keys;
    let sound = holds(thresholds.some_honest(), low, |shares| shares.low)
        && holds(thresholds.quorum(), high, |shares| shares.high);
    if sound { Ok(()) } else { Err("the shares are not of the public key".into()) }
}
