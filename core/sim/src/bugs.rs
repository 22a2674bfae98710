//! Planted bugs: each breaks one safety rule, to show that the scenarios would notice.

use ostraka_consensus::{
    block::{BlockId, Phase, Vote},
    safety::{Safety, Sound},
};
use ostraka_machine::{Height, Signers, View, committee::Committee};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    /// One signer fewer than n - t will do.
    LoweredQuorum,
    /// A locked replica prepares any block.
    ForgottenLock,
    /// A certificate ranks by the view that its block was first proposed in, as in the paper.
    PaperRanking,
    /// Every commit vote bears a fast share of the seal, in whichever view. It takes four views of one
    /// Byzantine leader to exploit, which only a scripted test reaches.
    EagerSeal,
}

pub const BUGS: [(&str, Bug); 3] = [
    ("lowered-quorum", Bug::LoweredQuorum),
    ("forgotten-lock", Bug::ForgottenLock),
    ("paper-ranking", Bug::PaperRanking),
];

impl Safety for Bug {
    fn is_quorum(&self, committee: &Committee, signers: &Signers) -> bool {
        let spare =
            committee.members().keys().find(|id| *self == Self::LoweredQuorum && !signers.contains(id));
        committee.is_quorum(&signers.iter().chain(spare).copied().collect())
    }

    fn rank(&self, vote: &Vote) -> (Height, View) {
        if *self == Self::PaperRanking { (vote.block.height, vote.block.view) } else { Sound.rank(vote) }
    }

    fn bears_fast_share(&self, vote: &Vote) -> bool {
        if *self == Self::EagerSeal { vote.phase == Phase::Commit } else { Sound.bears_fast_share(vote) }
    }

    fn may_prepare(&self, lock: &Vote, block: &BlockId, justify: Option<&Vote>) -> bool {
        // The sound rule, on votes that rank as this bug ranks them.
        let ranked = |vote: &Vote| Vote { view: self.rank(vote).1, ..*vote };
        *self == Self::ForgottenLock || Sound.may_prepare(&ranked(lock), block, justify.map(ranked).as_ref())
    }
}
