//! Benchmarks of whole protocols, in a WASM module of their own that only `npm run bench` builds.

pub mod adkg;
pub mod beacon;
mod exports;
mod figures;
mod founded;
pub mod handel;
mod meter;
pub mod network;
pub mod regions;
pub mod room;
pub mod seal;

pub use figures::{Figures, Micros, Outcome};
