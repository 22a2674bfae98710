//! Poll forms, their fixed-width ballots, the counting methods and the ballot file formats.
//!
//! No input panics. A count depends only on the set of ballots and the seed, never on their order or on
//! floating point, so every party that counts gets the same result. `docs/counting.md` is the reference.

mod answer;
mod count;
mod election;
mod form;
mod limits;
mod profile;
mod read;
mod rule;
mod tally;
mod validate;
mod write;

pub use answer::{Answer, AnswerError};
pub use count::{Action, Count, Method, Resolution, Stage, Tie, TiePurpose};
pub use election::{Election, Rehearsal};
pub use form::{Form, Kind, Question, RankedMethod};
pub use limits::*;
pub use read::{ReadError, read_election};
pub use rule::{Abstentions, Comparison, Quorum, Rule, Verdict};
pub use tally::{LeftOut, QuestionResult, Tally};
pub use validate::{FormError, check_label, check_names};
