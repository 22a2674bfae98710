//! What a count reports. Options are indices into `Count::options`, and lists of figures are in that order.

use serde::{Deserialize, Serialize};

use super::lots::Lots;
use super::method::{Contest, Standing};
use super::per_option::indices;
use super::registry::{Figures, Method};
use super::swing::Swing;
use super::tie::Tie;
use super::totals::TotalsFigures;
use crate::Verdict;
use crate::profile::Profile;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Count {
    // Naming the type makes the declaration an intersection, since an interface cannot extend a union.
    #[cfg_attr(feature = "ts", tsify(type = "Figures"))]
    #[serde(flatten)]
    pub figures: Figures,
    pub options: Vec<String>,
    pub seats: u16,
    /// Ballots counted, blank ones included.
    pub ballots: u32,
    pub blank: u32,
    /// In order of election. There can be fewer than `seats`.
    pub winners: Vec<u16>,
    /// Every tie that had to be broken, in the order met.
    pub ties: Vec<Tie>,
    /// Yes or no, under a declared rule or quorum.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Box<Verdict>>,
    /// The form's quorum was missed, which is the whole outcome. Only the votes as they were cast are given.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_quorum: bool,
}

impl Count {
    /// The caller has checked the options against the limits, and `seats` against the options and the method.
    pub(crate) fn new(
        method: Method,
        options: Vec<String>,
        seats: u16,
        profile: &Profile,
        mut lots: Lots,
    ) -> Self {
        let (winners, figures) = method.count(&Contest { options: options.len(), seats, profile }, &mut lots);
        Self { winners, ties: lots.into_ties(), ..Self::undecided(figures, options, seats, profile) }
    }

    /// Each option's votes, for a question that finds its one winner by a rule of its own.
    pub(crate) fn of_totals(options: Vec<String>, profile: &Profile) -> Self {
        Self::undecided(Figures::Plurality(TotalsFigures::new(options.len(), profile)), options, 1, profile)
    }

    fn undecided(figures: Figures, options: Vec<String>, seats: u16, profile: &Profile) -> Self {
        Self {
            figures,
            options,
            seats,
            ballots: profile.total(),
            blank: profile.blank(),
            winners: Vec::new(),
            ties: Vec::new(),
            verdict: None,
            no_quorum: false,
        }
    }

    /// Each option's votes under plurality or approval, and none under any other method.
    pub fn totals(&self) -> &[u32] {
        match &self.figures {
            Figures::Plurality(figures) | Figures::Approval(figures) => &figures.totals,
            _ => &[],
        }
    }

    /// Takes out all that says or implies who won.
    pub(crate) fn void_for_no_quorum(&mut self) {
        self.figures.keep_votes_as_cast();
        self.winners.clear();
        self.ties.clear();
        self.verdict.iter_mut().for_each(|verdict| verdict.passed = false);
        self.no_quorum = true;
    }

    /// Whether a margin proves that the same options win, in any order, after the swing.
    pub(crate) fn are_winners_safe_from(&self, swing: Swing) -> bool {
        let mut losers = indices(self.options.len());
        losers.retain(|option| !self.winners.contains(option));
        let standing = Standing { seats: self.seats, winners: &self.winners, losers: &losers };
        self.winners.len() >= self.seats.into()
            && self.ballots.saturating_sub(self.blank) > swing.fewer
            && (losers.is_empty() && swing.fewer == 0 || self.figures.is_safe_from(swing, &standing))
    }
}
