//! What one level's peers have sent: ranking, scoring and pruning, sections III-C and III-E.

use std::{collections::BTreeMap, ops::Range};

use fixedbitset::FixedBitSet;
use ostraka_crypto::bls::Signature;

use super::{
    Add,
    overlay::{Overlay, Position},
};

const FIRST_WINDOW: u16 = 16;
const MAX_WINDOW: u16 = 128;

/// Its signers count from the start of a subtree.
#[derive(Clone)]
pub struct Contribution {
    pub signers: FixedBitSet,
    pub signature: Signature,
}

impl Contribution {
    pub fn weight(&self) -> usize {
        self.signers.count_ones(..)
    }
}

/// One peer's, unverified.
struct Offer {
    sender: Position,
    /// The heaviest that it has sent.
    aggregate: Option<Contribution>,
    /// It waits here even while our best has it, since a better one may not.
    individual: Option<Signature>,
}

/// A contribution on its way to being verified.
pub struct Candidate {
    pub sender: Position,
    pub contribution: Contribution,
}

pub struct Incoming {
    pub peers: Range<Position>,
    /// Our verification priority of each peer, from 0.
    ranks: Vec<u16>,
    window: u16,
    /// By rank.
    offers: BTreeMap<u16, Offer>,
    /// The paper's In.
    pub best: Option<Contribution>,
    /// Verified, by signer.
    individuals: BTreeMap<usize, Signature>,
}

impl Incoming {
    pub fn new(overlay: &Overlay, me: Position, peers: Range<Position>) -> Self {
        let mut order: Vec<usize> = (0..peers.len()).collect();
        order.sort_by_cached_key(|peer| overlay.priority(me, peers.start + peer));
        let mut ranks: Vec<u16> = (0..=u16::MAX).take(peers.len()).collect();
        ranks.sort_by_key(|&rank| order.get(usize::from(rank)));
        Self {
            peers,
            ranks,
            window: FIRST_WINDOW,
            offers: BTreeMap::new(),
            best: None,
            individuals: BTreeMap::new(),
        }
    }

    pub fn weight(&self) -> usize {
        self.best.as_ref().map_or(0, Contribution::weight)
    }

    pub fn is_complete(&self) -> bool {
        self.weight() == self.peers.len()
    }

    pub fn offer(&mut self, sender: Position, aggregate: Contribution, individual: Signature) {
        let signer = sender - self.peers.start;
        let Some(&rank) = self.ranks.get(signer).filter(|_| !self.is_complete()) else { return };
        let offer = self.offers.entry(rank).or_insert(Offer { sender, aggregate: None, individual: None });
        offer.individual = Some(individual).filter(|_| !self.individuals.contains_key(&signer));
        if offer.aggregate.as_ref().is_none_or(|known| known.weight() < aggregate.weight()) {
            offer.aggregate = Some(aggregate);
        }
    }

    pub fn adapt_window(&mut self, was_valid: bool) {
        self.window = if was_valid { self.window * 2 } else { self.window / 4 }.clamp(1, MAX_WINDOW);
    }

    pub fn forget(&mut self, sender: Position) {
        self.offers.retain(|_, offer| offer.sender != sender);
    }

    /// The weight that our best would have with these signers verified.
    fn score(&self, signers: &FixedBitSet) -> usize {
        let weight = signers.count_ones(..);
        match &self.best {
            Some(best) if best.signers.is_disjoint(signers) => best.weight() + weight,
            _ => weight + self.individuals.keys().filter(|signer| !signers.contains(**signer)).count(),
        }
    }

    /// Takes the highest score among the useful offers in the window, which starts at the best ranked.
    pub fn choose(&mut self) -> Option<Candidate> {
        let (weight, mut first, mut chosen) = (self.weight(), None::<u16>, None::<(usize, u16, bool)>);
        let mut useless = Vec::new();
        for (&rank, offer) in &self.offers {
            if first.is_some_and(|first| rank - first >= self.window) {
                break;
            }
            let signer = offer.sender - self.peers.start;
            let is_new = offer.individual.is_some()
                && self.best.as_ref().is_none_or(|best| !best.signers.contains(signer));
            let whole = offer.aggregate.as_ref().map(|aggregate| self.score(&aggregate.signers));
            useless.extend(whole.filter(|score| *score <= weight).map(|_| rank));
            let (score, is_individual) =
                (whole.unwrap_or(0), false).max((weight + usize::from(is_new), true));
            if score > weight {
                first.get_or_insert(rank);
                chosen = chosen.filter(|(best, ..)| *best >= score).or(Some((score, rank, is_individual)));
            }
        }
        for rank in useless {
            self.offers.entry(rank).and_modify(|offer| offer.aggregate = None);
        }

        self.offers.retain(|_, offer| offer.aggregate.is_some() || offer.individual.is_some());

        let (_, rank, is_individual) = chosen?;
        let offer = self.offers.get_mut(&rank)?;
        let contribution = if is_individual {
            let mut signers = FixedBitSet::with_capacity(self.peers.len());
            signers.insert(offer.sender - self.peers.start);
            Contribution { signers, signature: offer.individual.take()? }
        } else {
            offer.aggregate.take()?
        };
        Some(Candidate { sender: offer.sender, contribution })
    }

    /// Takes a verified contribution. Our best always holds every verified individual one.
    pub fn merge(&mut self, Contribution { mut signers, signature }: Contribution, add: &Add) {
        if let (Some(signer), 1) = (signers.minimum(), signers.count_ones(..)) {
            self.individuals.insert(signer, signature);
        }
        if self.score(&signers) <= self.weight() {
            return;
        }
        let mut terms = vec![signature];
        match &self.best {
            Some(best) if best.signers.is_disjoint(&signers) => {
                signers.union_with(&best.signers);
                terms.push(best.signature);
            }
            _ => terms.extend(
                self.individuals.iter().filter(|(signer, _)| !signers.put(**signer)).map(|(_, it)| *it),
            ),
        }
        if let Some(signature) = add(&terms) {
            self.best = Some(Contribution { signers, signature });
        }
        if self.is_complete() {
            self.offers.clear();
        }
    }
}
