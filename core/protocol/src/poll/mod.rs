//! A poll: its definition, its ballots, each ring's ballot list, and its state on the log.

mod result;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_ballot::Form;
use ostraka_crypto::{
    Digest, NetworkId, Transcript,
    encoding::{DecodeError, decode, encode},
    format_of,
    ring::{
        Issue, Ring, RingError, Scheme,
        compact::{Compact, Presignature, Signature},
    },
    schnorr::{PublicKey, SecretKey},
};
use rand::CryptoRng;
pub use result::{Outcome, outcome};

use crate::{genesis::Params, machine::Time, rondo_bft::Height};

pub const MIN_RING_SIZE: u16 = 4;
pub const MAX_RINGS: u32 = 512;
pub const MAX_POLL_DAYS: u64 = 366;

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
    /// The length of every ballot's answers.
    pub width: u32,
    pub opens_at: Time,
    /// The deadline. The organiser can bring it forward.
    pub closes_at: Time,
    /// The height of the closing block, after which the lists are final.
    pub closed: Option<Height>,
    pub rings: Vec<RingState>,
}
format_of!(PollState, "poll state", version 1, at most 64 << 10);

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct RingState {
    /// Rolls are sorted, so this tells a voter which ring to fetch without asking for their key.
    pub first_key: Encoded,
    pub size: u32,
    /// The ring's digest.
    pub keys: Digest,
    pub list: List,
    /// How many members have a ballot in the list.
    pub voted: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Scheduled,
    Open,
    /// Past the deadline. Relays still accept what was in the mix.
    Draining,
    /// Relays accept nothing more, and wait until all that they accepted is logged.
    Closing,
    Closed,
}

impl PollState {
    /// The stage at a block's time.
    pub fn stage(&self, time: Time, params: &Params) -> Stage {
        match self.closed {
            Some(_) => Stage::Closed,
            None if time >= self.acceptance_ends(params) => Stage::Closing,
            None if time >= self.closes_at => Stage::Draining,
            None if time >= self.opens_at => Stage::Open,
            None => Stage::Scheduled,
        }
    }

    pub fn acceptance_ends(&self, params: &Params) -> Time {
        self.closes_at.saturating_add(params.drain)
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

/// A ballot without its proof. Signing the same answers again gives the same contents.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Contents {
    pub link_tag: Encoded,
    pub trace_tag: Encoded,
    pub answers: Vec<u8>,
}
format_of!(Contents, "ballot's contents", version 1, at most 32 << 10);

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
    poll: PollId,
    ring: u16,
    presignature: Presignature,
}

impl BlankBallot {
    pub fn new(
        issue: Issue,
        ring: u16,
        key: &SecretKey,
        rng: &mut impl CryptoRng,
    ) -> Result<Self, RingError> {
        Ok(Self { poll: issue.instance, ring, presignature: Presignature::new(issue, key, rng)? })
    }

    pub fn sign(self, answers: Vec<u8>) -> Ballot {
        let Signature { tags, proof } = self.presignature.sign(&answers);
        let contents = Contents { link_tag: *tags.link.bytes(), trace_tag: *tags.trace.bytes(), answers };
        Ballot { poll: self.poll, ring: self.ring, contents, proof: encode(&proof) }
    }
}

impl Ballot {
    /// Each ballot's validity as a ballot of this poll on this ring.
    pub fn verify_each(
        network: NetworkId,
        poll: PollId,
        ring: &Ring,
        ballots: &[Self],
        rng: &mut impl CryptoRng,
    ) -> Vec<bool> {
        let signatures: Vec<Option<Signature>> =
            ballots.iter().map(|ballot| ballot.signature().ok()).collect();
        let decoded = ballots.iter().zip(&signatures);
        let batch: Vec<_> =
            decoded.filter_map(|(ballot, s)| Some((&ballot.contents.answers[..], s.as_ref()?))).collect();
        let mut valid =
            Compact::verify_each(Issue { network, instance: poll, ring }, &batch, rng).into_iter();
        signatures.iter().map(|signature| signature.is_some() && valid.next() == Some(true)).collect()
    }

    fn signature(&self) -> Result<Signature, DecodeError> {
        decode("signature", &[&self.contents.link_tag, &self.contents.trace_tag, &self.proof[..]].concat())
    }

    /// The length of a proof on a ring of this size.
    pub fn proof_bytes(ring_size: u32) -> usize {
        Compact::signature_bytes(ring_size as usize) - 64
    }
}
