//! Joins a relay's duties into one machine. Each keeps its own state, and this says whose turn it is.

use std::rc::Rc;

use ostraka_consensus::{
    beacon::{self, Published},
    context::RelayContext,
    founding::{self, Founding},
    rondo_bft::{self, Replica},
};
use ostraka_crypto::{
    Digest,
    schnorr::{PublicKey, SecretKey},
};
use ostraka_ledger::{LedgerError, LedgerResult, Refusal, Transaction, warrant::Warrant};
use ostraka_machine::{Effect, Effects, Encoded, Fatal, ForOwner, Height, Machine, RelayId, RoomId, Time};
use ostraka_wire::{
    PeerMessage, Request, Response,
    mix::{backlog::Sender, mixer},
    transfer::Message::Pruned,
};

use crate::{
    answers::{self, Readers},
    blocks::{Blocks, hurry},
    certifying::Certifying,
    closing::Closing,
    counting::Counting,
    direct_counting::DirectCounting,
    handover::Handover,
    history::History,
    hops,
    intake::Intake,
    jobs::{Finding, Job, JobId, Work},
    key_check::check_keys,
    log::Log,
    mixing::Mixing,
    outgoing::{Outgoing, Output},
    peers::{Peers, Role, peers},
    rooms::Rooms,
    rounds::{self, Rounds},
    sponsoring::{Organisers, Sponsoring},
    status::Status,
    transfer::Transfer,
};

pub enum Input {
    /// Also the first input.
    Tick,
    Received(RelayId, PeerMessage),
    Asked(Asker, Request),
    Worked(JobId, Finding),
}

/// Where a client's request comes from.
#[derive(Clone, Copy)]
pub struct Asker {
    /// Comes back with the answer.
    pub ticket: u32,
    /// The same for all connections from one address.
    pub origin: u32,
}

pub struct Relay {
    log: Log,
    founding: Founding,
    intake: Intake,
    blocks: Blocks,
    closing: Closing,
    certifying: Certifying,
    counting: Counting,
    direct_counting: DirectCounting,
    handover: Handover,
    mixing: Mixing,
    rooms: Rooms,
    rounds: Rounds,
    readers: Readers,
    sponsoring: Sponsoring,
    history: History,
    transfer: Transfer,
    peers: Peers,
    out: Outgoing,
}

impl Machine for Relay {
    type Input = Input;
    type Message = PeerMessage;
    type Job = Job;
    type Output = Output;

    fn step(&mut self, now: Time, input: Input) -> Effects<Self> {
        self.intake.acceptance.tell_time(now);
        self.log.ledger.saved();
        let round = self.rounds.latest();
        if let Err(fatal) = self.advance(now, input) {
            self.out.effects.push(Effect::Halt(fatal));
        }
        self.rounds.announce(now, round, &mut self.out);
        std::mem::take(&mut self.out.effects)
    }
}

impl Relay {
    /// Resumes from the store. The seed must be fresh and secret.
    pub fn new(
        context: RelayContext,
        dealing_key: Option<&SecretKey>,
        beacon: beacon::Secret,
        organisers: Vec<PublicKey>,
        now: Time,
        seed: [u8; 32],
    ) -> Result<Self, Fatal> {
        let context = Rc::new(context);
        let seed = |purpose: &str| Digest::of("relay seed", &(purpose, seed)).0;
        let founding =
            Founding::new(context.clone(), dealing_key, seed("founding")).map_err(Fatal::damaged)?;
        let log = Log::new(context, now)?;
        let mut relay = Self {
            founding,
            intake: Intake::default(),
            blocks: Blocks::new(log.height()),
            closing: Closing::default(),
            certifying: Certifying::default(),
            counting: Counting::new(&*log.context.store)?,
            direct_counting: DirectCounting::default(),
            handover: Handover::new(&*log.context.store, seed("handover"))?,
            mixing: Mixing::new(&log, seed("mix"))?,
            rooms: Rooms::new(&log.context),
            rounds: Rounds::new(&log, beacon)?,
            readers: Readers::default(),
            sponsoring: Sponsoring::default(),
            history: History::new(&*log.context.store)?,
            transfer: Transfer::new(&*log.context.store)?,
            peers: Peers::new(),
            out: Outgoing::default(),
            log,
        };
        relay.sponsor(Organisers { admitted: organisers, revoked: Vec::new() });
        relay.intake.acceptance.tell_time(now);
        relay.intake.resume(&relay.log)?;
        Ok(relay)
    }

    /// Checks the stored keys against their public halves.
    pub fn check_keys(&self) -> Result<(), Fatal> {
        check_keys(&self.log)
    }

    /// Replaces the operator's lists. They take effect from the next current block.
    pub fn sponsor(&mut self, organisers: Organisers) {
        self.sponsoring.sponsor(organisers);
    }

    /// Replaces the operator's mailer. It is logged once the network follows the second rules.
    pub fn admit_mailer(&mut self, key: Option<PublicKey>) {
        self.sponsoring.admit_mailer(key);
    }

    /// The proof of the present committee. None for a moment, while the last block has no seal.
    pub fn warrant(&self) -> Result<Option<Warrant>, Fatal> {
        self.log.warrant()
    }

    /// A round's output and its proof.
    pub fn round(&self, round: Height) -> Result<Option<(Digest, Published)>, Fatal> {
        rounds::round(&self.log, round)
    }

    pub fn is_seated(&self, room: &RoomId, transport: &Encoded) -> bool {
        Rooms::is_seated(&self.log, room, transport)
    }

    pub fn status(&self, now: Time) -> Status {
        let Self { log: log @ Log { context, replica, ledger }, intake, mixing, rounds, .. } = self;
        let (height, role) =
            (log.height(), Role::of(log, rounds.beacon.round(), intake.owing().next().is_some()));
        Status {
            height,
            time: replica.time(),
            view: replica.view(),
            leader: replica.leader(),
            epoch: log.params().epoch(height),
            term: context.tenure(height).term,
            rules: ledger.rules(),
            upgrade: ledger.upgrade(),
            relays: context.committee(height + 1).members().len(),
            role,
            missing_rounds: self.history.missing(),
            founded: self.founding.is_over(),
            round: rounds.latest(),
            ready: log.is_current(now)
                && rounds.beacon.is_current()
                && role == Role::Member
                && mixing.is_listed
                && self.sponsoring.has_admitted_all()
                && !replica.abstains(),
            recovering: replica.abstains(),
            key_shares: context.shares(height + 1).is_some(),
            uncounted: ledger.uncounted().len(),
            pending: intake.pool.len(),
            unverified: intake.unverified(),
            held_packets: mixing.mixer.held(),
            shed_packets: mixing.mixer.shed(),
        }
    }

    /// After a state transfer, as after a restart.
    fn resume(&mut self, now: Time) -> Result<(), Fatal> {
        let log = &mut self.log;
        log.require_rules()?;
        log.replica = Replica::new(log.context.clone(), now)?;
        self.rounds.resume(log)?;
        self.intake.resume(log)?;
        self.counting = Counting::new(&*log.context.store)?;
        self.direct_counting = DirectCounting::default();
        self.history = History::new(&*log.context.store)?;
        self.blocks = Blocks::new(log.ledger.height());
        self.handover.abandon_job();
        self.out.jobs.void_all();
        Ok(())
    }

    fn advance(&mut self, now: Time, input: Input) -> Result<(), Fatal> {
        let has_resumed = std::mem::take(&mut self.transfer.is_done);
        if has_resumed {
            self.resume(now)?;
        }
        let before = self.log.ledger.height();
        match input {
            Input::Tick => self.on_tick(now)?,
            Input::Received(from, message) => self.on_message(now, from, message)?,
            Input::Asked(asker, request) => self.on_request(now, asker, request)?,
            Input::Worked(job, finding) => self.on_finding(now, job, finding)?,
        }
        if !self.log.ledger.is_whole() {
            self.transfer.ask_state(&self.log, now, false, &mut self.out);
        } else if !self.transfer.is_done {
            self.run_replica(now)?;
            self.intake.verify_next(&self.log, now, &mut self.out)?;
        }
        let has_moved = self.log.ledger.height() > before && self.log.ledger.is_whole();
        if self.peers.is_empty() || has_resumed || has_moved {
            self.keep_shares();
            let peers = peers(&self.log, self.rounds.beacon.round())?;
            if peers != self.peers {
                self.peers = peers.clone();
                self.out.emit(Output::Peers(peers));
            }
        }
        self.readers.serve(&self.log, now, &mut self.out)
    }

    fn on_tick(&mut self, now: Time) -> Result<(), Fatal> {
        self.rounds.serve_listeners(&self.log, now, &mut self.out)?;
        self.found(now, founding::Input::Tick)?;
        self.mix(now, mixer::Input::Tick)?;
        let Self { log, out, .. } = self;
        if !log.ledger.is_whole() {
            return Ok(());
        }
        if log.has_charter() {
            out.to_replica.push_back(rondo_bft::Input::Tick);
            self.history.tend(log, now, self.rounds.beacon.round(), out)?;
            self.closing.state_between_blocks(log, &mut self.intake, now, out)?;
            self.direct_counting.count(log, now, out)?;
            let is_counted_directly = |poll: &_| self.direct_counting.has_head_start(log, poll);
            self.counting.count(log, &mut self.intake, is_counted_directly, now, out)?;
            self.rooms.hop(now, hops::Input::Tick, out);
        }
        self.run_beacon(now, beacon::Input::Tick)
    }

    fn on_message(&mut self, now: Time, from: RelayId, message: PeerMessage) -> Result<(), Fatal> {
        let Self { log, intake, history, transfer, out, .. } = self;
        transfer.turns.heard.extend((!log.ledger.is_whole()).then_some(from));
        history.turns.heard.insert(from);
        match message {
            PeerMessage::Founding(message) => self.found(now, founding::Input::Received(from, message))?,
            PeerMessage::Transfer(_) if !log.has_charter() => {}
            PeerMessage::Transfer(message) => {
                transfer.on_message(
                    (log, history),
                    (now, self.rounds.beacon.round()),
                    (from, message),
                    out,
                )?;
            }
            _ if !log.ledger.is_whole() => {}
            PeerMessage::Beacon(message) => self.run_beacon(now, beacon::Input::Received(from, message))?,
            _ if !log.has_charter() => {}
            PeerMessage::Bft(rondo_bft::Message::Fetch(first)) if history.is_pruned(first) => {
                out.send(from, PeerMessage::Transfer(Pruned));
            }
            PeerMessage::Bft(message) => out.to_replica.push_back(rondo_bft::Input::Received(from, message)),
            PeerMessage::Pending(transactions) => intake.on_pending(log, from, transactions, out)?,
            PeerMessage::Drained(poll, signature) => {
                self.closing.on_drained(log, intake, from, poll, signature, out)?
            }
            PeerMessage::Counted(poll, signature) => {
                self.certifying.on_counted(log, intake, from, (poll, signature), out)?
            }
            PeerMessage::Post(post) => self.direct_counting.on_post(log, now, from, *post, out),
            PeerMessage::CountedDirectly(poll, statement, signature) => {
                self.direct_counting.on_counted(log, intake, from, (poll, statement, signature), out)?
            }
            PeerMessage::Packet(packet) => {
                self.mix(now, mixer::Input::Packet(Sender::Relay(from), packet))?
            }
            // There is nobody to tell of a refusal: the seats try the next cascade.
            PeerMessage::Batch(batch) => {
                self.rooms.on_batch(log, &self.mixing.mixer, now, from, &batch, out).unless_fatal()?.ok();
            }
        }
        Ok(())
    }

    fn on_request(
        &mut self,
        now: Time,
        Asker { ticket, origin }: Asker,
        request: Request,
    ) -> Result<(), Fatal> {
        let Self { log, intake, rooms, out, .. } = self;
        let taken = |result: Result<(), LedgerError>| result.map(|()| Response::Taken);
        let mut take = |transaction| taken(intake.take(log, Rc::new(transaction), None, out));
        let response = match request {
            _ if log.replica.tip().is_none() || !log.is_in_step() => Err(Refusal::Busy.into()),
            Request::Read { leaves, list } => return self.readers.add(now, ticket, leaves, list, out),
            Request::Round(round) => return self.rounds.on_request(log, now, ticket, round, out),
            Request::Spec(poll) => log.ledger.next().spec(&poll).map(Response::from),
            Request::Ring(poll, ring) => log.ledger.next().ring_keys(&poll, ring).map(Response::Ring),
            Request::Pieces(shelf, start, end) => answers::pieces(log, shelf, start..end),
            Request::Order(order) => take(Transaction::Order(order)),
            Request::TimedOrder(order) => take(Transaction::TimedOrder(order)),
            Request::Retirement(retirement) => take(Transaction::Retirement(retirement)),
            Request::Stance(stance) => take(Transaction::Stance(stance)),
            Request::MeetingAct(act) => take(Transaction::MeetingAct(act)),
            Request::Approval(approval) => take(Transaction::Approval(approval)),
            Request::Enrolment(enrolment) => take(Transaction::Enrolment(enrolment)),
            Request::Act(submission) => taken(rooms.on_act(log, intake, submission, out)),
            Request::Cast(cast) => taken(rooms.on_cast(log, &self.mixing.mixer, now, &cast, out)),
            Request::Batch(place) => rooms.exit(&place).map(Response::Batch).map_err(Into::into),
            // The answer does not wait for the packet's turn, since the client's reads wait for the answer.
            Request::Packet(packet) => {
                self.mix(now, mixer::Input::Packet(Sender::Client(origin), packet))?;
                Ok(Response::Taken)
            }
        };
        self.out.reply(ticket, response)
    }

    fn on_finding(&mut self, now: Time, job: JobId, finding: Finding) -> Result<(), Fatal> {
        let Self { log, out, .. } = self;
        match finding {
            Finding::Founding(finding) => self.found(now, founding::Input::Worked(finding))?,
            Finding::Peeled(packets) => self.mix(now, mixer::Input::Peeled(packets))?,
            _ if !log.ledger.is_whole() || out.jobs.is_void(job) => {}
            Finding::Verdicts(verdicts) => {
                self.intake.on_verdicts(log, now, (job, &verdicts), out)?;
                self.blocks.on_verdicts(job, &verdicts, out);
            }
            Finding::Handover(finding) => {
                if self.handover.on_finding(finding, out) {
                    self.hand_over()?;
                }
            }
            Finding::Rounds(outputs) => self.history.on_checked(now, outputs, out),
            Finding::Tally(finding) if self.direct_counting.is_running(job) => {
                self.direct_counting.on_finding(log, &mut self.intake, now, finding, out)?
            }
            Finding::Tally(finding) => self.counting.on_finding(log, now, finding, out),
            Finding::Beacon(finding) => self.run_beacon(now, beacon::Input::Worked(finding))?,
        }
        Ok(())
    }

    fn run_replica(&mut self, now: Time) -> Result<(), Fatal> {
        while let Some(input) =
            self.out.to_replica.pop_front().or_else(|| hurry(&self.log, &self.intake.pool))
        {
            let before = self.log.height();
            for request in self.out.effects.adopt(self.log.replica.step(now, input), PeerMessage::Bft) {
                let Self { log, intake, blocks, out, .. } = self;
                match request {
                    ForOwner::Run(rondo_bft::Job::Build(header)) => {
                        blocks.ask_for(header);
                        self.build(now)?;
                    }
                    ForOwner::Run(rondo_bft::Job::Check(block)) => {
                        blocks.check(log, &intake.pool, &block, out)?
                    }
                    ForOwner::Emit(rondo_bft::Output::Delivered(block)) => {
                        if let Some(body) = blocks.deliver(log, &block, out)? {
                            out.effects.persist(intake.settle(log, &body)?);
                        }
                        out.emit(Output::Delivered(block.header.clone()));
                        self.run_beacon(now, beacon::Input::Delivered(block))?;
                    }
                    ForOwner::Emit(rondo_bft::Output::Entered(view)) => {
                        blocks.enter_view(log);
                        out.emit(Output::Entered { view, leader: log.replica.leader() });
                        self.run_beacon(now, beacon::Input::Entered(view))?;
                    }
                }
            }
            if self.log.height() > before && self.log.is_current(now) {
                self.after_block(now)?;
            }
        }
        self.rounds.note_seal(&self.log, &mut self.out);
        Ok(())
    }

    /// This relay's duties at each current block. Old blocks met while catching up call for none.
    fn after_block(&mut self, now: Time) -> Result<(), Fatal> {
        self.hand_over()?;
        let Self { log, intake, out, .. } = self;
        self.mixing.after_block(log, intake, now, out)?;
        if log.context.is_member(log.height() + 1) {
            intake.announce(log, self.sponsoring.notices(log)?, out)?;
        }
        self.rooms.after_block(log, now, out);
        self.blocks.press_debts(log, &intake.pool, out);
        self.direct_counting.review(log, now, out);
        self.counting.review(log, now, out);
        self.certifying.state_counted(log, intake, out)?;
        self.closing.state_drained(log, intake, now, out)
    }

    fn found(&mut self, now: Time, input: founding::Input) -> Result<(), Fatal> {
        for request in self.out.effects.adopt(self.founding.step(now, input), PeerMessage::Founding) {
            match request {
                ForOwner::Run(job) => drop(self.out.run(Work::Founding(Box::new(job)))),
                ForOwner::Emit(founding::Chartered) => {
                    // The first leader's time starts now.
                    self.log.replica = Replica::new(self.log.context.clone(), now)?;
                    self.out.to_replica.push_back(rondo_bft::Input::Tick);
                }
            }
        }
        Ok(())
    }

    fn mix(&mut self, now: Time, input: mixer::Input) -> Result<(), Fatal> {
        self.mixing.step(&self.log, &mut self.intake, now, input, &mut self.out)
    }

    fn run_beacon(&mut self, now: Time, input: beacon::Input) -> Result<(), Fatal> {
        if self.rounds.step(now, input, &mut self.out) { self.build(now) } else { Ok(()) }
    }

    fn build(&mut self, now: Time) -> Result<(), Fatal> {
        self.blocks.build(&self.log, &self.intake.pool, &self.rounds.beacon, now, &mut self.out)
    }

    fn hand_over(&mut self) -> Result<(), Fatal> {
        self.keep_shares();
        let notices = self.handover.take_part(&self.log, self.history.missing() == 0, &mut self.out)?;
        self.intake.announce(&self.log, notices, &mut self.out)
    }

    /// The founders' journals go with the founders' shares.
    fn keep_shares(&mut self) {
        self.handover.keep_shares(&self.log, &mut self.out);
        if self.log.context.tenure(self.log.height()).term > 0 {
            self.out.effects.persist(self.founding.close());
        }
    }
}
