//! Our place among the parties of one run.

use std::{collections::BTreeMap, sync::Arc};

use ostraka_crypto::{
    Digest, NetworkId,
    schnorr::{PublicKey, SecretKey},
    sharing::{Circle, Group, Party},
};
use ostraka_machine::{
    Fatal,
    thresholds::{MAX_RELAYS, MIN_RELAYS, Thresholds},
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StartError {
    #[error("key generation takes 4 to 256 parties")]
    Size,
    #[error("two parties share a key")]
    Twins,
    #[error("our key is not among the parties' keys")]
    Stranger,
    #[error("this run has been closed")]
    Closed,
    #[error("the stored journal is damaged: {0}")]
    Journal(#[from] Fatal),
}

#[derive(Clone)]
pub struct Identity<G: Group> {
    pub(super) circle: Arc<Circle<G>>,
    pub(super) thresholds: Thresholds,
    pub(super) me: Party,
    pub(super) key: SecretKey,
}

impl<G: Group> Identity<G> {
    /// All parties must pass the same network, instance and keys. The instance names this run, and
    /// is never used again with these parties.
    ///
    /// The key must be random and serve key generation alone. Every party holds the envelopes that it
    /// opens, so the shares are not erased until it is.
    pub fn new(
        network: NetworkId,
        instance: Digest,
        parties: BTreeMap<Party, PublicKey>,
        key: SecretKey,
    ) -> Result<Self, StartError> {
        if !(MIN_RELAYS..=MAX_RELAYS).contains(&parties.len()) {
            return Err(StartError::Size);
        }
        let owners: BTreeMap<_, _> = parties.iter().map(|(&party, key)| (*key.bytes(), party)).collect();
        if owners.len() < parties.len() {
            return Err(StartError::Twins);
        }
        let me = *owners.get(key.public().bytes()).ok_or(StartError::Stranger)?;
        let thresholds = Thresholds { parties: parties.len() };
        let circle = Arc::new(Circle::new(network, instance, parties, thresholds.tolerated()));
        Ok(Self { circle, thresholds, me, key })
    }

    pub fn circle(&self) -> &Circle<G> {
        &self.circle
    }
}
