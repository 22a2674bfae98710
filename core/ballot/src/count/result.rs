//! What a count reports. Options are indices into `Count::options`, lists of figures are in that order, and
//! a list that the method does not use is empty.

use serde::{Deserialize, Serialize};

use crate::profile::Profile;
use crate::{RankedMethod, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Method {
    Plurality,
    Approval,
    Irv,
    Stv,
    Schulze,
    SchulzeSkipUnranked,
}

impl From<RankedMethod> for Method {
    fn from(method: RankedMethod) -> Self {
        match method {
            RankedMethod::Irv => Method::Irv,
            RankedMethod::Stv => Method::Stv,
            RankedMethod::Schulze => Method::Schulze,
            RankedMethod::SchulzeSkipUnranked => Method::SchulzeSkipUnranked,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Count {
    pub method: Method,
    pub options: Vec<String>,
    pub seats: u16,
    /// Ballots counted, blank ones included.
    pub ballots: u32,
    pub blank: u32,
    /// In order of election. There can be fewer than `seats`.
    pub winners: Vec<u16>,
    /// Plurality and approval: each option's votes.
    pub totals: Vec<u32>,
    /// STV: the votes that elect an option.
    pub quota: Option<u32>,
    /// IRV and STV.
    pub stages: Vec<Stage>,
    /// Schulze: every option, best first.
    pub ranking: Vec<u16>,
    /// Schulze: `pairwise[a][b]` voters prefer `a` to `b`.
    pub pairwise: Vec<Vec<u32>>,
    /// Schulze: the strength of the strongest path from `a` to `b`, or 0 if there is none.
    pub strongest_paths: Vec<Vec<u32>>,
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
    pub(super) fn new(method: Method, options: Vec<String>, seats: u16, profile: &Profile) -> Self {
        Self {
            method,
            options,
            seats,
            ballots: profile.total(),
            blank: profile.blank(),
            winners: Vec::new(),
            totals: Vec::new(),
            quota: None,
            stages: Vec::new(),
            ranking: Vec::new(),
            pairwise: Vec::new(),
            strongest_paths: Vec::new(),
            ties: Vec::new(),
            verdict: None,
            no_quorum: false,
        }
    }

    /// Takes out all that says or implies who won.
    pub(crate) fn void_for_no_quorum(&mut self) {
        self.stages.truncate(1);
        self.stages.iter_mut().for_each(|stage| stage.elected.clear());
        self.winners.clear();
        self.ranking.clear();
        self.strongest_paths.clear();
        self.ties.clear();
        self.verdict.iter_mut().for_each(|verdict| verdict.passed = false);
        (self.quota, self.no_quorum) = (None, true);
    }

    pub(super) fn marked_ballots(&self) -> u32 {
        self.ballots - self.blank
    }

    pub(super) fn indices(&self) -> Vec<u16> {
        (0..).take(self.options.len()).collect()
    }
}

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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Tie {
    /// Who tied, in option order.
    pub tied: Vec<u16>,
    pub purpose: TiePurpose,
    /// Who got what was at stake. For `Ranking`, all of `tied` in the order drawn.
    pub chosen: Vec<u16>,
    /// IRV and STV: the index in `stages` of the stage whose action this decided.
    pub stage: Option<u16>,
    pub resolution: Resolution,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum TiePurpose {
    /// The last seats, in plurality and approval.
    Seat,
    /// Who is excluded.
    Exclusion,
    /// Whose surplus moves first.
    Surplus,
    /// Neighbouring places in a Schulze ranking.
    Ranking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Resolution {
    /// By the votes at this index in `stages`. If several are still `chosen`, the next tie continues.
    EarlierStage {
        stage: u16,
    },
    Lot,
}
