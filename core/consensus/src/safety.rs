//! All that keeps the log from forking.
//!
//! A replica votes once for each view, height and phase, in rising order. If a block is decided in
//! view v, then t + 1 honest replicas locked it in v. They prepare another block at that height only
//! on a prepareQC from a view after v, and the first such certificate would have needed one of them.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::format_of;
use ostraka_machine::{Height, Signers, View, committee::Committee};

use crate::block::{BlockId, Phase, Vote};

/// The rules that the argument above, and that of [`crate::rondo_bft`]'s seals, rest on. Relays run them as written here; the
/// simulator overrides each in turn, to show that it finds the fork.
pub trait Safety {
    fn is_quorum(&self, committee: &Committee, signers: &Signers) -> bool {
        committee.is_quorum(signers)
    }

    /// The rank of a certificate for this vote. The paper takes the view that the block was first
    /// proposed in, which lets an old certificate outrank a newer lock. The height comes first: an old
    /// committee can prepare its last block again in a later view than the next committee's first.
    fn rank(&self, vote: &Vote) -> (Height, View) {
        (vote.block.height, vote.view)
    }

    /// Whether a replica with this lock may prepare the block.
    fn may_prepare(&self, lock: &Vote, block: &BlockId, justify: Option<&Vote>) -> bool {
        lock.block.height < block.height
            || lock.block == *block
            || justify.is_some_and(|justify| self.rank(justify) > self.rank(lock))
    }

    /// Whether this vote bears a fast share. A seal does not say in which views its shares were
    /// cast, and locks from different views do not add up to a decision.
    fn bears_fast_share(&self, vote: &Vote) -> bool {
        vote.phase == Phase::Commit && vote.view == vote.block.view
    }
}

/// The rules with nothing overridden.
pub struct Sound;

impl Safety for Sound {}

/// What a replica must remember across a crash. It is written before the message that relies on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Promises {
    /// cview.
    pub view: View,
    /// lv.
    pub voted: Option<Vote>,
    /// The vote that lockedQC certifies.
    pub lock: Option<Vote>,
    /// The view and height of this replica's last proposal.
    pub proposed: Option<(View, Height)>,
}
format_of!(Promises, "record of votes", version 1, at most 256);

impl Promises {
    /// Whether the vote repeats the last one or comes after it, in the current view.
    pub fn allows(&self, vote: &Vote) -> bool {
        let order = |vote: &Vote| -> (View, Height, Phase) { (vote.view, vote.block.height, vote.phase) };
        vote.view == self.view && self.voted.is_none_or(|last| last == *vote || order(&last) < order(vote))
    }
}
