//! The checks of an audit, and how one fails.

use std::fmt;

/// The steps of an audit, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    Format,
    Network,
    Keys,
    Seal,
    Poll,
    Close,
    Lots,
    Statements,
    Roll,
    Changes,
    Officials,
    Ballots,
    Signatures,
    Proofs,
    Shuffle,
    Decryption,
    Count,
    // Of minutes.
    Meeting,
    Certificate,
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Format => "format",
            Self::Network => "network",
            Self::Keys => "keys",
            Self::Seal => "seal",
            Self::Poll => "poll",
            Self::Close => "close",
            Self::Lots => "lots",
            Self::Statements => "statements",
            Self::Roll => "roll",
            Self::Changes => "changes to the roll",
            Self::Officials => "officials",
            Self::Ballots => "ballot list",
            Self::Signatures => "ring signatures",
            Self::Proofs => "ballot proofs",
            Self::Shuffle => "shuffle",
            Self::Decryption => "decryption",
            Self::Count => "count",
            Self::Meeting => "meeting",
            Self::Certificate => "certificate",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{check}: {cause}")]
pub struct Failure {
    pub check: Check,
    pub cause: String,
}

impl Check {
    pub(crate) fn fails(self, cause: impl fmt::Display) -> Failure {
        Failure { check: self, cause: cause.to_string() }
    }

    pub(crate) fn require(self, condition: bool, cause: impl fmt::Display) -> Result<(), Failure> {
        if condition { Ok(()) } else { Err(self.fails(cause)) }
    }
}
