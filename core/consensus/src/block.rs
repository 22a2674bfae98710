//! Blocks, and the certificates that relays sign about them.

use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, NetworkId, Transcript, bls, format_of};
use ostraka_machine::{
    Height, RelayId, Signers, Term, Time, View,
    committee::Certificate,
    store::{Table, Write},
};

use crate::{genesis::MAX_SUBSET_BYTES, tree::Root};

pub const MAX_TRANSACTION_BYTES: usize = 1 << 20;
pub const MAX_BODY_BYTES: usize = MAX_TRANSACTION_BYTES + MAX_SUBSET_BYTES;
/// A body with its header and a certificate.
pub(crate) const MAX_BLOCK_BYTES: usize = MAX_BODY_BYTES + 4096;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Header {
    /// The view that the block was first proposed in.
    pub view: View,
    pub height: Height,
    /// Of the committee that decides it.
    pub term: Term,
    pub proposer: RelayId,
    /// The parent's hash; for block 1, the network id.
    pub parent: Digest,
    pub time: Time,
    pub body: Digest,
    /// The state after this block.
    pub state: Root,
    pub beacon: RoundCommitment,
}

/// What the block's epoch has fixed for the beacon's round at this height.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct RoundCommitment {
    pub commitment: [u8; 32],
    pub dealers: Signers,
    /// How many the secret is shared among, which fixes the degree.
    pub parties: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct BlockId {
    /// The view that the block was first proposed in.
    pub view: View,
    pub height: Height,
    pub hash: Digest,
}

/// The log gives a body no meaning; the ledger does.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Block {
    pub header: Header,
    pub body: Vec<u8>,
}

impl Header {
    pub fn id(&self) -> BlockId {
        BlockId { view: self.view, height: self.height, hash: Digest::of("header", self) }
    }
}

impl BlockId {
    /// What the network's key signs once the block is final.
    pub fn seal_statement(&self, network: &NetworkId) -> Digest {
        Transcript::new("block seal", network).with("block", self).digest()
    }
}

impl Block {
    pub fn body_digest(body: &[u8]) -> Digest {
        Digest::of("body", body)
    }

    /// Whether the body is within its limit and is the one that the header names.
    pub fn is_whole(&self) -> bool {
        self.body.len() <= MAX_BODY_BYTES && Self::body_digest(&self.body) == self.header.body
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub enum Phase {
    Prepare,
    PreCommit,
    Commit,
}

/// What a replica signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Vote {
    /// The view that the vote is cast in.
    pub view: View,
    pub phase: Phase,
    pub block: BlockId,
}

impl Vote {
    pub fn statement(&self, network: &NetworkId) -> Digest {
        Transcript::new("rondo-bft vote", network).with("vote", self).digest()
    }
}

/// What a replica signs on entering a view.
pub fn new_view_statement(network: &NetworkId, view: View) -> Digest {
    Transcript::new("rondo-bft new view", network).with("view", &view).digest()
}

/// A quorum certificate: by its phase a prepareQC, a precommitQC or a commitQC.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Qc {
    pub vote: Vote,
    pub certificate: Certificate,
}

/// A block and a certificate for it.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Certified {
    pub block: Rc<Block>,
    pub qc: Qc,
}
format_of!(Certified, "certified block", version 1, at most MAX_BLOCK_BYTES);

/// Why a block is final.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Finality {
    /// Its commitQC, until its seal is known.
    Certificate(Qc),
    Seal(BlockId, bls::Signature),
}

impl Finality {
    pub fn block(&self) -> BlockId {
        match self {
            Self::Certificate(qc) => qc.vote.block,
            Self::Seal(block, _) => *block,
        }
    }

    /// A view that a quorum has entered.
    pub fn view(&self) -> View {
        match self {
            Self::Certificate(qc) => qc.vote.view,
            Self::Seal(block, _) => block.view,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Decided {
    pub block: Rc<Block>,
    pub finality: Finality,
}
format_of!(Decided, "decided block", version 1, at most MAX_BLOCK_BYTES);

impl Decided {
    /// The writes that make it the last delivered block.
    pub fn as_tip(&self) -> [Write; 2] {
        let height = self.block.header.height;
        [Write::put(Table::Block.key().number(height), self), Write::put(Table::Tip.key(), &Tip(height))]
    }

    pub fn anchor(&self) -> Option<Anchor> {
        match self.finality {
            Finality::Certificate(_) => None,
            Finality::Seal(_, seal) => Some(Anchor { header: self.block.header.clone(), seal }),
        }
    }
}

/// The height of the last delivered block.
#[derive(BorshSerialize, BorshDeserialize)]
pub(crate) struct Tip(pub Height);
format_of!(Tip, "tip", version 1, at most 9);

/// A header and its seal: what a client needs to trust a state root.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Anchor {
    pub header: Header,
    pub seal: bls::Signature,
}

impl Anchor {
    pub fn is_sealed(&self, network: &NetworkId, key: &bls::PublicKey) -> bool {
        self.seal.verify([key], &self.header.id().seal_statement(network))
    }
}
