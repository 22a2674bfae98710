//! The bytes of what operators approve, and of the leaf that adds their approvals up. A variant never changes.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, encoding::Format, format_of};
use ostraka_machine::{Encoded, RelayId};

use super::{Approved, Attempt, Plan, Raise, Succession, Upgrade};

/// What an approval's bytes hold. The first variant is a [`Plan`] as it is stored.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
pub enum Proposal {
    Committee(Plan) = 1,
    Rules(Raise) = 2,
}
format_of!(Proposal, "proposed change", versions up to 2 as Proposal, at most Plan::MAX_BYTES);

impl Proposal {
    pub fn id(&self) -> Digest {
        Digest::of("plan", &self.to_bytes())
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
struct SuccessionV1 {
    numbers: Vec<Encoded>,
    serial: u32,
    approvals: BTreeMap<RelayId, Approved>,
    attempt: Option<Attempt>,
}

/// The rules are in a leaf that is always there, since a relay could deny one that might be absent.
#[derive(BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
enum Successions {
    V1(SuccessionV1) = 1,
    V2(SuccessionV1, Upgrade) = 2,
}
format_of!(Succession, "state of the committee's changes", versions up to 2 as Successions, at most 128 << 10);

impl From<Succession> for Successions {
    fn from(Succession { numbers, serial, approvals, attempt, upgrade }: Succession) -> Self {
        let common = SuccessionV1 { numbers, serial, approvals, attempt };
        match upgrade {
            None => Self::V1(common),
            Some(upgrade) => Self::V2(common, upgrade),
        }
    }
}

impl From<Successions> for Succession {
    fn from(stored: Successions) -> Self {
        let (SuccessionV1 { numbers, serial, approvals, attempt }, upgrade) = match stored {
            Successions::V1(common) => (common, None),
            Successions::V2(common, upgrade) => (common, Some(upgrade)),
        };
        Self { numbers, serial, approvals, attempt, upgrade }
    }
}
