//! A poll's record: one file from which anyone can check every step offline.
//!
//! It is [`MAGIC`] and then frames, each after its length as four little-endian bytes: the [`Head`],
//! the beacon's round for the lots, each chunk of the roll, each ballot ring by ring, each shuffle, the
//! plaintexts, and the openings that they name. The head fixes the round's number, and the number, the
//! size and the digest of all the others.

mod auditor;
mod head;
mod lists;
mod posts;
mod split;

pub use auditor::{Audit, Auditor, Entry};
pub use head::Head;
pub use split::WorkSplit;

pub const MAGIC: &[u8] = b"ostraka record\n";

pub fn write_frame(record: &mut Vec<u8>, frame: &[u8]) {
    record.extend((frame.len() as u32).to_le_bytes());
    record.extend(frame);
}
