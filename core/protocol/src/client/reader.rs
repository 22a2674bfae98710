//! Checks a relay's reading of the state against the network id, and that it is current.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_crypto::encoding::Format;

use super::{AnswerError, verify};
use crate::{
    beacon::{FalseRound, GeneratorCache, Published, Round},
    charter::Charter,
    committee::RelayId,
    genesis::Network,
    ledger::Leaf,
    machine::Time,
    rondo_bft::Anchor,
    wire::Reading,
};

const CLOCK_SAMPLE: usize = 9;

/// Who answered, and when by this device's clock.
#[derive(Clone, Copy)]
pub struct Source {
    pub relay: RelayId,
    pub now: Time,
}

pub struct Reader {
    network: Rc<Network>,
    charter: Option<Charter>,
    /// The last anchor that passed, so that many errands pay for one pairing.
    verified: Option<Anchor>,
    /// How far each relay's clock is ahead of this device's.
    offsets: BTreeMap<RelayId, i64>,
    generators: GeneratorCache,
}

impl Reader {
    pub fn new(network: Rc<Network>) -> Self {
        Self {
            network,
            charter: None,
            verified: None,
            offsets: BTreeMap::new(),
            generators: GeneratorCache::default(),
        }
    }

    pub fn network(&self) -> &Rc<Network> {
        &self.network
    }

    /// Known from the first reading on.
    pub fn charter(&self) -> Option<&Charter> {
        self.charter.as_ref()
    }

    /// The device's time, corrected by the median of the relays' clocks once enough have told theirs.
    /// A quorum's median lies between two honest clocks. Of a large committee a client meets only a
    /// random sample, whose median does so with high probability.
    pub fn time(&self, now: Time) -> Time {
        let committee =
            self.network.roster.at(self.verified.as_ref().map_or(1, |anchor| anchor.header.height));
        let enough = self.offsets.len() >= CLOCK_SAMPLE
            || committee.is_quorum(&self.offsets.keys().copied().collect());
        let mut offsets: Vec<i64> = self.offsets.values().copied().collect();
        offsets.sort_unstable();
        now.saturating_add_signed(offsets.get(offsets.len() / 2).copied().filter(|_| enough).unwrap_or(0))
    }

    /// Checks that the reading's block is final and current.
    pub fn check(&mut self, source: Source, reading: &Reading) -> Result<(), AnswerError> {
        let keys = self.learn_charter(&reading.charter)?.keys;
        if self.verified.as_ref() != Some(&reading.anchor) {
            verify(reading.anchor.is_sealed(&self.network.id, &keys.seal), "seal")?;
            self.verified = Some(reading.anchor.clone());
        }
        self.offsets.insert(source.relay, reading.clock.wrapping_sub(source.now).cast_signed());
        self.check_age(source.now, reading.anchor.header.time)
    }

    /// Checks that a block of this time is current.
    pub fn check_age(&self, now: Time, block: Time) -> Result<(), AnswerError> {
        let current = self.time(now) <= block.saturating_add(self.network.params.freshness());
        if current { Ok(()) } else { Err(AnswerError::Stale) }
    }

    /// Checks a round of the beacon, however old and wherever it came from.
    pub fn check_round(&mut self, published: &Published) -> Result<Round, AnswerError> {
        let charter = self.learn_charter(&published.charter)?.clone();
        let round = published.evidence.verify(&self.network, &charter, &mut self.generators);
        round.map_err(|FalseRound(part)| AnswerError::False(part))
    }

    fn learn_charter(&mut self, encoded: &[u8]) -> Result<&Charter, AnswerError> {
        if self.charter.is_none() {
            self.charter = Charter::from_bytes(encoded).ok().filter(|charter| charter.is_of(&self.network));
        }
        self.charter.as_ref().ok_or(AnswerError::False("charter"))
    }
}

impl Reading {
    /// The leaf at this place of a checked reading, unless the relay says that there is none.
    pub(super) fn leaf<T: Format>(&self, place: usize, leaf: Leaf) -> Result<Option<T>, AnswerError> {
        let Some(Some(proven)) = self.leaves.get(place) else { return Ok(None) };
        verify(proven.proves(&leaf, &self.anchor.header.state), "state proof")?;
        T::from_bytes(&proven.record).map(Some).map_err(|_| AnswerError::False(T::NAME))
    }
}
