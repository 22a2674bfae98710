//! The list of kinds of question. Forms are signed in Borsh, so a new variant goes last.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use super::interface::{QuestionKind, QuestionResult, Terms};
use super::one::One;
use super::ranked::{Ranked, RankedMethod};
use super::text::Text;
use super::up_to::UpTo;
use super::yes_no::YesNo;
use crate::count::Swing;
use crate::{Answer, Count, Method};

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

/// Calls a method of the variant's [`QuestionKind`]. It is no trait object, since the voter's WASM keeps every
/// function, a relay's too, that has the signature of an indirect call.
macro_rules! dispatch {
    ($kind:ident.$($call:tt)+) => {
        match *$kind {
            Kind::YesNo => YesNo.$($call)+,
            Kind::One { ref options, seats } => One { options, seats }.$($call)+,
            Kind::UpTo { ref options, max, seats } => UpTo { options, max, seats }.$($call)+,
            Kind::Ranked { ref options, method, seats, ties } => {
                Ranked { options, method, seats, ties }.$($call)+
            }
            Kind::Text { max_bytes } => Text { max_bytes }.$($call)+,
        }
    };
}

impl Kind {
    /// The names that answers and results refer to by index. A text question has none.
    pub fn options(&self) -> Vec<String> {
        dispatch!(self.options())
    }

    pub(crate) fn listed_options(&self) -> &[String] {
        dispatch!(self.listed_options())
    }

    pub(crate) fn takes_rule(&self) -> bool {
        dispatch!(self.takes_rule())
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        dispatch!(self.check())
    }

    pub(crate) fn width(&self) -> usize {
        dispatch!(self.width())
    }

    pub(crate) fn encode(&self, answer: &Answer) -> Result<Vec<u8>, String> {
        dispatch!(self.encode(answer))
    }

    pub(crate) fn parse(&self, field: &[u8]) -> Result<Answer, String> {
        dispatch!(self.parse(field))
    }

    pub(crate) fn count(&self, answers: impl Iterator<Item = Answer>, terms: Terms) -> QuestionResult {
        dispatch!(self.count(answers, terms))
    }

    pub(crate) fn is_safe_from(&self, swing: Swing, count: &Count) -> bool {
        dispatch!(self.is_safe_from(swing, count))
    }

    pub(crate) fn blt_seats(&self) -> Option<u16> {
        dispatch!(self.blt_seats())
    }

    /// The question that takes a file's ballots and counts them by this method. `tied` is whether any of them
    /// has equal ranks.
    pub(crate) fn counted_by(method: Method, options: Vec<String>, seats: u16, tied: bool) -> Self {
        let (method, ties) = match method {
            Method::Plurality => return Self::One { options, seats },
            Method::Approval => return Self::UpTo { max: options.len() as u16, options, seats },
            Method::Irv => (RankedMethod::Irv, tied),
            Method::Stv => (RankedMethod::Stv, tied),
            Method::Schulze => (RankedMethod::Schulze, true),
            Method::SchulzeSkipUnranked => (RankedMethod::SchulzeSkipUnranked, true),
        };
        Self::Ranked { options, method, seats, ties }
    }
}
