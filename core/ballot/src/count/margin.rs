//! Whether more ballots could have given a count other winners, or another verdict.
//!
//! A count is called safe only by a margin that proves it. For yes or no the test is exact. For the other
//! methods it can doubt a result that no ballots would in fact overturn.

use super::{Count, Method, Stage, of};

impl Count {
    /// Whether Yes against No ends the same with up to this many more ballots of any kind.
    pub(crate) fn is_answer_safe_from(&self, more: u32) -> bool {
        let (yes, no) = (of(&self.totals, 0), of(&self.totals, 1));
        let Some(verdict) = &self.verdict else { return yes.abs_diff(no) > more };
        let needed = verdict.rule.needed(verdict.of.saturating_add(more));
        if verdict.passed { yes >= needed } else { yes.saturating_add(more) < needed }
    }

    /// Whether the same options win, in any order, with up to this many more ballots of any kind.
    pub(crate) fn are_winners_safe_from(&self, more: u32) -> bool {
        let mut losers = self.indices();
        losers.retain(|option| !self.winners.contains(option));
        let leads = |winner, loser| {
            let (ours, theirs) = match self.method {
                Method::Plurality | Method::Approval => (of(&self.totals, winner), of(&self.totals, loser)),
                _ => (self.prefer(winner, loser), self.prefer(loser, winner)),
            };
            ours > theirs.saturating_add(more)
        };
        match self.method {
            _ if self.winners.len() < self.seats.into() => false,
            _ if losers.is_empty() => true,
            Method::Irv => self.is_runoff_safe(more),
            Method::Stv => self.stages.first().is_some_and(|first| self.keep_the_quota(first, more)),
            // Under Schulze no path then leads from a loser to a winner.
            _ => self.winners.iter().all(|&winner| losers.iter().all(|&loser| leads(winner, loser))),
        }
    }

    fn prefer(&self, a: u16, b: u16) -> u32 {
        self.pairwise.get(usize::from(a)).map_or(0, |row| of(row, b))
    }

    /// Of a stage with whole votes. With one seat the quota is a majority.
    fn keep_the_quota(&self, stage: &Stage, more: u32) -> bool {
        let votes = stage.totals.iter().sum::<f64>() + f64::from(more);
        self.winners.iter().all(|&winner| of(&stage.totals, winner) * (f64::from(self.seats) + 1.0) > votes)
    }

    /// The exclusions stay the same up to a stage at which the winner keeps a majority.
    fn is_runoff_safe(&self, more: u32) -> bool {
        let mut continuing = self.indices();
        for stage in &self.stages {
            continuing.retain(|option| !stage.excluded.contains(option));
            if self.keep_the_quota(stage, more) {
                return true;
            }
            let mut votes: Vec<_> = continuing.iter().map(|&option| of(&stage.totals, option)).collect();
            votes.sort_unstable_by(f64::total_cmp);
            if !matches!(votes[..], [last, next, ..] if last + f64::from(more) < next) {
                return false;
            }
        }
        false
    }
}
