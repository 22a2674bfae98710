//! All that a relay decides: the founding, the log, the ledger, the pool of pending transactions,
//! the mix, rooms' cascades, the tallies and the beacon, joined into one machine.

mod answers;
mod blocks;
mod closing;
mod counting;
mod gathering;
mod intake;
mod jobs;
mod pool;
mod queues;
mod rooms;
mod rounds;
mod sponsoring;

use std::{
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

pub use blocks::PATIENCE_BLOCKS;
pub use jobs::{Finding, Job, JobId, Work, Worker};
use ostraka_crypto::{
    Digest,
    schnorr::{PublicKey, SecretKey},
};
pub use pool::Pending;
pub use sponsoring::Organisers;

use crate::{
    beacon::{self, Beacon},
    committee::RelayId,
    founding::{self, Founding},
    genesis::Params,
    ledger::{Leaf, Ledger, MixKey, MixKeys, Refusal, Transaction},
    machine::{self, Effect, Effects, Machine, Offence, Time},
    mix::{Mixer, mixer},
    poll::PollId,
    rondo_bft::{self, Header, Height, Replica, View},
    room::cascade,
    seat::{Seat, Votes},
    store::Table,
    wire::{PeerMessage, Request, Response},
};

/// The most transactions read from one message.
const MAX_PENDING_PER_MESSAGE: usize = 512;

pub enum Input {
    /// Also the first input.
    Tick,
    Received(RelayId, PeerMessage),
    /// The ticket comes back with the answer.
    Asked(u32, Request),
    Worked(JobId, Finding),
}

pub enum Output {
    Answer(u32, Response),
    Delivered(Header),
    /// The last delivered block has its seal.
    Sealed(Height),
    /// The beacon has finished this round.
    Round(Height, Digest),
    /// [`Relay::round`] has all rounds up to this one.
    Published(Height),
    Entered {
        view: View,
        leader: RelayId,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub height: Height,
    pub time: Time,
    pub view: View,
    pub leader: RelayId,
    pub epoch: u64,
    /// The latest that the beacon has published.
    pub round: Height,
    /// The last block and round are current, and this relay's mix key and admissions are in the log.
    pub ready: bool,
    /// Whether it abstains, because it may have forgotten votes.
    pub recovering: bool,
    /// Whether it holds its shares of the network's keys.
    pub key_shares: bool,
    pub uncounted: usize,
    pub pending: usize,
    pub unverified: usize,
    pub held_packets: usize,
}

pub struct Relay {
    seat: Rc<Seat>,
    founding: Founding,
    /// It gets no input until the seat has its charter.
    replica: Replica,
    /// The header of a block that waits for its dealings.
    unbuilt: Option<Header>,
    beacon: Beacon,
    counting: counting::Counting,
    readers: answers::Readers,
    listeners: rounds::Listeners,
    rooms: rooms::Rooms,
    /// The last height reported as sealed.
    sealed: Height,
    mixer: Mixer,
    ledger: Ledger,
    pool: pool::Pool,
    queues: queues::Queues,
    review: Option<blocks::Review>,
    /// Closing statements, for polls that are not closed.
    drained: BTreeMap<PollId, Votes>,
    unlogged: Organisers,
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
        let round = self.latest_round();
        let done = self.handle(now, input, &mut effects).and_then(|()| self.run_replica(now, &mut effects));
        let done = done.and_then(|()| self.verify_next(&mut effects));
        if let Err(damage) = done.and_then(|()| self.serve_readers(now, &mut effects)) {
            effects.push(Effect::Halt(damage.to_string()));
        }
        self.announce_rounds(now, round, &mut effects);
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
    pub fn new(
        seat: Seat,
        dealing_key: &SecretKey,
        beacon: beacon::Secret,
        organisers: Vec<PublicKey>,
        now: Time,
        seed: [u8; 32],
    ) -> Result<Self, Refusal> {
        let seat = Rc::new(seat);
        let seed = |purpose: &str| Digest::of("relay seed", &(purpose, seed)).0;
        let founding = Founding::new(seat.clone(), dealing_key, seed("founding"))
            .map_err(|cause| Refusal::Damaged(cause.to_string()))?;
        let replica = Replica::new(seat.clone(), now)?;
        let ledger = Ledger::new(
            seat.network.clone(),
            seat.store.clone(),
            replica.tip().map(|tip| &tip.block.header),
        )?;
        let mut pool = pool::Pool::default();
        for pending in seat.store.read_all(Table::Pending)? {
            pool.insert(pending, &ledger, replica.height())?;
        }
        Ok(Self {
            mixer: Mixer::new(seat.clone(), seed("mix"))?,
            counting: counting::Counting::new(&*seat.store)?,
            readers: answers::Readers::default(),
            listeners: rounds::Listeners::default(),
            rooms: rooms::Rooms::new(&seat),
            unbuilt: None,
            beacon: Beacon::new(
                seat.clone(),
                beacon,
                replica.tip().map(|tip| tip.block.clone()),
                replica.leader(),
            )?,
            sealed: 0,
            founding,
            view_began: replica.height(),
            queues: queues::Queues::default(),
            review: None,
            drained: BTreeMap::new(),
            unlogged: Organisers { admitted: organisers, revoked: Vec::new() },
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
            round: self.latest_round(),
            ready: self.is_current(now)
                && self.beacon.is_current()
                && self.mixing
                && self.unlogged.admitted.is_empty()
                && !self.replica.abstains(),
            recovering: self.replica.abstains(),
            key_shares: self.seat.shares.get().is_some(),
            uncounted: self.ledger.uncounted().len(),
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
                self.serve_listeners(now, effects)?;
                self.found(now, founding::Input::Tick, effects)?;
                self.run_beacon(now, beacon::Input::Tick, effects)?;
                if self.seat.charter.get().is_some() {
                    self.to_replica.push_back(rondo_bft::Input::Tick);
                    self.mix(now, mixer::Input::Tick, effects)?;
                    self.count(now, effects)?;
                    self.hop(now, cascade::Input::Tick, effects);
                }
            }
            Input::Received(from, _) if !self.seat.committee(self.replica.height() + 1).contains(from) => {}
            Input::Received(from, PeerMessage::Founding(message)) => {
                self.found(now, founding::Input::Received(from, message), effects)?;
            }
            Input::Received(from, PeerMessage::Beacon(message)) => {
                self.run_beacon(now, beacon::Input::Received(from, message), effects)?;
            }
            Input::Received(..) if self.seat.charter.get().is_none() => {}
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
            Input::Received(from, PeerMessage::Batch(batch)) => {
                // There is nobody to tell of a refusal: the seats try the next cascade.
                unless_damaged(self.on_batch(now, from, &batch, effects))?.ok();
            }
            Input::Asked(ticket, request) => self.on_request(now, ticket, request, effects)?,
            Input::Worked(job, Finding::Verdicts(verdicts)) => {
                self.on_intake_verdicts(job, &verdicts, effects)?;
                self.on_review_verdicts(job, &verdicts, effects);
            }
            Input::Worked(_, Finding::Founding(finding)) => {
                self.found(now, founding::Input::Worked(finding), effects)?
            }
            Input::Worked(_, Finding::Tally(finding)) => self.on_tally_finding(now, finding, effects),
            Input::Worked(_, Finding::Beacon(finding)) => {
                self.run_beacon(now, beacon::Input::Worked(finding), effects)?
            }
        }
        Ok(())
    }

    fn run(&mut self, work: Work, effects: &mut Effects<Self>) -> JobId {
        self.jobs = self.jobs.wrapping_add(1);
        effects.push(Effect::Run(Job { id: self.jobs, work }));
        self.jobs
    }

    fn found(
        &mut self,
        now: Time,
        input: founding::Input,
        effects: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        for request in effects.adopt(self.founding.step(now, input), PeerMessage::Founding) {
            match request {
                machine::Request::Run(job) => drop(self.run(Work::Founding(Box::new(job)), effects)),
                machine::Request::Emit(founding::Chartered) => {
                    // The first leader's time starts now.
                    self.replica = Replica::new(self.seat.clone(), now)?;
                    self.to_replica.push_back(rondo_bft::Input::Tick);
                }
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
                        self.unbuilt = Some(header);
                        self.build(now)?;
                    }
                    machine::Request::Run(rondo_bft::Job::Check(block)) => self.check(&block, effects)?,
                    machine::Request::Emit(rondo_bft::Output::Delivered(block)) => {
                        self.deliver(&block, effects)?;
                        effects.push(Effect::Emit(Output::Delivered(block.header.clone())));
                        self.run_beacon(now, beacon::Input::Delivered(block), effects)?;
                    }
                    machine::Request::Emit(rondo_bft::Output::Entered(view)) => {
                        (self.view_began, self.review) = (self.replica.height(), None);
                        let leader = self.replica.leader();
                        effects.push(Effect::Emit(Output::Entered { view, leader }));
                        self.run_beacon(now, beacon::Input::Led(leader), effects)?;
                    }
                }
            }
            if self.replica.height() > before && self.is_current(now) {
                self.after_block(now, effects)?;
            }
        }
        let height = self.replica.height();
        if self.sealed < height && self.replica.tip().is_some_and(|tip| tip.anchor().is_some()) {
            self.sealed = height;
            effects.push(Effect::Emit(Output::Sealed(height)));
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

        self.announce_organisers(effects)?;
        self.rooms.forgers.clear();
        self.press_debts(effects);
        self.review_tallies(now, effects);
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
