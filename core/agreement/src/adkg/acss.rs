//! One dealer's asynchronous complete secret sharing (Das et al., section 3.1 and appendix B).
//!
//! If it completes at one honest party, it completes at all, with shares that open the same
//! commitments. An honest dealer's sharing completes, and none of its shares is ever revealed.
//!
//! The dealing is reliably broadcast. Parties whose shares are right vouch for it by Bracha's votes,
//! so acceptance means that t + 1 honest parties hold shares. A party whose shares are wrong
//! complains. Once a complaint convicts the dealer, holders reveal their own shares of that dealer to
//! each complainer, who interpolates its own.

use std::{collections::BTreeMap, mem, sync::Arc};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    encoding::{decode, encode},
    sharing::{
        Group, Party, Scalar,
        dealing::{Contents, Dealing},
        envelope::Complaint,
        pedersen::{Blinded, Commitment, Opening},
        polynomial::lagrange,
    },
};
use ostraka_machine::{
    Offence, Signers,
    broadcast::{self, Bracha, Broadcast, Vote},
    outbox::Outbox,
    thresholds::Thresholds,
};

use super::identity::Identity;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Note<G: Group> {
    Dealing(broadcast::Note),
    /// The echo says that the sender's shares are right.
    Holding(Vote<()>),
    Complaint(Complaint),
    /// The sender's own shares of a convicted dealer.
    Reveal(Vec<Opening<G>>),
}

/// One secret of a completed sharing.
#[derive(Clone)]
pub struct Shared<G: Group> {
    pub commitment: Commitment<G>,
    pub share: Opening<G>,
}

/// More than a well-formed dealing takes in either group.
pub fn max_dealing_bytes(thresholds: Thresholds, secrets: usize) -> usize {
    (thresholds.parties + 2) * (128 + 128 * secrets)
}

/// The note that a dealer announces to begin.
pub fn deal<G: Group>(own: &Identity<G>, polynomials: &[Blinded<G>], seed: &[u8; 32]) -> Note<G> {
    let dealing = Contents::new(&own.circle, own.me, polynomials, seed).sign(&own.circle, &own.key);
    Note::Dealing(broadcast::Note::Value(encode(&dealing)))
}

enum Progress<G: Group> {
    Undelivered,
    Unchecked(Arc<Dealing<G>>),
    Malformed,
    /// Our shares were wrong. Holds the right ones that others revealed.
    Recovering(Arc<Dealing<G>>, BTreeMap<Party, Vec<Opening<G>>>),
    Holding(Arc<Dealing<G>>, Vec<Opening<G>>),
}

pub struct Acss<G: Group> {
    dealer: Party,
    broadcast: Broadcast,
    holders: Bracha<()>,
    progress: Progress<G>,
    complainers: Signers,
    /// Complaints that wait for the dealing, or for our own shares.
    unanswered: Vec<(Party, Complaint)>,
    revealers: Signers,
    convicted: bool,
}

impl<G: Group> Acss<G> {
    pub fn new(thresholds: Thresholds, dealer: Party, secrets: usize) -> Self {
        Self {
            dealer,
            broadcast: Broadcast::new(thresholds, dealer, max_dealing_bytes(thresholds, secrets)),
            holders: Bracha::new(thresholds),
            progress: Progress::Undelivered,
            complainers: Signers::new(),
            unanswered: Vec::new(),
            revealers: Signers::new(),
            convicted: false,
        }
    }

    pub fn hear(&mut self, own: &Identity<G>, from: Party, note: Note<G>, out: &mut Outbox<Note<G>>) {
        match note {
            Note::Dealing(note) => {
                if let Some(bytes) = out.within(Note::Dealing, |out| self.broadcast.hear(from, note, out)) {
                    match decode("dealing", &bytes) {
                        Ok(dealing) => self.progress = Progress::Unchecked(Arc::new(dealing)),
                        Err(_) => self.refuse(out),
                    }
                }
            }
            Note::Holding(vote) => out.within(Note::Holding, |out| self.holders.hear(from, vote, out)),
            Note::Complaint(complaint) => {
                if self.complainers.insert(from) && from != own.me {
                    self.unanswered.push((from, complaint));
                }
            }
            Note::Reveal(shares) => self.recover(own, from, shares, out),
        }
        self.answer(own, out);
    }

    /// The delivered dealing, while it waits for [`Self::checked`].
    pub fn unchecked(&self) -> Option<&Arc<Dealing<G>>> {
        if let Progress::Unchecked(dealing) = &self.progress { Some(dealing) } else { None }
    }

    /// Takes the result of [`Dealing::is_well_formed`].
    pub fn checked(&mut self, own: &Identity<G>, well_formed: bool, out: &mut Outbox<Note<G>>) {
        let Some(dealing) = self.unchecked().cloned() else { return };
        if !well_formed {
            self.refuse(out);
        } else if let Some(shares) = dealing.open(&own.circle, own.me, &own.key) {
            out.announce(Note::Holding(Vote::Echo(())));
            self.progress = Progress::Holding(dealing, shares);
            self.answer(own, out);
        } else if let Some(complaint) = dealing.complain(&own.circle, own.me, &own.key) {
            out.announce(Note::Complaint(complaint));
            self.convict(out);
            self.progress = Progress::Recovering(dealing, BTreeMap::new());
        } else {
            self.refuse(out);
        }
    }

    /// Each secret, once the sharing is complete.
    pub fn complete(&self) -> Option<Vec<Shared<G>>> {
        let Progress::Holding(dealing, shares) = &self.progress else { return None };
        self.holders.accepted()?;
        let pairs = dealing.contents.commitments.iter().cloned().zip(shares.iter().cloned());
        Some(pairs.map(|(commitment, share)| Shared { commitment, share }).collect())
    }

    pub fn complained(&self, own: &Identity<G>) -> bool {
        self.complainers.contains(&own.me)
    }

    pub fn recovered(&self, own: &Identity<G>) -> bool {
        self.complained(own) && matches!(self.progress, Progress::Holding(..))
    }

    fn refuse(&mut self, out: &mut Outbox<Note<G>>) {
        self.progress = Progress::Malformed;
        out.blame(self.dealer, Offence::Dealing);
    }

    fn convict(&mut self, out: &mut Outbox<Note<G>>) {
        self.convicted = true;
        out.blame(self.dealer, Offence::Share);
    }

    /// A convicted dealer has no secret to keep, so later complaints against it go unchecked.
    fn answer(&mut self, own: &Identity<G>, out: &mut Outbox<Note<G>>) {
        let Progress::Holding(dealing, shares) = &self.progress else { return };
        for (complainer, complaint) in mem::take(&mut self.unanswered) {
            if self.convicted || dealing.upholds(&own.circle, complainer, &complaint) {
                self.convicted = true;
                out.blame(self.dealer, Offence::Share);
                out.send(complainer, Note::Reveal(shares.clone()));
            } else {
                out.blame(complainer, Offence::Complaint);
            }
        }
    }

    fn recover(
        &mut self,
        own: &Identity<G>,
        from: Party,
        shares: Vec<Opening<G>>,
        out: &mut Outbox<Note<G>>,
    ) {
        let Progress::Recovering(dealing, revealed) = &mut self.progress else { return };
        if !self.revealers.insert(from) {
            return;
        }
        if !dealing.is_opened_by(&own.circle, from, &shares) {
            return out.blame(from, Offence::Share);
        }
        let secrets = shares.len();
        revealed.insert(from, shares);
        if revealed.len() >= own.thresholds.some_honest() {
            let weights = lagrange(&revealed.keys().copied().collect::<Vec<_>>(), Scalar::position(own.me));
            let interpolate = |secret| {
                let column = revealed.values().filter_map(|shares| shares.get(secret));
                column.zip(&weights).map(|(share, &weight)| share * weight).collect::<Vec<_>>().iter().sum()
            };
            let shares = (0..secrets).map(interpolate).collect();
            self.progress = Progress::Holding(dealing.clone(), shares);
        }
    }
}
