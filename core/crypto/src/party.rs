//! The numbers of those whom a secret is shared among.

/// A party's number. Party i holds evaluations at i + 1, and secrets lie at 0.
pub type Party = u16;

/// One who holds several shares of a secret is several parties, whose numbers are this far apart. The first
/// has the holder's own number.
pub const MAX_HOLDERS: Party = 1_024;

pub fn holder(party: Party) -> Party {
    party % MAX_HOLDERS
}

/// All 64 that one holder can be.
pub fn parties_of(holder: Party) -> impl Iterator<Item = Party> {
    (holder..=Party::MAX).step_by(MAX_HOLDERS.into())
}
