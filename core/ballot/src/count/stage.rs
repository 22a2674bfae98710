//! The stages that IRV and STV report.

use serde::{Deserialize, Serialize};

use super::per_option::of;
use super::swing::Swing;

/// One step of an IRV or STV count, and the votes after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    pub action: Action,
    /// The nearest `f64` to each option's votes, which have five decimals.
    pub totals: Vec<f64>,
    /// What `totals` lacks of the marked ballots: those exhausted or ended by an overvote, and lost fractions.
    pub non_transferable: f64,
    /// Elected at the end of this stage, most votes first.
    pub elected: Vec<u16>,
    /// Excluded by this stage's action.
    pub excluded: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Action {
    FirstPreferences,
    /// The option with the fewest votes is excluded and its ballots move on.
    Exclude {
        option: u16,
    },
    /// An elected option's votes above the quota move on.
    Surplus {
        option: u16,
    },
}

impl Stage {
    /// Whether each of these options keeps a quota after the swing. With one seat that is a
    /// majority. The stage's votes must be whole.
    pub(super) fn keep_the_quota(&self, options: &[u16], seats: u16, swing: Swing) -> bool {
        let fewer = f64::from(swing.fewer);
        let votes = (self.totals.iter().sum::<f64>() - fewer).max(0.0) + f64::from(swing.more);
        options.iter().all(|&option| (of(&self.totals, option) - fewer) * (f64::from(seats) + 1.0) > votes)
    }
}

/// Leaves the first preferences, with nobody elected.
pub(super) fn keep_first_preferences(stages: &mut Vec<Stage>) {
    stages.truncate(1);
    stages.iter_mut().for_each(|stage| stage.elected.clear());
}
