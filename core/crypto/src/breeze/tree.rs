//! A Merkle tree with one leaf for each party, so that one hash binds what all of them were sent.
//!
//! Leaves are in the parties' order and padded to a power of two, so all branches have one length.

use std::iter;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{
    Party, Setup,
    sizes::{LARGEST, list},
};
use crate::{
    Digest,
    merkle::{Path, Root, Tree},
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Branch(#[borsh(deserialize_with = "list::<_, _, { LARGEST.depth() }>")] pub Vec<Digest>);

/// The root, and each leaf's branch.
pub fn commit(leaves: impl ExactSizeIterator<Item = Digest>) -> (Digest, Vec<Branch>) {
    let count = leaves.len();
    let tree: Tree = leaves.chain(iter::repeat(Digest::default())).take(count.next_power_of_two()).collect();
    (tree.root().hash, (0..count).filter_map(|index| tree.siblings(index)).map(Branch).collect())
}

impl Branch {
    /// Whether the leaf is in this party's place under the root.
    pub fn proves(&self, setup: &Setup, party: Party, leaf: &Digest, root: Digest) -> bool {
        let depth = setup.sizes().depth();
        let includes =
            |index| Root { hash: root, leaves: 1 << depth }.includes(leaf, &Path::new(index, &self.0));
        self.0.len() == depth
            && setup.parties().position(|other| other == party).is_some_and(|index| includes(index as u32))
    }
}
