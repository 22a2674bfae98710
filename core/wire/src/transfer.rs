//! What relays say to one that is too far behind to fetch blocks.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::{
    beacon::Evidence,
    block::{Anchor, Decided},
};
use ostraka_crypto::breeze::RoundProof;
use ostraka_ledger::Extract;
use ostraka_machine::Height;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Message {
    /// In answer to a request for blocks.
    Pruned,
    /// From this slot on.
    WantState(u32),
    State(Box<Page>),
    /// From this one on.
    WantRounds(Height),
    Rounds(Vec<Evidence>),
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Page {
    pub anchor: Anchor,
    pub extract: Extract,
    /// With the last page: an epoch's first block, and its round.
    pub landing: Option<(Decided, RoundProof)>,
}
