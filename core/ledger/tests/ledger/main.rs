//! This crate's tests, as one program. They borrow the simulator's world and keys.

#![allow(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used, reason = "a panic is a failed test")]

mod ballots;
mod changes;
mod deadlines;
mod direct;
mod draw;
mod frozen;
mod handover;
mod judge;
mod ledger;
mod meetings;
mod officials;
mod orders;
mod outages;
mod piles;
mod register;
mod register_officials;
mod room_counts;
mod rooms;
mod sponsors;
mod stake;
mod tally;
mod upgrade;
mod weights;
