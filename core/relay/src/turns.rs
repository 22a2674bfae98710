//! Whom to ask for the state or for old rounds.

use ostraka_machine::{Millis, RelayId, Signers, Time};

/// Asks one peer at a time. One that fails costs one wait, and is passed over until it speaks again.
#[derive(Default)]
pub struct Turns {
    pub heard: Signers,
    last: RelayId,
    deadline: Option<Time>,
}

impl Turns {
    /// The peer to ask, unless one is being waited for.
    pub fn next(&mut self, now: Time, patience: Millis) -> Option<RelayId> {
        match self.deadline {
            Some(deadline) if now < deadline => return None,
            Some(_) => drop(self.heard.remove(&self.last)),
            None => {}
        }
        let peer = self.heard.range(self.last + 1..).chain(&self.heard).next().copied();
        (self.last, self.deadline) = (peer.unwrap_or(self.last), peer.map(|_| now + patience));
        peer
    }

    /// Whether we were waiting for this peer.
    pub fn answered(&mut self, peer: RelayId) -> bool {
        self.deadline.take_if(|_| peer == self.last).is_some()
    }

    /// Gives the peer that has just answered another turn.
    pub fn again(&mut self, now: Time, patience: Millis) -> RelayId {
        self.deadline = Some(now + patience);
        self.last
    }
}
