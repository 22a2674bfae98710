//! Algorithm 1 of Das et al.: sharing, agreement, extraction and derivation, joined.
//!
//! What it says is a function of the seed and of the order of the notes and verdicts on dealings
//! that it is given, which is what lets a journal replay it.

use std::{collections::BTreeMap, sync::Arc};

use ostraka_crypto::sharing::{Group, Party, pedersen::Blinded};
use ostraka_machine::{Offence, Signers, outbox::Outbox};

use super::{
    Counters, SECRETS,
    acss::{self, Acss, Shared},
    agreement::Agreement,
    derivation::{Both, Collection, Derived, Keys},
    extraction::{Contribution, Evaluation, Extracted, extract},
    identity::Identity,
    job::Job,
    message::Note,
};

enum Phase<G: Group> {
    Agreeing,
    Extracting(Extracted<G>),
    Deriving,
}

pub struct Phases<G: Group> {
    pub own: Identity<G>,
    phase: Phase<G>,
    sharings: BTreeMap<Party, Acss<G>>,
    /// The dealers whose dealings went to a job in this life.
    checking: Signers,
    complete: BTreeMap<Party, Contribution<G>>,
    agreement: Agreement<G>,
    evaluation: Evaluation<G>,
    collection: Collection<G>,
}

impl<G: Group> Phases<G> {
    pub fn new(own: Identity<G>) -> Self {
        Self {
            phase: Phase::Agreeing,
            sharings: own
                .circle
                .parties()
                .map(|dealer| (dealer, Acss::new(own.thresholds, dealer, SECRETS)))
                .collect(),
            checking: Signers::new(),
            complete: BTreeMap::new(),
            agreement: Agreement::new(&own),
            evaluation: Evaluation::default(),
            collection: Collection::default(),
            own,
        }
    }

    /// Lines 2 and 3.
    pub fn deal(&self, seed: &[u8; 32], out: &mut Outbox<Note<G>>) {
        let Identity { circle, me, .. } = &self.own;
        let seeded = circle.transcript("dealt polynomials").with("dealer", me).with("seed", seed);
        let sample = |secret| Blinded::sample(circle.degree(), &seeded.clone().with("secret", &secret));
        let polynomials: Vec<_> = (0..SECRETS).map(sample).collect();
        out.announce(Note::Sharing(*me, acss::deal(&self.own, &polynomials, seed)));
    }

    pub fn hear(&mut self, from: Party, note: Note<G>, out: &mut Outbox<Note<G>>) {
        match note {
            Note::Sharing(dealer, _) if !self.sharings.contains_key(&dealer) => {
                out.blame(from, Offence::Excess)
            }
            Note::Sharing(dealer, note) => {
                self.share(dealer, out, |acss, own, out| acss.hear(own, from, note, out))
            }
            Note::Agreement(proposer, note) => {
                out.within(agreeing, |out| self.agreement.hear(&self.own, from, (proposer, note), out));
            }
            Note::Extraction(share) => self.evaluation.hear(&self.own, from, share, out),
            Note::Key(shares) => self.collection.hear(from, shares),
        }
        self.advance(out);
    }

    pub fn awaits_verdict(&self, dealer: Party) -> bool {
        self.sharings.get(&dealer).is_some_and(|acss| acss.unchecked().is_some())
    }

    pub fn checked(&mut self, dealer: Party, well_formed: bool, out: &mut Outbox<Note<G>>) {
        self.share(dealer, out, |acss, own, out| acss.checked(own, well_formed, out));
        self.advance(out);
    }

    pub fn derived(&mut self, derived: Derived<G>, out: &mut Outbox<Note<G>>) -> Option<Keys<G>> {
        self.collection.derived(derived, out)
    }

    /// The jobs that are due and not yet running.
    pub fn jobs(&mut self) -> Vec<Job<G>> {
        let mut jobs = Vec::from_iter(self.collection.job(&self.own));
        for (&dealer, acss) in &self.sharings {
            if let Some(dealing) = acss.unchecked()
                && self.checking.insert(dealer)
            {
                jobs.push(Job::Dealing {
                    circle: Arc::clone(&self.own.circle),
                    dealer,
                    dealing: Arc::clone(dealing),
                });
            }
        }
        jobs
    }

    pub fn counters(&self) -> Counters {
        let count = |is: fn(&Acss<G>, &Identity<G>) -> bool| {
            self.sharings.values().map(|acss| u32::from(is(acss, &self.own))).sum()
        };
        Counters {
            sharings: self.complete.len() as u32,
            complaints: count(Acss::complained),
            recoveries: count(Acss::recovered),
            coins: self.agreement.tosses(),
            corrections: self.evaluation.corrected(),
            fallbacks: self.collection.fallbacks(),
        }
    }

    /// Steps one dealer's sharing, and applies line 4.
    fn share(
        &mut self,
        dealer: Party,
        out: &mut Outbox<Note<G>>,
        step: impl FnOnce(&mut Acss<G>, &Identity<G>, &mut Outbox<acss::Note<G>>),
    ) {
        let Some(acss) = self.sharings.get_mut(&dealer) else { return };
        out.within(|note| Note::Sharing(dealer, note), |out| step(acss, &self.own, out));
        if !self.complete.contains_key(&dealer)
            && let Some(Ok([a, b, coin])) = acss.complete().map(<[_; SECRETS]>::try_from)
        {
            self.complete.insert(dealer, Contribution { a, b });
            out.within(agreeing, |out| self.agreement.completed(&self.own, dealer, coin, out));
        }
    }

    fn advance(&mut self, out: &mut Outbox<Note<G>>) {
        if let Phase::Agreeing = self.phase
            && let Some(agreed) = self.agreement.dealers()
        {
            let chosen = self.complete.iter().filter(|(dealer, _)| agreed.contains(dealer));
            let dealers = chosen.map(|(&dealer, dealt)| (dealer, dealt)).collect();
            self.phase =
                Phase::Extracting(out.within(Note::Extraction, |out| extract(&self.own, &dealers, out)));
        }
        if let Phase::Extracting(Extracted { low, high }) = &self.phase
            && let Some(evaluation) = self.evaluation.result()
        {
            let high = Shared { commitment: high.clone(), share: evaluation.clone() };
            let shared = Both { low: low.clone(), high };
            out.within(Note::Key, |out| self.collection.begin(&self.own, shared, out));
            self.phase = Phase::Deriving;
        }
    }
}

fn agreeing<G: Group>((proposer, note): super::agreement::Addressed<G>) -> Note<G> {
    Note::Agreement(proposer, note)
}
