//! What replicas say to each other, over links that authenticate the sender.

use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::bls;
use ostraka_machine::{Height, View, committee::Certificate};

use crate::block::{Block, BlockId, Certified, Decided, Finality, Qc, Vote};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Message {
    /// Figure 14, line 6.
    Propose(Box<Proposal>),
    /// To the leader: lines 10, 19 and 23. A commit vote may bear fast shares of the seal, one for
    /// each party that the voter is.
    Vote(Vote, bls::Signature, Vec<bls::Signature>),
    /// From the leader, as the pre-commit, commit or decide message: lines 14, 21 and 25.
    Advance(Qc),
    /// From the leader, in place of the decide message; or in answer to a slow share.
    Sealed(BlockId, bls::Signature),
    /// From a replica that has delivered the block and lacks its seal.
    SlowShare(BlockId, Vec<bls::Signature>),
    /// To the leader of a view just entered: figure 15, line 4.
    NewView {
        view: View,
        signature: bls::Signature,
        high: Option<Certified>,
    },
    /// The view that the sender wants and the height that it has. A peer that is ahead in either
    /// answers with its own, unless this is already an answer.
    Status {
        wish: View,
        height: Height,
        answer: bool,
    },
    /// Asks for decided blocks from this height on.
    Fetch(Height),
    Blocks(Vec<Decided>),
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Proposal {
    pub view: View,
    pub block: Rc<Block>,
    /// The block's prepareQC, if it is from an earlier view.
    pub justify: Option<Qc>,
    /// For a replica that missed the parent's decide message.
    pub parent: Option<Finality>,
    /// The view-change certificate, for a replica that has not entered the view yet.
    pub mandate: Option<Certificate>,
}
