//! All that travels: messages between relays, clients' requests and their answers, and the [`mix`].

mod message;
pub mod mix;
pub mod transfer;

pub use message::*;
