//! A store in memory, which outlives the machine that uses it.

pub use ostraka_protocol::store::Memory as Disk;
