//! A ballot: making one, checking one, and its entry in its ring's list.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId,
    encoding::{DecodeError, decode, encode},
    format_of,
    group::Element,
    ring::{
        Issue, RingError, Scheme,
        compact::{Compact, Presignature, Signature},
    },
    schnorr::SecretKey,
    sealed::{
        SealingKey,
        tdh2::{Label, Sealed},
    },
};
use ostraka_machine::{
    Encoded, PollId,
    chain::{ChainOf, Kind},
};
use rand::CryptoRng;

/// A commitment to a ring's ballot list.
pub type List = ChainOf<Entries>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entries;

impl Kind for Entries {
    type Item = Entry;
    const LABEL: &'static str = "ballot list";
}

/// A ballot in its list. What it means there is for [`crate::signer`] to say.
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
        Ballot { poll: PollId(self.label.instance), ring: self.ring, contents, proof: encode(&proof) }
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
        let label = Label { network, instance: self.poll.0, tag: self.contents.link_tag };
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

    /// The same with a version and a kind before it, as a mix packet carries it.
    pub fn payload_bytes(width: usize, ring_size: u32) -> usize {
        2 + Self::encoded_bytes(width, ring_size)
    }

    /// The length of a proof on a ring of this size.
    pub fn proof_bytes(ring_size: u32) -> usize {
        Compact::signature_bytes(ring_size as usize) - 64
    }
}
