//! Merkle trees over digests, as in RFC 6962.

use ct_merkle::{InclusionProof, RootHash, mem_backed_tree::MemoryBackedTree};
use sha2::Sha256;

use crate::Digest;

pub struct Tree(MemoryBackedTree<Sha256, Digest>);

/// A tree's root. The leaf count is part of it, since a path alone does not fix the count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Root {
    pub hash: Digest,
    pub leaves: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    index: u32,
    siblings: Vec<u8>,
}

impl FromIterator<Digest> for Tree {
    fn from_iter<I: IntoIterator<Item = Digest>>(leaves: I) -> Self {
        let mut tree = MemoryBackedTree::new();
        leaves.into_iter().for_each(|leaf| tree.push(leaf));
        Self(tree)
    }
}

impl Tree {
    pub fn root(&self) -> Root {
        Root { hash: Digest((*self.0.root().as_bytes()).into()), leaves: self.0.len() as u32 }
    }

    /// The bare path of the leaf at this index, for a verifier who knows the index.
    pub fn siblings(&self, index: usize) -> Option<Vec<Digest>> {
        let proof = (index < self.0.items().len()).then(|| self.0.prove_inclusion(index))?;
        Some(proof.as_bytes().as_chunks().0.iter().copied().map(Digest).collect())
    }
}

impl Path {
    pub fn new(index: u32, siblings: &[Digest]) -> Self {
        Self { index, siblings: siblings.iter().flat_map(|sibling| sibling.0).collect() }
    }
}

impl Root {
    pub fn includes(&self, leaf: &Digest, path: &Path) -> bool {
        let root = RootHash::<Sha256>::new(self.hash.0.into(), self.leaves.into());
        InclusionProof::try_from_bytes(path.siblings.clone())
            .is_ok_and(|proof| root.verify_inclusion(leaf, path.index.into(), &proof).is_ok())
    }
}
