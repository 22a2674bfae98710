//! Why a relay's answer is of no use.

use ostraka_crypto::encoding::DecodeError;
use ostraka_ledger::Refusal;
use ostraka_wire::Response;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnswerError {
    #[error("the relay sent a false {0}")]
    False(&'static str),
    #[error("the relay's log is out of date")]
    Stale,
    /// No fault of the relay's.
    #[error("{0}; reload the page, or upgrade")]
    Newer(DecodeError),
    /// Unproved, so it is believed only when no relay does better.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// The error for a response of the wrong kind.
pub fn unexpected(response: Response) -> AnswerError {
    match response {
        Response::Refused(refusal) => refusal.into(),
        _ => AnswerError::False("kind of answer"),
    }
}

pub fn verify(condition: bool, what: &'static str) -> Result<(), AnswerError> {
    if condition { Ok(()) } else { Err(AnswerError::False(what)) }
}
