//! A meeting's log as a file, from which anyone can check, offline, who was present and to whom each item was put.
//!
//! It is [`MAGIC`] and then [`MeetingFile`]. It names each motion's poll or room, whose own file proves the count.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::{
    beacon::{Evidence, GeneratorCache},
    block::{Anchor, Header},
    charter::Charter,
};
use ostraka_crypto::{Digest, NetworkId, encoding::Format, format_of};
use ostraka_ledger::{
    Leaf, Proven,
    meeting::{meeting_log::MeetingLog, private::Disclosure, rules::Proceedings},
    poll::PollState,
};
use ostraka_machine::{Height, MeetingId, PollId};

use crate::{
    failure::{Check, Failure},
    origin::check_anchor,
};

pub const MAGIC: &[u8] = b"ostraka meeting\n";

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct MeetingFile {
    pub genesis: Vec<u8>,
    pub charter: Charter,
    /// The log is complete up to this block.
    pub anchor: Anchor,
    pub meeting: MeetingId,
    /// The meeting's leaf in that block.
    pub state: Proven,
    /// The chunks of each roll that it has had.
    pub rolls: Vec<Vec<Vec<u8>>>,
    pub entries: Vec<Vec<u8>>,
    /// Those that drew its lots.
    pub rounds: Vec<Evidence>,
    /// The leaf of each motion that was withdrawn, so that a missing record cannot pass for one.
    pub withdrawn: Vec<(PollId, Anchor, Proven)>,
    pub disclosure: Option<Disclosure>,
}
format_of!(MeetingFile, "meeting's log", version 1, at most 256 << 20);

pub struct Verified {
    pub log: MeetingLog,
    /// Of the block up to which the log is complete.
    pub header: Header,
    pub rounds: BTreeMap<Height, Digest>,
    pub withdrawn: BTreeSet<PollId>,
    pub disclosure: Option<Disclosure>,
}

impl MeetingFile {
    pub fn to_file(&self) -> Vec<u8> {
        [MAGIC, &self.to_bytes()].concat()
    }

    pub fn verify(file: &[u8], expected: Option<NetworkId>) -> Result<Verified, Failure> {
        let bytes =
            file.strip_prefix(MAGIC).ok_or_else(|| Check::Format.fails("this is not a meeting's log"))?;
        let Self { genesis, charter, anchor, meeting, state, rolls, entries, rounds, withdrawn, disclosure } =
            Self::from_bytes(bytes).map_err(|cause| Check::Format.fails(cause))?;
        let network = Rc::new(check_anchor(&genesis, &charter, &anchor, expected)?);
        let is_proven = state.proves(&Leaf::Meeting(meeting), &anchor.header.state);
        Check::Meeting.require(is_proven, "the sealed block does not hold this meeting in this state")?;
        let state = Proceedings::from_bytes(&state.record).map_err(|cause| Check::Meeting.fails(cause))?;

        let at = |number: usize| move |flaw| Check::Meeting.fails(format_args!("entry {number}: {flaw}"));
        let (first, rest) = entries.split_first().ok_or_else(|| Check::Meeting.fails("it has no entries"))?;
        let mut log = MeetingLog::convene(network.clone(), &meeting, first).map_err(at(1))?;
        rolls.into_iter().try_for_each(|roll| log.add_roll(roll)).map_err(|flaw| Check::Roll.fails(flaw))?;
        (2..).zip(rest).try_for_each(|(number, piece)| log.push(piece).map_err(at(number)))?;
        Check::Meeting.require(*log.proceedings() == state, "these are not the entries on the log")?;
        if let Some(at) = log.minutes().iter().position(|minute| !minute.is_regular) {
            let cause =
                format!("item {} was not put to exactly those who were present or represented", at + 1);
            return Err(Check::Meeting.fails(cause));
        }
        let is_chairs = disclosure.as_ref().is_none_or(|it| it.is_for(&network.id, &state.terms));
        Check::Meeting
            .require(is_chairs, "the chair did not sign these names, or lock the notes with this key")?;

        let mut generators = GeneratorCache::default();
        let round = |evidence: &Evidence| {
            let round = evidence.verify(&network, &charter, &mut generators);
            round.map(|it| (it.round, it.randomness)).map_err(|cause| Check::Lots.fails(cause))
        };
        let rounds = rounds.iter().map(round).collect::<Result<_, _>>()?;
        let cancelled = |(poll, anchor, leaf): &(PollId, Anchor, Proven)| {
            let holds = anchor.is_sealed(&network.id, &charter.keys.seal)
                && leaf.proves(&Leaf::Poll(*poll), &anchor.header.state)
                && PollState::from_bytes(&leaf.record).is_ok_and(|it| it.orders.cancel.is_some());
            Check::Poll.require(holds, "the log does not show that this motion was withdrawn").map(|()| *poll)
        };
        let withdrawn = withdrawn.iter().map(cancelled).collect::<Result<_, _>>()?;
        Ok(Verified { log, header: anchor.header, rounds, withdrawn, disclosure })
    }
}
