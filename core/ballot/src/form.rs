//! What a poll asks. A form alone fixes the width of its ballots, so a ballot's length reveals nothing.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use crate::Rule;

/// A poll's questions. Call [`Form::validate`] on any form that comes from outside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Form {
    pub title: String,
    pub description: String,
    pub questions: Vec<Question>,
    /// With fewer ballots than this, blank and spoiled ones included, nothing passes and nobody wins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quorum: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub prompt: String,
    pub kind: Kind,
    /// None, or one for each option. Any may be empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub statements: Vec<String>,
    /// Whether each voter sees the options in an order of their own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shuffle: bool,
    /// What a yes/no question needs to pass.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
}

/// How a question is answered and counted. `seats` is the number of winners.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Kind {
    /// Yes (option 0), No (1) or Abstain (2). Abstentions never win, and a tie has no winner.
    YesNo,
    /// Choose one option; counted by plurality.
    One { options: Vec<String>, seats: u16 },
    /// Choose at most `max` options; counted by approval.
    UpTo { options: Vec<String>, max: u16, seats: u16 },
    /// Rank some or all of the options. `ties` allows equal ranks.
    Ranked { options: Vec<String>, method: RankedMethod, seats: u16, ties: bool },
    /// Write at most `max_bytes` of UTF-8.
    #[serde(rename_all = "camelCase")]
    Text { max_bytes: u16 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum RankedMethod {
    Irv,
    Stv,
    /// Unranked options share last place.
    Schulze,
    /// An unranked option means "no opinion": the ballot takes no part in its comparisons.
    SchulzeSkipUnranked,
}

pub(crate) const YES_NO_OPTIONS: [&str; 3] = ["Yes", "No", "Abstain"];

impl Question {
    pub fn new(prompt: impl Into<String>, kind: Kind) -> Self {
        Self { prompt: prompt.into(), kind, statements: Vec::new(), shuffle: false, rule: None }
    }
}

impl Form {
    pub fn new(title: impl Into<String>, questions: Vec<Question>) -> Self {
        Self { title: title.into(), description: String::new(), questions, quorum: None }
    }

    /// The length in bytes of every ballot of this form.
    pub fn width(&self) -> usize {
        self.questions.iter().map(|question| question.kind.width()).fold(0, usize::saturating_add)
    }
}

impl Kind {
    /// The names that answers and results refer to by index. A text question has none.
    pub fn options(&self) -> Vec<String> {
        match self {
            Kind::YesNo => YES_NO_OPTIONS.map(String::from).to_vec(),
            _ => self.listed_options().to_vec(),
        }
    }

    /// The options that the organiser wrote.
    pub(crate) fn listed_options(&self) -> &[String] {
        match self {
            Kind::One { options, .. } | Kind::UpTo { options, .. } | Kind::Ranked { options, .. } => options,
            Kind::YesNo | Kind::Text { .. } => &[],
        }
    }

    pub(crate) fn option_count(&self) -> usize {
        match self {
            Kind::YesNo => YES_NO_OPTIONS.len(),
            _ => self.listed_options().len(),
        }
    }

    pub(crate) fn width(&self) -> usize {
        match self {
            Kind::YesNo | Kind::One { .. } => 1,
            Kind::UpTo { options, .. } => options.len().div_ceil(8),
            Kind::Ranked { options, .. } => options.len(),
            Kind::Text { max_bytes } => usize::from(*max_bytes),
        }
    }
}
