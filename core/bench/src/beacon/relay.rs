//! The product's replica and beacon, joined as a relay joins them, but with no ledger.

use std::{collections::VecDeque, rc::Rc};

use ostraka_consensus::{
    beacon::{
        self, Beacon, Epoch, Setting,
        jobs::{self, Prepared},
    },
    block::{Block, BlockId, Header},
    context::RelayContext,
    rondo_bft::{self, Replica},
};
use ostraka_crypto::{Digest, encoding::Format};
use ostraka_ledger::{Body, Verification};
use ostraka_machine::{Effect, EffectList, Effects, Fatal, ForOwner, Height, Machine, RelayId, Time, View};
use ostraka_relay::{Finding, Work};
use ostraka_sim::keys;
use ostraka_wire::PeerMessage;

use crate::{Outcome, meter::Meter};

/// Of the first view, which is the only one.
pub const LEADER: RelayId = 0;

pub enum Input {
    Tick,
    Received(RelayId, PeerMessage),
    Worked(Finding),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Delivered(Height),
    Round(Height, Digest),
}

pub struct Relay<'a> {
    context: Rc<RelayContext>,
    replica: Replica,
    beacon: Beacon,
    /// Present if the replica's steps are not to be charged.
    waiver: Option<&'a Meter<'a>>,
    /// The log ends here.
    last: Height,
    /// The leader's, once it has built the first block.
    epoch: Option<Epoch>,
    unbuilt: Option<Header>,
    /// The block whose subset is with the worker.
    unchecked: Option<BlockId>,
    to_replica: VecDeque<rondo_bft::Input>,
}

impl Machine for Relay<'_> {
    type Input = Input;
    type Message = PeerMessage;
    type Job = Work;
    type Output = Event;

    fn step(&mut self, now: Time, input: Input) -> Effects<Self> {
        let mut effects = EffectList::default();
        if let Err(cause) = self.handle(now, input, &mut effects) {
            effects.push(Effect::Halt(Fatal::damaged(cause)));
        }
        effects
    }
}

impl<'a> Relay<'a> {
    pub fn new(
        context: RelayContext,
        now: Time,
        last: Height,
        waiver: Option<&'a Meter<'a>>,
    ) -> Outcome<Self> {
        let context = Rc::new(context);
        Ok(Self {
            replica: Replica::new(context.clone(), now)?,
            beacon: Beacon::new(context.clone(), keys::beacon_secret(context.me), None, None)?,
            context,
            waiver,
            last,
            epoch: None,
            unbuilt: None,
            unchecked: None,
            to_replica: VecDeque::new(),
        })
    }

    fn handle(&mut self, now: Time, input: Input, effects: &mut Effects<Self>) -> Outcome {
        match input {
            Input::Tick => {
                self.run_beacon(now, beacon::Input::Tick, effects)?;
                self.to_replica.push_back(rondo_bft::Input::Tick);
            }
            Input::Received(from, PeerMessage::Bft(message)) => {
                self.to_replica.push_back(rondo_bft::Input::Received(from, message));
            }
            // A leader hurries the dealers of a network's first epoch, which then has parcels. Later
            // epochs have time for all acknowledgements, and this one stands for them. So nobody heeds
            // the leader, and a beacon learns who leads only with its dealing.
            Input::Received(_, PeerMessage::Beacon(beacon::Message::Want { .. })) => {}
            Input::Received(from, PeerMessage::Beacon(message)) => {
                self.run_beacon(now, beacon::Input::Received(from, message), effects)?;
            }
            Input::Worked(Finding::Beacon(finding)) => {
                if matches!(finding.result, jobs::Outcome::Preparation(Prepared::Published(_))) {
                    self.run_beacon(now, beacon::Input::Entered(View(0)), effects)?;
                }
                self.run_beacon(now, beacon::Input::Worked(finding), effects)?;
            }
            Input::Worked(Finding::Verdicts(verdicts)) => {
                let block = self.unchecked.take().ok_or("no block awaits a verdict")?;
                self.to_replica.push_back(rondo_bft::Input::Checked { block, valid: verdicts == [true] });
            }
            Input::Received(..) | Input::Worked(_) => return Err("an input is of another machine".into()),
        }
        self.run_replica(now, effects)
    }

    fn run_beacon(&mut self, now: Time, input: beacon::Input, effects: &mut Effects<Self>) -> Outcome {
        for request in effects.adopt(self.beacon.step(now, input), PeerMessage::Beacon) {
            match request {
                ForOwner::Run(job) => effects.push(Effect::Run(Work::Beacon(Box::new(job)))),
                ForOwner::Emit(beacon::Output::Gathered) => self.build(now)?,
                ForOwner::Emit(beacon::Output::Round(round, output)) => {
                    effects.push(Effect::Emit(Event::Round(round, output)));
                }
            }
        }
        Ok(())
    }

    fn run_replica(&mut self, now: Time, effects: &mut Effects<Self>) -> Outcome {
        while let Some(input) = self.to_replica.pop_front() {
            let stepped = match self.waiver {
                Some(meter) => meter.charge(0, || self.replica.step(now, input)),
                None => self.replica.step(now, input),
            };
            for request in effects.adopt(stepped, PeerMessage::Bft) {
                match request {
                    ForOwner::Run(rondo_bft::Job::Build(header)) => {
                        self.unbuilt = Some(header).filter(|header| header.height <= self.last);
                        self.build(now)?;
                    }
                    ForOwner::Run(rondo_bft::Job::Check(block)) => self.check(&block, effects)?,
                    ForOwner::Emit(rondo_bft::Output::Delivered(block)) => {
                        effects.push(Effect::Emit(Event::Delivered(block.header.height)));
                        self.run_beacon(now, beacon::Input::Delivered(block), effects)?;
                    }
                    ForOwner::Emit(rondo_bft::Output::Entered(_)) => return Err("the view changed".into()),
                }
            }
        }
        Ok(())
    }

    /// Builds the block that the log has asked for, unless it is the first and has no subset yet.
    fn build(&mut self, now: Time) -> Outcome {
        let subset = self.beacon.subset(0).cloned();
        let Some(header) = self.unbuilt.take_if(|header| header.height > Height(1) || subset.is_some())
        else {
            return Ok(());
        };
        if let Some(subset) = &subset {
            let whole = Setting::of(&self.context, 0).sizes().dealing(0);
            if subset.dealings.values().any(|dealing| dealing.len() != whole) {
                return Err("a dealing has parcels".into());
            }
            let dealers = subset.dealings.keys().copied().collect();
            let parties = self.context.committee(Height::FIRST).thresholds().parties as u16;
            self.epoch = Some(Epoch {
                first_round: Height(1),
                dealers,
                parties,
                commitments: subset.commitments.clone(),
            });
        }
        let beacon =
            self.epoch.clone().and_then(|epoch| epoch.commitment(header.height)).ok_or("no commitment")?;
        let body = Body { subset, transactions: Vec::new() }.to_bytes();
        let header = Header { time: now, body: Block::body_digest(&body), beacon, ..header };
        self.to_replica.push_back(rondo_bft::Input::Built(Block { header, body }));
        Ok(())
    }

    fn check(&mut self, block: &Block, effects: &mut Effects<Self>) -> Outcome {
        let id = block.header.id();
        match Body::from_bytes(&block.body)?.subset {
            Some(subset) => {
                self.unchecked = Some(id);
                let setting = Setting::of(&self.context, 0);
                effects.push(Effect::Run(Work::Verify(Verification::Subset(setting, subset))));
            }
            None => self.to_replica.push_back(rondo_bft::Input::Checked { block: id, valid: true }),
        }
        Ok(())
    }
}
