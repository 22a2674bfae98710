//! What one epoch of the beacon is dealt under, and what its first block fixes.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize, io};
use ostraka_crypto::{
    Digest, NetworkId,
    breeze::{Dealing, Generators, Setup, Sizes, round_commitments},
    encoding::{DecodeError, decode},
    format_of,
    schnorr::{PublicKey, SecretKey, party_key},
    sharing::{Party, holder},
};
use ostraka_machine::{Encoded, Height, RelayId, Signers, committee::Committee, thresholds::Thresholds};
use zeroize::ZeroizeOnDrop;

use crate::{block::RoundCommitment, context::RelayContext, genesis::Network};

/// The source of a relay's beacon key.
#[derive(Clone, BorshSerialize, BorshDeserialize, ZeroizeOnDrop)]
pub struct Secret([u8; 32]);

impl Secret {
    /// From the seed of the relay's signing key.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(Digest::of("beacon secret", seed).0)
    }

    /// It is older than the network id.
    pub fn key(&self) -> SecretKey {
        SecretKey::from_seed(&NetworkId::default(), &self.0)
    }
}

/// What one epoch's batch is dealt from. It is drawn for that epoch, and erased when the epoch begins.
#[derive(Clone, BorshSerialize, BorshDeserialize, ZeroizeOnDrop)]
pub struct Seed(pub [u8; 32]);
format_of!(Seed, "beacon seed", version 1, at most 33);

/// A [`Setup`] in a form that can go to a worker.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Setting {
    pub network: NetworkId,
    pub epoch: u64,
    /// Of the epoch's own committee. A relay deals once, as its first party, and receives as each.
    pub keys: BTreeMap<Party, PublicKey>,
    pub batch: u32,
}

impl Setting {
    pub fn new(network: &Network, epoch: u64, committee: &Committee) -> Self {
        let keys = committee.members().iter().flat_map(|(id, member)| {
            committee.parties_of(*id).map(|party| (party, party_key(&member.beacon_key, party)))
        });
        Self { network: network.id, epoch, keys: keys.collect(), batch: network.params.epoch_blocks }
    }

    pub fn of(context: &RelayContext, epoch: u64) -> Self {
        Self::new(&context.network, epoch, &context.committee(context.network.params.first_height(epoch)))
    }

    pub fn has(&self, relay: RelayId) -> bool {
        self.is_of(relay, relay)
    }

    /// Whether the relay is this party.
    pub fn is_of(&self, relay: RelayId, party: Party) -> bool {
        holder(party) == relay && self.keys.contains_key(&party)
    }

    /// Whether the dealers of these hold more than t shares.
    pub fn includes_honest<T>(&self, dealings: &BTreeMap<RelayId, T>) -> bool {
        let held = self.keys.keys().filter(|party| dealings.contains_key(&holder(**party)));
        held.count() > self.thresholds().tolerated()
    }

    pub fn setup(&self, cache: &mut GeneratorCache) -> Option<Setup> {
        let (generators, instance) =
            (cache.get(self.network, self.keys.len())?, Digest::of("beacon epoch", &self.epoch));
        Setup::new(&generators, instance, self.keys.clone(), self.batch as usize)
    }

    pub fn sizes(&self) -> Sizes {
        Sizes { parties: self.keys.len(), batch: self.batch as usize }
    }

    pub fn thresholds(&self) -> Thresholds {
        Thresholds { parties: self.keys.len() }
    }

    pub fn largest_dealing(&self) -> usize {
        self.sizes().dealing(self.thresholds().tolerated())
    }
}

/// Keeps the last generators, whose tables take many rounds to pay off.
#[derive(Default)]
pub struct GeneratorCache(Option<Generators>);

impl GeneratorCache {
    pub fn get(&mut self, network: NetworkId, parties: usize) -> Option<Generators> {
        let wanted = (network, Thresholds { parties }.tolerated());
        if self.0.as_ref().is_none_or(|known| (*known.network(), known.degree()) != wanted) {
            self.0 = Generators::new(network, parties);
        }
        self.0.clone()
    }
}

/// The common subset of figure 2, line 16, which an epoch's first block carries.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Subset {
    /// Encoded, by dealer.
    pub dealings: BTreeMap<RelayId, Vec<u8>>,
    /// For each round, the sum of the dealers' commitments.
    pub commitments: Vec<Encoded>,
}

impl Subset {
    /// In every version, a block's body begins with it. The rest is the ledger's, and is not read.
    pub fn of_body(mut body: &[u8]) -> Result<Option<Self>, DecodeError> {
        let malformed =
            |cause: io::Error| DecodeError::Malformed { name: "block body", cause: cause.to_string() };
        <(u8, Option<Self>)>::deserialize(&mut body).map(|(_version, subset)| subset).map_err(malformed)
    }

    /// The checks that need no group operation.
    pub fn fits(&self, setting: &Setting) -> bool {
        let fits = |(dealer, dealing): (&RelayId, &Vec<u8>)| {
            setting.has(*dealer) && dealing.len() <= setting.largest_dealing()
        };
        self.dealings.len() <= setting.thresholds().some_honest()
            && setting.includes_honest(&self.dealings)
            && self.dealings.iter().all(fits)
            && self.commitments.len() == setting.batch as usize
    }

    /// The predicate of line 14, and that the sums are right.
    pub fn is_valid(&self, setup: &Setup) -> bool {
        let dealings: Option<Vec<Dealing>> =
            self.dealings.iter().map(|(dealer, encoded)| valid_dealing(setup, *dealer, encoded)).collect();
        dealings.and_then(|dealings| sums(setup, &dealings)).is_some_and(|sums| sums == self.commitments)
    }
}

pub(super) fn valid_dealing(setup: &Setup, dealer: RelayId, encoded: &[u8]) -> Option<Dealing> {
    decode::<Dealing>("dealing", encoded)
        .ok()
        .filter(|dealing| dealing.dealer() == dealer && dealing.is_valid(setup))
}

pub(super) fn sums(setup: &Setup, dealings: &[Dealing]) -> Option<Vec<Encoded>> {
    Some(round_commitments(setup, dealings)?.iter().map(|sum| *sum.bytes()).collect())
}

/// The present epoch, as a leaf of the state.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Epoch {
    pub first_round: Height,
    pub dealers: Signers,
    pub parties: u16,
    pub commitments: Vec<Encoded>,
}
format_of!(Epoch, "beacon epoch", version 1, at most 64 << 10);

impl Epoch {
    pub fn commitment(self, round: Height) -> Option<RoundCommitment> {
        let index = usize::try_from(round.checked_since(self.first_round)?).ok()?;
        Some(RoundCommitment {
            commitment: *self.commitments.get(index)?,
            dealers: self.dealers,
            parties: self.parties,
        })
    }
}
