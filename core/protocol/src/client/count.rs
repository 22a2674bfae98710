//! Downloads a closed poll's ballots, checks them against the certified lists and counts them here.
//!
//! The ring signatures are not downloaded: a quorum verified each before its ballot was logged.

use ostraka_crypto::{NetworkId, ring::Ring};

use super::{AnswerError, Errand, Follower, Reader, Source, follower::verified_ring, unexpected, verify};
use crate::{
    poll::{Contents, List, Outcome, PollId, RingState, Spec, outcome},
    wire::{BALLOT_PAGE, Position, Request, Response},
};

pub struct Count {
    network: NetworkId,
    id: PollId,
    spec: Spec,
    rings: Vec<RingState>,
    /// The rings whose lists are whole and checked.
    done: Vec<(Option<Ring>, Vec<Contents>)>,
    /// The next ring's keys, if its list holds evidence.
    keys: Option<Ring>,
    /// The next ring's pages so far, all from one relay: only the whole list can be checked.
    pages: Vec<Contents>,
}

impl Count {
    /// None until the follower has seen the poll closed.
    pub fn new(network: NetworkId, follower: &Follower) -> Option<Self> {
        let (poll, _) = follower.state().filter(|(poll, _)| poll.closed.is_some())?;
        let spec = follower.spec()?.clone();
        let rings = poll.rings.clone();
        Some(Self { network, id: spec.id(), spec, rings, done: Vec::new(), keys: None, pages: Vec::new() })
    }

    /// To be called on turning to another relay, so that it is not blamed for the last one's pages.
    pub fn restart_ring(&mut self) {
        self.pages.clear();
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.request().is_none().then(|| outcome(self.network, &self.spec, &self.done))
    }

    fn accept_page(&mut self, page: Vec<Contents>, certified: List) -> Result<(), AnswerError> {
        let missing = certified.length - self.pages.len() as u32;
        verify(page.len() == missing.min(BALLOT_PAGE) as usize, "page of ballots")?;
        self.pages.extend(page);
        if missing <= BALLOT_PAGE {
            let ballots = std::mem::take(&mut self.pages);
            let list = ballots.iter().fold(List::default(), |list, ballot| list.push(&ballot.entry()));
            verify(list == certified, "ballot")?;
            self.done.push((self.keys.take(), ballots));
        }
        Ok(())
    }
}

impl Errand for Count {
    fn request(&self) -> Option<Request> {
        let (state, ring) = (self.rings.get(self.done.len())?, self.done.len() as u16);
        Some(if state.list.length > state.voted && self.keys.is_none() {
            Request::Ring(self.id, ring)
        } else {
            Request::Ballots(Position { poll: self.id, ring, from: self.pages.len() as u32 })
        })
    }

    fn accept(&mut self, _: &mut Reader, _: Source, response: Response) -> Result<(), AnswerError> {
        match (self.request(), response, self.rings.get(self.done.len())) {
            (Some(Request::Ring(..)), Response::Ring(keys), state) => {
                self.keys = Some(verified_ring(&keys, state)?)
            }
            (Some(Request::Ballots(_)), Response::Ballots(page), Some(state)) => {
                self.accept_page(page, state.list)?
            }
            (_, response, _) => return Err(unexpected(response)),
        }
        Ok(())
    }
}
