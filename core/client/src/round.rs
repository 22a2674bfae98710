//! Fetches one round of the beacon.

use ostraka_consensus::beacon::{Published, Round};
use ostraka_machine::Height;
use ostraka_wire::{Request, Response};

use crate::{
    answer::{AnswerError, unexpected, verify},
    query::Query,
    reader::{Reader, Source},
};

pub struct RoundFetch {
    /// None for the latest, which must be current.
    wanted: Option<Height>,
    found: Option<(Round, Published)>,
}

impl RoundFetch {
    pub fn new(wanted: Option<Height>) -> Self {
        Self { wanted, found: None }
    }

    pub fn found(&self) -> Option<&(Round, Published)> {
        self.found.as_ref()
    }

    pub fn round(&self) -> Option<&Round> {
        self.found().map(|(round, _)| round)
    }
}

impl Query for RoundFetch {
    fn request(&self) -> Option<Request> {
        self.found.is_none().then_some(Request::Round(self.wanted))
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        let Response::Round(published) = response else { return Err(unexpected(response)) };
        let round = reader.check_round(&published)?;
        match self.wanted {
            Some(wanted) => verify(round.round == wanted, "round number")?,
            None => reader.check_age(source.now, round.time)?,
        }
        self.found = Some((round, *published));
        Ok(())
    }
}
