//! Who the relays are, and every question about how many of them are enough.

use std::collections::{BTreeMap, BTreeSet};

use borsh::{BorshDeserialize, BorshSerialize, io};
use ostraka_crypto::{
    Digest, NetworkId, Transcript, bls,
    encoding::invalid,
    format_of, schnorr,
    sharing::{MAX_HOLDERS, Party, holder, parties_of},
};

use crate::{
    ids::{RelayId, Signers},
    position::View,
    stake::Weights,
    thresholds::{MAX_RELAYS, MIN_RELAYS, Thresholds},
};

pub const MAX_NAME_BYTES: usize = 64;

/// A relay's public identity.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Member {
    pub name: String,
    /// The Ed25519 key of its libp2p identity, whose possession each Noise handshake proves.
    pub transport: [u8; 32],
    pub key: bls::PublicKey,
    /// Signs its dealings and opens its shares in key generation, and does nothing else.
    pub dealing_key: schnorr::PublicKey,
    /// Does the same for the beacon's batches, and signs its operator's approvals.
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

/// The relays of one term. With equal stakes, t = ⌊(n - 1) / 3⌋ of the n may be Byzantine.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize)]
pub struct Committee {
    members: BTreeMap<RelayId, Member>,
    weights: Weights,
}

const SIZE: &str = "a committee has 4 to 256 relays";

impl Committee {
    /// Of equals.
    pub fn new(members: BTreeMap<RelayId, Member>) -> Result<Self, &'static str> {
        Self::staked(members.into_iter().map(|(id, member)| (id, (member, 1))).collect())
    }

    pub fn staked(members: BTreeMap<RelayId, (Member, u32)>) -> Result<Self, &'static str> {
        if !(MIN_RELAYS..=MAX_RELAYS).contains(&members.len()) {
            return Err(SIZE);
        }
        let weights = Weights::round(&members.iter().map(|(id, (_, stake))| (*id, *stake)).collect())?;
        Self::checked(members.into_iter().map(|(id, (member, _))| (id, member)).collect(), weights)
    }

    fn checked(members: BTreeMap<RelayId, Member>, weights: Weights) -> Result<Self, &'static str> {
        let all: Vec<&Member> = members.values().collect();
        let twins = |a: &Member, b: &Member| {
            a.key == b.key
                || a.transport == b.transport
                || a.dealing_key == b.dealing_key
                || a.beacon_key == b.beacon_key
        };
        if all.len() < MIN_RELAYS || !members.keys().eq(weights.each().keys()) {
            Err(SIZE)
        } else if members.keys().any(|id| *id >= MAX_HOLDERS) {
            Err("a network has at most 1,024 relays in its life")
        } else if all.iter().any(|member| member.name.len() > MAX_NAME_BYTES) {
            Err("a relay's name has at most 64 bytes")
        } else if all.iter().enumerate().any(|(i, a)| all.iter().take(i).any(|b| twins(a, b))) {
            Err("two relays share a key")
        } else {
            Ok(Self { members, weights })
        }
    }

    pub fn members(&self) -> &BTreeMap<RelayId, Member> {
        &self.members
    }

    pub fn ids(&self) -> Signers {
        self.members.keys().copied().collect()
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn contains(&self, id: RelayId) -> bool {
        self.members.contains_key(&id)
    }

    pub fn leader(&self, view: View) -> RelayId {
        self.members.keys().nth((view.0 % self.members.len() as u64) as usize).copied().unwrap_or_default()
    }

    /// More than two thirds of the stake, or n - t equals. Any two quorums share an honest member.
    pub fn is_quorum(&self, ids: &Signers) -> bool {
        self.weights.stake(ids) >= self.weights.by_stake().quorum()
    }

    /// At least a third of the stake, or t + 1 equals.
    pub fn includes_honest(&self, ids: &Signers) -> bool {
        self.weights.stake(ids) >= self.weights.by_stake().some_honest()
    }

    /// The most relays that may be Byzantine together: those of least stake.
    pub fn most_faulty(&self) -> usize {
        let mut stakes: Vec<usize> =
            self.weights.each().values().map(|weight| weight.stake as usize).collect();
        stakes.sort_unstable();
        let sums = stakes.into_iter().scan(0, |sum, stake| {
            *sum += stake;
            Some(*sum)
        });
        sums.take_while(|sum| *sum < self.weights.by_stake().some_honest()).count()
    }

    /// Of the parties that secrets are shared among.
    pub fn thresholds(&self) -> Thresholds {
        self.weights.by_shares()
    }

    /// The parties that this relay is. Among equals, one with the relay's own number.
    pub fn parties_of(&self, id: RelayId) -> impl Iterator<Item = Party> + use<> {
        parties_of(id).take(self.weights.each().get(&id).map_or(0, |weight| weight.shares.into()))
    }

    pub fn parties(&self) -> BTreeSet<Party> {
        self.members.keys().flat_map(|id| self.parties_of(*id)).collect()
    }

    pub fn has_party(&self, party: Party) -> bool {
        self.parties_of(holder(party)).any(|own| own == party)
    }
}

impl BorshDeserialize for Committee {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        let (members, weights) = BorshDeserialize::deserialize_reader(reader)?;
        Self::checked(members, weights).map_err(invalid)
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
        let keys: Option<Vec<_>> =
            self.signers.iter().map(|id| Some(&committee.members.get(id)?.key)).collect();
        keys.is_some_and(|keys| self.signature.verify(keys, statement))
    }
}
