//! The randomness beacon: Meng et al., "Rondo: Scalable and Reconfiguration-Friendly Randomness
//! Beacon", figure 2, in its de-coupled mode. Round r belongs to the block at height r.
//!
//! - [`preparation`]: during an epoch, each relay deals the next one's secrets with Breeze, and the
//!   leader gathers t + 1 dealings. They go in that epoch's first block, which fixes all its rounds.
//! - [`holding`]: each relay gets its shares of those dealings, by complaint if need be, and sums them.
//! - [`rounds`]: once a block is final, each relay releases its share of that round.
//!
//! With at most t Byzantine relays, all honest relays output one value for every round, without gaps.
//! Nobody can bias it, and nobody knows it before some honest relay has delivered its block and reached
//! that block's time.
//!
//! With unequal stakes, t and n count the parties of [`ostraka_machine::stake`]. The departures from the paper are those of [`ostraka_crypto::breeze`].

mod epoch;
mod holding;
pub mod jobs;
mod preparation;
mod public;
mod rounds;

use std::{
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

use borsh::{BorshDeserialize, BorshSerialize};
pub use epoch::{Epoch, GeneratorCache, Secret, Seed, Setting, Subset};
use ostraka_crypto::{
    Digest,
    breeze::{RoundProof, Share},
    sharing::Party,
};
use ostraka_machine::{
    Alarm, Effect, EffectList, Effects, Fatal, Height, Machine, RelayId, Time, View, pace::Pace, store::Table,
};
pub use preparation::has_sound_shares;
pub use public::{Evidence, FalseRound, MAX_HEADERS, Published, Round};
pub use rounds::{Finished, leap};

use crate::{
    block::{Block, Decided},
    context::RelayContext,
};

/// Breeze's values travel encoded, since decoding them is work for a job.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Message {
    /// From a dealer: figure 4, line 7.
    Offer { epoch: u64, party: Party, commitment: Vec<u8>, shares: Vec<u8> },
    /// To a dealer: line 12.
    Acknowledge { epoch: u64, party: Party, signature: [u8; 64] },
    /// From the leader: publish as soon as a quorum has acknowledged.
    Want { epoch: u64 },
    /// To the leader: line 18.
    Dealing { epoch: u64, dealing: Vec<u8> },
    /// The sender's parcel in one of the epoch's dealings is bad.
    Complaint { epoch: u64, dealer: RelayId, party: Party, complaint: [u8; 96] },
    /// In answer: the sender's shares of that dealer alone.
    Reveal { epoch: u64, dealer: RelayId, party: Party, shares: Vec<u8> },
    /// The sender's summed shares of rounds whose blocks it has delivered: figure 5.
    Shares(Party, BTreeMap<Height, Share>),
    /// Asks for finished rounds from this one on.
    Missing(Height),
    /// Of consecutive rounds from this one on.
    Proofs(Height, Vec<RoundProof>),
}

pub enum Input {
    /// Also the first input.
    Tick,
    Received(RelayId, Message),
    Delivered(Rc<Block>),
    /// The log is in a new view.
    Entered(View),
    Worked(jobs::Finding),
}

pub enum Output {
    /// [`Beacon::subset`] has one for the coming epoch.
    Gathered,
    Round(Height, Digest),
}

pub struct Beacon {
    context: Rc<RelayContext>,
    secret: Secret,
    view: Option<View>,
    /// The last delivered block, which the store may not show yet.
    tip: Option<Rc<Block>>,
    /// For the first epoch that has no block yet.
    preparation: preparation::Preparation,
    /// For the epoch of the first unfinished round, once that epoch has a block.
    holding: Option<holding::Holding>,
    rounds: rounds::Rounds,
    /// Whether a job is running. They run one at a time.
    is_working: bool,
    served: Pace,
    /// When to repeat what may have been lost.
    resend_at: Time,
    alarm: Alarm,
}

/// One step's time and effects, and the messages that the relay has yet to hand itself.
struct Step {
    now: Time,
    effects: Effects<Beacon>,
    own: VecDeque<Message>,
}

impl Machine for Beacon {
    type Input = Input;
    type Message = Message;
    type Job = jobs::Job;
    type Output = Output;

    fn step(&mut self, now: Time, input: Input) -> Effects<Self> {
        let mut step = Step { now, effects: EffectList::default(), own: VecDeque::new() };
        if let Err(damage) = self.handle(&mut step, input) {
            step.effects.push(Effect::Halt(damage));
        }
        self.alarm.set(
            now,
            self.rounds.release_at.map_or(self.resend_at, |at| at.min(self.resend_at)),
            &mut step.effects,
        );
        step.effects
    }
}

impl Beacon {
    /// Resumes from the store, at the log's last block.
    pub fn new(
        context: Rc<RelayContext>,
        secret: Secret,
        tip: Option<Rc<Block>>,
        view: Option<View>,
    ) -> Result<Self, Fatal> {
        let height = tip.as_ref().map_or(Height(0), |tip| tip.header.height);
        Ok(Self {
            preparation: preparation::Preparation::resume(
                &context,
                context.network.params.coming_epoch(height),
            )?,
            holding: None,
            rounds: rounds::Rounds::resume(&context)?,
            is_working: false,
            served: Pace::default(),
            resend_at: Time(0),
            alarm: Alarm::default(),
            context,
            secret,
            view,
            tip,
        })
    }

    fn height(&self) -> Height {
        self.tip.as_ref().map_or(Height(0), |tip| tip.header.height)
    }

    /// None above the tip, and for a block below it that was delivered in this very step of the relay.
    fn block(&self, height: Height) -> Result<Option<Rc<Block>>, Fatal> {
        if height >= self.height() {
            return Ok(self.tip.clone().filter(|tip| tip.header.height == height));
        }
        Ok(self
            .context
            .store
            .read::<Decided>(&Table::Block.key().number(height))?
            .map(|decided| decided.block))
    }

    fn handle(&mut self, step: &mut Step, input: Input) -> Result<(), Fatal> {
        match input {
            Input::Tick if step.now < self.resend_at => {}
            Input::Tick => {
                self.resend_at = step.now + self.context.network.params.resend_interval();
                self.repeat_preparation(step);
                self.repeat_complaints(step);
                self.repeat_rounds(step);
            }
            Input::Received(from, message) => self.on_message(step, from, message)?,
            Input::Delivered(block) => {
                self.tip = Some(block);
                self.prepare_next_epoch(step)?;
            }
            Input::Entered(view) => {
                self.view = Some(view);
                self.want_dealings(step);
            }
            Input::Worked(finding) => {
                self.is_working = false;
                match finding.result {
                    jobs::Outcome::Preparation(outcome) => self.on_prepared(step, finding.epoch, outcome),
                    jobs::Outcome::Holding(outcome) => self.on_held(step, finding.epoch, outcome),
                    jobs::Outcome::Failed => step.effects.push(Effect::Halt(Fatal::damaged(
                        "the beacon's own records or key are not those of this relay",
                    ))),
                }
            }
        }
        while let Some(message) = step.own.pop_front() {
            self.on_message(step, self.context.me, message)?;
        }
        self.advance_rounds(step)?;
        self.start_job(step);
        Ok(())
    }

    fn on_message(&mut self, step: &mut Step, from: RelayId, message: Message) -> Result<(), Fatal> {
        match message {
            Message::Offer { epoch, party, commitment, shares } => {
                self.on_offer(step, from, epoch, party, (commitment, shares))
            }
            Message::Acknowledge { epoch, party, signature } => {
                self.on_acknowledgement(from, epoch, party, signature)
            }
            Message::Want { epoch } => self.on_want(step, from, epoch),
            Message::Dealing { epoch, dealing } => self.on_dealing(step, from, epoch, dealing),
            Message::Complaint { epoch, dealer, party, complaint } => {
                self.on_complaint(step, (from, party), epoch, dealer, complaint);
            }
            Message::Reveal { epoch, dealer, party, shares } => {
                self.on_reveal(step, (from, party), epoch, dealer, shares)
            }
            Message::Shares(party, shares) => self.on_shares(from, party, shares),
            Message::Missing(first) => self.on_missing(step, from, first)?,
            Message::Proofs(first, proofs) => self.on_proofs(step, from, first, proofs)?,
        }
        Ok(())
    }

    /// The present epoch comes before the next.
    fn start_job(&mut self, step: &mut Step) {
        if self.is_working {
            return;
        }
        let holding = || self.holding.as_ref().and_then(|holding| holding.job(&self.secret));
        if let Some(job) = holding().or_else(|| self.preparation_job()) {
            self.is_working = true;
            step.effects.push(Effect::Run(job));
        }
    }

    fn send(&self, step: &mut Step, to: RelayId, message: Message) {
        if to == self.context.me {
            step.own.push_back(message);
        } else {
            step.effects.push(Effect::Send(to, message));
        }
    }
}
