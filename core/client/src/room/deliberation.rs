//! One item, from the ballots to the certificate.
//!
//! For a motion the seats agree on the ballots by [`ostraka_agreement::avcp`], and only then release their partial
//! openings (Cachin et al., algorithm 8) and their shares of the item's secret. For a lot they release
//! those shares at once, and a seating's outcome is its key. [`ostraka_agreement::handel`] then sums their signatures.
//!
//! It is never told which ballot is its seat's own, so nothing that it sends depends on that.

use std::{collections::BTreeMap, convert::Infallible, rc::Rc};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_agreement::{
    adkg::Keys,
    avcp::{self, Avcp, MAX_ROUNDS, Marks, label_of},
    handel::{self, Handel, Keyring, Overlay},
};
use ostraka_crypto::{
    Digest, NetworkId, bls,
    breeze::{Generators, Reconstructor, Share},
    encoding::{decode, encode},
    group::Element,
    ring::{Issue, Ring, fujisaki_suzuki::Verifier},
    sealed::{
        Row, extract,
        opening::{PartialOpening, Urn},
        row_width,
        signed::SignedRow,
    },
    sharing::{Party, Ristretto},
};
use ostraka_ledger::room::{
    ItemNumber,
    acts::{Counted, Filing, Outcome},
    rules::{Business, Item},
};
use ostraka_machine::{
    Effect, EffectList, Effects, ForOwner, Machine, Millis, Offence, Signers, Time, committee::Certificate,
    links::NOTE_BYTES, thresholds::Thresholds,
};

use super::durable::{Cue, Replayable};

/// The first wait for a coordinator, or for a ballot that others have.
const PATIENCE: Millis = 500;

/// The public side of a seating, decoded.
pub struct Assembly {
    pub network: NetworkId,
    pub ring: Ring,
    pub voters: Vec<bls::PublicKey>,
    pub generators: Generators,
}

/// What a seat brings to an item.
pub struct Brief {
    pub assembly: Rc<Assembly>,
    pub me: Party,
    pub item: Item,
    pub vote: bls::SecretKey,
    pub keys: Rc<Keys<Ristretto>>,
    /// The commitment to the item's secret, and our share of it.
    pub secret: (Element, Share),
    /// From the beacon, after the seating.
    pub placing: Digest,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Note {
    Agree(avcp::Note),
    /// An encoded [`PartialOpening`] of the decided ballots.
    Opening(Vec<u8>),
    /// Of the item's secret.
    Share(Share),
    Sign(Box<handel::Message>),
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Event {
    /// What left this cascade.
    Batch(u8, Vec<Vec<u8>>),
    Checked(Digest, Option<Marks>),
    Verified(bool),
}

pub enum Job {
    Check(Rc<Scrutineer>, avcp::Job),
    Verify(Rc<Signatories>, Certificate),
}

/// Checks aggregates on an outcome.
pub struct Signatories {
    pub statement: Digest,
    hashed: bls::Hashed,
    keyring: Keyring,
}

/// Checks a motion's ballots.
pub struct Scrutineer {
    verifier: Verifier,
    key: Element,
    width: usize,
}

impl Job {
    pub fn run(&self) -> Event {
        match self {
            Self::Check(scrutineer, avcp::Job { label, ballot }) => {
                let Scrutineer { verifier, key, width } = &**scrutineer;
                let valid = decode::<SignedRow>("ballot", ballot)
                    .ok()
                    .and_then(|it| it.verify(verifier, key, *width));
                Event::Checked(*label, valid.map(|(_, marks)| marks))
            }
            Self::Verify(signatories, claim) => {
                Event::Verified(signatories.keyring.verify(&signatories.hashed, claim))
            }
        }
    }
}

/// A motion's ballots.
struct Balloting {
    avcp: Avcp,
    scrutineer: Rc<Scrutineer>,
    /// The cascades whose batch we have.
    batches: Vec<u8>,
    /// The labels and the rows.
    decided: Option<(Vec<Digest>, Vec<Row>)>,
    /// Each seat's first, until it is checked.
    unchecked: BTreeMap<Party, Option<Vec<u8>>>,
    openings: BTreeMap<Party, PartialOpening>,
}

struct Signing {
    outcome: Outcome,
    signatories: Rc<Signatories>,
    handel: Handel,
}

pub struct Deliberation {
    brief: Brief,
    balloting: Option<Balloting>,
    /// Each seat's first.
    shares: BTreeMap<Party, Share>,
    /// How many shares were too few.
    tried: usize,
    seed: Option<Digest>,
    /// Each seat's last, until we have an outcome.
    early: BTreeMap<Party, handel::Message>,
    signing: Option<Signing>,
    filing: Option<Filing>,
    traced: Signers,
}

impl Deliberation {
    pub fn new(brief: Brief) -> Option<Self> {
        let Brief { assembly, me, item, keys, .. } = &brief;
        let seats = assembly.voters.len();
        let balloting = match &item.business {
            Business::Motion(motion) => {
                let (width, issue) = (
                    motion.form.width(),
                    Issue { network: assembly.network, instance: item.id, ring: &assembly.ring },
                );
                // A slow device may need this long to check the last third of the ballots.
                let (ballot_bytes, grace) =
                    (SignedRow::encoded_bytes(width, seats), 1_000 + 20 * seats as Millis);
                Some(Balloting {
                    avcp: Avcp::new(avcp::Setting {
                        seats,
                        me: *me,
                        ballot_bytes,
                        grace,
                        patience: PATIENCE,
                    })?,
                    scrutineer: Rc::new(Scrutineer {
                        verifier: Verifier::new(issue),
                        key: keys.public_key.0.into(),
                        width,
                    }),
                    batches: Vec::new(),
                    decided: None,
                    unchecked: BTreeMap::new(),
                    openings: BTreeMap::new(),
                })
            }
            _ => None,
        };
        let (shares, seed, early, signing, filing, traced) = Default::default();
        Some(Self { brief, balloting, shares, tried: 0, seed, early, signing, filing, traced })
    }

    /// What a peer may send. For each seat: four votes a round, a few small notes, two ballots that we
    /// asked for, and a row of an opening.
    pub fn allowance(&self) -> usize {
        let (seats, width) =
            (self.thresholds().parties, self.balloting.as_ref().map_or(0, |it| it.scrutineer.width));
        let each =
            (4 * usize::from(MAX_ROUNDS) + 16) * NOTE_BYTES + 2 * SignedRow::encoded_bytes(width, seats);
        (seats + 1) * (each + 32 * row_width(width))
    }

    pub fn item(&self) -> ItemNumber {
        self.brief.item.number
    }

    pub fn has_batch(&self, cascade: u8) -> bool {
        self.balloting.as_ref().is_some_and(|balloting| balloting.batches.contains(&cascade))
    }

    /// The first cascade whose batch reached us.
    pub fn first_batch(&self) -> Option<u8> {
        self.balloting.as_ref()?.batches.first().copied()
    }

    /// Whether a quorum of ballots is delivered, so that every honest seat will decide.
    pub fn has_ballots(&self) -> bool {
        self.balloting
            .as_ref()
            .is_none_or(|balloting| balloting.avcp.delivered() >= self.thresholds().quorum())
    }

    /// The labels of the decided ballots.
    pub fn decided(&self) -> Option<&[Digest]> {
        self.balloting.as_ref()?.decided.as_ref().map(|(labels, _)| &labels[..])
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.signing.as_ref().map(|signing| &signing.outcome)
    }

    pub fn filing(&self) -> Option<&Filing> {
        self.filing.as_ref()
    }

    /// The seats that we saw sign two ballots.
    pub fn traced(&self) -> &Signers {
        &self.traced
    }

    fn thresholds(&self) -> Thresholds {
        Thresholds { parties: self.brief.assembly.voters.len() }
    }

    fn hear(&mut self, now: Time, from: Party, notes: Vec<Note>, effects: &mut Effects<Self>) {
        let mut agreeing = Vec::new();
        for note in notes {
            match (note, &mut self.balloting) {
                (Note::Agree(note), _) => agreeing.push(note),
                (Note::Opening(opening), Some(balloting)) => {
                    _ = balloting.unchecked.entry(from).or_insert(Some(opening))
                }
                (Note::Opening(_), None) => effects.blame(from, Offence::Excess),
                (Note::Share(share), _) => _ = self.shares.entry(from).or_insert(share),
                (Note::Sign(message), _) if self.signing.is_none() => _ = self.early.insert(from, *message),
                (Note::Sign(message), _) => self.sign(now, handel::Input::Received(from, *message), effects),
            }
        }
        if !agreeing.is_empty() {
            self.agree(now, avcp::Input::Received(from, avcp::Message(agreeing)), effects);
        }
    }

    fn on_batch(&mut self, now: Time, cascade: u8, ballots: Vec<Vec<u8>>, effects: &mut Effects<Self>) {
        let Some(balloting) = self.balloting.as_mut().filter(|it| !it.batches.contains(&cascade)) else {
            return;
        };
        balloting.batches.push(cascade);
        for ballot in ballots.into_iter().take(self.thresholds().parties) {
            self.agree(now, avcp::Input::Mixed(ballot), effects);
        }
    }

    fn agree(&mut self, now: Time, input: avcp::Input, effects: &mut Effects<Self>) {
        let Some(Balloting { avcp, scrutineer, .. }) = &mut self.balloting else { return };
        let (scrutineer, wrap) =
            (scrutineer.clone(), |avcp::Message(notes)| notes.into_iter().map(Note::Agree).collect());
        for request in effects.adopt(avcp.step(now, input), wrap) {
            match request {
                ForOwner::Run(job) => effects.push(Effect::Run(Job::Check(scrutineer.clone(), job))),
                ForOwner::Emit(avcp::Output::Traced(seat)) => _ = self.traced.insert(seat),
                ForOwner::Emit(avcp::Output::Decided(ballots)) => self.on_decided(&ballots, effects),
            }
        }
    }

    fn on_decided(&mut self, ballots: &[Vec<u8>], effects: &mut Effects<Self>) {
        let (Some(balloting), Brief { assembly, me, item, keys, .. }) = (&mut self.balloting, &self.brief)
        else {
            return;
        };
        let row = |ballot: &Vec<u8>| Some(decode::<SignedRow>("ballot", ballot).ok()?.sealed.row());
        let rows: Vec<Row> = ballots.iter().filter_map(row).collect();
        let urn = Urn { network: assembly.network, instance: item.id, rows: &rows };
        let opening = urn.open_partly(*me, &keys.shares.low);
        effects.push(Effect::Broadcast(vec![Note::Opening(encode(&opening))]));
        balloting.openings.insert(*me, opening);
        balloting.decided = Some((ballots.iter().map(|ballot| label_of(ballot)).collect(), rows));
        self.release_share(effects);
    }

    fn release_share(&mut self, effects: &mut Effects<Self>) {
        let (_, share) = self.brief.secret;
        if self.shares.insert(self.brief.me, share).is_none() {
            effects.push(Effect::Broadcast(vec![Note::Share(share)]));
        }
    }

    fn reconstruct(&mut self, effects: &mut Effects<Self>) -> Option<Digest> {
        let Brief { assembly, item, secret: (commitment, _), me, .. } = &self.brief;
        if self.seed.is_none() && self.shares.len() > self.tried && self.shares.contains_key(me) {
            self.tried = self.shares.len();
            let found = Reconstructor::new(&assembly.generators).reconstruct(
                item.number.into(),
                commitment,
                &self.shares,
            )?;
            found.liars.into_iter().for_each(|liar| effects.blame(liar, Offence::Share));
            self.seed = Some(found.output);
        }
        self.seed
    }

    /// Checks openings until t + 1 are valid. Returns whether they are.
    fn check_openings(&mut self, effects: &mut Effects<Self>) -> bool {
        let (needed, Brief { assembly, item, keys, .. }) = (self.thresholds().some_honest(), &self.brief);
        let Some(Balloting { decided: Some((_, rows)), unchecked, openings, .. }) = &mut self.balloting
        else {
            return false;
        };
        let urn = Urn { network: assembly.network, instance: item.id, rows };
        for (&seat, encoded) in unchecked {
            let Some(encoded) = encoded.take_if(|_| openings.len() < needed) else { continue };
            let is_valid = |opening: &PartialOpening| {
                keys.verification_keys.low.get(&seat).is_some_and(|key| urn.verify(seat, *key, opening))
            };
            match decode("opening", &encoded).ok().filter(is_valid) {
                Some(opening) => _ = openings.insert(seat, opening),
                None => effects.blame(seat, Offence::Share),
            }
        }
        openings.len() >= needed
    }

    fn count(&self, seed: Digest) -> Option<Counted> {
        let Balloting { decided, openings, scrutineer, .. } = self.balloting.as_ref()?;
        let (labels, rows) = decided.as_ref()?;
        let opened =
            Urn { network: self.brief.assembly.network, instance: self.brief.item.id, rows }.open(openings);
        let mut answers: Vec<_> =
            opened.iter().map(|row| extract(row, scrutineer.width).unwrap_or_default()).collect();
        answers.sort_unstable();
        Some(Counted { labels: labels.clone(), answers, seed })
    }

    fn find(&mut self, effects: &mut Effects<Self>) -> Option<Outcome> {
        match self.brief.item.business {
            Business::Seating => Some(Outcome::Seated(*Element::from(self.brief.keys.public_key.0).bytes())),
            Business::Lot(_) => {
                self.release_share(effects);
                self.reconstruct(effects).map(Outcome::Drawn)
            }
            Business::Motion(_) => {
                self.check_openings(effects).then_some(())?;
                let seed = self.reconstruct(effects)?;
                self.count(seed).map(Outcome::Counted)
            }
        }
    }

    fn begin_signing(&mut self, now: Time, outcome: Outcome, effects: &mut Effects<Self>) {
        let (Brief { assembly, me, item, vote, placing, .. }, thresholds) = (&self.brief, self.thresholds());
        let statement = outcome.statement(&assembly.network, &item.id);
        let overlay =
            Overlay::new(thresholds.parties as Party, &Digest::of("seat placing", &(placing, item.id)));
        let overlay = Rc::new(overlay);
        let handel =
            Handel::new(overlay.clone(), *me, vote.sign(&statement), thresholds.quorum(), handel::adder());
        self.signing = handel.zip(Keyring::new(overlay, &assembly.voters)).map(|(handel, keyring)| {
            let signatories =
                Rc::new(Signatories { statement, hashed: bls::Hashed::new(&statement), keyring });
            Signing { outcome, signatories, handel }
        });
        self.sign(now, handel::Input::Tick, effects);
        for (from, message) in std::mem::take(&mut self.early) {
            self.sign(now, handel::Input::Received(from, message), effects);
        }
    }

    fn sign(&mut self, now: Time, input: handel::Input, effects: &mut Effects<Self>) {
        let Some(Signing { outcome, signatories, handel }) = &mut self.signing else { return };
        for request in effects.adopt(handel.step(now, input), |message| vec![Note::Sign(Box::new(message))]) {
            match request {
                ForOwner::Run(claim) => effects.push(Effect::Run(Job::Verify(signatories.clone(), claim))),
                ForOwner::Emit(certificate) => {
                    self.filing =
                        Some(Filing { item: self.brief.item.number, outcome: outcome.clone(), certificate });
                }
            }
        }
    }
}

impl Machine for Deliberation {
    type Input = Cue<Note, Event>;
    type Message = Vec<Note>;
    type Job = Job;
    type Output = Infallible;

    fn step(&mut self, now: Time, cue: Self::Input) -> Effects<Self> {
        let mut effects = EffectList::default();
        match cue {
            Cue::Tick => {
                self.agree(now, avcp::Input::Tick, &mut effects);
                self.sign(now, handel::Input::Tick, &mut effects);
            }
            Cue::Notes(from, notes) => self.hear(now, from, notes, &mut effects),
            Cue::Event(Event::Batch(cascade, ballots)) => self.on_batch(now, cascade, ballots, &mut effects),
            Cue::Event(Event::Checked(label, marks)) => {
                self.agree(now, avcp::Input::Checked(label, marks), &mut effects)
            }
            Cue::Event(Event::Verified(is_valid)) => {
                self.sign(now, handel::Input::Verified(is_valid), &mut effects)
            }
        }
        if self.signing.is_none()
            && let Some(outcome) = self.find(&mut effects)
        {
            self.begin_signing(now, outcome, &mut effects);
        }
        effects
    }
}

impl Replayable for Deliberation {
    type Note = Note;
    type Event = Event;
}
