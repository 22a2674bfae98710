//! This crate's tests, as one program. They borrow the simulator's world and keys.

#![allow(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used, reason = "a panic is a failed test")]

mod cascades;
mod load;
mod motions;
mod recasts;
mod sponsoring;
mod stopping;
mod transfer;
