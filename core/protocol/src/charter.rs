//! A network's two threshold keys: what clients learn of them, and what a relay holds.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId, Transcript, bls, format_of,
    group::Element,
    sharing::{G2, Ristretto},
};

use crate::{
    adkg::{Both, Keys},
    committee::{Certificate, Thresholds},
    genesis::Network,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct NetworkKeys {
    /// Verifies the seals of blocks.
    pub seal: bls::PublicKey,
    /// Ballots are sealed to it.
    pub ballot: Element,
}

impl NetworkKeys {
    /// What a founder signs once it has stored its shares of both.
    pub fn statement(&self, network: &NetworkId) -> Digest {
        Transcript::new("network keys", network).with("keys", self).digest()
    }
}

/// The keys, signed by a quorum of the genesis committee.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Charter {
    pub keys: NetworkKeys,
    pub certificate: Certificate,
}
format_of!(Charter, "charter", version 1, at most 1024);

impl Charter {
    pub fn is_of(&self, network: &Network) -> bool {
        let founders = network.roster.at(1);
        founders.is_quorum(&self.certificate.signers)
            && self.certificate.is_genuine(founders, &self.keys.statement(&network.id))
    }
}

/// One relay's. It holds secrets.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Shares {
    pub seal: Keys<G2>,
    pub ballot: Keys<Ristretto>,
}
format_of!(Shares, "record of key shares", version 1, at most 128 << 10);

impl Shares {
    /// None if the seal key is the identity, which it is with probability 2^-255.
    pub fn keys(&self) -> Option<NetworkKeys> {
        Some(NetworkKeys {
            seal: self.seal.public_key.public_key()?,
            ballot: self.ballot.public_key.0.into(),
        })
    }
}

/// One of a key's two sharings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize)]
pub enum Sharing {
    Low,
    High,
}

impl Sharing {
    pub fn of<T>(self, both: &Both<T>) -> &T {
        match self {
            Self::Low => &both.low,
            Self::High => &both.high,
        }
    }

    pub fn threshold(self, thresholds: Thresholds) -> usize {
        *self.of(&Both { low: thresholds.some_honest(), high: thresholds.quorum() })
    }
}
