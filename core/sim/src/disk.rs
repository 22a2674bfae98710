//! A store in memory, which outlives the machine that uses it.

pub use ostraka_machine::store::Memory as Disk;
