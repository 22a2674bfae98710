//! Follows a meeting and keeps its [`MeetingLog`]; and makes the file of that.

use std::collections::{BTreeMap, VecDeque};

use ostraka_audit::meeting::MeetingFile;
use ostraka_consensus::{beacon::Evidence, block::Anchor};
use ostraka_crypto::Digest;
use ostraka_ledger::{
    Leaf, Proven, Refusal,
    meeting::{acts::Business, meeting_log::MeetingLog, private::Disclosure, rules::Proceedings},
    poll::PollState,
    shelf::Shelf,
};
use ostraka_machine::{Height, MeetingId, PollId, Time};
use ostraka_wire::{Reading, Request, Response};

use crate::{
    answer::{AnswerError, unexpected},
    download::Download,
    query::Query,
    reader::{Leaves, Reader, Source},
    round::RoundFetch,
};

/// It holds no member's key, so its requests are the same whoever is watching.
pub struct MeetingFollower {
    id: MeetingId,
    next: Next,
    log: Option<MeetingLog>,
    /// The last reading that the log was complete for.
    seen: Option<Seen>,
    rounds: BTreeMap<Height, (Digest, Evidence)>,
}

struct Seen {
    anchor: Anchor,
    proven: Proven,
    state: Proceedings,
}

enum Next {
    Reading,
    Entries(Box<Seen>, Download),
    /// The roll that the first of these entries names.
    Roll(Box<Seen>, Download, VecDeque<Vec<u8>>),
    Round(Box<RoundFetch>),
    Nothing,
}

const FALSE_LOG: AnswerError = AnswerError::False("log of the meeting");

impl MeetingFollower {
    pub fn new(id: MeetingId) -> Self {
        Self { id, next: Next::Reading, log: None, seen: None, rounds: BTreeMap::new() }
    }

    /// Makes the query run once more.
    pub fn look_again(&mut self) {
        if matches!(self.next, Next::Nothing | Next::Round(_)) {
            self.next = Next::Reading;
        }
    }

    pub fn log(&self) -> Option<&MeetingLog> {
        self.log.as_ref().filter(|_| self.seen.is_some())
    }

    /// Of the last block that was read.
    pub fn time(&self) -> Option<Time> {
        self.seen.as_ref().map(|seen| seen.anchor.header.time)
    }

    /// The values of the rounds that have drawn its lots.
    pub fn rounds(&self) -> BTreeMap<Height, Digest> {
        self.rounds.iter().map(|(round, (value, _))| (*round, *value)).collect()
    }

    /// None in the midst of a look.
    pub fn file(&self, reader: &Reader, disclosure: Option<Disclosure>) -> Option<MeetingFileFetch> {
        let (log, Seen { anchor, proven, state }) = self.log().zip(self.seen.as_ref())?;
        let file = MeetingFile {
            genesis: reader.network().genesis.clone(),
            charter: reader.charter()?.clone(),
            anchor: anchor.clone(),
            meeting: self.id,
            state: proven.clone(),
            rolls: log.rolls(),
            entries: log.entries().get(..state.entries.length as usize)?.to_vec(),
            rounds: self.rounds.values().map(|(_, evidence)| evidence.clone()).collect(),
            withdrawn: Vec::new(),
            disclosure,
        };
        let polls = log.minutes().iter().filter_map(|minute| match &minute.item.business {
            Business::Poll(spec) => Some(spec.id()),
            _ => None,
        });
        Some(MeetingFileFetch { file, unread: polls.collect() })
    }

    fn after_reading(&self, reading: Reading) -> Result<Next, AnswerError> {
        let state: Proceedings = reading.leaf(0, Leaf::Meeting(self.id))?.ok_or(Refusal::NoRoom)?;
        let known = self.log.as_ref().map_or(0, |log| log.proceedings().entries.length);
        if state.entries.length < known {
            return Err(AnswerError::Stale);
        }
        let entries = Download::after(Shelf::Meeting(self.id), known, state.entries);
        let proven = reading.leaves.into_iter().next().flatten().ok_or(Refusal::NoRoom)?;
        Ok(Next::Entries(Box::new(Seen { anchor: reading.anchor, proven, state }), entries))
    }

    /// Enters what has been downloaded. A failure here is the whole log's, and the next reading starts again.
    fn advance(&mut self, reader: &Reader) -> Result<(), AnswerError> {
        if self.request().is_some() {
            return Ok(());
        }
        self.next = match std::mem::replace(&mut self.next, Next::Reading) {
            Next::Entries(seen, entries) => {
                self.enter(reader, seen, entries.pieces().map(<[u8]>::to_vec).collect())?
            }
            Next::Roll(seen, roll, entries) => {
                let pieces = roll.pieces().map(<[u8]>::to_vec).collect();
                self.log.as_mut().and_then(|log| log.add_roll(pieces).ok()).ok_or(FALSE_LOG)?;
                self.enter(reader, seen, entries)?
            }
            Next::Round(fetch) => {
                let found =
                    fetch.found().map(|(it, proof)| (it.round, (it.randomness, proof.evidence.clone())));
                self.rounds.extend(found);
                self.next_round()
            }
            Next::Reading | Next::Nothing => Next::Nothing,
        };
        Ok(())
    }

    fn enter(
        &mut self,
        reader: &Reader,
        seen: Box<Seen>,
        mut entries: VecDeque<Vec<u8>>,
    ) -> Result<Next, AnswerError> {
        let log = match &mut self.log {
            Some(log) => log,
            empty => {
                let first = entries.pop_front().unwrap_or_default();
                empty.insert(
                    MeetingLog::convene(reader.network().clone(), &self.id, &first).map_err(|_| FALSE_LOG)?,
                )
            }
        };
        while let Some(piece) = entries.front() {
            if let Some((roll, chunks)) = log.lacks(piece).filter(|(_, chunks)| chunks.length > 0) {
                return Ok(Next::Roll(seen, Download::new(Shelf::Roll(roll), chunks), entries));
            }
            log.push(piece).map_err(|_| FALSE_LOG)?;
            entries.pop_front();
        }
        if *log.proceedings() != seen.state {
            return Err(FALSE_LOG);
        }
        self.seen = Some(*seen);
        Ok(self.next_round())
    }

    fn next_round(&self) -> Next {
        let mut lots = self.log.iter().flat_map(MeetingLog::minutes).filter_map(|minute| minute.round());
        let missing = lots.find(|round| !self.rounds.contains_key(round));
        missing.map_or(Next::Nothing, |round| Next::Round(Box::new(RoundFetch::new(Some(round)))))
    }
}

impl Query for MeetingFollower {
    fn request(&self) -> Option<Request> {
        match &self.next {
            Next::Reading => Some(Request::Read { leaves: vec![Leaf::Meeting(self.id)], list: None }),
            Next::Entries(_, download) | Next::Roll(_, download, _) => download.request(),
            Next::Round(fetch) => fetch.request(),
            Next::Nothing => None,
        }
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        match (&mut self.next, response) {
            (Next::Reading, Response::Reading(reading)) => {
                reader.check(source, &reading)?;
                self.next = self.after_reading(*reading)?;
            }
            (Next::Entries(_, download) | Next::Roll(_, download, _), response) => {
                download.accept(response)?;
            }
            // It is asked for again after the next reading.
            (Next::Round(_), Response::Refused(Refusal::NoRound)) => self.next = Next::Nothing,
            (Next::Round(fetch), response) => fetch.accept(reader, source, response)?,
            (_, response) => return Err(unexpected(response)),
        }
        self.advance(reader)
    }
}

/// Reads each of a meeting's polls, and keeps the proof of those that were cancelled.
pub struct MeetingFileFetch {
    file: MeetingFile,
    unread: Vec<PollId>,
}

impl MeetingFileFetch {
    /// None while there is more to ask for.
    pub fn found(&self) -> Option<&MeetingFile> {
        self.unread.is_empty().then_some(&self.file)
    }
}

impl Query for MeetingFileFetch {
    fn request(&self) -> Option<Request> {
        self.unread.last().map(|poll| Request::Read { leaves: vec![Leaf::Poll(*poll)], list: None })
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        let (Response::Reading(reading), Some(&poll)) = (&response, self.unread.last()) else {
            return Err(unexpected(response));
        };
        reader.check(source, reading)?;
        let state: PollState = reading.leaf(0, Leaf::Poll(poll))?.ok_or(AnswerError::Stale)?;
        let leaf = reading.leaves.first().cloned().flatten().filter(|_| state.orders.cancel.is_some());
        self.file.withdrawn.extend(leaf.map(|leaf| (poll, reading.anchor.clone(), leaf)));
        self.unread.pop();
        Ok(())
    }
}
