//! The light client: what voters and organisers run. It takes nothing on a relay's word.
//!
//! Each thing that a client can want is an [`Errand`]. The driver carries its requests to any relay,
//! and on an error goes on with another: a failed answer changes nothing.

mod archive;
mod clerk;
mod count;
mod download;
mod drawing;
mod follower;
mod link;
mod organiser;
mod reader;
mod registrar;
mod round;
mod survey;
mod task;

pub use archive::Archive;
pub use clerk::{Clerk, Posting};
pub use count::Count;
pub use drawing::{Drawing, Sighting};
pub use follower::{Follower, Standing, VoteError};
pub use link::Link;
pub(crate) use link::from_fragment;
pub use organiser::{Commission, NewRoll};
pub use reader::{Reader, Source};
pub use registrar::{Enrolling, Registrar};
pub use round::RoundFetch;
pub use survey::{Survey, Surveyed, WarrantFetch};

use crate::{
    ledger::Refusal,
    wire::{Request, Response},
};

pub trait Errand {
    /// What to ask next, or nothing when the errand is done.
    fn request(&self) -> Option<Request>;

    /// Checks and takes the answer to the current request.
    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError>;
}

/// Why a relay's answer is of no use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnswerError {
    #[error("the relay sent a false {0}")]
    False(&'static str),
    #[error("the relay's log is out of date")]
    Stale,
    /// Unproved, so it is believed only when no relay does better.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// The error for a response of the wrong kind.
fn unexpected(response: Response) -> AnswerError {
    match response {
        Response::Refused(refusal) => refusal.into(),
        _ => AnswerError::False("kind of answer"),
    }
}

fn verify(condition: bool, what: &'static str) -> Result<(), AnswerError> {
    if condition { Ok(()) } else { Err(AnswerError::False(what)) }
}
