//! How fast a relay answers its peers, where a short question gets a long answer.

use std::collections::BTreeMap;

use crate::{
    ids::RelayId,
    position::{Millis, Time},
};

const BYTES_PER_MILLI: usize = 4096;
/// A peer may be this far in debt.
const CREDIT: Millis = 1_000;

/// When each peer will have paid for what it was served.
#[derive(Default)]
pub struct Pace(BTreeMap<RelayId, Time>);

impl Pace {
    pub fn allows(&self, peer: RelayId, now: Time) -> bool {
        self.0.get(&peer).is_none_or(|paid_at| *paid_at <= now + CREDIT)
    }

    pub fn charge(&mut self, peer: RelayId, now: Time, bytes: usize) {
        let paid_at = self.0.entry(peer).or_default();
        *paid_at = now.max(*paid_at) + 1 + (bytes / BYTES_PER_MILLI) as Millis;
    }
}
