//! The list of kinds of question. Forms are signed in Borsh, so a new variant goes last.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use super::interface::QuestionKind;
use super::one::One;
use super::ranked::{Ranked, RankedMethod};
use super::text::Text;
use super::up_to::UpTo;
use super::yes_no::YesNo;
use crate::Method;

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

impl Kind {
    /// The names that answers and results refer to by index. A text question has none.
    pub fn options(&self) -> Vec<String> {
        self.rules().options()
    }

    pub(crate) fn rules(&self) -> Box<dyn QuestionKind + '_> {
        match *self {
            Self::YesNo => Box::new(YesNo),
            Self::One { ref options, seats } => Box::new(One { options, seats }),
            Self::UpTo { ref options, max, seats } => Box::new(UpTo { options, max, seats }),
            Self::Ranked { ref options, method, seats, ties } => {
                Box::new(Ranked { options, method, seats, ties })
            }
            Self::Text { max_bytes } => Box::new(Text { max_bytes }),
        }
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
