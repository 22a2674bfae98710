//! What founds a network. Its digest is the network id.

use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId,
    breeze::{MAX_BATCH, Sizes},
    encoding::{DecodeError, Format},
    format_of, sphinx,
};
use ostraka_machine::{Height, Millis, RulesVersion, Time, committee::Committee, stake::Weight};

use crate::roster::Tenure;

/// The beacon's dealings, in the first block of an epoch.
pub const MAX_SUBSET_BYTES: usize = 12 << 20;
/// The hops of a poll's route.
pub const ROUTE_HOPS: usize = 3;
/// The least payload of a genesis. Under the second rules any network also mixes packets of this payload.
pub const SHORT_PAYLOAD: u32 = 2_048;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genesis {
    /// The time of block 0.
    pub time: Time,
    pub params: Params,
    pub committee: Committee,
    /// Those of the first block.
    pub rules: RulesVersion,
}

#[derive(BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
enum Geneses {
    V1(Time, Params, Committee) = 1,
    V2(Time, Params, Committee, RulesVersion) = 2,
}
format_of!(Genesis, "genesis", versions up to 2 as Geneses, at most 128 << 10);

impl From<Genesis> for Geneses {
    fn from(Genesis { time, params, committee, rules }: Genesis) -> Self {
        match rules {
            RulesVersion::FIRST => Self::V1(time, params, committee),
            _ => Self::V2(time, params, committee, rules),
        }
    }
}

impl From<Geneses> for Genesis {
    fn from(stored: Geneses) -> Self {
        match stored {
            Geneses::V1(time, params, committee) => {
                Self { time, params, committee, rules: RulesVersion::FIRST }
            }
            Geneses::V2(time, params, committee, rules) => Self { time, params, committee, rules },
        }
    }
}

/// All spans are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Params {
    /// The least time between two blocks.
    pub period: Millis,
    /// How far a fresh proposal's time may be from a replica's clock, on either side.
    pub tolerance: Millis,
    /// How long a due block may take before a replica complains. It doubles with each failed view.
    pub timeout: Millis,
    /// Also the number of the beacon's rounds that are dealt at once.
    pub epoch_blocks: u32,
    /// How long after a poll's deadline the relays accept what is still in the mix.
    pub drain: Millis,
    /// The bytes that every mix packet can carry.
    pub payload: u32,
    pub max_hops: u8,
    /// The mean time for which a mix holds a packet.
    pub hop_delay: Millis,
    /// The mean time between two packets of one voter's page, in a small or brief poll.
    pub packet_interval: Millis,
    /// How long a mix key is offered to clients.
    pub mix_key_life: Millis,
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
    #[error("founders have equal stakes, and the numbers from 0 on")]
    Founders,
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

    /// How long before its time an honest leader may propose a block. Most of the tolerance is left for clocks.
    pub fn lead(&self) -> Millis {
        self.period.min(self.tolerance / 3)
    }

    fn check(&self) -> Result<(), GenesisError> {
        const HOUR: u64 = 3_600_000;
        let ranges = [
            ("period", self.period, 10, HOUR),
            ("tolerance", self.tolerance, 100, HOUR),
            ("timeout", self.timeout, 100, HOUR),
            ("epoch_blocks", self.epoch_blocks.into(), 2, MAX_BATCH as u64),
            ("drain", self.drain, 0, HOUR),
            ("payload", self.payload.into(), SHORT_PAYLOAD.into(), 32_768),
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

    /// The most that the beacon adds to the first block of an epoch.
    pub fn subset_bytes(&self, committee: &Committee) -> usize {
        let sizes = Sizes { parties: committee.thresholds().parties, batch: self.epoch_blocks as usize };
        // Each dealing has its dealer and its length, and each round its commitment.
        8 + sizes.epoch() + 6 * sizes.parties + 32 * sizes.batch
    }

    pub fn check_dealings(&self, committee: &Committee) -> Result<(), GenesisError> {
        let bytes = self.subset_bytes(committee);
        if bytes <= MAX_SUBSET_BYTES { Ok(()) } else { Err(GenesisError::Dealings(bytes)) }
    }

    /// Epoch e holds the blocks eB + 1 to eB + B.
    pub fn epoch(&self, height: Height) -> u64 {
        height.since(Height::FIRST).checked_div(self.epoch_blocks.into()).unwrap_or(0)
    }

    pub fn first_height(&self, epoch: u64) -> Height {
        Height::FIRST.saturating_add(epoch.saturating_mul(self.epoch_blocks.into()))
    }

    /// The first epoch that has no block in a log of this height.
    pub fn coming_epoch(&self, height: Height) -> u64 {
        self.epoch(height) + u64::from(height > Height(0))
    }

    /// The first block whose committee is not fixed by a log of this height. The beacon's dealing runs one
    /// epoch ahead, and so must the committee.
    pub fn horizon(&self, height: Height) -> Height {
        self.first_height(self.epoch(height) + 2)
    }

    /// How often a relay repeats what may have been lost.
    pub fn resend_interval(&self) -> Millis {
        self.timeout / 4
    }

    pub fn packet_bytes(&self) -> usize {
        sphinx::packet_size(self.payload as usize)
    }

    pub fn is_packet_size(&self, bytes: usize) -> bool {
        bytes == self.packet_bytes() || bytes == sphinx::packet_size(SHORT_PAYLOAD as usize)
    }

    /// How long a replaced mix key still works, and the least time between two keys of one relay.
    pub fn mix_key_grace(&self) -> Millis {
        (2 * self.freshness()).min(self.mix_key_life / 2)
    }

    /// The greatest age of a current block: clocks may differ, and a leader may have just failed.
    pub fn freshness(&self) -> Millis {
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
    /// Those that it began with.
    pub rules: RulesVersion,
    pub params: Params,
    /// Who is in charge now is for a [`crate::roster::Roster`] to say.
    pub founders: Rc<Tenure>,
}

impl Network {
    pub fn new(genesis: Genesis) -> Result<Self, GenesisError> {
        genesis.params.check()?;
        if let Some(member) = genesis.committee.members().values().find(|member| !member.proves_possession())
        {
            return Err(GenesisError::Possession(member.name.clone()));
        }
        let is_plain = |(number, (id, weight)): (u16, (&u16, &Weight))| {
            (*id, weight.stake, weight.shares) == (number, 1, 1)
        };
        if !(0..).zip(genesis.committee.weights().each()).all(is_plain) {
            return Err(GenesisError::Founders);
        }
        genesis.params.check_dealings(&genesis.committee)?;
        let (encoded, committee) = (genesis.to_bytes(), Rc::new(genesis.committee));
        Ok(Self {
            id: Digest::of("genesis", &encoded),
            genesis: encoded,
            founded: genesis.time,
            rules: genesis.rules.max(RulesVersion::FIRST),
            params: genesis.params,
            founders: Rc::new(Tenure {
                term: 0,
                first: Height::FIRST,
                committee,
                addresses: Default::default(),
                holders: None,
            }),
        })
    }

    pub fn from_genesis(bytes: &[u8]) -> Result<Self, GenesisError> {
        let network = Self::new(Genesis::from_bytes(bytes)?)?;
        let cause = "it is not in the lowest version that can hold it".into();
        if network.genesis == bytes {
            Ok(network)
        } else {
            Err(DecodeError::Malformed { name: Genesis::NAME, cause }.into())
        }
    }
}
