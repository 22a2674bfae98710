//! Poll forms, their fixed-width ballots, the counting methods and the ballot file formats.
//!
//! No input panics. A count depends only on the set of ballots and the seed, never on their order or on
//! floating point, so every party that counts gets the same result. `docs/counting.md` is the reference.

mod answer;
mod count;
mod election;
mod encoding;
mod form;
mod kind;
mod limits;
mod profile;
mod read;
mod read_error;
mod rule;
mod tally;
mod validate;
mod wording;
mod write;

pub use answer::Answer;
pub use count::{
    Action, Count, Figures, IrvFigures, Method, Resolution, SchulzeFigures, Stage, StvFigures, Tie,
    TiePurpose, TotalsFigures,
};
pub use election::{Election, Rehearsal};
pub use encoding::AnswerError;
pub use form::{Form, Question};
pub use kind::{Kind, QuestionResult, RankedMethod};
pub use limits::*;
pub use read::read_election;
pub use read_error::ReadError;
pub use rule::{Abstentions, Comparison, Quorum, Rule, Verdict};
pub use tally::{LeftOut, Tally};
pub use validate::FormError;
pub use wording::{check_label, check_names};
