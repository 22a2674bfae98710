//! What the chair and the members put on a meeting's log.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_ballot::Amount;
use ostraka_crypto::{
    Digest, NetworkId, Transcript,
    schnorr::{ProvenKey, PublicKey, SecretKey, Signature},
};
use ostraka_machine::{Encoded, Height, MeetingId, RegisterId, RoomId, Time, chain::Chain};

use super::{ItemNumber, private::Private};
use crate::{
    poll::SpecV2,
    room::{self, acts::Lot},
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Terms {
    pub organiser: PublicKey,
    pub register: RegisterId,
    /// Keeps two meetings with one title apart.
    pub nonce: [u8; 16],
    pub title: String,
    /// Commits to the key of the chair's private texts, so that each has one reading.
    pub lock: Digest,
}

impl Terms {
    pub fn id(&self) -> MeetingId {
        MeetingId(Digest::of("meeting", self))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Deed {
    Convene(Box<Terms>),
    /// The chair's so-manieth, from 0. So none can be replayed, or arrive out of turn.
    Direct(u32, Directive),
    /// A member's, numbered likewise.
    Attend(u32, Movement),
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Directive {
    Arrange(Box<Arrangements>),
    /// Members can check in from now on.
    Open,
    /// For a member with no device, or one who has gone without a word.
    Mark {
        member: Encoded,
        is_present: bool,
    },
    /// In place of any that the giver gave before.
    Grant(Box<Proxy>),
    /// The proxy that this member gave.
    Revoke(Encoded),
    /// The room in which the members' devices count from now on. Its roll is the electorate after so many entries.
    Connect {
        as_of: u32,
        room: Box<room::acts::Spec>,
    },
    Put(Box<Item>),
    Adjourn,
}

/// All that the chair may state again while the meeting lasts.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Arrangements {
    /// The chunks of the roll of the members' standing keys.
    pub roll: Chain,
    /// Of each position in the roll. Empty with equal votes.
    pub weights: Vec<u32>,
    /// With those who have no key yet.
    pub members: Amount,
    /// Who must be present. A measure that is 0 asks nothing.
    pub quorum: Amount,
    pub max_proxies: u8,
    /// Whether those who are represented count towards the quorum.
    pub proxies_count: bool,
    pub place: Private,
    pub chair: Private,
}

impl Arrangements {
    /// Whether they go with a roll of this size.
    pub fn fit(&self, size: usize) -> bool {
        (self.weights.is_empty() || self.weights.len() == size) && size <= self.members.heads as usize
    }
}

/// Each of the two can read the other's name, and nobody else but the chair.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Proxy {
    pub giver: PublicKey,
    pub holder: PublicKey,
    pub givers_name: Private,
    pub holders_name: Private,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Item {
    /// It is put to those who were present after so many entries.
    pub as_of: u32,
    pub follows: Option<(Sequel, ItemNumber)>,
    pub business: Business,
}

/// What an item is to an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Sequel {
    Amendment,
    Runoff,
    Repeat,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Business {
    /// A motion that the relays count.
    Poll(Box<SpecV2>),
    /// A motion that is open in the present room, or that room's next item. So a lot is named before it is drawn.
    Room(room::ItemNumber),
    /// Drawn by the round of its own block, of which no share leaves before that block is final.
    Lot(Lot),
    Hands(Hands),
    Note(Private),
}

/// A show of hands. It is the chair's word.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Hands {
    pub wording: String,
    /// For, against and abstaining, if they were counted.
    pub counts: Option<[u32; 3]>,
    pub is_carried: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Movement {
    /// With a key for the member, and then one for each proxy. They replace any earlier ones.
    Arrive(Vec<VotingKey>),
    Leave,
    /// Whether the member's device reaches too few of this room's seats for a count.
    Report {
        room: RoomId,
        is_short: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct VotingKey {
    pub proven: ProvenKey,
    /// Keeps a member from claiming another's key.
    pub consent: Signature,
}

impl VotingKey {
    pub fn new(network: &NetworkId, meeting: &MeetingId, member: &PublicKey, key: &SecretKey) -> Self {
        Self { proven: key.prove_possession(network), consent: key.sign(consent(network, meeting, member)) }
    }
}

fn consent(network: &NetworkId, meeting: &MeetingId, member: &PublicKey) -> Transcript {
    Transcript::new("voting key", network).with("meeting", meeting).with("member", member)
}

/// A deed under the chair's key, or under a member's standing key.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Act {
    pub meeting: MeetingId,
    pub author: PublicKey,
    pub deed: Deed,
    pub signature: Signature,
}

impl Act {
    pub fn new(network: &NetworkId, meeting: MeetingId, author: &SecretKey, deed: Deed) -> Self {
        let signature = author.sign(statement(network, &meeting, &deed));
        Self { meeting, author: author.public(), deed, signature }
    }

    pub fn id(&self) -> Digest {
        Digest::of("meeting act", &(self.meeting, self.author, &self.deed))
    }

    pub fn is_signed(&self, network: &NetworkId) -> bool {
        self.signature.verify(&self.author, statement(network, &self.meeting, &self.deed))
    }

    /// Whether the author holds each key that it checks in with.
    pub fn proves_keys(&self, network: &NetworkId) -> bool {
        let Deed::Attend(_, Movement::Arrive(keys)) = &self.deed else { return true };
        let claim = consent(network, &self.meeting, &self.author);
        keys.iter().all(|it| it.consent.verify(&it.proven.key, claim.clone()) && it.proven.verify(network))
    }
}

fn statement(network: &NetworkId, meeting: &MeetingId, deed: &Deed) -> Transcript {
    Transcript::new("meeting act", network).with("meeting", meeting).with("deed", &Digest::of("deed", deed))
}

/// A piece of the meeting's shelf: an act, and the block that logged it.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Entry {
    pub height: Height,
    pub time: Time,
    pub act: Act,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Stage {
    Convened,
    Open,
    Adjourned,
}

/// A piece of a register's shelf of meetings, by which its members' pages find one.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Announcement {
    pub meeting: MeetingId,
    pub title: String,
    /// That which it has just reached.
    pub stage: Stage,
    pub time: Time,
}
