//! Follows a poll, and for voters one ring's whole ballot list.
//!
//! A follower holds no voter's key or tag. Its requests are the same whoever is watching and whether
//! or not their ballot is there, so they link no address to a ballot.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_consensus::{
    block::{Anchor, Header},
    charter::Charter,
    genesis::Network,
};
use ostraka_crypto::{
    Digest,
    ring::{Issue, Ring},
    schnorr::PublicKey,
    sphinx,
};
use ostraka_ledger::{
    Leaf, MixKeys, Proven, Refusal,
    ballot::List,
    changes::RollChanges,
    poll::{PollState, RingState, Spec, Stage},
    signer::{Listed, SignerList},
};
use ostraka_machine::{Encoded, Millis, PollId, RelayId, Time};
use ostraka_wire::{Position, Reading, Request, Response, mix::cadence::Cadence};

use crate::{
    answer::{AnswerError, unexpected, verify},
    query::Query,
    reader::{Leaves, Reader, Source},
};

pub struct PollFollower {
    pub(super) network: Rc<Network>,
    pub(super) id: PollId,
    pub(super) ring_index: Option<u16>,
    spec: Option<Spec>,
    pub(super) seen: Option<Seen>,
    /// The last reading's mix keys, decoded.
    mixes: BTreeMap<RelayId, sphinx::PublicKey>,
    /// The ring's keys in the first roll, and its latest edition.
    first_keys: Option<Vec<PublicKey>>,
    ring: Option<Ring>,
    changes: RollChanges,
    /// Whether a reading has shown that they are out of date. The next one then brings them.
    wants_changes: bool,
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
    /// That of the relay that gave it.
    source_clock: Time,
}

/// What the verified list holds under one tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub position: u32,
    pub first: Digest,
    /// In version 1, a different ballot, which has revealed the signer.
    pub second: Option<Digest>,
    /// The ballot that counts, which in version 1 is the first.
    pub last: Digest,
    pub last_position: u32,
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
            first_keys: None,
            ring: None,
            changes: RollChanges::default(),
            wants_changes: false,
            list,
            signers,
            looking: true,
        }
    }

    /// Makes the query run once more. Call it once a [beat](Self::beat), whatever the last reading showed.
    pub fn look_again(&mut self) {
        self.looking = true;
    }

    /// The time between looks. It follows from the poll's public state alone.
    pub fn beat(&self) -> Millis {
        let is_over = matches!(self.stage(), Some(Stage::Counted | Stage::Cancelled));
        let params = &self.network.params;
        self.state().filter(|_| !is_over).map_or(params.period, |(poll, _)| poll.beat(params))
    }

    pub fn cadence(&self) -> Option<Cadence> {
        self.state().map(|(poll, _)| Cadence::of(poll, &self.network.params))
    }

    pub fn spec(&self) -> Option<&Spec> {
        self.spec.as_ref()
    }

    /// The last verified state, and the block that it is from.
    pub fn state(&self) -> Option<(&PollState, &Header)> {
        self.seen.as_ref().map(|seen| (&seen.poll, &seen.anchor.header))
    }

    pub fn stage(&self) -> Option<Stage> {
        let (Seen { poll, anchor, clock, source_clock, .. }, params) =
            (self.seen.as_ref()?, &self.network.params);
        // A block may be dated ahead by the tolerance, and the relays accept until their own clocks agree.
        let time = (*clock).max(anchor.header.time.saturating_sub(params.tolerance));
        Some(match poll.stage(anchor.header.time, params) {
            Stage::Draining | Stage::Closing if poll.orders.end.is_none() && time < poll.closes_at => {
                Stage::Open
            }
            // A motion's drain does not allow for the wait until the next block. It takes both clocks, since the first
            // is the device's own until enough relays have answered, and the second may be a liar's.
            Stage::Open if poll.is_motion() && *clock.min(source_clock) >= poll.closes_at => Stage::Draining,
            stage => stage,
        })
    }

    pub fn mix_keys(&self) -> &BTreeMap<RelayId, sphinx::PublicKey> {
        &self.mixes
    }

    /// On the followed ring's latest edition.
    pub(super) fn issue(&self) -> Option<Issue<'_>> {
        self.ring.as_ref().map(|ring| Issue { network: self.network.id, instance: self.id.0, ring })
    }

    pub fn changes(&self) -> &RollChanges {
        &self.changes
    }

    pub fn standing(&self, tag: &Encoded) -> Option<Standing> {
        let Listed { vote: vote @ (position, first), evidence, last } = self.signers.get(tag)?;
        let ((last_position, last), evidence) = match self.spec()?.safeguards {
            None => (vote, evidence),
            Some(_) => (last, None),
        };
        Some(Standing { position, first, second: evidence.map(|(_, second)| second), last, last_position })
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
        let changed = |poll: &PollState| poll.safeguards.as_ref().map_or(0, |state| state.changes.length);
        let mut changes = None;
        if changed(&poll) != self.seen.as_ref().map_or(0, |seen| changed(&seen.poll)) {
            if !self.wants_changes {
                self.wants_changes = true;
                return Ok(());
            }
            changes = Some(
                reading.leaf(2, Leaf::RollChanges(self.id))?.ok_or(AnswerError::False("list of changes"))?,
            );
        }
        let certified = self.ring_state(&poll).map_or(List::default(), |ring| ring.list);
        verify(reading.entries.iter().fold(self.list, List::push) == certified, "ballot list")?;

        for (position, entry) in (self.list.length..).zip(reading.entries) {
            self.signers.take(&entry, (position, entry.contents));
        }
        self.list = certified;
        if self.seen.as_ref().is_none_or(|seen| seen.mix_keys != mix_keys) {
            self.mixes = mix_keys.decoded();
        }
        let Reading { anchor, clock: source_clock, .. } = reading;
        self.seen = Some(Seen { charter, anchor, proven, poll, mix_keys, clock, source_clock });
        (self.looking, self.wants_changes) = (false, false);
        changes.map_or(Ok(()), |changes| {
            self.changes = changes;
            self.make_ring()
        })
    }

    fn make_ring(&mut self) -> Result<(), AnswerError> {
        let (Some(first), Some(index), Some((poll, _))) = (&self.first_keys, self.ring_index, self.state())
        else {
            return Ok(());
        };
        let added = self.changes.added_to(poll, index).filter_map(PublicKey::from_bytes);
        self.ring = Some(
            Ring::new(first.iter().copied().chain(added).collect())
                .map_err(|_| AnswerError::False("ring"))?,
        );
        Ok(())
    }
}

impl Query for PollFollower {
    fn request(&self) -> Option<Request> {
        if self.spec.is_none() {
            Some(Request::Spec(self.id))
        } else if self.looking {
            let list = self.ring_index.map(|ring| Position { poll: self.id, ring, from: self.list.length });
            let changes = self.wants_changes.then_some(Leaf::RollChanges(self.id));
            Some(Request::Read {
                leaves: [Leaf::Poll(self.id), Leaf::MixKeys].into_iter().chain(changes).collect(),
                list,
            })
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
            (Some(Request::Spec(_)), Response::SpecV2(spec)) => {
                verify(spec.id() == self.id, "poll definition")?;
                self.spec = Some((*spec).into());
            }
            (Some(Request::Read { .. }), Response::Reading(reading)) => {
                reader.check(source, &reading)?;
                let charter = reader.charter().ok_or(AnswerError::Stale)?.clone();
                self.accept_reading(charter, *reading, reader.time(source.now))?;
            }
            (Some(Request::Ring(..)), Response::Ring(keys)) => {
                let state = self.state().and_then(|(poll, _)| self.ring_state(poll));
                verify(state.is_some_and(|state| state.keys == Ring::digest_of(&keys)), "ring")?;
                self.first_keys = Some(
                    keys.into_iter()
                        .map(PublicKey::from_bytes)
                        .collect::<Option<_>>()
                        .ok_or(AnswerError::False("ring"))?,
                );
                self.make_ring()?;
            }
            (_, response) => return Err(unexpected(response)),
        }
        Ok(())
    }
}
