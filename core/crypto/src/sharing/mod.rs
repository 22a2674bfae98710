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
mod signature;

pub use circle::Circle;
pub use curves::{G2, Ristretto};
pub use group::{Group, Scalar};

pub use crate::party::{MAX_HOLDERS, Party, holder, parties_of};
