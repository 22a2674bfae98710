//! What a benchmark gives.

use std::{collections::BTreeMap, error::Error};

/// Microseconds, virtual or of CPU time.
pub type Micros = u64;

pub type Figures = BTreeMap<&'static str, f64>;

/// A benchmark with any failure in it has no figures.
pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;
