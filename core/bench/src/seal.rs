//! What a block's seal adds to its latency, by the fast path and by the slow path alone.
//!
//! Each run takes one empty block through the product's replicas, with real BLS and dealt shares. Every
//! region leads once in each [`Mode`], and the modes take turns so that they meet the same noise.

use std::{collections::VecDeque, convert::Infallible, rc::Rc};

use ostraka_consensus::{
    block::{Anchor, Block, BlockId, Decided, Header, Vote},
    context::RelayContext,
    genesis::Params,
    rondo_bft::{Input, Job, Output, Replica},
    safety::{Promises, Safety},
};
use ostraka_crypto::encoding::Format;
use ostraka_ledger::Body;
use ostraka_machine::{
    Effect, EffectList, Effects, Fatal, ForOwner, Machine, RelayId, Time, View,
    store::{Table, Write},
};
use ostraka_sim::{
    disk::Disk,
    keys::{self, FOUNDED},
};
use ostraka_wire::PeerMessage;

use crate::{
    Figures, Micros, Outcome,
    founded::Founded,
    network::{Driver, Network},
    regions::REGIONS,
};

/// Long enough that a run has one block, and that no replica repeats a message.
const PARAMS: Params = Params { period: 10_000, timeout: 120_000, ..Params::LOCAL };

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// The baseline: no relay has shares.
    Unsealed,
    Slow,
    Fast,
}

/// No vote bears a fast share, so none is computed either.
struct SlowOnly;

impl Safety for SlowOnly {
    fn bears_fast_share(&self, _: &Vote) -> bool {
        false
    }
}

enum Event {
    Proposed,
    Finalised(BlockId),
    Sealed(Anchor),
}

/// A replica without a ledger. Like a relay, it builds and checks an empty block within the step.
struct Log(Replica);

impl Machine for Log {
    type Input = Option<(RelayId, PeerMessage)>;
    type Message = PeerMessage;
    type Job = Infallible;
    type Output = Event;

    fn step(&mut self, now: Time, input: Self::Input) -> Effects<Self> {
        let (mut effects, anchor) =
            (EffectList::default(), |log: &Self| log.0.tip().and_then(Decided::anchor));
        let was_sealed = anchor(self).is_some();
        let mut inputs = VecDeque::from([match input {
            Some((from, PeerMessage::Bft(message))) => Input::Received(from, message),
            _ => Input::Tick,
        }]);
        while let Some(input) = inputs.pop_front() {
            for request in effects.adopt(self.0.step(now, input), PeerMessage::Bft) {
                match request {
                    ForOwner::Run(Job::Build(header)) => {
                        let body = Body::default().to_bytes();
                        let header = Header { body: Block::body_digest(&body), ..header };
                        inputs.push_back(Input::Built(Block { header, body }));
                        effects.push(Effect::Emit(Event::Proposed));
                    }
                    ForOwner::Run(Job::Check(block)) => {
                        inputs.push_back(Input::Checked { block: block.header.id(), valid: true });
                    }
                    ForOwner::Emit(Output::Delivered(block)) => {
                        effects.push(Effect::Emit(Event::Finalised(block.header.id())));
                    }
                    ForOwner::Emit(Output::Entered(_)) => {
                        effects.push(Effect::Halt(Fatal::damaged("the view changed")))
                    }
                }
            }
        }
        if let Some(anchor) = anchor(self).filter(|_| !was_sealed) {
            effects.push(Effect::Emit(Event::Sealed(anchor)));
        }
        effects
    }
}

#[derive(Clone, Copy)]
struct Run<'a> {
    founded: &'a Founded,
    mode: Mode,
    leader: RelayId,
}

impl Driver for Run<'_> {
    type Machine = Log;

    fn boot(&mut self, node: RelayId, disk: Rc<Disk>, now: Time) -> Outcome<Log> {
        let Founded { network, charter, dealt } = self.founded;
        let promises = Promises { view: View(self.leader.into()), ..Promises::default() };
        disk.apply(Write::put(Table::Promises.key(), &promises));
        let mut context = RelayContext::new(network.clone(), node, Box::new(keys::secret(node)), disk);
        context.charter = charter.clone().into();
        if self.mode != Mode::Unsealed {
            context.hold(dealt.shares[usize::from(node)].clone());
        }
        if self.mode == Mode::Slow {
            context.safety = Box::new(SlowOnly);
        }
        Ok(Log(Replica::new(Rc::new(context), now)?))
    }

    fn tick() -> Option<(RelayId, PeerMessage)> {
        None
    }

    fn received(from: RelayId, message: PeerMessage) -> Option<(RelayId, PeerMessage)> {
        Some((from, message))
    }

    fn work(&mut self, _: RelayId, job: Infallible) -> Outcome<Option<(RelayId, PeerMessage)>> {
        match job {}
    }
}

/// When one node had the block final, and when it was done with it, since the proposal left.
struct Timing {
    finalised: Micros,
    done: Micros,
}

impl Run<'_> {
    /// Fails unless all nodes finalise one block and, where there are shares, have its one valid seal.
    fn timings(self, cpu_time: &dyn Fn() -> Micros) -> Outcome<Vec<Timing>> {
        let Founded { network: genesis, charter, dealt } = self.founded;
        let mut network = Network::new(self, dealt.shares.len() as RelayId, FOUNDED, cpu_time);
        network.run_until(2 * 1_000 * PARAMS.period - 1)?;

        let lead = &mut network.nodes[usize::from(self.leader)].outputs;
        let [(start, Event::Proposed), (_, Event::Finalised(block)), ..] = lead[..] else {
            return Err("the leader did not finalise its block".into());
        };
        lead.remove(0);
        let is_seal = |anchor: &Anchor| {
            anchor.header.id() == block && anchor.is_sealed(&genesis.id, &charter.keys.seal)
        };
        let anchor = match lead.last() {
            Some((_, Event::Sealed(anchor))) if is_seal(anchor) => Some(anchor.clone()),
            _ => None,
        };

        let timing = |outputs: &[(Micros, Event)]| match outputs {
            [(at, Event::Finalised(id))] if *id == block && self.mode == Mode::Unsealed => {
                Ok(Timing { finalised: at - start, done: at - start })
            }
            [(at, Event::Finalised(id)), (sealed, Event::Sealed(own))]
                if *id == block && Some(own) == anchor.as_ref() =>
            {
                Ok(Timing { finalised: at - start, done: sealed - start })
            }
            _ => Err("not every node ended, once, with the block and its seal".into()),
        };
        network.nodes.iter().map(|node| timing(&node.outputs)).collect()
    }
}

/// Means over the blocks of one mode, in milliseconds.
#[derive(Default)]
struct Latency {
    /// Xiang et al., definition 12: the longest that any node waits between finalising and the seal.
    longest_wait: f64,
    mean_wait: f64,
    /// From the proposal until a node is done, as a mean over nodes.
    end_to_end: f64,
}

impl Latency {
    fn add(&mut self, timings: &[Timing], blocks: RelayId) {
        let share = |micros: Micros| micros as f64 / 1e3 / f64::from(blocks);
        let waits = timings.iter().map(|timing| timing.done - timing.finalised);
        self.longest_wait += share(waits.clone().max().unwrap_or(0));
        self.mean_wait += share(waits.sum()) / timings.len() as f64;
        self.end_to_end += share(timings.iter().map(|timing| timing.done).sum()) / timings.len() as f64;
    }
}

pub fn run(nodes: RelayId, cpu_time: &dyn Fn() -> Micros) -> Outcome<Figures> {
    let (founded, blocks) = (&Founded::new(nodes, PARAMS)?, nodes.min(REGIONS as RelayId));
    let mut latencies = [Mode::Unsealed, Mode::Slow, Mode::Fast].map(|mode| (mode, Latency::default()));
    for leader in 0..blocks {
        for (mode, latency) in &mut latencies {
            latency.add(&Run { founded, mode: *mode, leader }.timings(cpu_time)?, blocks);
        }
    }
    let [unsealed, slow, fast] = latencies.map(|(_, latency)| latency);
    let added = |sealed: &Latency| sealed.end_to_end - unsealed.end_to_end;
    Ok(Figures::from([
        ("nodes", f64::from(nodes)),
        ("blocks", f64::from(blocks)),
        ("overheadCut", 1.0 - fast.longest_wait / slow.longest_wait),
        ("fastMillis", fast.longest_wait),
        ("slowMillis", slow.longest_wait),
        ("fastMeanMillis", fast.mean_wait),
        ("slowMeanMillis", slow.mean_wait),
        ("endToEndCut", 1.0 - added(&fast) / added(&slow)),
        ("endToEndFastMillis", fast.end_to_end),
        ("endToEndSlowMillis", slow.end_to_end),
        ("endToEndUnsealedMillis", unsealed.end_to_end),
    ]))
}
