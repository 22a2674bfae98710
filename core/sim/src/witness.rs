//! The beacon's promises, which honest relays must keep in every scenario.

use std::collections::BTreeSet;

use ostraka_consensus::{beacon::Message, block::Header};
use ostraka_crypto::Digest;
use ostraka_machine::{Height, RelayId, Time, committee::Committee};

use crate::{Verdict, ensure};

pub struct Witness {
    byzantine: BTreeSet<RelayId>,
    /// What honest relays have output, from round 1.
    pub outputs: Vec<Digest>,
    /// How many times honest relays have revealed their shares of a dealer.
    pub reveals: u64,
}

impl Witness {
    pub fn new(byzantine: BTreeSet<RelayId>) -> Self {
        Self { byzantine, outputs: Vec::new(), reveals: 0 }
    }

    /// An honest relay, whose last round was `last`, has finished this one.
    pub fn finished(&mut self, last: Height, round: Height, output: Digest) -> Verdict {
        ensure(round == last + 1, "gap", || format!("round {round} came after {last}"))?;
        if round.0 as usize > self.outputs.len() {
            ensure(!self.outputs.contains(&output), "repeat", || format!("round {round} repeats a value"))?;
            self.outputs.push(output);
        }
        ensure(self.outputs[round.0 as usize - 1] == output, "disagreement", || {
            format!("round {round} has two values")
        })
    }

    /// An honest relay has delivered this block. Nothing is promised if more than t are Byzantine.
    pub fn delivered(&self, header: &Header, committee: &Committee) -> Verdict {
        let weights = committee.weights();
        let is_mixed = weights.stake(&self.byzantine) > weights.tolerated()
            || !header.beacon.dealers.is_subset(&self.byzantine);
        ensure(is_mixed, "bias", || format!("round {} has no honest dealer", header.height))
    }

    /// An honest relay sends this, having delivered these blocks, with a clock that is at most this.
    pub fn sent(&mut self, delivered: &[Header], clock: Time, message: &Message) -> Verdict {
        let last = match message {
            Message::Shares(_, shares) => shares.keys().copied().max().unwrap_or(Height(0)),
            Message::Proofs(first, proofs) => *first + proofs.len() as u64 - 1,
            Message::Reveal { dealer, .. } => {
                self.reveals += 1;
                return ensure(self.byzantine.contains(dealer), "exposure", || {
                    format!("shares of the honest dealer {dealer} were revealed")
                });
            }
            _ => Height(0),
        };
        let is_due = last == Height(0)
            || delivered.get(last.0 as usize - 1).is_some_and(|header| header.time <= clock);
        ensure(is_due, "early-share", || {
            format!("a share of round {last} left at height {} and time {clock}", delivered.len())
        })
    }
}
