//! A poll: its definition, its ballots, each ring's ballot list, and its state on the log.

use std::collections::BTreeSet;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_ballot::Form;
use ostraka_crypto::{
    Digest, NetworkId, Transcript,
    encoding::{DecodeError, decode, encode},
    format_of,
    group::Element,
    ring::{
        Issue, Ring, RingError, Scheme,
        compact::{Compact, Presignature, Signature},
    },
    schnorr::{self, PublicKey, SecretKey},
    sealed::{
        SealingKey,
        tdh2::{Label, Sealed},
    },
};
use rand::CryptoRng;

use crate::{
    committee::{Certificate, RelayId},
    genesis::Params,
    machine::Time,
    register::RegisterId,
    rondo_bft::Height,
    roster::Term,
    shelf::Chain,
    tally::{Progress, Shape},
};

pub const MIN_RING_SIZE: u16 = 4;
pub const MAX_RINGS: u32 = 512;
pub const MAX_POLL_DAYS: u64 = 366;
pub const MAX_EXTENSIONS: u32 = 16;
/// With two periods, by which a voter's sight of the log may lag, the longest drain of a brief poll.
const BRIEF_MIX: Time = 3_000;

pub type PollId = Digest;
pub type RollId = Digest;
/// A voter's public key or a tag, not yet decoded.
pub type Encoded = [u8; 32];

/// Everything that an organiser fixes when opening a poll.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Spec {
    pub organiser: PublicKey,
    pub roll: RollId,
    /// Keeps two polls with the same contents apart.
    pub nonce: [u8; 16],
    pub form: Form,
    /// A larger roll is split evenly into rings of at most this size.
    pub ring_size: u16,
    pub opens_at: Time,
    pub closes_at: Time,
    /// The organiser's register that lists it, so that its members' pages find it.
    pub register: Option<RegisterId>,
    /// A motion in a meeting, whose voters are online and wait for the result. Its drain is short.
    pub is_brief: bool,
}
format_of!(Spec, "poll definition", version 1, at most 512 << 10);

impl Spec {
    pub fn id(&self) -> PollId {
        Digest::of("poll", self)
    }
}

/// The sizes of the rings of a roll, which differ by at most one.
pub fn ring_sizes(roll: u32, ring_size: u16) -> impl Iterator<Item = u32> {
    let rings = roll.div_ceil(ring_size.max(1).into());
    (0..rings).map(move |ring| roll / rings + u32::from(ring < roll % rings))
}

/// A poll's leaf of the state tree.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct PollState {
    pub organiser: Encoded,
    /// The relay that admitted the organiser. Relays share their room and their time out by it.
    pub sponsor: RelayId,
    pub orders: Orders,
    pub is_brief: bool,
    /// The roll's chunks. Its head is the roll's name.
    pub roll: Chain,
    /// The length of every ballot's answers, before they are sealed.
    pub width: u32,
    pub opens_at: Time,
    /// The deadline as it stands. Ending or cancelling the poll brings it forward.
    pub closes_at: Time,
    /// Once it is set, the lists are final.
    pub closed: Option<Closed>,
    pub rings: Vec<RingState>,
}
format_of!(PollState, "poll state", version 1, at most 192 << 10);

/// The organiser's signatures on all that it has ordered for one poll.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Orders {
    pub open: schnorr::Signature,
    pub extensions: Vec<Extension>,
    pub end: Option<schnorr::Signature>,
    pub cancel: Option<schnorr::Signature>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Extension {
    /// Of the block that logged it.
    pub time: Time,
    pub closes_at: Time,
    pub order: schnorr::Signature,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Closed {
    /// Of the closing block.
    pub height: Height,
    pub time: Time,
    pub term: Term,
    /// A quorum's signatures on [`PollState::closing_statement`].
    pub drained: Certificate,
    pub tally: Progress,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct RingState {
    /// Rolls are sorted, so this tells a voter which ring to fetch without asking for their key.
    pub first_key: Encoded,
    pub size: u32,
    /// The ring's digest.
    pub keys: Digest,
    pub list: List,
    /// The same ballots whole, with their proofs.
    pub ballots: Chain,
    /// How many members have a ballot in the list.
    pub voted: u32,
}

impl RingState {
    /// A ring of these keys before anyone has voted.
    pub fn new(keys: &[Encoded]) -> Self {
        Self {
            first_key: keys.first().copied().unwrap_or_default(),
            size: keys.len() as u32,
            keys: Ring::digest_of(keys),
            list: List::default(),
            ballots: Chain::default(),
            voted: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Scheduled,
    Open,
    /// Past the deadline. Relays still accept what was in the mix.
    Draining,
    /// Relays accept nothing more, and wait until all that they accepted is logged.
    Closing,
    /// The lists are final, and the relays shuffle and decrypt.
    Counting,
    Counted,
    Cancelled,
}

impl Closed {
    /// The committees that closed it and counted it, but for the founders.
    pub fn later_terms(&self) -> BTreeSet<Term> {
        [self.term, self.tally.term].into_iter().filter(|term| *term > 0).collect()
    }

    /// The round of the beacon that breaks the poll's ties.
    pub fn lots_round(&self) -> Height {
        self.height.saturating_add(1)
    }
}

impl PollState {
    /// The stage at a block's time.
    pub fn stage(&self, time: Time, params: &Params) -> Stage {
        match &self.closed {
            Some(closed) if closed.tally.step().is_none() => Stage::Counted,
            Some(_) => Stage::Counting,
            None if self.orders.cancel.is_some() => Stage::Cancelled,
            None if time >= self.acceptance_ends(params) => Stage::Closing,
            None if time >= self.closes_at => Stage::Draining,
            None if time >= self.opens_at => Stage::Open,
            None => Stage::Scheduled,
        }
    }

    pub fn acceptance_ends(&self, params: &Params) -> Time {
        let longest = if self.is_brief { 2 * params.period + BRIEF_MIX } else { Time::MAX };
        self.closes_at.saturating_add(params.drain.min(longest))
    }

    pub fn was_extended_to(&self, deadline: Time) -> bool {
        self.orders.extensions.iter().any(|extension| extension.closes_at == deadline)
    }

    pub fn tally(&self) -> Option<&Progress> {
        self.closed.as_ref().map(|closed| &closed.tally)
    }

    /// The shape of a tally of the lists as they stand, by a committee in which `enough` is t + 1.
    pub fn shape(&self, enough: usize) -> Shape {
        let sum = |part: fn(&RingState) -> u32| self.rings.iter().map(part).fold(0, u32::saturating_add);
        let traced = sum(|ring| ring.list.length.saturating_sub(ring.voted));
        Shape { rows: sum(|ring| ring.voted), width: self.width, traced, enough: enough as u16 }
    }

    /// The only ring that could hold this key.
    pub fn ring_of(&self, key: &PublicKey) -> u16 {
        self.rings.iter().skip(1).filter(|ring| ring.first_key <= *key.bytes()).count() as u16
    }

    /// What a relay signs to say that every ballot that it accepted is in the log.
    pub fn closing_statement(&self, network: &NetworkId, poll: &PollId) -> Digest {
        Transcript::new("poll drained", network).with("poll", poll).with("deadline", &self.closes_at).digest()
    }
}

/// A commitment to a ring's ballot list: its length and the head of a hash chain over it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct List {
    pub length: u32,
    pub head: Digest,
}

impl List {
    #[must_use]
    pub fn push(self, entry: &Entry) -> Self {
        Self { length: self.length + 1, head: Digest::of("ballot list", &(self.head, entry)) }
    }
}

/// A ballot in its list. A tag's first entry is its vote, and a second is evidence against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Entry {
    pub tag: Encoded,
    pub contents: Digest,
}
format_of!(Entry, "list entry", version 1, at most 65);

/// A ballot without its ring proof. Sealing is random, so no two signings give the same contents.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Contents {
    pub link_tag: Encoded,
    pub trace_tag: Encoded,
    /// An encoded [`Sealed`], which is the message that the ring signature signs.
    pub sealed: Vec<u8>,
}

impl Contents {
    pub fn entry(&self) -> Entry {
        Entry { tag: self.link_tag, contents: Digest::of("ballot", self) }
    }
}

/// The signature stays encoded: decoding it is most of the work of verifying it, and is done in a job.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Ballot {
    pub poll: PollId,
    pub ring: u16,
    pub contents: Contents,
    pub proof: Vec<u8>,
}
format_of!(Ballot, "ballot", version 1, at most 32 << 10);

/// A ballot with its slow part done and no answers yet. A page makes it on opening, so that casting
/// causes no pause that a relay could notice.
pub struct BlankBallot {
    ring: u16,
    label: Label,
    ballot_key: SealingKey,
    presignature: Presignature,
}

impl BlankBallot {
    pub fn new(
        issue: Issue,
        ring: u16,
        key: &SecretKey,
        ballot_key: Element,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, RingError> {
        let label = Label {
            network: issue.network,
            instance: issue.instance,
            tag: *Compact::link_tag(issue, key).bytes(),
        };
        Ok(Self {
            ring,
            label,
            ballot_key: SealingKey::new(ballot_key),
            presignature: Presignature::new(issue, key, rng)?,
        })
    }

    pub fn cast(self, answers: &[u8], rng: &mut impl CryptoRng) -> Ballot {
        let sealed = encode(&Sealed::new(&self.ballot_key, self.label, answers, rng));
        self.sign(sealed)
    }

    /// Relays refuse the ballot unless these bytes were sealed for this poll and this signer.
    pub fn sign(self, sealed: Vec<u8>) -> Ballot {
        let Signature { tags, proof } = self.presignature.sign(&sealed);
        let contents = Contents { link_tag: *tags.link.bytes(), trace_tag: *tags.trace.bytes(), sealed };
        Ballot { poll: self.label.instance, ring: self.ring, contents, proof: encode(&proof) }
    }
}

impl Ballot {
    /// Whether each ballot bears a valid ring signature on the issue.
    pub fn are_signed(issue: Issue, ballots: &[Self], rng: &mut impl CryptoRng) -> Vec<bool> {
        let signatures: Vec<Option<Signature>> =
            ballots.iter().map(|ballot| ballot.signature().ok()).collect();
        let decoded = ballots.iter().zip(&signatures);
        let batch: Vec<_> =
            decoded.filter_map(|(ballot, s)| Some((&ballot.contents.sealed[..], s.as_ref()?))).collect();
        let mut valid = Compact::verify_each(issue, &batch, rng).into_iter();
        signatures.iter().map(|signature| signature.is_some() && valid.next() == Some(true)).collect()
    }

    /// Whether answers of this width were sealed to the key for this poll and this signer. So nobody
    /// can cast a copy of another's vote, or of any part of it.
    pub fn is_sealed(&self, network: NetworkId, ballot_key: &Element, width: u32) -> bool {
        let label = Label { network, instance: self.poll, tag: self.contents.link_tag };
        decode::<Sealed>("sealed ballot", &self.contents.sealed)
            .is_ok_and(|sealed| sealed.verify(ballot_key, label, width as usize).is_some())
    }

    fn signature(&self) -> Result<Signature, DecodeError> {
        decode("signature", &[&self.contents.link_tag, &self.contents.trace_tag, &self.proof[..]].concat())
    }

    /// The length of any ballot with answers of this width on a ring of this size.
    pub fn encoded_bytes(width: usize, ring_size: u32) -> usize {
        3 * 32 + 2 + 2 * 4 + Sealed::encoded_bytes(width) + Self::proof_bytes(ring_size)
    }

    /// The length of a proof on a ring of this size.
    pub fn proof_bytes(ring_size: u32) -> usize {
        Compact::signature_bytes(ring_size as usize) - 64
    }
}
