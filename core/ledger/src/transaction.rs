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
use ostraka_machine::{PollId, RelayId, RulesVersion, Term, Time, committee::Certificate};

use crate::{
    ballot::{Ballot, BallotV2},
    changes::{Change, Retirement},
    direct_count::DirectCount,
    draw::Terms,
    handover::{Move, SignedApproval},
    meeting,
    officials::Stance,
    poll::{Spec, SpecV1, SpecV2},
    register::{self, Enrolment},
    roll::RollChunk,
    room::acts::Submission,
    statements::StatementsPiece,
    tally::Step,
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Transaction {
    Notice {
        relay: RelayId,
        notice: Box<Notice>,
        signature: bls::Signature,
    },
    /// Under the first rules only.
    Order(Box<SignedOrder>),
    /// Of version 1. [`From`] makes the variant that a ballot needs.
    Ballot(Ballot),
    /// A quorum's statements that all they accepted for the poll is logged.
    Close {
        poll: PollId,
        drained: Certificate,
    },
    Act(Box<Submission>),
    Approval(Box<SignedApproval>),
    Enrolment(Box<Enrolment>),
    TimedOrder(Box<TimedOrder>),
    BallotV2(BallotV2),
    Retirement(Box<Retirement>),
    /// A quorum's signatures on the poll's final state.
    Certify {
        poll: PollId,
        certificate: Certificate,
    },
    Stance(Box<Stance>),
    DirectCount(Box<DirectCount>),
    MeetingAct(Box<meeting::acts::Act>),
}

impl From<Ballot> for Transaction {
    fn from(ballot: Ballot) -> Self {
        BallotV2::of(ballot).map_or_else(Self::Ballot, Self::BallotV2)
    }
}

impl Transaction {
    pub fn id(&self) -> Digest {
        Digest::of("transaction", self)
    }

    pub fn ballot(&self) -> Option<&Ballot> {
        match self {
            Self::Ballot(ballot) => Some(ballot),
            Self::BallotV2(ballot) => Some(ballot.ballot()),
            _ => None,
        }
    }

    pub fn order(&self) -> Option<&SignedOrder> {
        match self {
            Self::Order(signed) => Some(signed),
            Self::TimedOrder(timed) => Some(&timed.signed),
            _ => None,
        }
    }

    /// The first rules that know it.
    pub fn rules(&self) -> RulesVersion {
        let is_second = match self {
            Self::TimedOrder(_)
            | Self::BallotV2(_)
            | Self::Retirement(_)
            | Self::Certify { .. }
            | Self::Stance(_)
            | Self::DirectCount(_)
            | Self::MeetingAct(_) => true,
            Self::Notice { notice, .. } => matches!(**notice, Notice::Mailer { .. }),
            Self::Order(signed) => signed.order.rules() > RulesVersion::FIRST,
            Self::Act(submission) => submission.act.deed.rules() > RulesVersion::FIRST,
            Self::Ballot(_) | Self::Close { .. } | Self::Approval(_) | Self::Enrolment(_) => false,
        };
        if is_second { RulesVersion::SECOND } else { RulesVersion::FIRST }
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
    /// The next piece of the relay's part in a step of a tally; under the second rules, the next few.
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
    /// The relay's mailer from now on, after so many such notices.
    Mailer {
        notices: u32,
        key: Option<PublicKey>,
    },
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
    OpenV2(Box<SpecV2>),
    /// A poll's changes are numbered from 0.
    Change {
        poll: PollId,
        number: u32,
        change: Change,
    },
    RegisterV2(Box<register::TermsV2>),
    Statements(StatementsPiece),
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

/// How every order comes under the second rules, so that a relay cannot keep one and log it when that suits.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct TimedOrder {
    pub signed: SignedOrder,
    /// No block of a later time takes it.
    pub expires: Time,
    /// The relay that the organiser consents to.
    pub sponsor: RelayId,
    pub signature: schnorr::Signature,
}

impl TimedOrder {
    pub fn new(
        network: &NetworkId,
        organiser: &SecretKey,
        order: Order,
        (expires, sponsor): (Time, RelayId),
    ) -> Self {
        let signature = organiser.sign(Self::statement(network, &order, (expires, sponsor)));
        Self { signed: SignedOrder::new(network, organiser, order), expires, sponsor, signature }
    }

    pub fn is_signed(&self, network: &NetworkId) -> bool {
        let statement = Self::statement(network, &self.signed.order, (self.expires, self.sponsor));
        self.signature.verify(&self.signed.organiser, statement) && self.signed.is_signed(network)
    }

    fn statement(network: &NetworkId, order: &Order, (expires, sponsor): (Time, RelayId)) -> Transcript {
        Transcript::new("timed order", network)
            .with("order", &Digest::of("order", order))
            .with("expires", &expires)
            .with("sponsor", &sponsor)
    }
}

impl Order {
    pub fn open(spec: Spec) -> Self {
        spec.frozen().map_or_else(Self::Open, Self::OpenV2)
    }

    /// The first rules that know it.
    pub fn rules(&self) -> RulesVersion {
        if matches!(self, Self::OpenV2(_) | Self::Change { .. } | Self::RegisterV2(_) | Self::Statements(_)) {
            RulesVersion::SECOND
        } else {
            RulesVersion::FIRST
        }
    }

    /// The poll that it opens.
    pub fn spec(&self) -> Option<Spec> {
        match self {
            Self::Open(spec) => Some((**spec).clone().into()),
            Self::OpenV2(spec) => Some((**spec).clone().into()),
            _ => None,
        }
    }

    fn statement(&self, network: &NetworkId) -> Transcript {
        Transcript::new("organiser order", network).with("order", &Digest::of("order", self))
    }
}
