//! Sections III-B to III-D: where each node sits in the tree, and how nodes rank each other.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use ostraka_crypto::{Digest, sharing::Party};
use ostraka_machine::Signers;

/// A leaf of the tree, from 0.
pub type Position = usize;

/// The same for all nodes. Nobody may know the seed before the nodes are fixed, or Byzantine ones
/// could choose their places.
pub struct Overlay {
    nodes: Vec<Party>,
    positions: Vec<Position>,
    salt: u64,
}

impl Overlay {
    /// Nodes are numbered from 0.
    pub fn new(count: Party, seed: &Digest) -> Self {
        let mut nodes: Vec<Party> = (0..count).collect();
        nodes.sort_by_cached_key(|node| Digest::of("handel position", &(seed, node)));
        let mut positions: Vec<Position> = (0..nodes.len()).collect();
        positions.sort_by_key(|&position| nodes.get(position));
        let salt = Digest::of("handel priority", seed).0.first_chunk().copied().map_or(0, u64::from_le_bytes);
        Self { nodes, positions, salt }
    }

    pub fn position(&self, node: Party) -> Option<Position> {
        self.positions.get(usize::from(node)).copied()
    }

    pub fn node(&self, position: Position) -> Option<Party> {
        self.nodes.get(position).copied()
    }

    /// The positions of these nodes, as the fewest runs. None if one of them is no node.
    pub fn runs(&self, nodes: &Signers) -> Option<Vec<Range<Position>>> {
        let mut positions = FixedBitSet::with_capacity(self.count());
        for &node in nodes {
            positions.insert(self.position(node)?);
        }
        let mut runs: Vec<Range<Position>> = Vec::new();
        for position in positions.ones() {
            match runs.last_mut() {
                Some(run) if run.end == position => run.end += 1,
                _ => runs.push(position..position + 1),
            }
        }
        Some(runs)
    }

    pub(super) fn count(&self) -> usize {
        self.nodes.len()
    }

    /// Levels count from 0 here, and from 1 in the paper.
    pub(super) fn levels(&self) -> Range<u32> {
        0..self.count().next_power_of_two().ilog2()
    }

    /// The subtree of this height that holds the position. It is short or empty past the last node.
    pub(super) fn subtree(&self, position: Position, level: u32) -> Range<Position> {
        let start = position >> level << level;
        start.min(self.count())..(start + (1 << level)).min(self.count())
    }

    /// Orders the senders as the judge's verification priority does, best first. It is the finaliser of
    /// SplitMix64: each node needs two for every other node, and they need only be unrelated to the nodes.
    pub(super) fn priority(&self, judge: Position, sender: Position) -> u64 {
        let mixed = self.salt ^ ((judge as u64) << 32 | sender as u64);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}
