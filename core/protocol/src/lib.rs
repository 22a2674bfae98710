//! Every protocol decision and every format of Ostraka.
//!
//! Each protocol is a [`machine::Machine`]: it reads no clock, socket or global randomness, so the
//! simulator, the relay and the browser run the same code. [`relay::Relay`] joins the machines that
//! a relay runs, [`room`] those that the members of a meeting run, and [`client`] holds what reads the log.

pub mod adkg;
pub mod avcp;
pub mod beacon;
pub mod broadcast;
pub mod charter;
pub mod client;
pub mod committee;
pub mod draw;
pub mod founding;
pub mod genesis;
pub mod handel;
pub mod handover;
pub mod ledger;
pub mod links;
pub mod machine;
pub mod mix;
pub mod outbox;
mod pace;
pub mod poll;
pub mod record;
pub mod register;
pub mod relay;
pub mod rondo_bft;
pub mod room;
pub mod roster;
pub mod seat;
pub mod shelf;
pub mod stake;
pub mod store;
pub mod tally;
pub mod wire;
