//! What stops a machine. It is never a peer's doing, so nothing that a peer sent converts to it by `?`.

use std::fmt::Display;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fatal {
    /// Our own stored state is unusable.
    #[error("{0}")]
    Damaged(String),
    /// The log has moved on to what this release does not know.
    #[error("{0}; upgrade this relay, and start it again")]
    Outdated(String),
}

impl Fatal {
    pub fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}
