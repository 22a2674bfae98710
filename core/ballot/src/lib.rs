//! Poll forms, their fixed-width ballots, the counting methods and the ballot file formats.
//!
//! No input panics. A count depends only on the set of ballots and the seed, never on their order or on
//! floating point, so every party that counts gets the same result. `docs/counting.md` is the reference.

mod answer;
mod count;
mod election;
mod encoding;
mod form;
mod form_v1;
mod kind;
mod limits;
mod order;
mod profile;
mod read;
mod read_error;
mod recount;
mod rule;
mod statements;
mod sums;
mod tally;
mod validate;
mod votes;
mod withdrawal;
mod wording;
mod write;

pub use answer::Answer;
pub use count::{
    Action, Count, Figures, GradeFigures, Heads, IrvFigures, Majority, MeekFigures, Method, Resolution,
    SchulzeFigures, ScoreFigures, Stage, StarFigures, StarRound, StvFigures, Tie, TiePurpose, TotalsFigures,
};
pub use election::{Election, Rehearsal};
pub use encoding::AnswerError;
pub use form::{Form, Question};
pub use form_v1::FormV1;
pub use kind::{Kind, QuestionResult, RankedMethod, ScoreMethod};
pub use limits::*;
pub use read::{ReadOptions, read_election, read_election_with};
pub use read_error::ReadError;
pub use recount::{Recount, RecountRequest};
pub use rule::{Abstentions, Amount, Base, Comparison, CountedBy, Quorum, Rule, Threshold, Verdict};
pub use sums::{Cell, Constraint, Layout, Opened, Part, Sums};
pub use tally::{LeftOut, Tally};
pub use validate::FormError;
pub use wording::{check_label, check_names};
