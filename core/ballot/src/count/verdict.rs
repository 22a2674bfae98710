//! Whether Yes, or an option, has the share that a rule asks for, and whether a swing could change that.

use super::swing::{Swing, Swings};
use crate::votes::{Totals, Votes};
use crate::{Abstentions, Base, CountedBy, Rule, Threshold, Verdict};

impl Verdict {
    /// `yes` and `no` are cells. Without a cell for No, every other marked ballot is one.
    pub(crate) fn of(rule: Rule, votes: &Votes, yes: usize, no: Option<usize>) -> Self {
        let threshold = |totals: &Totals, is_by_heads: bool| {
            let yes = totals.cell(yes);
            let of = match (rule.of, rule.abstentions) {
                (Base::Members, _) => totals.members,
                (Base::Given(all), _) => totals.all.max(if is_by_heads { all.heads } else { all.weight }),
                (Base::Votes, Abstentions::Against) => totals.all,
                (Base::Votes, Abstentions::Ignored) => {
                    no.map_or(totals.marked(), |no| yes.saturating_add(totals.cell(no)))
                }
            };
            Threshold { yes, of, needed: rule.needed(of) }
        };
        let Threshold { yes, of, needed } =
            threshold(votes.ordered_by(rule.by), votes.voters.is_none() || rule.by == CountedBy::Heads);
        let heads = votes.heads.as_ref().filter(|_| rule.by == CountedBy::Both).map(|it| threshold(it, true));
        let passed = yes >= needed && heads.is_none_or(|heads| heads.yes >= heads.needed);
        Self { rule, passed, yes, of, needed, heads }
    }

    /// The swing in the measure of its own figures.
    pub(super) fn swing(&self, swings: Swings) -> Swing {
        if self.rule.by == CountedBy::Heads { swings.heads } else { swings.votes }
    }

    /// Exact for a yes/no question with equal votes, under a share of the votes cast.
    pub(crate) fn is_safe_from(&self, swings: Swings) -> bool {
        let own = (Threshold { yes: self.yes, of: self.of, needed: self.needed }, self.swing(swings));
        let mut measures = [own].into_iter().chain(self.heads.map(|heads| (heads, swings.heads)));
        if self.passed {
            measures.all(|(threshold, swing)| always_passes(self.rule, threshold, swing))
        } else {
            measures.any(|(threshold, swing)| never_passes(self.rule, threshold, swing))
        }
    }
}

impl Votes<'_> {
    /// The totals that say who leads, under a rule by this measure.
    pub(crate) fn ordered_by(&self, measure: CountedBy) -> &Totals {
        self.heads.as_ref().filter(|_| measure == CountedBy::Heads).unwrap_or(&self.totals)
    }
}

/// At worst, votes leave Yes and others come, and the roll only grows.
fn always_passes(rule: Rule, Threshold { yes, of, .. }: Threshold, swing: Swing) -> bool {
    let gone = swing.fewer.min(yes);
    let left = if rule.of == Base::Votes { of.saturating_sub(gone) } else { of };
    yes - gone >= rule.needed(left.saturating_add(swing.more))
}

/// At best, other votes leave and Yes gains, and the roll only shrinks.
fn never_passes(rule: Rule, Threshold { yes, of, .. }: Threshold, swing: Swing) -> bool {
    let base = match rule.of {
        Base::Members | Base::Given(_) => of.saturating_sub(swing.fewer),
        Base::Votes => (of - swing.fewer.min(of.saturating_sub(yes))).saturating_add(swing.more),
    };
    yes.saturating_add(swing.more) < rule.needed(base)
}
