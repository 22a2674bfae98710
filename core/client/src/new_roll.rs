//! Makes a roll of keys.

use ostraka_crypto::{
    encoding::{decode, encode},
    schnorr::{ProvenKey, PublicKey},
};
use ostraka_ledger::{
    Order, Refusal, RollChunk, RollKey, chunks_of,
    limits::{CHUNK_KEYS, MAX_ROLL, MIN_ROLL},
    roll_id,
};
use ostraka_machine::RollId;

/// A roll as the orders that log it. The same keys always give the same roll.
pub struct NewRoll {
    pub id: RollId,
    pub orders: Vec<Order>,
}

impl NewRoll {
    pub fn new(organiser: &PublicKey, keys: &[ProvenKey]) -> Result<Self, Refusal> {
        let size = u32::try_from(keys.len()).ok().filter(|size| (MIN_ROLL..=MAX_ROLL).contains(size));
        let size = size.ok_or(Refusal::RollSize)?;
        let mut keys: Vec<RollKey> = decode("roll", &encode(keys)).map_err(|_| Refusal::Shape)?;
        keys.sort_unstable();
        if !keys.is_sorted_by(|a, b| a.key < b.key) {
            return Err(Refusal::RollOrder);
        }
        let name = chunks_of(&keys).head;
        let chunk = |(index, keys): (u32, &[RollKey])| {
            Order::Roll(RollChunk { name, size, index, keys: keys.to_vec() })
        };
        Ok(Self {
            id: roll_id(organiser, &name),
            orders: (0..).zip(keys.chunks(CHUNK_KEYS as usize)).map(chunk).collect(),
        })
    }
}
