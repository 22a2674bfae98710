//! A poll's record: one file from which anyone can check every step offline.
//!
//! It is [`MAGIC`] and then frames, each after its length as four little-endian bytes: the [`Head`],
//! the beacon's round for the lots, each chunk of the roll, each ballot ring by ring, each shuffle, the
//! plaintexts, and the openings that they name. The head fixes the round's number, and the number, the
//! size and the digest of all the others.

mod auditor;
mod head;
mod lists;
mod posts;
mod rota;

use std::fmt;

pub use auditor::{Audit, Auditor, Entry};
pub use head::Head;
pub(crate) use head::check_anchor;
pub use rota::Rota;

pub const MAGIC: &[u8] = b"ostraka record\n";

pub fn write_frame(record: &mut Vec<u8>, frame: &[u8]) {
    record.extend((frame.len() as u32).to_le_bytes());
    record.extend(frame);
}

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
    Roll,
    Ballots,
    Signatures,
    Proofs,
    Shuffle,
    Decryption,
    Count,
    // Of a room's minutes.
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
            Self::Roll => "roll",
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
