//! Fetches the round that a poll's fingerprint hashes.

use ostraka_crypto::NetworkId;
use ostraka_ledger::poll::{FINGERPRINT_WORDS, fingerprint};
use ostraka_machine::PollId;
use ostraka_wire::{Request, Response};

use crate::{
    answer::AnswerError,
    poll_follower::PollFollower,
    query::Query,
    reader::{Reader, Source},
    round::RoundFetch,
};

pub struct FingerprintFetch {
    network: NetworkId,
    poll: PollId,
    round: RoundFetch,
}

impl FingerprintFetch {
    /// None for version 1, and until the follower has seen the poll.
    pub fn new(follower: &PollFollower) -> Option<Self> {
        let round = RoundFetch::new(Some(follower.state()?.0.safeguards.as_ref()?.fingerprint_round()));
        Some(Self { network: follower.network.id, poll: follower.id, round })
    }

    pub fn words(&self) -> Option<[u16; FINGERPRINT_WORDS]> {
        self.round.round().map(|round| fingerprint(&self.network, &self.poll, round))
    }
}

impl Query for FingerprintFetch {
    fn request(&self) -> Option<Request> {
        self.round.request()
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        self.round.accept(reader, source, response)
    }
}
