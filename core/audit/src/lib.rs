//! The files that anyone can check offline: a poll's [`record`], a [`meeting`]'s log and a room's [`minutes`].

pub mod exhibits;
mod failure;
pub mod meeting;
pub mod minutes;
mod origin;
pub mod record;

pub use failure::{Check, Failure};
