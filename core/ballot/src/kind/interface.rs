//! What every kind of question provides.

use serde::{Deserialize, Serialize};

use crate::count::{Lots, Swing};
use crate::{Answer, Count, Rule};

/// An error continues "Question 1: " and names the remedy.
pub(super) trait QuestionKind<'a> {
    /// The options that the organiser wrote, which can have statements and be shuffled.
    fn listed_options(&self) -> &'a [String];

    /// The names that answers and results refer to by index.
    fn options(&self) -> Vec<String> {
        self.listed_options().to_vec()
    }

    /// Whether it can pass or fail under a [`Rule`].
    fn takes_rule(&self) -> bool {
        false
    }

    /// Checks its settings. The error ends in a full stop.
    fn check(&self) -> Result<(), String>;

    /// The length in bytes of every answer.
    fn width(&self) -> usize;

    /// Refuses any answer that is not allowed. It must not panic on settings that fail `check`.
    fn encode(&self, answer: &Answer) -> Result<Vec<u8>, String>;

    /// Reads `width` bytes and loses nothing: if `encode` accepts the answer, it gives these bytes back.
    fn parse(&self, field: &[u8]) -> Result<Answer, String>;

    /// Counts answers that `encode` accepts, in whatever order they come.
    fn count(&self, answers: impl Iterator<Item = Answer>, terms: Terms) -> QuestionResult;

    /// Whether its outcome is sure to stand after the swing.
    fn is_safe_from(&self, swing: Swing, count: &Count) -> bool {
        count.are_winners_safe_from(swing)
    }

    /// The seats to state in a BLT file, if its answers can be written as one.
    fn blt_seats(&self) -> Option<u16>;
}

/// What a count depends on beside the answers.
pub(crate) struct Terms {
    pub rule: Option<Rule>,
    /// Whether the form has a quorum, reached or not.
    pub has_quorum: bool,
    pub lots: Lots,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum QuestionResult {
    Count {
        count: Count,
    },
    /// Written answers sorted by their bytes. One that is empty or all white space is blank.
    Texts {
        texts: Vec<String>,
        blank: u32,
    },
}

impl QuestionResult {
    /// Takes out all that says or implies who won.
    pub(crate) fn void_for_no_quorum(&mut self) {
        match self {
            Self::Count { count } => count.void_for_no_quorum(),
            Self::Texts { .. } => {}
        }
    }
}
