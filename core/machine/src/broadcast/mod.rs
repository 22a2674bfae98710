//! Bracha's reliable broadcast: if one honest party delivers a value, all deliver that value, and an
//! honest origin's value is delivered. AVCP's broadcast has no origin, and shares only the thresholds.
//!
//! Departure from Das et al., whose broadcast spreads Reed-Solomon fragments: votes carry a digest,
//! and a party that lacks the value asks t + 1 that echoed it. That is cheaper when the origin is
//! honest, and dearer by a factor of t when it withholds the value.

mod rule;
mod voices;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, sharing::Party};
pub use voices::Voices;

use crate::{ids::Signers, machine::Offence, outbox::Outbox, thresholds::Thresholds};

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Vote<V> {
    Echo(V),
    Ready(V),
}

/// Bracha's two rounds of votes. If an honest party accepts a value, t + 1 honest parties echoed it
/// and every honest party will accept it.
pub struct Bracha<V> {
    thresholds: Thresholds,
    echoes: Voices<V>,
    readies: Voices<V>,
    ready: bool,
}

impl<V: Copy + Ord> Bracha<V> {
    pub fn new(thresholds: Thresholds) -> Self {
        Self { thresholds, echoes: Voices::default(), readies: Voices::default(), ready: false }
    }

    pub fn hear(&mut self, from: Party, vote: Vote<V>, out: &mut Outbox<Vote<V>>) {
        let (voices, value) = match vote {
            Vote::Echo(value) => (&mut self.echoes, value),
            Vote::Ready(value) => (&mut self.readies, value),
        };
        voices.record(from, value, out);
        if !self.ready && self.thresholds.readies(self.echoes.count(value), self.readies.count(value)) {
            self.ready = true;
            out.announce(Vote::Ready(value));
        }
    }

    pub fn accepted(&self) -> Option<V> {
        self.readies.find(|voices| self.thresholds.accepts(voices))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Note {
    /// From the origin, which starts the broadcast by announcing it, or in answer to `Want`.
    Value(Vec<u8>),
    Vote(Vote<Digest>),
    /// Asks for the value that the recipient echoed.
    Want,
}

/// What votes call a value.
pub fn digest(value: &[u8]) -> Digest {
    Digest::of("broadcast value", value)
}

pub struct Broadcast {
    origin: Party,
    max_bytes: usize,
    votes: Bracha<Digest>,
    echoed: Option<(Digest, Vec<u8>)>,
    asked: Signers,
    answered: Signers,
    delivered: bool,
}

impl Broadcast {
    pub fn new(thresholds: Thresholds, origin: Party, max_bytes: usize) -> Self {
        let (votes, asked, answered) = (Bracha::new(thresholds), Signers::new(), Signers::new());
        Self { origin, max_bytes, votes, echoed: None, asked, answered, delivered: false }
    }

    /// Returns the value, once.
    pub fn hear(&mut self, from: Party, note: Note, out: &mut Outbox<Note>) -> Option<Vec<u8>> {
        let mut offered = None;
        match note {
            Note::Value(value) if value.len() > self.max_bytes => out.blame(from, Offence::Excess),
            Note::Value(value) if from == self.origin && self.echoed.is_none() => {
                let digest = digest(&value);
                self.echoed = Some((digest, value));
                out.announce(Note::Vote(Vote::Echo(digest)));
            }
            Note::Value(value) => offered = Some((digest(&value), value)),
            Note::Vote(vote) => out.within(Note::Vote, |out| self.votes.hear(from, vote, out)),
            Note::Want => {
                if let Some((_, value)) = &self.echoed
                    && self.answered.insert(from)
                {
                    out.send(from, Note::Value(value.clone()));
                }
            }
        }

        let accepted = self.votes.accepted().filter(|_| !self.delivered)?;
        if let Some((_, value)) = self.echoed.iter().chain(&offered).find(|(digest, _)| *digest == accepted) {
            self.delivered = true;
            return Some(value.clone());
        }
        for holder in self.votes.echoes.voters(accepted) {
            if self.asked.len() < self.votes.thresholds.some_honest() && self.asked.insert(holder) {
                out.send(holder, Note::Want);
            }
        }
        None
    }
}
