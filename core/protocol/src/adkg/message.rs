//! What parties send each other.

use borsh::{BorshDeserialize, BorshSerialize, io};
use ostraka_crypto::{
    encoding::{Format, invalid},
    sharing::{Group, Party, keys::KeyShare, pedersen::Opening},
};

use super::{acss, agreement, derivation::Both};

/// The most notes in a message. A note can take far more memory than it takes bytes on the wire.
pub const MAX_NOTES: usize = 1_024;

/// One step of the protocol. Some hold shares for their recipient alone.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Note<G: Group> {
    /// About this dealer's sharing.
    Sharing(Party, acss::Note<G>),
    /// About this party's proposal.
    Agreement(Party, agreement::Note<G>),
    /// The paper's RANDEX: the sender's share of the recipient's high share.
    Extraction(Opening<G>),
    /// The paper's KEY.
    Key(Both<KeyShare<G>>),
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Message<G: Group> {
    /// Consecutive notes. The sender numbers its notes to each recipient from zero.
    Notes {
        first: u32,
        #[borsh(deserialize_with = "read_notes")]
        notes: Vec<Note<G>>,
    },
    /// Asks for `Have`.
    Probe,
    /// The sender has stored all the recipient's notes below this number.
    Have(u32),
}

impl<G: Group> Format for Message<G> {
    const NAME: &'static str = "key generation message";
    const VERSION: u8 = 1;
    /// A full batch, and one dealing for 256 parties beyond it.
    const MAX_BYTES: usize = 256 << 10;
}

fn read_notes<G: Group, R: io::Read>(reader: &mut R) -> io::Result<Vec<Note<G>>> {
    let count = u32::deserialize_reader(reader)?;
    if count as usize > MAX_NOTES {
        return Err(invalid("more than 1024 notes"));
    }
    (0..count).map(|_| Note::deserialize_reader(reader)).collect()
}
