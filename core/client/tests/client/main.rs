//! This crate's tests, as one program. They borrow the simulator's world and keys.

#![allow(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used, reason = "a panic is a failed test")]

mod commissions;
mod links;
mod meeting_follower;
mod meetings;
mod officials;
mod queries;
mod room_decoders;
mod room_follower;
mod room_secrecy;
mod scene;
mod voting;
