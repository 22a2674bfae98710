//! The setting of one epoch's sharing, which every proof and signature of it is bound to.

use std::collections::{BTreeMap, BTreeSet};

use super::{Generators, MAX_BATCH, MAX_PARTIES, Party, Sizes};
use crate::{
    Digest, Transcript,
    schnorr::{PublicKey, SecretKey},
    sharing::{Circle, Ristretto, envelope::Address},
};

/// The committee, the number of secrets in a batch, and the name of the epoch.
#[derive(Clone, Debug)]
pub struct Setup {
    generators: Generators,
    circle: Circle<Ristretto>,
    batch: usize,
}

impl Setup {
    /// Each key signs for its party and decrypts its shares; the caller has checked its proof of
    /// possession. Nothing unless the generators are for a committee of this size, the keys are
    /// distinct, and the batch is 1 to [`MAX_BATCH`].
    pub fn new(
        generators: &Generators,
        instance: Digest,
        keys: BTreeMap<Party, PublicKey>,
        batch: usize,
    ) -> Option<Self> {
        let (parties, degree) = (keys.len(), generators.degree());
        let fits = parties <= MAX_PARTIES
            && Sizes { parties, batch }.faults() == degree
            && (1..=MAX_BATCH).contains(&batch)
            && keys.values().map(PublicKey::bytes).collect::<BTreeSet<_>>().len() == parties;
        // A name of its own, so that no envelope of a key generation is fresh here.
        let instance = Digest::of("breeze instance", &(instance, batch as u32));
        let circle = fits.then(|| Circle::new(*generators.network(), instance, keys, degree))?;
        Some(Self { generators: generators.clone(), circle, batch })
    }

    pub fn generators(&self) -> &Generators {
        &self.generators
    }

    pub fn parties(&self) -> impl Iterator<Item = Party> {
        self.circle.parties()
    }

    /// t: the degree of every polynomial, and the faults tolerated.
    pub fn degree(&self) -> usize {
        self.circle.degree()
    }

    /// n - t: the acknowledgements that a dealing needs.
    pub fn quorum(&self) -> usize {
        self.circle.keys().len() - self.degree()
    }

    pub fn batch(&self) -> usize {
        self.batch
    }

    pub fn sizes(&self) -> Sizes {
        Sizes { parties: self.circle.keys().len(), batch: self.batch }
    }

    pub fn transcript(&self, purpose: &'static str) -> Transcript {
        self.circle.transcript(purpose)
    }

    pub(super) fn id(&self) -> Digest {
        self.circle.id()
    }

    pub(super) fn key(&self, party: Party) -> Option<&PublicKey> {
        self.circle.keys().get(&party)
    }

    pub(super) fn owner(&self, key: &SecretKey) -> Option<Party> {
        let public = key.public();
        self.circle.keys().iter().find_map(|(&party, known)| (*known == public).then_some(party))
    }

    pub(super) fn address(&self, dealer: Party, recipient: Party) -> Address<'_, Ristretto> {
        Address { circle: &self.circle, dealer, recipient }
    }
}
