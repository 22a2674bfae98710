//! From a closed poll's sealed ballots to their plaintexts, on the log.
//!
//! 1. t + 1 distinct relays shuffle the rows in turn, so at least one permutation stays unknown.
//! 2. Each relay verifies that chain, and only then posts its partial opening of the last output.
//! 3. One relay posts the plaintexts that t + 1 valid openings give.
//!
//! With unequal stakes, t + 1 counts the parties of [`ostraka_machine::stake`], and a relay posts an opening as each of
//! its own. A tally that its committee leaves unfinished begins again under the next.
//!
//! The log orders bytes and checks none of the proofs. A shuffle or the plaintexts stand once t + 1
//! relays attest to them. [`Progress`] holds these rules, and [`work`] the cryptography.

mod progress;
pub mod work;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_ballot::Tally;
use ostraka_consensus::beacon::Round;
use ostraka_crypto::sealed::{opening::PartialOpening, row_width, shuffle::Shuffle};
use ostraka_machine::{Encoded, RelayId};
pub use progress::{Post, Progress};

/// A poll's voters times the group elements of its ballot. A shuffle of so many takes about 0.5 GB.
pub const MAX_CIPHERTEXTS: u32 = 400_000;
/// The same times t + 1, since so many openings are in memory together.
pub const MAX_OPENED: u32 = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub enum Step {
    /// From 0.
    Shuffle(u16),
    Opening,
    Plaintexts,
}

/// What fixes the size of every step.
///
/// Frozen, as part of version 1 of a poll's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Shape {
    /// The ballots that count.
    pub rows: u32,
    /// The bytes of one ballot's answers.
    pub width: u32,
    /// The voters who signed twice.
    pub traced: u32,
    /// t + 1: so many parties must shuffle, open and attest.
    pub enough: u16,
}

impl Shape {
    pub fn row_width(&self) -> usize {
        row_width(self.width as usize)
    }

    pub fn ciphertexts(&self) -> usize {
        self.rows as usize * self.row_width()
    }

    /// The pieces of any post for the step.
    pub fn pieces(&self, step: Step, chunk: u32) -> u32 {
        self.bytes(step).div_ceil(chunk as usize) as u32
    }

    /// The length of any post for the step.
    pub fn bytes(&self, step: Step) -> usize {
        match step {
            Step::Shuffle(_) => Shuffle::encoded_bytes(self.rows as usize, self.row_width()),
            Step::Opening => 32 + PartialOpening::encoded_bytes(self.ciphertexts()),
            Step::Plaintexts => {
                let ballots = self.rows as usize * (1 + self.width as usize);
                3 * 4 + 2 * usize::from(self.enough) + ballots + 32 * self.traced as usize
            }
        }
    }
}

/// The last step's post.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Plaintexts {
    /// The parties whose openings were used, ascending.
    pub openers: Vec<RelayId>,
    /// For each shuffled row: 1 and its answers; or, if it holds no message of that length, all zeros.
    pub ballots: Vec<u8>,
    /// The keys that signed two different ballots, ascending.
    pub traced: Vec<Encoded>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub tally: Tally,
    /// The keys of those who signed two different ballots. Their first ballot is counted.
    pub traced: Vec<Encoded>,
    /// The round of the beacon that broke any tie by lot.
    pub lots: Round,
    /// As in [`Plaintexts::ballots`].
    pub opened: Vec<u8>,
}

impl Plaintexts {
    /// Reads only the openers from the start of a post.
    pub fn openers_of(mut encoded: &[u8]) -> Option<Vec<RelayId>> {
        Vec::deserialize(&mut encoded).ok()
    }
}

/// Each of these opened ballots' answers, which are empty if it held none.
pub fn answers_in(opened: &[u8], width: usize) -> impl Iterator<Item = &[u8]> {
    opened.chunks(width.saturating_add(1)).map(|ballot| match ballot {
        [1, answers @ ..] => answers,
        _ => &[],
    })
}
