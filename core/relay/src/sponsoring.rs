//! The organisers that a relay's operator admits and revokes.

use ostraka_crypto::schnorr::PublicKey;
use ostraka_ledger::{Leaf, Notice, OrganiserState};
use ostraka_machine::{Fatal, Term};

use crate::log::Log;

const NOTICES_PER_BLOCK: usize = 8;

#[derive(Clone, Default)]
pub struct Organisers {
    pub admitted: Vec<PublicKey>,
    pub revoked: Vec<PublicKey>,
}

#[derive(Default)]
pub struct Sponsoring {
    /// The operator's lists, the term in which they were last compared with the log, and what it lacks of them.
    sponsored: Organisers,
    sponsored_in: Term,
    unlogged: Organisers,
}

impl Sponsoring {
    pub fn has_admitted_all(&self) -> bool {
        self.unlogged.admitted.is_empty()
    }

    /// Replaces the operator's lists. They take effect from the next current block.
    pub fn sponsor(&mut self, mut organisers: Organisers) {
        organisers.admitted.retain(|key| !organisers.revoked.contains(key));
        (self.unlogged, self.sponsored) = (organisers.clone(), organisers);
    }

    /// Returns what the log does not show yet, and forgets the rest.
    pub fn notices(&mut self, log: &Log) -> Result<Vec<Notice>, Fatal> {
        let tenure = log.context.tenure(log.height() + 1);
        // A new committee may have left some of them without a sponsor.
        if std::mem::replace(&mut self.sponsored_in, tenure.term) != tenure.term {
            self.unlogged = self.sponsored.clone();
        }
        let logged = |key: PublicKey| log.ledger.read::<OrganiserState>(&Leaf::Organiser(*key.bytes()).key());
        for key in std::mem::take(&mut self.unlogged.admitted) {
            if logged(key)?.is_none_or(|state| state.is_orphan(&tenure.committee)) {
                self.unlogged.admitted.push(key);
            }
        }
        let mut notices: Vec<Notice> = self.unlogged.admitted.iter().copied().map(Notice::Admit).collect();
        for key in std::mem::take(&mut self.unlogged.revoked) {
            match logged(key)? {
                Some(state) if state.is_orphan(&tenure.committee) => notices.insert(0, Notice::Admit(key)),
                Some(state) if state.is_revoked || state.admitted_by != log.context.me => continue,
                Some(_) => notices.insert(0, Notice::Revoke(key)),
                // Our admission of it may still be on its way.
                None => {}
            }
            self.unlogged.revoked.push(key);
        }
        notices.truncate(NOTICES_PER_BLOCK);
        Ok(notices)
    }
}
