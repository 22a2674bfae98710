//! The wasm-bindgen boundary, and nothing else.
//!
//! Ids, keys and secrets cross as hex, and messages as bytes. No argument is consumed. Errors are
//! thrown with a stable [`boundary::Code`]. Objects hold WASM memory until their `free`.

mod attendee;
mod ballots;
mod beacon;
mod board;
mod board_status;
mod boundary;
mod casting;
mod chair;
mod changes;
mod draws;
mod explanation;
mod federation;
mod link;
mod mailer;
mod meeting;
mod network;
mod organiser;
mod polls;
mod query;
mod record;
mod register;
mod relay;
mod result;
mod ring;
mod roll;
mod room;
mod scheduler;
mod stance;
mod weighted;
