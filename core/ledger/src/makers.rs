//! Who made a roll's keys. Whoever makes a link can use it first, so a voter and an observer are told.
//!
//! Only a mailer's part is proved, by its signature on the set of keys that it made.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId, Transcript, format_of,
    schnorr::{PublicKey, Signature},
};
use ostraka_machine::{Encoded, RelayId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Maker {
    Organiser,
    Mailer,
    /// The member's own, in an enrolled register.
    Device,
}

/// Of each position in a roll. Most rolls have one maker and a few exceptions.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Makers {
    pub usual: Maker,
    pub others: BTreeMap<u32, Maker>,
}

impl Makers {
    pub fn new(each: &[Maker]) -> Self {
        let count = |maker: &Maker| each.iter().filter(|it| *it == maker).count();
        let usual = [Maker::Device, Maker::Mailer, Maker::Organiser]
            .into_iter()
            .max_by_key(count)
            .unwrap_or(Maker::Organiser);
        Self { usual, others: (0..).zip(each.iter().copied()).filter(|(_, maker)| *maker != usual).collect() }
    }

    pub fn at(&self, position: u32) -> Maker {
        self.others.get(&position).copied().unwrap_or(self.usual)
    }

    /// How many keys of a roll of this size the mailer made.
    pub fn mailed(&self, size: u32) -> u32 {
        let usual =
            if self.usual == Maker::Mailer { size.saturating_sub(self.others.len() as u32) } else { 0 };
        usual + self.others.values().filter(|maker| **maker == Maker::Mailer).count() as u32
    }
}

/// The mailer of one poll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct PollMailer {
    pub key: PublicKey,
    /// The one that admitted it.
    pub relay: RelayId,
    /// On the [`vouch_statement`] of its keys in the first roll.
    pub vouch: Signature,
}

/// A mailer's word that it made these keys for this organiser, and gave them to nobody but their members.
/// The scope is a register's id, or else the poll's nonce.
pub fn vouch_statement(
    network: &NetworkId,
    organiser: &PublicKey,
    scope: &[u8],
    mut keys: Vec<Encoded>,
) -> Transcript {
    keys.sort_unstable();
    Transcript::new("mailed keys", network)
        .with("organiser", organiser)
        .with("scope", scope)
        .with("keys", &Digest::of("keys", &keys))
}

/// Each relay's mailer. A leaf of the state.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Mailers(pub BTreeMap<RelayId, AdmittedMailer>);
format_of!(Mailers, "list of mailers", version 1, at most 64 << 10);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct AdmittedMailer {
    /// How many notices the relay has given, so that none can be replayed.
    pub notices: u32,
    pub key: Option<Encoded>,
}

impl Mailers {
    pub fn of(&self, relay: RelayId) -> AdmittedMailer {
        self.0.get(&relay).copied().unwrap_or_default()
    }
}
