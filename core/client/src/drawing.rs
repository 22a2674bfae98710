//! Sees that a draw is on the log, and fetches its round once that exists.

use ostraka_consensus::beacon::Round;
use ostraka_ledger::{
    Leaf, Refusal,
    draw::{Draw, Logged},
};
use ostraka_machine::{DrawId, Height, Time};
use ostraka_wire::{Request, Response};

use crate::{
    answer::{AnswerError, unexpected, verify},
    query::Query,
    reader::{Leaves, Reader, Source},
    round::RoundFetch,
};

pub struct Drawing {
    draw: Draw,
    id: DrawId,
    seen: Option<Sighting>,
    /// Whether a reading is due.
    looking: bool,
    round: RoundFetch,
}

/// A draw as of one verified block.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub logged: Logged,
    pub height: Height,
    pub time: Time,
}

impl Drawing {
    pub fn new(draw: Draw) -> Self {
        Self {
            id: draw.terms().id(),
            seen: None,
            looking: true,
            round: RoundFetch::new(Some(draw.round)),
            draw,
        }
    }

    /// Makes the query run once more.
    pub fn look_again(&mut self) {
        self.looking = true;
    }

    pub fn seen(&self) -> Option<Sighting> {
        self.seen
    }

    /// The round, and the entrants' places in the list, winners first.
    pub fn outcome(&self) -> Option<(&Round, Vec<u32>)> {
        self.round.round().map(|round| (round, self.draw.ranking(&round.randomness)))
    }
}

impl Query for Drawing {
    fn request(&self) -> Option<Request> {
        if self.looking {
            Some(Request::Read { leaves: vec![Leaf::Draw(self.id)], list: None })
        } else {
            self.round.request().filter(|_| self.seen.is_some_and(|seen| seen.height >= self.draw.round))
        }
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        if !self.looking {
            return self.round.accept(reader, source, response);
        }
        let Response::Reading(reading) = response else { return Err(unexpected(response)) };
        reader.check(source, &reading)?;
        let logged: Logged = reading.leaf(0, Leaf::Draw(self.id))?.ok_or(Refusal::NoDraw)?;
        verify(logged.height < self.draw.round, "draw, which was logged after its round")?;
        let header = &reading.anchor.header;
        (self.seen, self.looking) =
            (Some(Sighting { logged, height: header.height, time: header.time }), false);
        Ok(())
    }
}
