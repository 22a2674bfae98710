//! The setting of one run of a sharing protocol, which all its proofs are bound to.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Group, Party};
use crate::{Digest, NetworkId, Transcript, schnorr::PublicKey};

/// The parties, the degree that they deal at, and the name of their run.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Circle<G: Group> {
    network: NetworkId,
    id: Digest,
    keys: BTreeMap<Party, PublicKey>,
    degree: usize,
    blinder: G,
}

impl<G: Group> Circle<G> {
    /// Each key both signs its party's dealings and decrypts its shares.
    pub fn new(
        network: NetworkId,
        instance: Digest,
        keys: BTreeMap<Party, PublicKey>,
        degree: usize,
    ) -> Self {
        let start = |purpose| Transcript::new(purpose, &network).with("group", G::NAME);
        let named = start("sharing circle").with("instance", &instance);
        let id = named.with("parties", &keys).with("degree", &degree).digest();
        Self { network, id, keys, degree, blinder: G::hash(start("pedersen generator")) }
    }

    /// A digest of the network, the group, the instance, the parties and the degree.
    pub fn id(&self) -> Digest {
        self.id
    }

    pub fn transcript(&self, purpose: &'static str) -> Transcript {
        Transcript::new(purpose, &self.network).with("circle", &self.id)
    }

    pub fn keys(&self) -> &BTreeMap<Party, PublicKey> {
        &self.keys
    }

    pub fn parties(&self) -> impl Iterator<Item = Party> {
        self.keys.keys().copied()
    }

    pub fn degree(&self) -> usize {
        self.degree
    }

    /// The second generator of Pedersen commitments, h.
    pub fn blinder(&self) -> G {
        self.blinder
    }
}
