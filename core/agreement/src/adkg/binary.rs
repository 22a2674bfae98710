//! Asynchronous binary agreement that tosses no coin while the honest parties are unanimous.
//!
//! Honest parties decide one value, which one of them put in. A round is a graded binding crusader
//! agreement, after Abraham, Ben-David and Yandamuri; Das et al. use Crain's protocol for the same
//! two properties:
//!
//! - **No needless coin.** A value is approved when 2t + 1 support it, which takes an honest
//!   estimate. With one approved value, every vote is for it and the round decides. So agreement on a
//!   proposal that was never delivered, and that therefore has no coin, still ends.
//! - **Binding.** Honest votes of step 1 name at most one value, and a later vote for a value needs a
//!   quorum of them. So when the first honest party ends a round, the only value that anyone can
//!   leave it with is fixed. Coin shares come after that, and t + 1 of them are enough.
//!
//! A round thus makes the estimates equal with probability one half.

use std::collections::{BTreeMap, BTreeSet};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::sharing::Party;
use ostraka_machine::{Offence, Signers, broadcast::Voices, outbox::Outbox, thresholds::Thresholds};

/// Bounds what a peer can make us keep. Agreement needs more with a probability of about 2^-62.
pub const ROUNDS: u8 = 64;
const STEPS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Note {
    /// The sender's estimate, or one that t + 1 others support.
    Support {
        round: u8,
        value: bool,
    },
    /// Step 0 is for an approved value. A later step repeats what a quorum voted in the one before,
    /// or is for neither value once both are approved.
    Vote {
        round: u8,
        step: u8,
        value: Option<bool>,
    },
    Decided(bool),
}

/// How a round ends. If one honest party is sure of a value, the others are sure of it or lean to it.
enum Grade {
    Sure(bool),
    Leaning(bool),
    Open,
}

#[derive(Default)]
struct Round {
    supporters: BTreeMap<bool, Signers>,
    supported: BTreeSet<bool>,
    votes: BTreeMap<u8, Voices<Option<bool>>>,
    /// How many steps we have voted in.
    cast: u8,
}

#[derive(Clone, Copy)]
enum Stage {
    WithoutInput,
    Before {
        round: u8,
        estimate: bool,
    },
    Voting(u8),
    Tossing(u8),
    /// 2t + 1 have decided, so every honest party will without us.
    Over,
}

pub struct Binary {
    thresholds: Thresholds,
    stage: Stage,
    rounds: BTreeMap<u8, Round>,
    decisions: Voices<bool>,
    decision: Option<bool>,
    /// Rounds whose coin someone may need, and whose share we have yet to send.
    owed: Vec<u8>,
}

impl Round {
    fn supported_by(&self, is_enough: impl Fn(usize) -> bool) -> Vec<bool> {
        self.supporters.iter().filter(|(_, by)| is_enough(by.len())).map(|(value, _)| *value).collect()
    }

    fn support(&mut self, round: u8, value: bool, out: &mut Outbox<Note>) {
        if self.supported.insert(value) {
            out.announce(Note::Support { round, value });
        }
    }

    /// What one honest party approves, all will.
    fn relay(&mut self, round: u8, thresholds: Thresholds, out: &mut Outbox<Note>) {
        for value in self.supported_by(|voices| thresholds.joins(voices)) {
            self.support(round, value, out);
        }
    }

    fn vote(&mut self, round: u8, thresholds: Thresholds, out: &mut Outbox<Note>) -> Option<Grade> {
        let quorum = thresholds.quorum();
        let approved = self.supported_by(|voices| thresholds.accepts(voices));
        let outcome = |step: u8| {
            let votes = self.votes.get(&step)?;
            let value = votes.find(|voices| voices >= quorum).flatten();
            (value.is_some() || (approved.len() == 2 && votes.total() >= quorum)).then_some(value)
        };
        while self.cast < STEPS {
            let value = match self.cast.checked_sub(1) {
                None => Some(*approved.first()?),
                Some(previous) => outcome(previous)?,
            };
            out.announce(Note::Vote { round, step: self.cast, value });
            self.cast += 1;
        }
        if let Some(value) = outcome(STEPS - 1)? {
            return Some(Grade::Sure(value));
        }
        let count = |step, value| self.votes.get(&step).map_or(0, |votes| votes.count(value));
        let backed = |&value: &bool| {
            count(STEPS - 1, Some(value)) > 0 && count(STEPS - 2, Some(value)) >= thresholds.some_honest()
        };
        let open = (count(STEPS - 1, None) >= quorum).then_some(Grade::Open);
        [false, true].into_iter().find(backed).map(Grade::Leaning).or(open)
    }
}

impl Binary {
    pub fn new(thresholds: Thresholds) -> Self {
        let (rounds, decisions) = (BTreeMap::new(), Voices::default());
        Self { thresholds, stage: Stage::WithoutInput, rounds, decisions, decision: None, owed: Vec::new() }
    }

    /// Only the first input counts.
    pub fn input(&mut self, estimate: bool, out: &mut Outbox<Note>) {
        if let Stage::WithoutInput = self.stage {
            self.stage = Stage::Before { round: 0, estimate };
            self.advance(out);
        }
    }

    pub fn hear(&mut self, from: Party, note: Note, out: &mut Outbox<Note>) {
        match note {
            Note::Support { round: ROUNDS.., .. }
            | Note::Vote { round: ROUNDS.., .. }
            | Note::Vote { step: STEPS.., .. } => out.blame(from, Offence::Excess),
            _ if matches!(self.stage, Stage::Over) => {}
            Note::Support { round, value } => {
                let state = self.rounds.entry(round).or_default();
                state.supporters.entry(value).or_default().insert(from);
                // Also in rounds that we have left, but in none that we have yet to enter.
                if !state.supported.is_empty() {
                    state.relay(round, self.thresholds, out);
                }
            }
            Note::Vote { round, step, value } => {
                self.rounds.entry(round).or_default().votes.entry(step).or_default().record(from, value, out);
            }
            Note::Decided(value) => {
                self.decisions.record(from, value, out);
                if let Some(value) = self.decisions.find(|voices| self.thresholds.joins(voices)) {
                    self.decide(value, out);
                }
                if self.decisions.find(|voices| self.thresholds.accepts(voices)).is_some() {
                    (self.stage, self.rounds, self.owed) = (Stage::Over, BTreeMap::new(), Vec::new());
                }
            }
        }
        self.advance(out);
    }

    pub fn decision(&self) -> Option<bool> {
        self.decision
    }

    /// The next round whose coin share we must announce.
    pub fn release(&mut self) -> Option<u8> {
        self.owed.pop()
    }

    /// The round whose coin we wait for.
    pub fn awaited(&self) -> Option<u8> {
        if let Stage::Tossing(round) = self.stage { Some(round) } else { None }
    }

    pub fn tossed(&mut self, coin: bool, out: &mut Outbox<Note>) {
        if let Some(round) = self.awaited() {
            self.stage = Stage::Before { round: round + 1, estimate: coin };
            self.advance(out);
        }
    }

    fn decide(&mut self, value: bool, out: &mut Outbox<Note>) {
        if self.decision.is_none() {
            self.decision = Some(value);
            out.announce(Note::Decided(value));
        }
    }

    fn advance(&mut self, out: &mut Outbox<Note>) {
        loop {
            self.stage = match self.stage {
                // Having decided, we enter a round only for the sake of someone who is in it.
                Stage::Before { round, estimate }
                    if round < ROUNDS && (self.decision.is_none() || self.rounds.contains_key(&round)) =>
                {
                    let state = self.rounds.entry(round).or_default();
                    state.support(round, estimate, out);
                    state.relay(round, self.thresholds, out);
                    Stage::Voting(round)
                }
                Stage::Voting(round) => {
                    match self.rounds.entry(round).or_default().vote(round, self.thresholds, out) {
                        None => return,
                        Some(Grade::Sure(estimate)) => {
                            self.decide(estimate, out);
                            Stage::Before { round: round + 1, estimate }
                        }
                        Some(Grade::Leaning(estimate)) => {
                            self.owed.push(round);
                            Stage::Before { round: round + 1, estimate }
                        }
                        Some(Grade::Open) => {
                            self.owed.push(round);
                            Stage::Tossing(round)
                        }
                    }
                }
                _ => return,
            }
        }
    }
}
