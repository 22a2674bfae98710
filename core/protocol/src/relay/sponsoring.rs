//! The organisers that a relay's operator admits and revokes.

use ostraka_crypto::schnorr::PublicKey;

use super::Relay;
use crate::{
    ledger::{Leaf, Notice, OrganiserState, Refusal},
    machine::Effects,
};

const NOTICES_PER_BLOCK: usize = 8;

#[derive(Clone, Default)]
pub struct Organisers {
    pub admitted: Vec<PublicKey>,
    pub revoked: Vec<PublicKey>,
}

impl Relay {
    /// Replaces the operator's lists. They take effect from the next current block.
    pub fn sponsor(&mut self, mut organisers: Organisers) {
        organisers.admitted.retain(|key| !organisers.revoked.contains(key));
        (self.unlogged, self.sponsored) = (organisers.clone(), organisers);
    }

    /// Announces what the log does not show yet, and forgets the rest.
    pub(super) fn announce_organisers(&mut self, effects: &mut Effects<Self>) -> Result<(), Refusal> {
        let tenure = self.seat.tenure(self.replica.height() + 1);
        // A new committee may have left some of them without a sponsor.
        if std::mem::replace(&mut self.sponsored_in, tenure.term) != tenure.term {
            self.unlogged = self.sponsored.clone();
        }
        let draft = self.ledger.next();
        self.unlogged.admitted.retain(|key| {
            draft.organiser(*key.bytes()).ok().is_none_or(|it| it.is_orphan(&tenure.committee))
        });
        let mut notices: Vec<Notice> = self.unlogged.admitted.iter().copied().map(Notice::Admit).collect();
        for key in std::mem::take(&mut self.unlogged.revoked) {
            match self.ledger.read::<OrganiserState>(&Leaf::Organiser(*key.bytes()).key())? {
                Some(state) if state.is_orphan(&tenure.committee) => notices.insert(0, Notice::Admit(key)),
                Some(state) if state.is_revoked || state.admitted_by != self.seat.me => continue,
                Some(_) => notices.insert(0, Notice::Revoke(key)),
                // Our admission of it may still be on its way.
                None => {}
            }
            self.unlogged.revoked.push(key);
        }
        notices
            .into_iter()
            .take(NOTICES_PER_BLOCK)
            .for_each(|notice| self.announce(Box::new(notice), effects));
        Ok(())
    }
}
