//! What founds a network. Its digest is the network id.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId,
    breeze::{MAX_BATCH, Sizes},
    encoding::{DecodeError, Format},
    format_of, sphinx,
};

use crate::{
    committee::{Committee, Roster},
    machine::Time,
    rondo_bft::MAX_SUBSET_BYTES,
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Genesis {
    /// The time of block 0.
    pub time: Time,
    pub params: Params,
    pub committee: Committee,
}
format_of!(Genesis, "genesis", version 1, at most 128 << 10);

/// All spans are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Params {
    /// The least time between two blocks.
    pub period: Time,
    /// How far a fresh proposal's time may be from a replica's clock, on either side.
    pub tolerance: Time,
    /// How long a due block may take before a replica complains. It doubles with each failed view.
    pub timeout: Time,
    /// Also the number of the beacon's rounds that are dealt at once.
    pub epoch_blocks: u32,
    /// How long after a poll's deadline the relays accept what is still in the mix.
    pub drain: Time,
    /// The bytes that every mix packet can carry.
    pub payload: u32,
    pub max_hops: u8,
    /// The mean time for which a mix holds a packet.
    pub hop_delay: Time,
    /// The mean time between two packets of one voter's page.
    pub packet_interval: Time,
    /// How long a mix key is offered to clients.
    pub mix_key_life: Time,
    /// The bytes of a tally's step that one transaction carries.
    pub chunk: u32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenesisError {
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error("the genesis parameter {name} is {value}, and must be from {least} to {most}")]
    Param { name: &'static str, value: u64, least: u64, most: u64 },
    #[error("the relay {0:?} does not prove that it holds its key")]
    Possession(String),
    #[error(
        "an epoch's dealings could take {0} bytes, above the limit of {MAX_SUBSET_BYTES}; use shorter epochs or fewer relays"
    )]
    Dealings(usize),
}

impl Params {
    /// For relays and voters on one machine.
    pub const LOCAL: Self = Self {
        period: 1_000,
        tolerance: 10_000,
        timeout: 3_000,
        epoch_blocks: 200,
        drain: 5_000,
        payload: 8_192,
        max_hops: 5,
        hop_delay: 100,
        packet_interval: 700,
        mix_key_life: 3_600_000,
        chunk: 256 << 10,
    };

    /// For independent hosts, and voters on phones.
    pub const FEDERATED: Self = Self { period: 3_000, timeout: 5_000, drain: 60_000, ..Self::LOCAL };

    fn check(&self) -> Result<(), GenesisError> {
        const HOUR: u64 = 3_600_000;
        let ranges = [
            ("period", self.period, 10, HOUR),
            ("tolerance", self.tolerance, 100, HOUR),
            ("timeout", self.timeout, 100, HOUR),
            ("epoch_blocks", self.epoch_blocks.into(), 2, MAX_BATCH as u64),
            ("drain", self.drain, 0, HOUR),
            ("payload", self.payload.into(), 2_048, 32_768),
            ("max_hops", self.max_hops.into(), 3, sphinx::MAX_HOPS as u64),
            ("hop_delay", self.hop_delay, 1, 60_000),
            ("packet_interval", self.packet_interval, 100, 60_000),
            ("mix_key_life", self.mix_key_life, self.period.saturating_mul(10), 720 * HOUR),
            ("chunk", self.chunk.into(), 256, 512 << 10),
        ];
        match ranges.into_iter().find(|(_, value, least, most)| value < least || value > most) {
            Some((name, value, least, most)) => Err(GenesisError::Param { name, value, least, most }),
            None => Ok(()),
        }
    }

    /// How often a relay repeats what may have been lost.
    pub fn resend_interval(&self) -> Time {
        self.timeout / 4
    }

    pub fn packet_bytes(&self) -> usize {
        sphinx::packet_size(self.payload as usize)
    }

    /// How long a replaced mix key still works, and the least time between two keys of one relay.
    pub fn mix_key_grace(&self) -> Time {
        (2 * self.freshness()).min(self.mix_key_life / 2)
    }

    /// The greatest age of a current block: clocks may differ, and a leader may have just failed.
    pub fn freshness(&self) -> Time {
        self.period + self.tolerance + 2 * self.timeout
    }
}

/// A genesis that has been checked.
#[derive(Clone, Debug)]
pub struct Network {
    pub id: NetworkId,
    /// Encoded.
    pub genesis: Vec<u8>,
    pub founded: Time,
    pub params: Params,
    pub roster: Roster,
}

impl Network {
    pub fn new(genesis: Genesis) -> Result<Self, GenesisError> {
        genesis.params.check()?;
        if let Some(member) = genesis.committee.members().values().find(|member| !member.proves_possession())
        {
            return Err(GenesisError::Possession(member.name.clone()));
        }
        let encoded = genesis.to_bytes();
        let network = Self {
            id: Digest::of("genesis", &encoded),
            genesis: encoded,
            founded: genesis.time,
            params: genesis.params,
            roster: Roster::new(genesis.committee, genesis.params.epoch_blocks),
        };
        let bytes = network.subset_bytes();
        if bytes <= MAX_SUBSET_BYTES { Ok(network) } else { Err(GenesisError::Dealings(bytes)) }
    }

    /// The most that the beacon adds to the first block of an epoch.
    pub fn subset_bytes(&self) -> usize {
        let sizes =
            Sizes { parties: self.roster.at(1).members().len(), batch: self.params.epoch_blocks as usize };
        // Each dealing has its dealer and its length, and each round its commitment.
        8 + sizes.epoch() + 6 * sizes.parties + 32 * sizes.batch
    }

    pub fn from_genesis(bytes: &[u8]) -> Result<Self, GenesisError> {
        Self::new(Genesis::from_bytes(bytes)?)
    }
}
