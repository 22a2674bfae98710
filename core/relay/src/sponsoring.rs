//! The organisers and the mailer that a relay's operator admits and revokes.

use ostraka_crypto::schnorr::PublicKey;
use ostraka_ledger::{Leaf, Notice, OrganiserState, makers::Mailers};
use ostraka_machine::{Fatal, RulesVersion, Term};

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
    mailer: Option<PublicKey>,
    /// Whether the log may have another mailer for us than that.
    is_mailer_due: bool,
}

impl Sponsoring {
    pub fn has_admitted_all(&self) -> bool {
        self.unlogged.admitted.is_empty() && !self.is_mailer_due
    }

    pub fn admit_mailer(&mut self, key: Option<PublicKey>) {
        self.is_mailer_due |= std::mem::replace(&mut self.mailer, key) != key;
    }

    fn mailer_notice(&mut self, log: &Log) -> Result<Option<Notice>, Fatal> {
        let logged = log.ledger.read::<Mailers>(&Leaf::Mailers.key())?.unwrap_or_default().of(log.context.me);
        self.is_mailer_due =
            log.ledger.rules() >= RulesVersion::SECOND && logged.key != self.mailer.map(|key| *key.bytes());
        Ok(self.is_mailer_due.then_some(Notice::Mailer { notices: logged.notices, key: self.mailer }))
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
            if logged(key)?.is_none_or(|state| state.may_be_admitted_by(log.context.me, &tenure.committee)) {
                self.unlogged.admitted.push(key);
            }
        }
        let mut notices: Vec<Notice> = self.unlogged.admitted.iter().copied().map(Notice::Admit).collect();
        for key in std::mem::take(&mut self.unlogged.revoked) {
            match logged(key)? {
                Some(state)
                    if state.is_orphan(&tenure.committee)
                        && state.may_be_admitted_by(log.context.me, &tenure.committee) =>
                {
                    notices.insert(0, Notice::Admit(key))
                }
                // Our admission of it may still be on its way.
                Some(state) if state.may_be_admitted_by(log.context.me, &tenure.committee) => {}
                Some(state) if !state.admitters().contains(&log.context.me) => continue,
                Some(_) => notices.insert(0, Notice::Revoke(key)),
                None => {}
            }
            self.unlogged.revoked.push(key);
        }
        notices.truncate(NOTICES_PER_BLOCK);
        notices.extend(self.mailer_notice(log)?);
        Ok(notices)
    }
}
