//! The checks whose cost grows with the number of parties. They hold no secret.

use std::{collections::BTreeMap, sync::Arc};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::sharing::{Circle, Group, Party, dealing::Dealing, keys::KeyShare, pedersen::Commitment};

use super::{
    SECRETS,
    derivation::{Both, Derived, derive},
};

/// Its encoding, like a finding's, is for our own workers and never for peers.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Job<G: Group> {
    Dealing {
        circle: Arc<Circle<G>>,
        dealer: Party,
        dealing: Arc<Dealing<G>>,
    },
    Keys {
        circle: Arc<Circle<G>>,
        commitments: Both<Commitment<G>>,
        shares: BTreeMap<Party, Both<KeyShare<G>>>,
    },
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Finding<G: Group> {
    Dealing { dealer: Party, well_formed: bool },
    Keys(Derived<G>),
}

impl<G: Group> Job<G> {
    pub fn run(&self) -> Finding<G> {
        match self {
            Self::Dealing { circle, dealer, dealing } => Finding::Dealing {
                dealer: *dealer,
                well_formed: dealing.is_well_formed(circle, *dealer, SECRETS),
            },
            Self::Keys { circle, commitments, shares } => Finding::Keys(derive(circle, commitments, shares)),
        }
    }
}
