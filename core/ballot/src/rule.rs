//! The rules that an organiser declares before the vote, and what a count comes to under them.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use crate::limits::MAX_DENOMINATOR;

/// Yes, or an option that is to win, must have more than, or at least, this share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Rule {
    pub needs: Comparison,
    /// Numerator and denominator.
    pub share: (u16, u16),
    pub abstentions: Abstentions,
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: Base,
    /// In a weighted poll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: CountedBy,
}

/// Some members or ballots: how many they are, and their weight together.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Amount {
    pub heads: u32,
    pub weight: u32,
}

impl Amount {
    /// With one vote each.
    pub fn equal(heads: u32) -> Self {
        Self { heads, weight: heads }
    }

    #[must_use]
    pub fn plus(self, more: Self) -> Self {
        Self { heads: self.heads.saturating_add(more.heads), weight: self.weight.saturating_add(more.weight) }
    }
}

/// What a share is taken of.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Base {
    #[default]
    Votes,
    /// The roll at the close.
    Members,
    /// All the members, where the roll has only those who are at a meeting.
    Given(Amount),
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum CountedBy {
    #[default]
    Weight,
    Heads,
    Both,
}

/// For fields that the JSON of version 1 lacks.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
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
    /// In a weighted poll these three are weights, unless the rule is by heads alone.
    pub yes: u32,
    /// What the share is taken of.
    pub of: u32,
    pub needed: u32,
    /// Under a rule by both measures, the same three by heads.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heads: Option<Threshold>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Threshold {
    pub yes: u32,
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
    pub const SIMPLE: Self = Self::new(Comparison::MoreThan, (1, 2), Abstentions::Ignored);

    /// Of the votes cast.
    pub const fn new(needs: Comparison, share: (u16, u16), abstentions: Abstentions) -> Self {
        Self { needs, share, abstentions, of: Base::Votes, by: CountedBy::Weight }
    }

    pub(crate) fn check(&self, is_weighted: bool) -> Result<(), String> {
        if self.of != Base::Votes && self.abstentions == Abstentions::Ignored {
            return Err("a majority of all members cannot ignore abstentions; count them against.".into());
        }
        if self.by != CountedBy::Weight && !is_weighted {
            return Err("only a weighted poll tells heads from weight; remove its rule's \"by\".".into());
        }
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
        u32::try_from(needed).unwrap_or(u32::MAX)
    }
}
