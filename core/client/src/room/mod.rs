//! A member's browser in a meeting: the [`attendee`]. For each seating it runs a [`session`], which is key
//! generation, the dealing of [`lots`] and a [`deliberation`] for each item.

pub mod attendee;
pub mod deliberation;
pub mod durable;
pub mod lots;
mod sender;
pub mod session;
