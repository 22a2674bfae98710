//! All that a relay decides: the founding, the log, the ledger, the pool of pending transactions,
//! the mix, rooms' cascades, the tallies, the beacon, handovers and state transfer, joined into one machine.

mod answers;
mod blocks;
mod closing;
mod counting;
mod gathering;
mod handing;
mod history;
mod intake;
mod jobs;
mod key_check;
mod mixing;
mod peers;
mod pool;
mod queues;
mod rooms;
mod rounds;
mod shares;
mod sponsoring;
pub mod transfer;

use std::{
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

pub use answers::Asker;
pub use blocks::PATIENCE_BLOCKS;
pub use jobs::{Finding, Job, JobId, Work, Worker};
use ostraka_crypto::{
    Digest,
    schnorr::{PublicKey, SecretKey},
};
pub use peers::{Peer, Peers, Role};
pub use pool::Pending;
pub use sponsoring::Organisers;

use crate::{
    beacon::{self, Beacon},
    committee::RelayId,
    founding::{self, Founding},
    genesis::Params,
    ledger::{Leaf, Ledger, MixKey, MixKeys, Refusal},
    machine::{self, Effect, Effects, Machine, Offence, Time},
    mix::{Mixer, backlog::Sender, mixer},
    poll::PollId,
    rondo_bft::{self, Header, Height, Replica, View},
    room::cascade,
    roster::Term,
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
    Asked(Asker, Request),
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
    /// Whom to be linked to from now on. Until the first, the founders.
    Peers(Peers),
    /// A state transfer has made this the last block, and the round before it the last round.
    Landed(Height),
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
    /// That of the last block.
    pub term: Term,
    pub relays: usize,
    pub role: Role,
    /// Old rounds that it has yet to fetch.
    pub missing_rounds: Height,
    /// Whether the dealing key has done its work.
    pub founded: bool,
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
    /// Since the start.
    pub shed_packets: u64,
}

pub struct Relay {
    seat: Rc<Seat>,
    founding: Founding,
    /// It gets no input until the seat has its charter.
    replica: Replica,
    /// The header of a block that waits for its dealings.
    unbuilt: Option<Header>,
    beacon: Beacon,
    beacon_secret: beacon::Secret,
    handing: handing::Handing,
    transfer: transfer::Transfer,
    history: history::History,
    peers: Peers,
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
    /// This relay's own time, at the present step.
    clock: Time,
    /// For each poll that its organiser has ended, how far that block's time was behind our clock.
    backdated: BTreeMap<PollId, Time>,
    /// Closing statements, for polls that are not closed.
    drained: BTreeMap<PollId, Votes>,
    /// The operator's lists, the term in which they were last compared with the log, and what it lacks of them.
    sponsored: Organisers,
    sponsored_in: Term,
    unlogged: Organisers,
    /// Whether the log showed a mix key that this relay holds, at the last current block.
    mixing: bool,
    /// The height when the current view began.
    view_began: Height,
    jobs: JobId,
    /// The jobs up to this one began before a state transfer, and their machines are gone.
    void_jobs: JobId,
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
        // What has ended by this clock stays so, even if it is set back.
        self.clock = self.clock.max(now);
        self.ledger.saved();
        let round = self.latest_round();
        if let Err(damage) = self.advance(now, input, &mut effects) {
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
        dealing_key: Option<&SecretKey>,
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
        seat.roster.replace(ledger.roster().clone());
        let organisers = Organisers { admitted: organisers, revoked: Vec::new() };
        Ok(Self {
            pool: Self::stored_pool(&seat, &ledger)?,
            mixer: Mixer::new(seat.clone(), seed("mix"))?,
            counting: counting::Counting::new(&*seat.store)?,
            handing: handing::Handing::new(&*seat.store, seed("handover"))?,
            history: history::History::new(&*seat.store)?,
            transfer: transfer::Transfer::new(&*seat.store)?,
            peers: Peers::new(),
            readers: answers::Readers::default(),
            listeners: rounds::Listeners::default(),
            rooms: rooms::Rooms::new(&seat),
            unbuilt: None,
            beacon: Self::stored_beacon(&seat, &beacon, &replica)?,
            beacon_secret: beacon,
            sealed: 0,
            founding,
            view_began: replica.height(),
            queues: queues::Queues::default(),
            review: None,
            clock: now,
            backdated: BTreeMap::new(),
            drained: BTreeMap::new(),
            sponsored: organisers.clone(),
            sponsored_in: 0,
            unlogged: organisers,
            mixing: false,
            jobs: 0,
            void_jobs: 0,
            to_replica: VecDeque::new(),
            seat,
            replica,
            ledger,
        })
    }

    fn stored_pool(seat: &Seat, ledger: &Ledger) -> Result<pool::Pool, Refusal> {
        let mut pool = pool::Pool::default();
        for pending in seat.store.read_all(Table::Pending)? {
            pool.insert(pending, ledger, ledger.height())?;
        }
        Ok(pool)
    }

    fn stored_beacon(seat: &Rc<Seat>, secret: &beacon::Secret, replica: &Replica) -> Result<Beacon, Refusal> {
        let tip = replica.tip().map(|tip| tip.block.clone());
        Ok(Beacon::new(seat.clone(), secret.clone(), tip, Some(replica.view()))?)
    }

    /// After a state transfer, as after a restart.
    fn resume(&mut self, now: Time) -> Result<(), Refusal> {
        self.replica = Replica::new(self.seat.clone(), now)?;
        self.beacon = Self::stored_beacon(&self.seat, &self.beacon_secret, &self.replica)?;
        self.pool = Self::stored_pool(&self.seat, &self.ledger)?;
        self.counting = counting::Counting::new(&*self.seat.store)?;
        self.history = history::History::new(&*self.seat.store)?;
        self.handing.abandon_job();
        (self.queues, self.review, self.unbuilt) = Default::default();
        (self.void_jobs, self.view_began) = (self.jobs, self.ledger.height());
        Ok(())
    }

    pub fn status(&self, now: Time) -> Status {
        let (tenure, role) = (self.seat.tenure(self.replica.height() + 1), self.role());
        Status {
            height: self.replica.height(),
            time: self.replica.time(),
            view: self.replica.view(),
            leader: self.replica.leader(),
            epoch: self.params().epoch(self.replica.height()),
            term: self.seat.tenure(self.replica.height()).term,
            relays: tenure.committee.members().len(),
            role,
            missing_rounds: self.history.missing(),
            founded: self.founding.is_over(),
            round: self.latest_round(),
            ready: self.is_current(now)
                && self.beacon.is_current()
                && role == Role::Member
                && self.mixing
                && self.unlogged.admitted.is_empty()
                && !self.replica.abstains(),
            recovering: self.replica.abstains(),
            key_shares: self.seat.shares(self.replica.height() + 1).is_some(),
            uncounted: self.ledger.uncounted().len(),
            pending: self.pool.len(),
            unverified: self.queues.len(),
            held_packets: self.mixer.held(),
            shed_packets: self.mixer.shed(),
        }
    }

    fn params(&self) -> &Params {
        &self.seat.network.params
    }

    /// Whether the state is that of the last delivered block.
    fn is_in_step(&self) -> bool {
        self.ledger.is_whole() && self.ledger.height() == self.replica.height()
    }

    fn is_current(&self, now: Time) -> bool {
        self.is_in_step() && now <= self.replica.time() + self.params().freshness()
    }

    fn advance(&mut self, now: Time, input: Input, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        let has_resumed = std::mem::take(&mut self.transfer.is_done);
        if has_resumed {
            self.resume(now)?;
        }
        let before = self.ledger.height();
        if let Input::Received(from, _) = input {
            self.transfer.turns.heard.extend((!self.ledger.is_whole()).then_some(from));
            self.history.turns.heard.insert(from);
        }
        self.handle(now, input, effects)?;
        if !self.ledger.is_whole() {
            self.ask_state(now, false, effects);
        } else if !self.transfer.is_done {
            self.run_replica(now, effects)?;
            self.verify_next(effects)?;
        }
        if self.peers.is_empty() || has_resumed || (self.ledger.height() > before && self.ledger.is_whole()) {
            self.keep_shares(effects);
            self.review_peers(effects)?;
        }
        self.serve_readers(now, effects)
    }

    fn handle(&mut self, now: Time, input: Input, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        match input {
            Input::Asked(asker, request) => self.on_request(now, asker, request, effects)?,
            Input::Received(from, PeerMessage::Founding(message)) => {
                self.found(now, founding::Input::Received(from, message), effects)?;
            }
            Input::Worked(_, Finding::Founding(finding)) => {
                self.found(now, founding::Input::Worked(finding), effects)?
            }
            Input::Worked(_, Finding::Peeled(packets)) => {
                self.mix(now, mixer::Input::Peeled(packets), effects)?
            }
            Input::Received(from, PeerMessage::Transfer(message)) if self.seat.charter.get().is_some() => {
                self.on_transfer(now, from, message, effects)?;
            }
            Input::Tick => {
                self.serve_listeners(now, effects)?;
                self.found(now, founding::Input::Tick, effects)?;
                self.mix(now, mixer::Input::Tick, effects)?;
                if !self.ledger.is_whole() {
                    return Ok(());
                }
                if self.seat.charter.get().is_some() {
                    self.to_replica.push_back(rondo_bft::Input::Tick);
                    self.tend_history(now, effects)?;
                    self.count(now, effects)?;
                    self.hop(now, cascade::Input::Tick, effects);
                }
                self.run_beacon(now, beacon::Input::Tick, effects)?;
            }
            _ if !self.ledger.is_whole() => {}
            Input::Worked(job, _) if (1..=self.void_jobs).contains(&job) => {}
            Input::Received(from, PeerMessage::Beacon(message)) => {
                self.run_beacon(now, beacon::Input::Received(from, message), effects)?;
            }
            Input::Received(..) if self.seat.charter.get().is_none() => {}
            Input::Received(_, PeerMessage::Transfer(_)) => {}
            Input::Received(from, PeerMessage::Bft(rondo_bft::Message::Fetch(first)))
                if self.history.is_pruned(first) =>
            {
                effects.push(Effect::Send(from, PeerMessage::Transfer(transfer::Message::Pruned)));
            }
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
            Input::Received(from, PeerMessage::Packet(packet)) => {
                self.mix(now, mixer::Input::Packet(Sender::Relay(from), packet), effects)?
            }
            Input::Received(from, PeerMessage::Batch(batch)) => {
                // There is nobody to tell of a refusal: the seats try the next cascade.
                unless_damaged(self.on_batch(now, from, &batch, effects))?.ok();
            }
            Input::Worked(job, Finding::Verdicts(verdicts)) => {
                self.on_intake_verdicts(job, &verdicts, effects)?;
                self.on_review_verdicts(job, &verdicts, effects);
            }
            Input::Worked(_, Finding::Handover(finding)) => self.on_handover_finding(finding, effects)?,
            Input::Worked(_, Finding::Rounds(outputs)) => self.on_rounds_checked(now, outputs, effects),
            Input::Worked(_, Finding::Tally(finding)) => self.on_tally_finding(now, finding, effects),
            Input::Worked(_, Finding::Beacon(finding)) => {
                self.run_beacon(now, beacon::Input::Worked(finding), effects)?
            }
        }
        Ok(())
    }

    fn run(&mut self, work: Work, effects: &mut Effects<Self>) -> JobId {
        self.jobs = self.jobs.wrapping_add(1);
        self.void_jobs = self.void_jobs.min(self.jobs.saturating_sub(1));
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
                        self.run_beacon(now, beacon::Input::Entered(view), effects)?;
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
        self.hand_over(effects)?;
        let keys: MixKeys = self.ledger.read(&Leaf::MixKeys.key())?.unwrap_or_default();
        let logged: Option<MixKey> = keys.0.get(&self.seat.me).copied();
        let (height, time) = (self.replica.height(), self.replica.time());
        self.mix(now, mixer::Input::Block { height, time, logged }, effects)?;
        self.mixing = logged.is_some_and(|logged| self.mixer.holds(&logged));

        if self.seat.is_member(height + 1) {
            self.announce_organisers(effects)?;
        }
        self.rooms.forgers.clear();
        self.press_debts(effects);
        self.review_tallies(now, effects);
        self.state_drained(effects)
    }
}
