//! The one shape of every protocol: an input goes in, and effects come out.

use crate::{fatal::Fatal, ids::RelayId, position::Time, store::Write};

pub trait Machine: Sized {
    type Input;
    type Message;
    type Job;
    type Output;

    fn step(&mut self, now: Time, input: Self::Input) -> Effects<Self>;
}

/// What a machine asks of its driver.
pub enum Effect<Message, Job, Output> {
    /// All writes of one step are atomic, visible to the next step, and durable before any message
    /// or output of this or a later step leaves.
    Persist(Write),
    /// Delivery may fail: the machines retransmit what matters.
    Send(RelayId, Message),
    /// To every other relay that the driver is linked to.
    Broadcast(Message),
    /// Asks for one tick at this time or later.
    Wake(Time),
    /// Work for another thread, whose result comes back as an input.
    Run(Job),
    Emit(Output),
    Blame(Fault),
    /// The driver drops this step's writes and stops.
    Halt(Fatal),
}

pub type EffectOf<M> = Effect<<M as Machine>::Message, <M as Machine>::Job, <M as Machine>::Output>;
pub type Effects<M> = EffectList<<M as Machine>::Message, <M as Machine>::Job, <M as Machine>::Output>;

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
pub struct EffectList<M, J, O>(Vec<Effect<M, J, O>>);

/// The effects of an inner machine that its owner handles itself.
pub enum ForOwner<Job, Output> {
    Run(Job),
    Emit(Output),
}

impl<M, J, O> Default for EffectList<M, J, O> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<M, J, O> IntoIterator for EffectList<M, J, O> {
    type Item = Effect<M, J, O>;
    type IntoIter = std::vec::IntoIter<Effect<M, J, O>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<M, J, O> EffectList<M, J, O> {
    pub fn push(&mut self, effect: Effect<M, J, O>) {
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
    pub fn adopt<Message, Job, Output>(
        &mut self,
        inner: EffectList<Message, Job, Output>,
        wrap: impl Fn(Message) -> M,
    ) -> Vec<ForOwner<Job, Output>> {
        let mut requests = Vec::new();
        for effect in inner {
            match effect {
                Effect::Persist(write) => self.push(Effect::Persist(write)),
                Effect::Send(to, message) => self.push(Effect::Send(to, wrap(message))),
                Effect::Broadcast(message) => self.push(Effect::Broadcast(wrap(message))),
                Effect::Wake(at) => self.push(Effect::Wake(at)),
                Effect::Blame(fault) => self.push(Effect::Blame(fault)),
                Effect::Halt(cause) => self.push(Effect::Halt(cause)),
                Effect::Run(job) => requests.push(ForOwner::Run(job)),
                Effect::Emit(output) => requests.push(ForOwner::Emit(output)),
            }
        }
        requests
    }
}

/// Asks for a tick only when none is due by the wanted time.
#[derive(Default)]
pub struct Alarm(Option<Time>);

impl Alarm {
    pub fn set<M, J, O>(&mut self, now: Time, at: Time, effects: &mut EffectList<M, J, O>) {
        if self.0.is_none_or(|due| due <= now || at < due) {
            self.0 = Some(at);
            effects.push(Effect::Wake(at));
        }
    }
}
