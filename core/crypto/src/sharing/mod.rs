//! Secret sharing, written once for ristretto255 and for G2 of BLS12-381.
//!
//! These are the parts of Das, Xiang, Kokoris-Kogias and Ren, "Practical Asynchronous High-threshold
//! Distributed Key Generation and Distributed Polynomial Sampling", that need no messages. Every
//! proof is bound to a [`Circle`], and every nonce is hashed from a secret and its statement, so a
//! party that repeats its work after a crash repeats its bytes.

mod circle;
pub mod coin;
mod curves;
pub mod dealing;
pub mod envelope;
mod group;
pub mod keys;
pub mod pedersen;
pub mod polynomial;
pub mod proof;
pub mod reed_solomon;
pub mod reshare;

pub use circle::Circle;
pub use curves::{G2, Ristretto};
pub use group::{Group, Scalar};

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
