//! Unequal relays: Xiang et al., "The Latency Price of Threshold Cryptosystem in Blockchains", section 7.
//!
//! Quorums go by exact stake. Secrets are shared among W parties, and each relay is a number of them that
//! rounds its stake. With f = ⌊(W - 1) / 3⌋, the low sharing takes f + 1 parties and the high one more than any
//! set short of a quorum has. Both are ramps: a set's stake decides whether it is enough only outside some range.
//!
//! Departure from the paper: it takes the bounds of each ramp as given, and rounds finely enough to meet
//! them. Breeze needs fewer than a third of the parties to be faulty, which no rounding assures for a third
//! of the stake. So the bound is computed from the rounding; see [`Weights::tolerated`].

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize, io};
use ostraka_crypto::{breeze::MAX_PARTIES, encoding::invalid};

use crate::{
    ids::{RelayId, Signers},
    thresholds::{MAX_RELAYS, Thresholds},
};

pub const MAX_STAKE: u32 = 1_000_000;
const MAX_SHARES: u16 = 64;
/// The rounding looks no further than this many parties, or twice the relays.
const FINEST: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Weight {
    pub stake: u32,
    pub shares: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize)]
pub struct Weights {
    each: BTreeMap<RelayId, Weight>,
    /// For each number of shares, the least stake of a set that holds at least so many.
    #[borsh(skip)]
    cheapest: Vec<usize>,
}

impl Weights {
    /// With the fewest shares that lose no tolerance, or else those that lose least. Equal stakes get one each.
    pub fn round(stakes: &BTreeMap<RelayId, u32>) -> Result<Self, &'static str> {
        let total = stakes.values().map(|&stake| u64::from(stake)).sum::<u64>().max(1);
        let mut best: Option<Self> = None;
        for scale in stakes.len()..=FINEST.max(2 * stakes.len()).min(MAX_PARTIES) {
            for bias in [total / 2, 0, total - 1] {
                let weight = |&stake| {
                    let shares = (u64::from(stake) * scale as u64 + bias) / total;
                    Weight { stake, shares: shares.clamp(1, MAX_SHARES.into()) as u16 }
                };
                let Ok(next) = Self::measure(stakes.iter().map(|(id, stake)| (*id, weight(stake))).collect())
                else {
                    continue;
                };
                if next.tolerated() == next.by_stake().tolerated() {
                    return next.checked();
                }
                best = best.filter(|best| best.tolerated() >= next.tolerated()).or(Some(next));
            }
        }
        best.ok_or(LIMITS)?.checked()
    }

    fn measure(each: BTreeMap<RelayId, Weight>) -> Result<Self, &'static str> {
        let parties: usize = each.values().map(|weight| usize::from(weight.shares)).sum();
        let fits = |it: &Weight| (1..=MAX_STAKE).contains(&it.stake) && (1..=MAX_SHARES).contains(&it.shares);
        if each.len() > MAX_RELAYS || parties > MAX_PARTIES || !each.values().all(fits) {
            return Err(LIMITS);
        }
        let mut cheapest: Vec<usize> = (0..=parties).map(|shares| shares.min(1) * (usize::MAX / 2)).collect();
        for Weight { stake, shares } in each.values() {
            let with = |held: usize| {
                cheapest.get(held.saturating_sub((*shares).into())).map(|it| it + *stake as usize)
            };
            cheapest = (0..)
                .zip(&cheapest)
                .map(|(held, &without)| with(held).unwrap_or(without).min(without))
                .collect();
        }
        Ok(Self { each, cheapest })
    }

    fn checked(self) -> Result<Self, &'static str> {
        if self.each.values().any(|weight| weight.stake as usize > self.tolerated()) {
            Err("one relay would hold a third of the stake, or too near that, and so be trusted alone")
        } else if 4 * self.tolerated() < 3 * self.by_stake().tolerated() {
            Err("these stakes cannot be rounded to shares closely enough; use simpler ratios")
        } else {
            Ok(self)
        }
    }

    pub fn each(&self) -> &BTreeMap<RelayId, Weight> {
        &self.each
    }

    /// Counting each unit of stake as a party.
    pub fn by_stake(&self) -> Thresholds {
        Thresholds { parties: self.cheapest.last().copied().unwrap_or(0) }
    }

    pub fn by_shares(&self) -> Thresholds {
        Thresholds { parties: self.cheapest.len() - 1 }
    }

    /// The most stake that may be Byzantine: less than a third, and holding at most f shares.
    pub fn tolerated(&self) -> usize {
        let too_much = self.cheapest.get(self.by_shares().some_honest()).copied().unwrap_or(0);
        too_much.saturating_sub(1).min(self.by_stake().tolerated())
    }

    /// The fewest shares that only a quorum can hold.
    pub fn high_threshold(&self) -> usize {
        let quorum = self.by_stake().quorum();
        self.cheapest.partition_point(|stake| *stake < quorum).max(self.by_shares().some_honest())
    }

    pub fn stake(&self, relays: &Signers) -> usize {
        relays.iter().filter_map(|id| self.each.get(id)).map(|weight| weight.stake as usize).sum()
    }

    pub fn shares(&self, relays: &Signers) -> usize {
        relays.iter().filter_map(|id| self.each.get(id)).map(|weight| usize::from(weight.shares)).sum()
    }
}

const LIMITS: &str = "a relay has a stake of 1 to 1,000,000 and 1 to 64 shares, of at most 256";

impl BorshDeserialize for Weights {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        Self::measure(BorshDeserialize::deserialize_reader(reader)?).and_then(Self::checked).map_err(invalid)
    }
}
