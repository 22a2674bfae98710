//! A record's first frame, which ties all the others to the network id and the poll id.

use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::{
    beacon::{Evidence, GeneratorCache, Round},
    block::Anchor,
    charter::Charter,
    genesis::Network,
};
use ostraka_crypto::{
    NetworkId,
    encoding::{Format, decode},
    format_of,
};
use ostraka_ledger::{
    Leaf, Order, Proven, SignedOrder, check_sizes,
    limits::{CHUNK_KEYS, MAX_ROLL, MIN_ROLL},
    poll::{Closed, Extension, PollState, RingState, Spec, SpecV1, ring_sizes},
    roll_id,
    tally::work::Setting,
    warrant::Warrant,
};
use ostraka_machine::{Signers, committee::Committee};

use crate::{
    failure::{Check, Failure},
    origin::check_anchor,
};

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Head {
    pub genesis: Vec<u8>,
    pub charter: Charter,
    /// Any block from the end of the tally on.
    pub anchor: Anchor,
    pub spec: SpecV1,
    /// The poll's state in that block.
    pub poll: Proven,
    /// Of [`Closed::later_terms`].
    pub warrants: Vec<Warrant>,
}
format_of!(Head, "head of the record", version 1, at most 2 << 20);

/// What a checked head establishes.
pub(super) struct Subject {
    pub setting: Setting,
    pub spec: Spec,
    pub poll: PollState,
    pub closed: Closed,
    /// The one that counted.
    pub committee: Rc<Committee>,
    pub chunk: u32,
    network: Network,
    charter: Charter,
}

impl Subject {
    pub fn check_lots(&self, frame: &[u8]) -> Result<Round, Failure> {
        let evidence: Evidence = decode("round", frame).map_err(|cause| Check::Lots.fails(cause))?;
        let round = evidence
            .verify(&self.network, &self.charter, &mut GeneratorCache::default())
            .map_err(|cause| Check::Lots.fails(cause))?;
        Check::Lots.require(
            round.round == self.closed.lots_round(),
            "this is not the round that followed the close",
        )?;
        Ok(round)
    }
}

impl Head {
    pub(super) fn check(self, expected: Option<NetworkId>) -> Result<Subject, Failure> {
        let Self { genesis, charter, anchor, spec, poll: proven, warrants } = self;
        let network = check_anchor(&genesis, &charter, &anchor, expected)?;

        let (id, spec) = (spec.id(), Spec::from(spec));
        let is_proven = proven.proves(&Leaf::Poll(id), &anchor.header.state);
        Check::Poll.require(is_proven, "the sealed block does not hold this poll in this state")?;
        let poll = PollState::from_bytes(&proven.record).map_err(|cause| Check::Poll.fails(cause))?;
        let voters = poll.rings.iter().map(|ring| ring.size).fold(0, u32::saturating_add);
        Check::Roll.require((MIN_ROLL..=MAX_ROLL).contains(&voters), "its size is outside the limits")?;
        check_sizes(&spec, voters, &network, 1).map_err(|cause| Check::Poll.fails(cause))?;
        let as_defined = (poll.organiser, poll.width as usize)
            == (*spec.organiser.bytes(), spec.form.width())
            && poll.opens_at >= spec.opens_at
            && poll.is_brief == spec.is_brief
            && poll.orders.cancel.is_none();
        Check::Poll.require(as_defined, "its state does not follow from its definition")?;
        let is_ordered = |order, signature| {
            SignedOrder { organiser: spec.organiser, order, signature }.is_signed(&network.id)
        };
        Check::Poll.require(
            is_ordered(Order::open(spec.clone()), poll.orders.open),
            "its organiser did not open it",
        )?;
        let mut deadline = spec.closes_at;
        for &Extension { time, closes_at, order } in &poll.orders.extensions {
            let is_extended =
                time < deadline && deadline < closes_at && is_ordered(Order::Extend(id, closes_at), order);
            Check::Close.require(is_extended, "its organiser did not extend the deadline in time")?;
            deadline = closes_at;
        }
        Check::Close.require(poll.closes_at <= deadline, "its organiser did not extend the deadline")?;
        let may_end =
            poll.orders.end.map_or(poll.closes_at == deadline, |order| is_ordered(Order::End(id), order));
        Check::Close.require(may_end, "its organiser did not bring the deadline forward")?;
        let is_named = roll_id(&spec.organiser, &poll.roll.head) == spec.roll
            && poll.roll.length == voters.div_ceil(CHUNK_KEYS);
        Check::Roll.require(is_named, "it is not the roll that the poll names")?;
        let is_even = poll.rings.iter().map(|ring| ring.size).eq(ring_sizes(voters, spec.ring_size));
        Check::Roll.require(is_even, "it is not split into rings as the poll says")?;

        let closed = poll.closed.clone().ok_or_else(|| Check::Close.fails("the poll is still open"))?;
        let are_named = warrants.iter().map(|warrant| warrant.term).eq(closed.later_terms());
        Check::Keys.require(
            are_named && closed.term <= closed.tally.term,
            "it does not name the committees of the poll",
        )?;
        let committee_of = |term| match warrants.iter().find(|warrant| warrant.term == term) {
            Some(warrant) => {
                let is_chartered = warrant.charter == charter.to_bytes();
                let tenure = warrant.verify(&network.id, &charter.keys.seal).filter(|_| is_chartered);
                tenure
                    .map(|tenure| tenure.committee)
                    .ok_or_else(|| Check::Keys.fails("the network did not seal this committee"))
            }
            None => Ok(network.founders.committee.clone()),
        };
        let committee = &committee_of(closed.term)?;
        let is_drained = committee.is_quorum(&closed.drained.signers)
            && closed.drained.is_genuine(committee, &poll.closing_statement(&network.id, &id));
        Check::Close.require(is_drained, "too few relays signed that the voting was over")?;
        let is_timely = (poll.acceptance_ends(&network.params)..=anchor.header.time).contains(&closed.time)
            && closed.height <= anchor.header.height;
        Check::Close.require(is_timely, "the poll was closed before its time")?;

        let committee = committee_of(closed.tally.term)?;
        let (tally, shape) = (&closed.tally, poll.shape(committee.thresholds().some_honest()));
        let fits = |ring: &RingState| {
            ring.voted <= ring.size
                && ring.ballots.length == ring.list.length
                && (ring.voted..=2 * ring.voted).contains(&ring.list.length)
        };
        Check::Ballots.require(poll.rings.iter().all(fits), "there are more ballots than voters can cast")?;
        Check::Shuffle.require(tally.shape == shape, "the tally is not of the listed ballots")?;
        let shufflers: Signers = tally.shuffles.iter().map(|(relay, _)| *relay).collect();
        let is_chain = match shape.rows {
            0 => tally.shuffles.is_empty() && tally.plaintexts.is_none(),
            _ => {
                shufflers.len() == tally.shuffles.len()
                    && shufflers.is_subset(&committee.ids())
                    && committee.weights().shares(&shufflers) >= shape.enough.into()
            }
        };
        Check::Shuffle.require(is_chain, format_args!("it takes {} different relays", shape.enough))?;
        Check::Decryption.require(tally.step().is_none(), "the ballots had not been opened yet")?;

        let setting = Setting { network: network.id, poll: id, key: charter.keys.ballot, shape };

        Ok(Subject { setting, spec, poll, closed, committee, chunk: network.params.chunk, network, charter })
    }
}
