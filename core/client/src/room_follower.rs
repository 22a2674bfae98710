//! Follows a room, and keeps its [`RoomLog`].

use std::{collections::BTreeMap, rc::Rc};

use ostraka_audit::minutes::Minutes;
use ostraka_consensus::block::Anchor;
use ostraka_crypto::{Digest, encoding::decode, schnorr::SecretKey, sphinx};
use ostraka_ledger::{
    Leaf, MixKeys, Proven, Refusal,
    room::{
        acts::{Act, Directive, Entry, RoomState},
        cascade::Mixers,
        exhibits::Handing,
        room_log::RoomLog,
    },
    shelf::Shelf,
};
use ostraka_machine::{Height, RelayId, RoomId, Time, chain::Chain, committee::Committee};
use ostraka_wire::{Reading, Request, Response};

use crate::{
    answer::{AnswerError, unexpected},
    download::Download,
    query::Query,
    reader::{Leaves, Reader, Source},
    room::attendee::Sight,
    round::RoundFetch,
};

pub struct RoomFollower {
    id: RoomId,
    /// Whether a reading is due.
    looking: bool,
    /// The last reading, while its entries are fetched.
    catching_up: Option<(Seen, RoomState)>,
    downloads: Vec<Download>,
    /// The reading that the room's log is complete for.
    seen: Option<Seen>,
    room_log: Option<RoomLog>,
    mixes: (MixKeys, Rc<BTreeMap<RelayId, sphinx::PublicKey>>),
    /// The latest seating's round.
    placing: Option<(Height, Digest)>,
    round: Option<RoundFetch>,
}

struct Seen {
    anchor: Anchor,
    proven: Proven,
}

impl RoomFollower {
    pub fn new(id: RoomId) -> Self {
        let (catching_up, downloads, seen, room_log, mixes, placing, round) = Default::default();
        Self { id, looking: true, catching_up, downloads, seen, room_log, mixes, placing, round }
    }

    /// Makes the query run once more.
    pub fn look_again(&mut self) {
        self.looking = self.catching_up.is_none();
    }

    pub fn room_log(&self) -> Option<&RoomLog> {
        self.room_log.as_ref()
    }

    /// The time of the block that the room's log is complete for.
    pub fn time(&self) -> Option<Time> {
        self.seen.as_ref().map(|seen| seen.anchor.header.time)
    }

    pub fn sight(&self) -> Option<Sight> {
        let proceedings = self.room_log()?.proceedings().clone();
        let round = proceedings.seating.as_ref().map(|seating| seating.round());
        let placing =
            self.placing.filter(|(known, _)| Some(*known) == round).map(|(_, randomness)| randomness);
        Some(Sight { time: self.time()?, proceedings, mixes: self.mixes.1.clone(), placing })
    }

    pub fn minutes(&self, reader: &Reader) -> Option<MinutesFetch> {
        let ((roll, entries), Seen { anchor, proven }) = (self.room_log()?.pieces(), self.seen.as_ref()?);
        let minutes = Minutes {
            genesis: reader.network().genesis.clone(),
            charter: reader.charter()?.clone(),
            anchor: anchor.clone(),
            room: self.id,
            state: proven.clone(),
            roll: roll.to_vec(),
            entries: entries.to_vec(),
            exhibits: None,
        };
        let room_log = self.room_log()?;
        let download = |(shelf, handing): &(Shelf, Handing)| Download::new(*shelf, handing.piece);
        let exhibits = room_log
            .proceedings()
            .safeguards
            .as_ref()
            .map(|_| room_log.handings().iter().map(download).collect());
        Some(MinutesFetch { minutes, exhibits })
    }

    /// The chair's next act, unless the rules refuse it. A motion's first cascade is of live relays if it can be.
    pub fn direct(
        &self,
        chair: &SecretKey,
        directive: Directive,
        (committee, live): (&Committee, &[RelayId]),
    ) -> Result<Act, Refusal> {
        let (room_log, seen) = self.room_log().zip(self.seen.as_ref()).ok_or(Refusal::NoRoom)?;
        let (network, header) = (room_log.network(), &seen.anchor.header);
        let direct = |directive| room_log.direct(chair, directive, header.time + network.params.period);
        let first = direct(directive.clone())?;
        let mixers = Mixers::new(committee, &network.params);
        let is_live = |act: &Act| {
            mixers.route(&room_log.proceedings().item_id(act), 0).iter().all(|relay| live.contains(relay))
        };
        let mut salted = (0..64).map_while(|salt| direct(directive.clone().salted(salt)?).ok());
        Ok(salted.find(is_live).unwrap_or(first))
    }

    fn accept_reading(&mut self, reading: Reading) -> Result<(), AnswerError> {
        if self.seen.as_ref().is_some_and(|seen| reading.anchor.header.height < seen.anchor.header.height) {
            return Err(AnswerError::Stale);
        }
        let state: RoomState = reading.leaf(0, Leaf::Room(self.id))?.ok_or(Refusal::NoRoom)?;
        let mix_keys: MixKeys = reading.leaf(1, Leaf::MixKeys)?.ok_or(AnswerError::Stale)?;
        let proven = reading.leaves.into_iter().next().flatten().ok_or(Refusal::NoRoom)?;
        if mix_keys != self.mixes.0 {
            self.mixes = (mix_keys.clone(), Rc::new(mix_keys.decoded()));
        }
        let known = self.room_log().map_or(Chain::default(), RoomLog::chain);
        self.downloads = vec![Download::after(Shelf::Room(self.id), known.length, state.entries)];
        (self.catching_up, self.looking) = (Some((Seen { anchor: reading.anchor, proven }, state)), false);
        Ok(())
    }

    /// Enters what has been downloaded, once that is everything.
    fn catch_up(&mut self, reader: &Reader) -> Result<(), AnswerError> {
        let is_all = |_: &mut _| self.downloads.iter().all(|download| download.request().is_none());
        let Some((seen, state)) = self.catching_up.take_if(is_all) else { return Ok(()) };
        // A failure here is the whole log's, and the next reading starts again.
        self.looking = true;
        let [entries, roll @ ..] = &self.downloads[..] else { return Ok(()) };
        let (mut pieces, false_log) = (entries.pieces(), AnswerError::False("log of the meeting"));
        let room_log = match (&mut self.room_log, roll.first()) {
            (Some(room_log), _) => room_log,
            (None, None) => {
                let first =
                    decode::<Entry>("entry", pieces.next().unwrap_or_default()).map(|entry| entry.act.deed);
                let Some(roll) = first.ok().and_then(|deed| Some(deed.spec()?.roll)) else {
                    return Err(false_log);
                };
                drop(pieces);
                self.downloads.push(Download::new(Shelf::Roll(roll), state.roll));
                (self.catching_up, self.looking) = (Some((seen, state)), false);
                return Ok(());
            }
            (empty, Some(roll)) => {
                let opened = RoomLog::open(
                    reader.network().clone(),
                    &self.id,
                    &roll.joined(),
                    pieces.next().unwrap_or_default(),
                );
                empty.insert(opened.map_err(|_| false_log.clone())?)
            }
        };
        if pieces.try_for_each(|piece| room_log.push(piece)).is_err() || room_log.chain() != state.entries {
            return Err(false_log);
        }
        let round = room_log.proceedings().seating.as_ref().map(|seating| seating.round());
        let is_due = |round: &Height| {
            *round <= seen.anchor.header.height && self.placing.is_none_or(|known| known.0 != *round)
        };
        self.round = round.filter(is_due).map(|round| RoundFetch::new(Some(round)));
        (self.seen, self.looking) = (Some(seen), false);
        Ok(())
    }
}

impl Query for RoomFollower {
    fn request(&self) -> Option<Request> {
        if self.looking {
            Some(Request::Read { leaves: vec![Leaf::Room(self.id), Leaf::MixKeys], list: None })
        } else if self.catching_up.is_some() {
            self.downloads.iter().find_map(Download::request)
        } else {
            self.round.as_ref()?.request()
        }
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        match (self.request(), response) {
            (Some(Request::Read { .. }), Response::Reading(reading)) => {
                reader.check(source, &reading)?;
                self.accept_reading(*reading)?;
            }
            (Some(Request::Pieces(..)), response) => {
                let download = self.downloads.iter_mut().find(|download| download.request().is_some());
                download.map(|download| download.accept(response)).transpose()?;
            }
            // It is asked for again after the next reading.
            (Some(Request::Round(_)), Response::Refused(Refusal::NoRound)) => self.round = None,
            (Some(Request::Round(_)), response) => {
                if let Some(fetch) = &mut self.round {
                    fetch.accept(reader, source, response)?;
                    self.placing = fetch.round().map(|round| (round.round, round.randomness));
                }
            }
            (_, response) => return Err(unexpected(response)),
        }
        self.catch_up(reader)
    }
}

/// Downloads the ballots and proofs that a room's minutes hold beside its log.
pub struct MinutesFetch {
    minutes: Minutes,
    exhibits: Option<Vec<Download>>,
}

impl MinutesFetch {
    /// None while there is more to ask for.
    pub fn found(&self) -> Option<Minutes> {
        let exhibits = self.exhibits.as_ref().map(|all| all.iter().map(Download::joined).collect());
        self.request().is_none().then(|| Minutes { exhibits, ..self.minutes.clone() })
    }
}

impl Query for MinutesFetch {
    fn request(&self) -> Option<Request> {
        self.exhibits.iter().flatten().find_map(Download::request)
    }

    fn accept(&mut self, _: &mut Reader, _: Source, response: Response) -> Result<(), AnswerError> {
        let download = self.exhibits.iter_mut().flatten().find(|download| download.request().is_some());
        download.map(|download| download.accept(response)).transpose().map(drop)
    }
}
