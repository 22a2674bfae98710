//! The one shape of every protocol: an input goes in, and effects come out.

use crate::{committee::RelayId, store::Write};

/// Milliseconds since the Unix epoch, or a span of milliseconds.
pub type Time = u64;

pub trait Machine: Sized {
    type Input;
    type Message;
    type Job;
    type Output;

    fn step(&mut self, now: Time, input: Self::Input) -> Effects<Self>;
}

/// What a machine asks of its driver.
pub enum Effect<M: Machine> {
    /// All writes of one step are atomic, visible to the next step, and durable before any message
    /// or output of this or a later step leaves.
    Persist(Write),
    /// Delivery may fail: the machines retransmit what matters.
    Send(RelayId, M::Message),
    /// To every other relay that the driver is linked to.
    Broadcast(M::Message),
    /// Asks for one tick at this time or later.
    Wake(Time),
    /// Work for another thread, whose result comes back as an input.
    Run(M::Job),
    Emit(M::Output),
    Blame(Fault),
    /// Our own state is unusable. The driver drops this step's writes and stops.
    Halt(String),
}

/// A peer's misbehaviour, which no honest peer shows whatever the network does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub culprit: RelayId,
    pub offence: Offence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Offence {
    #[error("sent an invalid signature")]
    Signature,
    #[error("sent an invalid certificate")]
    Certificate,
    #[error("sent an invalid block")]
    Block,
    #[error("proposed two blocks for one height and view")]
    Equivocation,
    #[error("passed on an invalid transaction")]
    Transaction,
    #[error("broadcast a malformed dealing")]
    Dealing,
    #[error("dealt or sent a wrong share")]
    Share,
    #[error("made a false complaint")]
    Complaint,
    #[error("proposed an invalid set of dealers")]
    Proposal,
    #[error("cast two different votes in one step")]
    Contradiction,
    #[error("sent more than an honest party can")]
    Excess,
    #[error("logged a false step of a tally")]
    Tally,
    #[error("sent a false part of the state or of the history")]
    Transfer,
}

/// The effects of one step, in order.
#[must_use = "effects that are dropped never happen"]
pub struct Effects<M: Machine>(Vec<Effect<M>>);

/// The effects of an inner machine that its owner handles itself.
pub enum Request<M: Machine> {
    Run(M::Job),
    Emit(M::Output),
}

impl<M: Machine> Default for Effects<M> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<M: Machine> IntoIterator for Effects<M> {
    type Item = Effect<M>;
    type IntoIter = std::vec::IntoIter<Effect<M>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<M: Machine> Effects<M> {
    pub fn push(&mut self, effect: Effect<M>) {
        self.0.push(effect);
    }

    pub fn persist(&mut self, writes: impl IntoIterator<Item = Write>) {
        self.0.extend(writes.into_iter().map(Effect::Persist));
    }

    pub fn blame(&mut self, culprit: RelayId, offence: Offence) {
        self.push(Effect::Blame(Fault { culprit, offence }));
    }

    /// Takes over an inner machine's effects, and hands back its jobs and outputs.
    #[must_use]
    pub fn adopt<I: Machine>(
        &mut self,
        inner: Effects<I>,
        wrap: impl Fn(I::Message) -> M::Message,
    ) -> Vec<Request<I>> {
        let mut requests = Vec::new();
        for effect in inner {
            match effect {
                Effect::Persist(write) => self.push(Effect::Persist(write)),
                Effect::Send(to, message) => self.push(Effect::Send(to, wrap(message))),
                Effect::Broadcast(message) => self.push(Effect::Broadcast(wrap(message))),
                Effect::Wake(at) => self.push(Effect::Wake(at)),
                Effect::Blame(fault) => self.push(Effect::Blame(fault)),
                Effect::Halt(cause) => self.push(Effect::Halt(cause)),
                Effect::Run(job) => requests.push(Request::Run(job)),
                Effect::Emit(output) => requests.push(Request::Emit(output)),
            }
        }
        requests
    }
}

/// Asks for a tick only when none is due by the wanted time.
#[derive(Default)]
pub struct Alarm(Option<Time>);

impl Alarm {
    pub fn set<M: Machine>(&mut self, now: Time, at: Time, effects: &mut Effects<M>) {
        if self.0.is_none_or(|due| due <= now || at < due) {
            self.0 = Some(at);
            effects.push(Effect::Wake(at));
        }
    }
}
