//! What every protocol of Ostraka is made of.
//!
//! Each protocol is a [`Machine`]: it reads no clock, socket or global randomness, so the simulator, the
//! relay and the browser run the same code.

pub mod broadcast;
pub mod chain;
pub mod committee;
mod fatal;
mod ids;
pub mod links;
mod machine;
pub mod outbox;
pub mod pace;
mod position;
pub mod stake;
pub mod store;
pub mod thresholds;

pub use fatal::Fatal;
pub use ids::*;
pub use machine::*;
pub use position::*;
