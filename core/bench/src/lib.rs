//! Benchmarks of whole protocols, in a WASM module of their own that only `npm run bench` builds.

pub mod adkg;
pub mod beacon;
mod exports;
mod founded;
pub mod handel;
mod meter;
pub mod network;
pub mod regions;
pub mod room;
pub mod seal;

use std::{collections::BTreeMap, error::Error};

/// Microseconds, virtual or of CPU time.
pub type Micros = u64;

pub type Figures = BTreeMap<&'static str, f64>;

/// A benchmark with any failure in it has no figures.
pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;
