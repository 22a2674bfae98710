//! The tests that need the simulator, as one program, which is quicker to build than many.

mod adkg;
mod avcp;
mod beacon;
mod client;
mod deadlines;
mod decoders;
mod draw;
mod founding;
mod handel;
mod handover;
mod ledger;
mod log;
mod mix;
mod record;
mod register;
mod replica;
mod room;
mod scenarios;
mod stake;
mod support;
mod tally;
mod transfer;
