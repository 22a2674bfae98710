//! Hands an act to a relay. Only the log of its meeting or room shows that it was logged.

use ostraka_ledger::Refusal;
use ostraka_wire::{Request, Response};

use crate::{
    answer::{AnswerError, unexpected},
    query::Query,
    reader::{Reader, Source},
};

pub struct Posting(Option<Request>);

impl Posting {
    pub fn new(request: Request) -> Self {
        Self(Some(request))
    }
}

impl Query for Posting {
    fn request(&self) -> Option<Request> {
        self.0.clone()
    }

    fn accept(&mut self, _: &mut Reader, _: Source, response: Response) -> Result<(), AnswerError> {
        match response {
            Response::Taken | Response::Refused(Refusal::Logged) => self.0 = None,
            response => return Err(unexpected(response)),
        }
        Ok(())
    }
}
