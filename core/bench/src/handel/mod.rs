//! Handel, from signing until every honest node holds the signatures of 99% of the honest nodes.

mod model;
mod scheme;
mod signer;

use std::rc::Rc;

use model::Model;
use ostraka_agreement::handel::Overlay;
use ostraka_crypto::{Digest, sharing::Party};
use ostraka_machine::Time;
use scheme::{Bls, Scheme};
use signer::Signers;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    Figures, Micros, Outcome,
    meter::Meter,
    network::{Network, Node},
};

/// The virtual time between two looks at a run.
const SLICE: Micros = 1_000;
const PATIENCE: Micros = 60_000_000;

/// What every fourth node does. They fall evenly on the regions, and at random in the tree.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Faults {
    None,
    Silent,
    /// It claims complete aggregates, which score highest and take a whole verification to refute.
    Invalid,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Signatures {
    Real,
    Modelled,
}

impl Faults {
    fn is_honest(self, node: Party) -> bool {
        self == Self::None || node % 4 != 3
    }
}

pub fn run(
    nodes: Party,
    faults: Faults,
    signatures: Signatures,
    cpu_time: &dyn Fn() -> Micros,
) -> Outcome<Figures> {
    let (overlay, meter) = (Rc::new(Overlay::new(nodes, &Digest::default())), Meter::new(cpu_time));
    match signatures {
        Signatures::Real => aggregate(nodes, faults, &Bls::new(nodes, overlay)?, cpu_time),
        Signatures::Modelled => {
            let model = Model::new(nodes, overlay, &meter)?;
            let mut figures = aggregate(nodes, faults, &model, &|| model.now())?;
            figures.extend(model.figures());
            Ok(figures)
        }
    }
}

/// Fails unless every honest node ends with one true certificate, and blames only invalid senders.
fn aggregate(
    nodes: Party,
    faults: Faults,
    scheme: &dyn Scheme,
    clock: &dyn Fn() -> Micros,
) -> Outcome<Figures> {
    let honest: Vec<usize> = (0..nodes).filter(|node| faults.is_honest(*node)).map(usize::from).collect();
    let threshold = (99 * honest.len()).div_ceil(100);
    let mut network =
        Network::new(Signers { scheme, faults, threshold, verifications: 0 }, nodes, Time(0), clock);
    let mut now = 0;
    while honest.iter().any(|&node| network.nodes[node].outputs.first().is_none_or(|(at, _)| *at > now)) {
        if now >= PATIENCE {
            return Err("not every honest node reached the threshold".into());
        }
        now += SLICE;
        network.run_until(now)?;
    }

    let honest: Vec<_> = honest.into_iter().map(|node| &network.nodes[node]).collect();
    let is_right = |node: &&Node<Signers>| match &node.outputs[..] {
        [(_, certificate)] => certificate.signers.len() >= threshold && scheme.is_genuine(certificate),
        _ => false,
    };
    if !honest.iter().all(is_right) {
        return Err("a certificate is false".into());
    }
    let count = honest.len() as f64;
    let mean = |figure: fn(&Node<Signers>) -> u64| {
        honest.iter().map(|node| figure(node) as f64).sum::<f64>() / count
    };
    Ok(Figures::from([
        ("nodes", f64::from(nodes)),
        ("threshold", threshold as f64),
        ("millis", mean(|node| node.outputs[0].0) / 1e3),
        ("slowestMillis", honest.iter().map(|node| node.outputs[0].0).max().unwrap_or(0) as f64 / 1e3),
        ("kilobytesPerNode", mean(|node| node.usage.sent_bytes) / 1e3),
        ("messagesPerNode", mean(|node| node.usage.messages)),
        ("cpuMillisPerNode", mean(|node| node.usage.cpu) / 1e3),
        ("verificationsPerNode", network.driver.verifications as f64 / count),
    ]))
}
