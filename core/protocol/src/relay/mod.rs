//! All that a relay decides: the log, the ledger, the pool of pending transactions and the mix,
//! joined into one machine.

mod answers;
mod blocks;
mod closing;
mod intake;
mod pool;
mod queues;

use std::{
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

pub use blocks::PATIENCE_BLOCKS;
use ostraka_crypto::schnorr::PublicKey;
pub use pool::Pending;

use crate::{
    committee::RelayId,
    genesis::Params,
    ledger::{Leaf, Ledger, MixKey, MixKeys, Notice, Refusal, Transaction, Verification},
    machine::{self, Effect, Effects, Machine, Offence, Time},
    mix::{Mixer, mixer},
    poll::PollId,
    rondo_bft::{self, Header, Height, Replica, View},
    seat::{Seat, Votes},
    store::Table,
    wire::{PeerMessage, Request, Response},
};

/// The most transactions read from one message.
const MAX_PENDING_PER_MESSAGE: usize = 512;

pub type JobId = u32;

pub enum Input {
    /// Also the first input.
    Tick,
    Received(RelayId, PeerMessage),
    /// The ticket comes back with the answer.
    Asked(u32, Request),
    Verified(JobId, Vec<bool>),
}

pub struct Job {
    pub id: JobId,
    pub work: Verification,
}

pub enum Output {
    Answer(u32, Response),
    Delivered(Header),
    Entered { view: View, leader: RelayId },
}

#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub height: Height,
    pub time: Time,
    pub view: View,
    pub leader: RelayId,
    pub epoch: u64,
    /// The last block is current, and this relay's mix key and admissions are in the log.
    pub ready: bool,
    pub pending: usize,
    pub unverified: usize,
    pub held_packets: usize,
}

pub struct Relay {
    seat: Rc<Seat>,
    replica: Replica,
    mixer: Mixer,
    ledger: Ledger,
    pool: pool::Pool,
    queues: queues::Queues,
    review: Option<blocks::Review>,
    /// Closing statements, for polls that are not closed.
    drained: BTreeMap<PollId, Votes>,
    /// Organisers that this relay admits and the log does not show yet.
    unadmitted: Vec<PublicKey>,
    /// Whether the log showed a mix key that this relay holds, at the last current block.
    mixing: bool,
    /// The height when the current view began.
    view_began: Height,
    jobs: JobId,
    /// Inputs wait here until the replica's earlier effects are dealt with, so that writes stay in order.
    to_replica: VecDeque<rondo_bft::Input>,
}

impl Machine for Relay {
    type Input = Input;
    type Message = PeerMessage;
    type Job = Job;
    type Output = Output;

    fn step(&mut self, now: Time, input: Input) -> Effects<Self> {
        let mut effects = Effects::default();
        self.ledger.saved();
        let done = self.handle(now, input, &mut effects).and_then(|()| self.run_replica(now, &mut effects));
        if let Err(damage) = done.and_then(|()| self.verify_next(&mut effects)) {
            effects.push(Effect::Halt(damage.to_string()));
        }
        effects
    }
}

/// Separates damage to our own store, which stops the relay, from a refusal, which does not.
fn unless_damaged<T>(result: Result<T, Refusal>) -> Result<Result<T, Refusal>, Refusal> {
    match result {
        Err(damage @ Refusal::Damaged(_)) => Err(damage),
        other => Ok(other),
    }
}

impl Relay {
    /// Resumes from the store. The seed must be fresh and secret.
    pub fn new(seat: Seat, organisers: Vec<PublicKey>, now: Time, seed: [u8; 32]) -> Result<Self, Refusal> {
        let seat = Rc::new(seat);
        let replica = Replica::new(seat.clone(), now)?;
        let ledger =
            Ledger::new(seat.network.clone(), seat.store.clone(), replica.tip().map(|tip| &tip.header))?;
        let mut pool = pool::Pool::default();
        for pending in seat.store.read_all(Table::Pending)? {
            pool.insert(pending, &ledger, replica.height())?;
        }
        Ok(Self {
            mixer: Mixer::new(seat.clone(), seed)?,
            view_began: replica.height(),
            queues: queues::Queues::default(),
            review: None,
            drained: BTreeMap::new(),
            unadmitted: organisers,
            mixing: false,
            jobs: 0,
            to_replica: VecDeque::new(),
            seat,
            replica,
            ledger,
            pool,
        })
    }

    pub fn status(&self, now: Time) -> Status {
        Status {
            height: self.replica.height(),
            time: self.replica.time(),
            view: self.replica.view(),
            leader: self.replica.leader(),
            epoch: self.seat.network.roster.epoch(self.replica.height()),
            ready: self.is_current(now) && self.mixing && self.unadmitted.is_empty(),
            pending: self.pool.len(),
            unverified: self.queues.len(),
            held_packets: self.mixer.held(),
        }
    }

    fn params(&self) -> &Params {
        &self.seat.network.params
    }

    fn is_current(&self, now: Time) -> bool {
        now <= self.replica.time() + self.params().freshness()
    }

    fn handle(&mut self, now: Time, input: Input, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        match input {
            Input::Tick => {
                self.to_replica.push_back(rondo_bft::Input::Tick);
                self.mix(now, mixer::Input::Tick, effects)?;
            }
            Input::Received(from, _) if !self.seat.committee(self.replica.height() + 1).contains(from) => {}
            Input::Received(from, PeerMessage::Bft(message)) => {
                self.to_replica.push_back(rondo_bft::Input::Received(from, message));
            }
            Input::Received(from, PeerMessage::Pending(transactions)) => {
                for transaction in transactions.into_iter().take(MAX_PENDING_PER_MESSAGE) {
                    // Any other refusal may only mean that one of us is a block behind.
                    if unless_damaged(self.take(transaction, Some(from), effects))? == Err(Refusal::Signature)
                    {
                        effects.blame(from, Offence::Transaction);
                        break;
                    }
                }
            }
            Input::Received(from, PeerMessage::Drained(poll, signature)) => {
                self.on_drained(from, poll, signature, effects)?;
            }
            Input::Received(_, PeerMessage::Packet(packet)) => {
                self.mix(now, mixer::Input::Packet(packet), effects)?
            }
            Input::Asked(ticket, request) => {
                let response = unless_damaged(self.answer(now, request, effects))?;
                effects
                    .push(Effect::Emit(Output::Answer(ticket, response.unwrap_or_else(Response::Refused))));
            }
            Input::Verified(job, verdicts) => {
                self.on_intake_verdicts(job, &verdicts, effects)?;
                self.on_review_verdicts(job, &verdicts, effects);
            }
        }
        Ok(())
    }

    fn run_replica(&mut self, now: Time, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        while let Some(input) = self.to_replica.pop_front() {
            let before = self.replica.height();
            for request in effects.adopt(self.replica.step(now, input), PeerMessage::Bft) {
                match request {
                    machine::Request::Run(rondo_bft::Job::Build(header)) => {
                        self.to_replica.push_back(rondo_bft::Input::Built(self.build(header)));
                    }
                    machine::Request::Run(rondo_bft::Job::Check(block)) => self.check(&block, effects)?,
                    machine::Request::Emit(rondo_bft::Output::Delivered(block)) => {
                        self.deliver(&block, effects)?;
                        effects.push(Effect::Emit(Output::Delivered(block.header.clone())));
                    }
                    machine::Request::Emit(rondo_bft::Output::Entered(view)) => {
                        (self.view_began, self.review) = (self.replica.height(), None);
                        effects.push(Effect::Emit(Output::Entered { view, leader: self.replica.leader() }));
                    }
                }
            }
            if self.replica.height() > before && self.is_current(now) {
                self.after_block(now, effects)?;
            }
        }
        Ok(())
    }

    /// This relay's duties at each current block. Old blocks met while catching up call for none.
    fn after_block(&mut self, now: Time, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        let keys: MixKeys = self.ledger.read(&Leaf::MixKeys.key())?.unwrap_or_default();
        let logged: Option<MixKey> = keys.0.get(&self.seat.me).copied();
        let (height, time) = (self.replica.height(), self.replica.time());
        self.mix(now, mixer::Input::Block { height, time, logged }, effects)?;
        self.mixing = logged.is_some_and(|logged| self.mixer.holds(&logged));

        self.unadmitted.retain(|key| self.ledger.prove(&Leaf::Organiser(*key.bytes())).is_none());
        for organiser in self.unadmitted.clone().into_iter().take(8) {
            self.announce(Box::new(Notice::Admit(organiser)), effects);
        }
        self.press_debts(effects);
        self.state_drained(effects)
    }

    fn mix(&mut self, now: Time, input: mixer::Input, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        for machine::Request::Emit(output) in effects.adopt(self.mixer.step(now, input), PeerMessage::Packet)
        {
            match output {
                // There is nobody to tell of a refusal: the voter's page learns from the list.
                mixer::Output::Exit(ballot) => {
                    unless_damaged(self.take(Rc::new(Transaction::Ballot(ballot)), None, effects))?.ok();
                }
                mixer::Output::Announce(notice) => self.announce(notice, effects),
            }
        }
        Ok(())
    }
}
