//! The rules that an organiser declares before the vote, and what a count comes to under them.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use crate::limits::MAX_DENOMINATOR;

/// Yes must have more than, or at least, this share of the votes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Rule {
    pub needs: Comparison,
    /// Numerator and denominator.
    pub share: (u16, u16),
    pub abstentions: Abstentions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Comparison {
    MoreThan,
    AtLeast,
}

/// A blank answer is an abstention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Abstentions {
    Ignored,
    Against,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Verdict {
    pub rule: Rule,
    /// False without the form's quorum too, where the motion has not failed either: see `Count::no_quorum`.
    pub passed: bool,
    pub yes: u32,
    /// The votes that the share is taken of.
    pub of: u32,
    pub needed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Quorum {
    pub needed: u32,
    pub reached: bool,
}

impl Rule {
    pub const SIMPLE: Self =
        Self { needs: Comparison::MoreThan, share: (1, 2), abstentions: Abstentions::Ignored };

    pub(crate) fn check(&self) -> Result<(), String> {
        let (part, whole) = self.share;
        let most = if self.needs == Comparison::AtLeast { whole } else { whole.saturating_sub(1) };
        if (1..=most).contains(&part) && whole <= MAX_DENOMINATOR {
            return Ok(());
        }
        Err(format!(
            "{part}/{whole} cannot be its majority; give a share above 0 that Yes can reach, \
             with a denominator of at most {MAX_DENOMINATOR}."
        ))
    }

    /// The fewest Yes that pass among so many votes.
    pub(crate) fn needed(self, of: u32) -> u32 {
        let (part, whole) = (u64::from(of) * u64::from(self.share.0), u64::from(self.share.1.max(1)));
        let needed = match self.needs {
            Comparison::MoreThan => part / whole + 1,
            Comparison::AtLeast => part.div_ceil(whole).max(1),
        };
        needed as u32
    }

    /// Judges so many Yes and No, among these ballots with their abstentions and blanks.
    pub(crate) fn judge(self, yes: u32, no: u32, ballots: u32) -> Verdict {
        let of = if self.abstentions == Abstentions::Against { ballots } else { yes + no };
        let needed = self.needed(of);
        Verdict { rule: self, passed: yes >= needed, yes, of, needed }
    }
}
