//! Who made a roll's keys, and how much the roll has changed.

use ostraka_ledger::{self as ledger, makers, poll::PollState};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Maker {
    Organiser,
    Mailer,
    Device,
}

impl From<Maker> for makers::Maker {
    fn from(maker: Maker) -> Self {
        match maker {
            Maker::Organiser => Self::Organiser,
            Maker::Mailer => Self::Mailer,
            Maker::Device => Self::Device,
        }
    }
}

impl From<makers::Maker> for Maker {
    fn from(maker: makers::Maker) -> Self {
        match maker {
            makers::Maker::Organiser => Self::Organiser,
            makers::Maker::Mailer => Self::Mailer,
            makers::Maker::Device => Self::Device,
        }
    }
}

/// A replacement counts neither as added nor as removed.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RollCounts {
    added: u32,
    replaced: u32,
    removed: u32,
    struck: u32,
    /// Requests to retire a link that wait for their second step.
    pending: u32,
    /// The most that `struck` and `pending` may be together.
    strike_limit: u32,
}

impl From<&PollState> for RollCounts {
    fn from(poll: &PollState) -> Self {
        let ledger::RollCounts { added, replaced, removed, struck, pending } = poll.counts();
        Self { added, replaced, removed, struck, pending, strike_limit: poll.strike_limit() }
    }
}
