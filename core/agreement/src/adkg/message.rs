//! What parties send each other.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::sharing::{Group, Party, keys::KeyShare, pedersen::Opening};
use ostraka_machine::{links, thresholds::Thresholds};

use super::{SECRETS, acss, agreement, binary::ROUNDS, derivation::Both};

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

pub type Message<G> = links::Message<Note<G>>;

/// What a peer may send in a run. About each party, an honest one sends at most a dealing, a proposal,
/// the rounds and a few small notes. It may send its own dealing twice.
pub fn allowance(thresholds: Thresholds) -> usize {
    // More than six votes and a coin share.
    let round = 6 * links::NOTE_BYTES + 256;
    let each = acss::max_dealing_bytes(thresholds, SECRETS) + usize::from(ROUNDS) * round + 4_096;
    (thresholds.parties + 1) * each
}
