//! A network's two threshold keys: what clients learn of them, and what a relay holds.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_agreement::adkg::{Both, Keys};
use ostraka_crypto::{
    Digest, NetworkId, Transcript, bls, format_of,
    group::Element,
    sharing::{G2, Group, Party, Ristretto, Scalar},
};
use ostraka_machine::{
    Term,
    committee::{Certificate, Committee},
    store::{Table, Write},
};
use zeroize::Zeroize;

use crate::genesis::Network;

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct NetworkKeys {
    /// Verifies the seals of blocks.
    pub seal: bls::PublicKey,
    /// Ballots are sealed to it.
    pub ballot: Element,
    /// The digest of the founders' [`Holders`].
    pub holders: Digest,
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
        let founders = &network.founders.committee;
        founders.is_quorum(&self.certificate.signers)
            && self.certificate.is_genuine(founders, &self.keys.statement(&network.id))
    }
}

/// One relay's part in one sharing. Its shares are wiped when it is dropped.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Holding<G: Group> {
    pub threshold: u16,
    /// Each party's share times the generator.
    pub verification_keys: BTreeMap<Party, G>,
    /// For each party that this relay is.
    pub own: BTreeMap<Party, Scalar<G>>,
}

impl<G: Group> Holding<G> {
    fn generated(me: Party, keys: &Keys<G>, sharing: Sharing, founders: &Committee) -> Self {
        Self {
            threshold: sharing.threshold(founders) as u16,
            verification_keys: sharing.of(&keys.verification_keys).clone(),
            own: [(me, *sharing.of(&keys.shares))].into(),
        }
    }
}

impl<G: Group> Drop for Holding<G> {
    fn drop(&mut self) {
        self.own.values_mut().for_each(Zeroize::zeroize);
    }
}

/// One relay's, for one term. Ballots are opened after finality, so their key needs no high sharing.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Shares {
    pub term: Term,
    pub public_keys: (G2, Ristretto),
    pub seal: Both<Holding<G2>>,
    pub ballot: Holding<Ristretto>,
}
format_of!(Shares, "record of key shares", version 1, at most 128 << 10);

/// The verification keys of both low sharings, which a handover's dealings are proved against.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Holders {
    pub seal: BTreeMap<Party, G2>,
    pub ballot: BTreeMap<Party, Ristretto>,
}

impl Holders {
    pub fn digest(&self) -> Digest {
        Digest::of("holders", self)
    }
}

impl Shares {
    /// A founder's.
    pub fn generated(me: Party, seal: &Keys<G2>, ballot: &Keys<Ristretto>, founders: &Committee) -> Self {
        let sharings = Both { low: Sharing::Low, high: Sharing::High };
        Self {
            term: 0,
            public_keys: (seal.public_key, ballot.public_key),
            seal: sharings.map(|&sharing| Holding::generated(me, seal, sharing, founders)),
            ballot: Holding::generated(me, ballot, Sharing::Low, founders),
        }
    }

    pub fn holders(&self) -> Holders {
        Holders {
            seal: self.seal.low.verification_keys.clone(),
            ballot: self.ballot.verification_keys.clone(),
        }
    }

    /// None if the seal key is the identity, which it is with probability 2^-255.
    pub fn keys(&self) -> Option<NetworkKeys> {
        let (seal, ballot) = self.public_keys;
        Some(NetworkKeys {
            seal: seal.public_key()?,
            ballot: ballot.0.into(),
            holders: self.holders().digest(),
        })
    }

    pub fn write(&self) -> Write {
        Write::put(Table::Shares.key().number(self.term), self)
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

    /// In parties. Among equals, t + 1 and n - t.
    pub fn threshold(self, committee: &Committee) -> usize {
        *self.of(&Both {
            low: committee.thresholds().some_honest(),
            high: committee.weights().high_threshold(),
        })
    }
}
