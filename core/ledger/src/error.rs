//! How applying something to the state can fail: by its own fault, or by ours.

use ostraka_machine::Fatal;

use crate::refusal::Refusal;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LedgerError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Fatal(#[from] Fatal),
}

pub trait LedgerResult<T> {
    /// So that `?` stops the relay on what is fatal, and leaves a refusal to the caller.
    fn unless_fatal(self) -> Result<Result<T, Refusal>, Fatal>;

    /// For what a sound state cannot refuse.
    fn or_damaged(self) -> Result<T, Fatal>;
}

impl<T> LedgerResult<T> for Result<T, LedgerError> {
    fn unless_fatal(self) -> Result<Result<T, Refusal>, Fatal> {
        match self {
            Ok(value) => Ok(Ok(value)),
            Err(LedgerError::Refused(refusal)) => Ok(Err(refusal)),
            Err(LedgerError::Fatal(fatal)) => Err(fatal),
        }
    }

    fn or_damaged(self) -> Result<T, Fatal> {
        self.unless_fatal()?.map_err(Fatal::damaged)
    }
}
