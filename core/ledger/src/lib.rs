//! What the log means: its transactions, the rules that they follow, and the state that they lead to.
//!
//! [`poll`], [`tally`], [`register`], [`officials`], [`draw`], [`meeting`], [`room`] and [`handover`] each say
//! what is in order. The [`Ledger`] applies that to blocks, and keeps the records.

pub mod ballot;
pub mod changes;
mod checks;
pub mod direct_count;
pub mod draw;
mod error;
pub mod handover;
mod ledger;
pub mod limits;
pub mod makers;
pub mod meeting;
pub mod officials;
mod organiser;
mod outcome;
pub mod poll;
mod refusal;
pub mod register;
mod roll;
pub mod room;
pub mod shelf;
pub mod signer;
mod state;
pub mod statements;
pub mod tally;
mod transaction;
pub mod warrant;

pub use checks::*;
pub use error::*;
pub use ledger::*;
pub use organiser::*;
pub use refusal::*;
pub use roll::*;
pub use state::*;
pub use transaction::*;
