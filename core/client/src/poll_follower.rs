//! Follows a poll, and for voters one ring's whole ballot list.
//!
//! A follower holds no voter's key or tag. Its requests are the same whoever is watching and whether
//! or not their ballot is there, so they link no address to a ballot.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_ballot::Answer;
use ostraka_consensus::{
    block::{Anchor, Header},
    charter::Charter,
    genesis::Network,
};
use ostraka_crypto::{
    Digest,
    ring::{Issue, Ring, compact::Compact},
    schnorr::SecretKey,
    sphinx,
};
use ostraka_ledger::{
    Leaf, MixKeys, Proven, Refusal,
    ballot::{BlankBallot, List},
    poll::{PollState, RingState, Spec, Stage},
    signer::{Listed, SignerList},
};
use ostraka_machine::{Encoded, PollId, RelayId, Time};
use ostraka_wire::{Position, Reading, Request, Response};
use rand::CryptoRng;

use crate::{
    answer::{AnswerError, unexpected, verify},
    query::Query,
    reader::{Leaves, Reader, Source},
};

pub struct PollFollower {
    network: Rc<Network>,
    id: PollId,
    ring_index: Option<u16>,
    spec: Option<Spec>,
    pub(super) seen: Option<Seen>,
    /// The last reading's mix keys, decoded.
    mixes: BTreeMap<RelayId, sphinx::PublicKey>,
    ring: Option<Ring>,
    list: List,
    /// With each ballot's place in the list, and its digest.
    signers: SignerList<(u32, Digest)>,
    /// Whether a reading is due.
    looking: bool,
}

pub(super) struct Seen {
    pub charter: Charter,
    pub anchor: Anchor,
    /// The poll's leaf.
    pub proven: Proven,
    pub poll: PollState,
    mix_keys: MixKeys,
    /// The relays' time at this reading.
    clock: Time,
}

/// What the verified list holds under one tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub position: u32,
    /// The ballot that counts.
    pub first: Digest,
    /// A different ballot, which has revealed the signer.
    pub second: Option<Digest>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum VoteError {
    #[error("this link is not on the poll's list of voters")]
    Outsider,
    #[error("voting has not opened yet")]
    Early,
    #[error("voting has closed")]
    Late,
    #[error("the poll was cancelled")]
    Cancelled,
    #[error("a vote has already been recorded for this link")]
    Voted,
    #[error(transparent)]
    Answers(#[from] ostraka_ballot::AnswerError),
}

impl PollFollower {
    pub fn new(network: Rc<Network>, id: PollId, ring_index: Option<u16>) -> Self {
        let (list, signers) = Default::default();
        Self {
            network,
            id,
            ring_index,
            spec: None,
            seen: None,
            mixes: BTreeMap::new(),
            ring: None,
            list,
            signers,
            looking: true,
        }
    }

    /// Makes the query run once more. Call it once a period, whatever the last reading showed.
    pub fn look_again(&mut self) {
        self.looking = true;
    }

    pub fn spec(&self) -> Option<&Spec> {
        self.spec.as_ref()
    }

    /// The last verified state, and the block that it is from.
    pub fn state(&self) -> Option<(&PollState, &Header)> {
        self.seen.as_ref().map(|seen| (&seen.poll, &seen.anchor.header))
    }

    pub fn stage(&self) -> Option<Stage> {
        let (Seen { poll, anchor, clock, .. }, params) = (self.seen.as_ref()?, &self.network.params);
        // A block may be dated ahead by the tolerance, and the relays accept until their own clocks agree.
        let time = (*clock).max(anchor.header.time.saturating_sub(params.tolerance));
        Some(match poll.stage(anchor.header.time, params) {
            Stage::Draining | Stage::Closing if poll.orders.end.is_none() && time < poll.closes_at => {
                Stage::Open
            }
            stage => stage,
        })
    }

    pub fn mix_keys(&self) -> &BTreeMap<RelayId, sphinx::PublicKey> {
        &self.mixes
    }

    fn issue(&self) -> Option<Issue<'_>> {
        self.ring.as_ref().map(|ring| Issue { network: self.network.id, instance: self.id.0, ring })
    }

    /// The voter's tag, if their key is in the followed ring.
    pub fn tag(&self, key: &SecretKey) -> Option<Encoded> {
        let issue = self.issue().filter(|issue| issue.ring.contains(&key.public()))?;
        Some(*Compact::link_tag(issue, key).bytes())
    }

    pub fn standing(&self, tag: &Encoded) -> Option<Standing> {
        let Listed { vote: (position, first), evidence } = self.signers.get(tag)?;
        Some(Standing { position, first, second: evidence.map(|(_, second)| second) })
    }

    pub fn blank_ballot(&self, key: &SecretKey, rng: &mut impl CryptoRng) -> Result<BlankBallot, VoteError> {
        let (issue, ring) = self.issue().zip(self.ring_index).ok_or(VoteError::Outsider)?;
        let ballot_key = self.seen.as_ref().ok_or(VoteError::Early)?.charter.keys.ballot;
        BlankBallot::new(issue, ring, key, ballot_key, rng).map_err(|_| VoteError::Outsider)
    }

    /// The answers as they are sealed. Refuses if the list already holds this voter's tag, since a
    /// second ballot would name them. The caller must store the ballot before sending it, and never
    /// sign again.
    pub fn clear_to_sign(&self, key: &SecretKey, answers: &[Answer]) -> Result<Vec<u8>, VoteError> {
        let (spec, tag) = self.spec().zip(self.tag(key)).ok_or(VoteError::Outsider)?;
        match self.stage() {
            _ if self.signers.get(&tag).is_some() => Err(VoteError::Voted),
            Some(Stage::Open) => Ok(spec.form.encode(answers)?),
            Some(Stage::Scheduled) | None => Err(VoteError::Early),
            Some(Stage::Cancelled) => Err(VoteError::Cancelled),
            Some(_) => Err(VoteError::Late),
        }
    }

    pub fn ring_state<'a>(&self, poll: &'a PollState) -> Option<&'a RingState> {
        poll.rings.get(usize::from(self.ring_index?))
    }

    fn accept_reading(&mut self, charter: Charter, reading: Reading, clock: Time) -> Result<(), AnswerError> {
        if self.seen.as_ref().is_some_and(|seen| reading.anchor.header.height < seen.anchor.header.height) {
            return Err(AnswerError::Stale);
        }
        let poll: PollState = reading.leaf(0, Leaf::Poll(self.id))?.ok_or(Refusal::NoPoll)?;
        // A poll's block comes after the first mix keys, unless a relay is hiding them.
        let mix_keys: MixKeys = reading.leaf(1, Leaf::MixKeys)?.ok_or(AnswerError::Stale)?;
        let proven = reading.leaves.first().cloned().flatten().ok_or(Refusal::NoPoll)?;
        let certified = self.ring_state(&poll).map_or(List::default(), |ring| ring.list);
        verify(reading.entries.iter().fold(self.list, List::push) == certified, "ballot list")?;

        for (position, entry) in (self.list.length..).zip(reading.entries) {
            self.signers.take(&entry, (position, entry.contents));
        }
        self.list = certified;
        if self.seen.as_ref().is_none_or(|seen| seen.mix_keys != mix_keys) {
            self.mixes = mix_keys.decoded();
        }
        self.seen = Some(Seen { charter, anchor: reading.anchor, proven, poll, mix_keys, clock });
        self.looking = false;
        Ok(())
    }
}

impl Query for PollFollower {
    fn request(&self) -> Option<Request> {
        if self.spec.is_none() {
            Some(Request::Spec(self.id))
        } else if self.looking {
            let list = self.ring_index.map(|ring| Position { poll: self.id, ring, from: self.list.length });
            Some(Request::Read { leaves: vec![Leaf::Poll(self.id), Leaf::MixKeys], list })
        } else {
            self.ring_index.filter(|_| self.ring.is_none()).map(|ring| Request::Ring(self.id, ring))
        }
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        match (self.request(), response) {
            (Some(Request::Spec(_)), Response::Spec(spec)) => {
                verify(spec.id() == self.id, "poll definition")?;
                self.spec = Some((*spec).into());
            }
            (Some(Request::Read { .. }), Response::Reading(reading)) => {
                reader.check(source, &reading)?;
                let charter = reader.charter().ok_or(AnswerError::Stale)?.clone();
                self.accept_reading(charter, *reading, reader.time(source.now))?;
            }
            (Some(Request::Ring(..)), Response::Ring(keys)) => {
                self.ring =
                    Some(verified_ring(&keys, self.state().and_then(|(poll, _)| self.ring_state(poll)))?);
            }
            (_, response) => return Err(unexpected(response)),
        }
        Ok(())
    }
}

fn verified_ring(keys: &[Encoded], state: Option<&RingState>) -> Result<Ring, AnswerError> {
    verify(state.is_some_and(|state| state.keys == Ring::digest_of(keys)), "ring")?;
    Ring::from_encodings(keys).map_err(|_| AnswerError::False("ring"))
}
