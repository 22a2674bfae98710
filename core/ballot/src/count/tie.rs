//! A tie that a count had to break, and how it was broken.

use serde::{Deserialize, Serialize};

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
