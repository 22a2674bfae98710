//! Asynchronous distributed key generation: Das, Xiang, Kokoris-Kogias and Ren, "Practical
//! Asynchronous High-threshold Distributed Key Generation and Distributed Polynomial Sampling". Line
//! numbers refer to its algorithm 1.
//!
//! With up to t of n parties Byzantine, and no dealer or timing assumption, every honest party gets
//! the same public key and its shares of two sharings of the one secret: t + 1 shares of the low one
//! give it, and n - t of the high one.
//!
//! The paper assumes that nothing is lost and nobody restarts. Here a party stores its seed and all
//! that it accepts before it acts, and replays that journal after a crash, so it says the same again.
//! It sends its notes until they are acknowledged, so a party that was down throughout gets its
//! shares afterwards, from peers that **keep running the machine after their own output**. Each part
//! states its other departures.
//!
//! The driver's links must authenticate the sender and be private: some notes hold shares.

pub mod acss;
pub mod agreement;
pub mod binary;
mod coins;
mod derivation;
mod extraction;
mod identity;
mod job;
mod journal;
mod message;
mod phases;

use std::{collections::VecDeque, mem};

pub use derivation::{Both, Keys};
pub use identity::{Identity, StartError};
pub use job::{Finding, Job};
use journal::{Entry, Journal};
pub use message::{Message, Note};
use ostraka_crypto::sharing::{Group, Party};
use ostraka_machine::{
    Effect, EffectList, Effects, Fault, Machine, Offence, Time,
    links::Links,
    outbox::Outbox,
    store::{Store, Write},
};
use phases::Phases;
use zeroize::Zeroizing;

/// A dealer shares the paper's a and b, and a secret for coins.
pub const SECRETS: usize = 3;

pub enum Input<G: Group> {
    /// The first input should be a tick.
    Tick,
    Received(Party, Message<G>),
    Worked(Finding<G>),
    /// A new connection to this party, which may have missed anything so far.
    Linked(Party),
}

/// What one party has been through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// Dealers whose sharings are complete.
    pub sharings: u32,
    /// Dealers that sent us wrong shares.
    pub complaints: u32,
    /// Those of them whose shares we recovered.
    pub recoveries: u32,
    pub coins: u32,
    /// Wrong extraction shares that error correction overcame.
    pub corrections: u32,
    /// How often key shares had to be checked one by one.
    pub fallbacks: u32,
}

/// Emits the keys once, and once more after each restart.
pub struct Adkg<G: Group> {
    phases: Phases<G>,
    journal: Journal,
    /// The seed, until the first step of the first life stores it.
    seed: Option<Zeroizing<[u8; 32]>>,
    links: Links<Note<G>>,
    /// Each fault is reported once.
    faults: Vec<Fault>,
    reported: usize,
}

impl<G: Group> Adkg<G> {
    /// Resumes from the store if this run has begun. Otherwise the seed, which must be secret and
    /// uniform, becomes this party's contribution.
    pub fn new(own: Identity<G>, seed: [u8; 32], store: &dyn Store) -> Result<Self, StartError> {
        let journal = Journal::new(&own.circle);
        let records = journal.records(store);
        let peers = own.circle.parties().filter(|&party| party != own.me);
        let mut machine = Self {
            links: Links::new(peers, message::allowance(own.thresholds)),
            phases: Phases::new(own),
            journal,
            seed: records.is_empty().then(|| Zeroizing::new(seed)),
            faults: Vec::new(),
            reported: 0,
        };
        for (key, record) in records {
            let entry = machine.journal.read(&key, &Zeroizing::new(record))?;
            if let Entry::Closed = entry {
                return Err(StartError::Closed);
            }
            if let Entry::Heard(from, notes) = &entry {
                machine.links.recall(*from, notes);
            }
            machine.apply(entry);
        }
        machine.links.presume_sent();
        machine.reported = machine.faults.len();
        Ok(machine)
    }

    pub fn counters(&self) -> Counters {
        self.phases.counters()
    }

    /// Ends the run and erases its journal, from which the shares could be computed again. Apply
    /// both writes atomically, and erase this party's key too: it opens the dealings that others hold.
    /// Parties that still lack their shares lose our help.
    pub fn close(self) -> [Write; 2] {
        self.journal.erase::<G>()
    }

    fn receive(&mut self, from: Party, message: Message<G>, effects: &mut Effects<Self>) {
        let (heard, is_excess) = self.links.receive(from, message, effects);
        if is_excess {
            self.blame(Fault { culprit: from, offence: Offence::Excess });
        }
        if !heard.is_empty() {
            self.record(Entry::Heard(from, heard), effects);
        }
    }

    fn record(&mut self, entry: Entry<G>, effects: &mut Effects<Self>) {
        effects.persist([self.journal.append(&entry)]);
        self.apply(entry);
    }

    /// The only way in which an input leads to notes, live or in replay.
    fn apply(&mut self, entry: Entry<G>) {
        let (mut out, mut queue) = (Outbox::default(), VecDeque::new());
        match entry {
            Entry::Seed(seed) => self.phases.deal(&Zeroizing::new(seed), &mut out),
            Entry::Heard(from, notes) => queue.extend(notes.into_iter().map(|(_, note)| (from, note))),
            Entry::Checked(dealer, well_formed) => self.phases.checked(dealer, well_formed, &mut out),
            Entry::Closed => {}
        }
        let me = self.phases.own.me;
        loop {
            for (to, note) in mem::take(&mut out.notes) {
                if to.is_none_or(|to| to == me) {
                    queue.push_back((me, note.clone()));
                }
                self.links.write(to, note);
            }
            let Some((from, note)) = queue.pop_front() else { break };
            self.phases.hear(from, note, &mut out);
        }
        out.faults.into_iter().for_each(|fault| self.blame(fault));
    }

    fn blame(&mut self, fault: Fault) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }
}

impl<G: Group> Machine for Adkg<G> {
    type Input = Input<G>;
    type Message = Message<G>;
    type Job = Job<G>;
    type Output = Keys<G>;

    fn step(&mut self, now: Time, input: Input<G>) -> Effects<Self> {
        let mut effects = EffectList::default();
        if let Some(seed) = self.seed.take() {
            self.record(Entry::Seed(*seed), &mut effects);
        }
        match input {
            Input::Tick => {}
            Input::Linked(peer) => self.links.rewind(peer),
            Input::Received(from, message) => self.receive(from, message, &mut effects),
            Input::Worked(Finding::Dealing { dealer, well_formed }) => {
                if self.phases.awaits_verdict(dealer) {
                    self.record(Entry::Checked(dealer, well_formed), &mut effects);
                }
            }
            Input::Worked(Finding::Keys(derived)) => {
                let mut out = Outbox::default();
                if let Some(keys) = self.phases.derived(derived, &mut out) {
                    effects.push(Effect::Emit(keys));
                }
                out.faults.into_iter().for_each(|fault| self.blame(fault));
            }
        }

        self.faults.iter().skip(self.reported).for_each(|&fault| effects.push(Effect::Blame(fault)));
        self.reported = self.faults.len();
        self.phases.jobs().into_iter().for_each(|job| effects.push(Effect::Run(job)));
        self.links.flush(now, &mut effects);
        effects
    }
}
