//! Downloads a counted poll's plaintexts, checks them against the sealed state and counts them here.
//!
//! No proof is downloaded: t + 1 relays attested to each step. [`ostraka_audit::record`] takes nobody's word.

use ostraka_crypto::encoding::decode;
use ostraka_ledger::{
    poll::Spec,
    shelf::Shelf,
    tally::{Outcome, Plaintexts, Step},
};
use ostraka_wire::{Request, Response};

use crate::{
    answer::AnswerError,
    download::Download,
    poll_follower::PollFollower,
    query::Query,
    reader::{Reader, Source},
    round::RoundFetch,
};

pub struct Count {
    spec: Spec,
    /// None for a poll with no ballots.
    plaintexts: Option<Download>,
    lots: RoundFetch,
}

impl Count {
    /// None until the follower has seen the tally done.
    pub fn new(follower: &PollFollower) -> Option<Self> {
        let (spec, closed) = (follower.spec()?, follower.state()?.0.closed.as_ref());
        let closed = closed.filter(|closed| closed.tally.step().is_none())?;
        let download = |(relay, chain)| Download::new(Shelf::Post(spec.id(), Step::Plaintexts, relay), chain);
        Some(Self {
            spec: spec.clone(),
            plaintexts: closed.tally.plaintexts.map(download),
            lots: RoundFetch::new(Some(closed.lots_round())),
        })
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let plaintexts = match &self.plaintexts {
            Some(download) => {
                decode("plaintexts", &download.joined()).ok().filter(|_| download.request().is_none())?
            }
            None => Plaintexts::default(),
        };
        Some(self.spec.count(&plaintexts, self.lots.round()?))
    }
}

impl Query for Count {
    fn request(&self) -> Option<Request> {
        self.lots.request().or_else(|| self.plaintexts.as_ref()?.request())
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        match &mut self.plaintexts {
            Some(download) if self.lots.found().is_some() => download.accept(response).map(drop),
            _ => self.lots.accept(reader, source, response),
        }
    }
}
