//! What blocks carry. Ids and signatures hash these bytes, so a variant never changes, and new ones are appended.
//!
//! An earlier release cannot decode an appended variant. So the ledger must refuse it until the rules have risen, and
//! no relay may pass it on before then.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId, Transcript, bls,
    schnorr::{self, PublicKey, SecretKey},
    sharing::Party,
    sphinx,
};
use ostraka_machine::{PollId, RelayId, Term, Time, committee::Certificate};

use crate::{
    ballot::Ballot,
    draw::Terms,
    handover::{Move, SignedApproval},
    poll::{Spec, SpecV1},
    register::{self, Enrolment},
    roll::RollChunk,
    room::acts::Submission,
    tally::Step,
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Transaction {
    Notice {
        relay: RelayId,
        notice: Box<Notice>,
        signature: bls::Signature,
    },
    Order(Box<SignedOrder>),
    Ballot(Ballot),
    /// A quorum's statements that all they accepted for the poll is logged.
    Close {
        poll: PollId,
        drained: Certificate,
    },
    Act(Box<Submission>),
    Approval(Box<SignedApproval>),
    Enrolment(Box<Enrolment>),
}

impl Transaction {
    pub fn id(&self) -> Digest {
        Digest::of("transaction", self)
    }

    pub fn ballot(&self) -> Option<&Ballot> {
        match self {
            Self::Ballot(ballot) => Some(ballot),
            _ => None,
        }
    }
}

/// What one relay puts on the log in its own name.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Notice {
    Admit(PublicKey),
    MixKey {
        serial: u64,
        key: sphinx::PublicKey,
        possession: [u8; 64],
    },
    /// The next piece of the relay's part in a step of a tally.
    Post {
        poll: PollId,
        term: Term,
        step: Step,
        /// The relay itself; or, for an opening, any party that it is.
        author: Party,
        position: u32,
        piece: Vec<u8>,
    },
    /// The relay has checked that author's whole post, and found it valid.
    Attest {
        poll: PollId,
        term: Term,
        step: Step,
        author: RelayId,
        head: Digest,
    },
    /// For good, so that the admission cannot be replayed.
    Revoke(PublicKey),
    /// In the handover of this serial number.
    Handover(u32, Move),
}

impl Notice {
    pub fn statement(&self, network: &NetworkId, relay: RelayId) -> Digest {
        Transcript::new("relay notice", network)
            .with("relay", &relay)
            .with("notice", &Digest::of("notice", self))
            .digest()
    }
}

/// What a mix key signs to prove that this relay holds it.
pub fn mix_key_possession(network: &NetworkId, relay: RelayId, serial: u64) -> Transcript {
    Transcript::new("mix key possession", network).with("relay", &relay).with("serial", &serial)
}

/// What an organiser puts on the log. Each order applies at most once, so none can be replayed.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Order {
    Roll(RollChunk),
    Open(Box<SpecV1>),
    /// Brings the poll's deadline forward to now.
    End(PollId),
    Draw(Box<Terms>),
    Register(Box<register::Terms>),
    /// To this deadline.
    Extend(PollId, Time),
    /// Its ballots are never opened.
    Cancel(PollId),
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct SignedOrder {
    pub organiser: PublicKey,
    pub order: Order,
    pub signature: schnorr::Signature,
}

impl SignedOrder {
    pub fn new(network: &NetworkId, organiser: &SecretKey, order: Order) -> Self {
        Self { organiser: organiser.public(), signature: organiser.sign(order.statement(network)), order }
    }

    pub fn is_signed(&self, network: &NetworkId) -> bool {
        self.signature.verify(&self.organiser, self.order.statement(network))
    }
}

impl Order {
    pub fn open(spec: Spec) -> Self {
        Self::Open(Box::new(spec.into()))
    }

    fn statement(&self, network: &NetworkId) -> Transcript {
        Transcript::new("organiser order", network).with("order", &Digest::of("order", self))
    }
}
