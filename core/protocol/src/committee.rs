//! Who the relays are, and every question about how many of them are enough.

use std::collections::{BTreeMap, BTreeSet};

use borsh::{BorshDeserialize, BorshSerialize, io};
use ostraka_crypto::{Digest, NetworkId, Transcript, bls, encoding::invalid, format_of, schnorr};

use crate::rondo_bft::{Height, View};

pub const MIN_RELAYS: usize = 4;
pub const MAX_RELAYS: usize = 256;
pub const MAX_NAME_BYTES: usize = 64;

/// A relay's number, which stays the same in every epoch.
pub type RelayId = u16;

pub type Signers = BTreeSet<RelayId>;

/// How many of n parties are enough, when t = ⌊(n - 1) / 3⌋ may be Byzantine.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    pub parties: usize,
}

impl Thresholds {
    /// t.
    pub fn tolerated(self) -> usize {
        self.parties.saturating_sub(1) / 3
    }

    /// t + 1: so many include an honest party.
    pub fn some_honest(self) -> usize {
        self.tolerated() + 1
    }

    /// n - t: the honest alone are so many, and any two such sets share an honest party.
    pub fn quorum(self) -> usize {
        self.parties - self.tolerated()
    }
}

/// A relay's public identity.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Member {
    pub name: String,
    /// The Ed25519 key of its libp2p identity, whose possession each Noise handshake proves.
    pub transport: [u8; 32],
    pub key: bls::PublicKey,
    /// Signs its dealings and opens its shares in key generation, and does nothing else.
    pub dealing_key: schnorr::PublicKey,
    /// Does the same for the beacon's batches.
    pub beacon_key: schnorr::PublicKey,
    /// Of the three keys. Each also binds all the above. None can bind the network id, which hashes them.
    pub possession: (bls::Signature, schnorr::Signature, schnorr::Signature),
}
format_of!(Member, "relay descriptor", version 1, at most 512);

impl Member {
    pub fn new(
        name: String,
        transport: [u8; 32],
        secret: &bls::SecretKey,
        dealing: &schnorr::SecretKey,
        beacon: &schnorr::SecretKey,
    ) -> Self {
        let (key, dealing_key, beacon_key) = (secret.public(), dealing.public(), beacon.public());
        let claim = Digest::of("member", &(&name, transport, key, dealing_key, beacon_key));
        let statement = dealing_possession(&claim);
        let possession =
            (secret.prove_possession(&claim), dealing.sign(statement.clone()), beacon.sign(statement));
        Self { name, transport, key, dealing_key, beacon_key, possession }
    }

    /// The dealing key that a seed stands for. It is older than the network id.
    pub fn dealing_secret(seed: &[u8; 32]) -> schnorr::SecretKey {
        schnorr::SecretKey::from_seed(&NetworkId::default(), seed)
    }

    pub fn proves_possession(&self) -> bool {
        let claim =
            Digest::of("member", &(&self.name, self.transport, self.key, self.dealing_key, self.beacon_key));
        self.possession.1.verify(&self.dealing_key, dealing_possession(&claim))
            && self.possession.2.verify(&self.beacon_key, dealing_possession(&claim))
            && self.key.verify_possession(&claim, &self.possession.0)
    }
}

fn dealing_possession(claim: &Digest) -> Transcript {
    Transcript::new("dealing key possession", &NetworkId::default()).with("member", claim)
}

/// The relays of one epoch: n of them, of which t = ⌊(n - 1) / 3⌋ may be Byzantine.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize)]
pub struct Committee(BTreeMap<RelayId, Member>);

impl Committee {
    pub fn new(members: BTreeMap<RelayId, Member>) -> Result<Self, &'static str> {
        let all: Vec<&Member> = members.values().collect();
        let twins = |a: &Member, b: &Member| {
            a.key == b.key
                || a.transport == b.transport
                || a.dealing_key == b.dealing_key
                || a.beacon_key == b.beacon_key
        };
        if !(MIN_RELAYS..=MAX_RELAYS).contains(&all.len()) {
            Err("a committee has 4 to 256 relays")
        } else if all.iter().any(|member| member.name.len() > MAX_NAME_BYTES) {
            Err("a relay's name has at most 64 bytes")
        } else if all.iter().enumerate().any(|(i, a)| all.iter().take(i).any(|b| twins(a, b))) {
            Err("two relays share a key")
        } else {
            Ok(Self(members))
        }
    }

    pub fn members(&self) -> &BTreeMap<RelayId, Member> {
        &self.0
    }

    pub fn contains(&self, id: RelayId) -> bool {
        self.0.contains_key(&id)
    }

    pub fn leader(&self, view: View) -> RelayId {
        self.0.keys().nth((view % self.0.len() as u64) as usize).copied().unwrap_or_default()
    }

    /// At least n - t members. Any two quorums share an honest member.
    pub fn is_quorum(&self, ids: &Signers) -> bool {
        self.count(ids) >= self.thresholds().quorum()
    }

    /// At least t + 1 members.
    pub fn includes_honest(&self, ids: &Signers) -> bool {
        self.count(ids) >= self.thresholds().some_honest()
    }

    pub fn thresholds(&self) -> Thresholds {
        Thresholds { parties: self.0.len() }
    }

    fn count(&self, ids: &Signers) -> usize {
        ids.iter().filter(|id| self.contains(**id)).count()
    }
}

impl BorshDeserialize for Committee {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        Self::new(BorshDeserialize::deserialize_reader(reader)?).map_err(invalid)
    }
}

/// The committee of every epoch. Epoch e holds the blocks eB + 1 to eB + B.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Roster {
    epoch_blocks: u32,
    founding: Committee,
    /// Each later committee, by its first epoch.
    successors: BTreeMap<u64, Committee>,
}
format_of!(Roster, "roster", version 1, at most 16 << 20);

impl Roster {
    pub fn new(founding: Committee, epoch_blocks: u32) -> Self {
        Self { epoch_blocks, founding, successors: BTreeMap::new() }
    }

    pub fn epoch(&self, height: Height) -> u64 {
        height.saturating_sub(1).checked_div(self.epoch_blocks.into()).unwrap_or(0)
    }

    pub fn first_height(&self, epoch: u64) -> Height {
        epoch.saturating_mul(self.epoch_blocks.into()).saturating_add(1)
    }

    /// The first epoch that has no block in a log of this height.
    pub fn coming_epoch(&self, height: Height) -> u64 {
        self.epoch(height) + u64::from(height > 0)
    }

    /// The committee that decides the block at this height.
    pub fn at(&self, height: Height) -> &Committee {
        self.successors
            .range(..=self.epoch(height))
            .next_back()
            .map_or(&self.founding, |(_, committee)| committee)
    }
}

/// Several relays' signatures on one statement.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Certificate {
    pub signers: Signers,
    pub signature: bls::Signature,
}

impl Certificate {
    /// Whether the signers are members and all signed. Whether they are enough is another question.
    pub fn is_genuine(&self, committee: &Committee, statement: &Digest) -> bool {
        let keys: Option<Vec<_>> = self.signers.iter().map(|id| Some(&committee.0.get(id)?.key)).collect();
        keys.is_some_and(|keys| self.signature.verify(keys, statement))
    }
}
