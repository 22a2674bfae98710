//! Downloads a counted poll's plaintexts, checks them against the sealed state and counts them here.
//!
//! No proof is downloaded: t + 1 relays attested to each step. [`crate::record`] takes nobody's word.

use ostraka_crypto::encoding::decode;

use super::{AnswerError, Errand, Follower, Reader, Source, download::Download, unexpected};
use crate::{
    poll::Spec,
    shelf::Shelf,
    tally::{Outcome, Plaintexts, Step},
    wire::{Request, Response},
};

pub struct Count {
    spec: Spec,
    /// None for a poll with no ballots.
    plaintexts: Option<Download>,
}

impl Count {
    /// None until the follower has seen the tally done.
    pub fn new(follower: &Follower) -> Option<Self> {
        let (spec, tally) =
            (follower.spec()?, follower.state()?.0.tally().filter(|tally| tally.step().is_none())?);
        let download = |(relay, chain)| Download::new(Shelf::Post(spec.id(), Step::Plaintexts, relay), chain);
        Some(Self { spec: spec.clone(), plaintexts: tally.plaintexts.map(download) })
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let plaintexts = match &self.plaintexts {
            Some(download) => {
                decode("plaintexts", &download.joined()).ok().filter(|_| download.request().is_none())?
            }
            None => Plaintexts::default(),
        };
        Some(plaintexts.count(&self.spec))
    }
}

impl Errand for Count {
    fn request(&self) -> Option<Request> {
        self.plaintexts.as_ref()?.request()
    }

    fn accept(&mut self, _: &mut Reader, _: Source, response: Response) -> Result<(), AnswerError> {
        match &mut self.plaintexts {
            Some(download) => download.accept(response).map(drop),
            None => Err(unexpected(response)),
        }
    }
}
