//! Checks a relay's reading of the state against the network id, and that it is current.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_consensus::{
    beacon::{FalseRound, GeneratorCache, Published, Round},
    block::Anchor,
    charter::Charter,
    genesis::Network,
    roster::Tenure,
};
use ostraka_crypto::encoding::Format;
use ostraka_ledger::{
    Leaf,
    handover::{Succession, Upgrade},
    warrant::Warrant,
};
use ostraka_machine::{RelayId, RulesVersion, Term, Time};
use ostraka_wire::Reading;

use crate::answer::{AnswerError, verify};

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
    /// The latest that has been proved.
    tenure: Rc<Tenure>,
    /// The latest that a sealed block has named.
    term: Term,
    /// The latest that the genesis or a reading has shown.
    rules: RulesVersion,
    /// The last anchor that passed, so that many queries pay for one pairing.
    verified: Option<Anchor>,
    /// How far each relay's clock is ahead of this device's.
    offsets: BTreeMap<RelayId, i64>,
    generators: GeneratorCache,
}

impl Reader {
    pub fn new(network: Rc<Network>) -> Self {
        Self {
            tenure: network.founders.clone(),
            term: 0,
            rules: network.rules,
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

    /// The device's time, corrected by the median, by stake, of the relays' clocks once enough have told theirs.
    /// A quorum's median lies between two honest clocks. Of a large committee a client meets only a
    /// random sample, whose median does so with high probability.
    pub fn time(&self, now: Time) -> Time {
        let committee = &self.tenure.committee;
        let mut told: Vec<_> = self.offsets.iter().filter(|(relay, _)| committee.contains(**relay)).collect();
        let tellers = told.iter().map(|(relay, _)| **relay).collect();
        let enough = told.len() >= CLOCK_SAMPLE || committee.is_quorum(&tellers);
        told.sort_unstable_by_key(|(_, offset)| **offset);
        let (half, mut below) = (committee.weights().stake(&tellers) / 2, 0);
        let median = told.into_iter().find(|(relay, _)| {
            below += committee.weights().stake(&[**relay].into());
            below > half
        });
        now.shifted(median.filter(|_| enough).map_or(0, |(_, offset)| *offset))
    }

    pub fn tenure(&self) -> &Rc<Tenure> {
        &self.tenure
    }

    pub fn rules(&self) -> RulesVersion {
        self.rules
    }

    /// From the [`Leaf::Succession`] at this place of a checked reading. They are those of the next block.
    pub fn learn_rules(&mut self, reading: &Reading, place: usize) -> Result<RulesVersion, AnswerError> {
        let succession: Succession = reading.leaf(place, Leaf::Succession)?.ok_or(AnswerError::Stale)?;
        self.rules = self.rules.max(Upgrade::rules_at(succession.upgrade, reading.anchor.header.height + 1));
        Ok(self.rules)
    }

    /// A later term that has begun, and whose [`Warrant`] we lack.
    pub fn unknown_term(&self) -> Option<Term> {
        Some(self.term).filter(|term| *term > self.tenure.term)
    }

    /// Checks a warrant, and takes its committee for the present one if it is the latest to have begun.
    pub fn learn(&mut self, warrant: &Warrant) -> Result<Rc<Tenure>, AnswerError> {
        let key = self.learn_charter(&warrant.charter)?.keys.seal;
        let tenure = Rc::new(warrant.verify(&self.network.id, &key).ok_or(AnswerError::False("committee"))?);
        if (self.tenure.term + 1..=warrant.anchor.header.term).contains(&tenure.term) {
            self.tenure = tenure.clone();
        }
        Ok(tenure)
    }

    /// Checks that the reading's block is final and current.
    pub fn check(&mut self, source: Source, reading: &Reading) -> Result<(), AnswerError> {
        let keys = self.learn_charter(&reading.charter)?.keys;
        if self.verified.as_ref() != Some(&reading.anchor) {
            verify(reading.anchor.is_sealed(&self.network.id, &keys.seal), "seal")?;
            self.verified = Some(reading.anchor.clone());
            self.term = self.term.max(reading.anchor.header.term);
        }
        self.offsets.insert(source.relay, reading.clock.0.wrapping_sub(source.now.0).cast_signed());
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
        let round = round.map_err(|FalseRound(part)| AnswerError::False(part))?;
        self.term = published.evidence.headers.iter().fold(self.term, |term, header| term.max(header.term));
        Ok(round)
    }

    fn learn_charter(&mut self, encoded: &[u8]) -> Result<&Charter, AnswerError> {
        if self.charter.is_none() {
            self.charter = Charter::from_bytes(encoded).ok().filter(|charter| charter.is_of(&self.network));
        }
        self.charter.as_ref().ok_or(AnswerError::False("charter"))
    }
}

pub trait Leaves {
    /// The leaf at this place of a checked reading, unless the relay says that there is none.
    fn leaf<T: Format>(&self, place: usize, leaf: Leaf) -> Result<Option<T>, AnswerError>;
}

impl Leaves for Reading {
    fn leaf<T: Format>(&self, place: usize, leaf: Leaf) -> Result<Option<T>, AnswerError> {
        let Some(Some(proven)) = self.leaves.get(place) else { return Ok(None) };
        verify(proven.proves(&leaf, &self.anchor.header.state), "state proof")?;
        T::from_bytes(&proven.record).map(Some).map_err(|cause| match cause.is_newer() {
            true => AnswerError::Newer(cause),
            false => AnswerError::False(T::NAME),
        })
    }
}
