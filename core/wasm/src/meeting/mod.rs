//! Following, chairing and attending a meeting, and checking its log.

mod chairing;
mod file;
mod following;
mod participant;
pub mod status;
