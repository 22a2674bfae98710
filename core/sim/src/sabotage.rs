//! Byzantine parties of key generation. Each runs the honest machine, and its notes are rewritten on
//! their way out.

use std::collections::{BTreeMap, BTreeSet};

use ostraka_agreement::adkg::{Message, Note, SECRETS, acss, agreement, binary};
use ostraka_crypto::{
    encoding::{decode, encode},
    schnorr::SecretKey,
    sharing::{
        Circle, Group, Party, Scalar,
        dealing::{Contents, Dealing},
        keys::Derivation,
        pedersen::{Blinded, Commitment, Opening},
    },
};
use ostraka_machine::{
    broadcast::{self, Vote},
    thresholds::Thresholds,
};
use rand::RngExt;

use crate::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sabotage {
    Silent,
    /// Deals wrong shares to its victims, and reveals wrong shares to those who recover.
    BadShares,
    /// Complains of every dealing, with a genuine Diffie-Hellman point or a false one.
    FalseComplaints,
    /// Deals consistent shares of a degree above t.
    OverlongCommitments,
    /// Deals, proposes and votes differently to odd parties, and sends wrong coin shares.
    Equivocator,
    /// Supports both values in binary agreement and votes for neither, to force coins.
    Waverer,
    WrongExtraction,
    /// Announces keys that are not its own, with a proof of knowledge or without.
    WrongKeys,
}

impl Sabotage {
    pub const ALL: [Self; 8] = [
        Self::Silent,
        Self::BadShares,
        Self::FalseComplaints,
        Self::OverlongCommitments,
        Self::Equivocator,
        Self::Waverer,
        Self::WrongExtraction,
        Self::WrongKeys,
    ];
}

/// Extra notes are numbered from here, clear of the machine's own.
const EXTRA: u32 = 1 << 20;

pub struct Saboteur<G: Group> {
    pub sabotage: Sabotage,
    pub victims: BTreeSet<Party>,
    circle: Circle<G>,
    me: Party,
    key: SecretKey,
    /// The dealing that replaces its machine's.
    forged: Option<Vec<u8>>,
    /// What it has to say beside its machine's notes, and how much of it each party was sent.
    extra: Vec<Note<G>>,
    told: BTreeMap<Party, usize>,
    accused: BTreeSet<Party>,
}

impl<G: Group> Saboteur<G> {
    pub fn new(
        sabotage: Sabotage,
        victims: BTreeSet<Party>,
        circle: Circle<G>,
        me: Party,
        key: SecretKey,
    ) -> Self {
        let (extra, told, accused) = Default::default();
        Self { sabotage, victims, circle, me, key, forged: None, extra, told, accused }
    }

    /// Sees a note of anyone's.
    pub fn overhear(&mut self, from: Party, note: &Note<G>, rng: &mut Rng) {
        if self.sabotage == Sabotage::FalseComplaints
            && let Note::Sharing(dealer, acss::Note::Dealing(broadcast::Note::Value(bytes))) = note
            && *dealer == from
            && self.accused.insert(from)
            && let Ok(dealing) = decode::<Dealing<G>>("dealing", bytes)
            && let Some(mut complaint) = dealing.complain(&self.circle, self.me, &self.key)
        {
            if rng.random() {
                complaint.shared = complaint.shared + complaint.shared;
            }
            self.extra.push(Note::Sharing(from, acss::Note::Complaint(complaint)));
        }
    }

    /// What leaves in place of this message.
    pub fn rewrite(&mut self, to: Party, mut message: Message<G>, rng: &mut Rng) -> Vec<Message<G>> {
        if self.sabotage == Sabotage::Silent {
            return Vec::new();
        }
        if let Message::Notes { notes, .. } = &mut message {
            notes.iter_mut().for_each(|note| self.alter(to, note, rng));
        }
        let told = self.told.insert(to, self.extra.len()).unwrap_or(0);
        let notes = self.extra[told..].to_vec();
        let extra = (!notes.is_empty()).then(|| Message::Notes { first: EXTRA + told as u32, notes });
        extra.into_iter().chain([message]).collect()
    }

    fn alter(&mut self, to: Party, note: &mut Note<G>, rng: &mut Rng) {
        use Sabotage::*;
        let (sabotage, odd) = (self.sabotage, to % 2 == 1);
        let forges = matches!(sabotage, BadShares | OverlongCommitments) || (sabotage == Equivocator && odd);
        match note {
            Note::Sharing(dealer, acss::Note::Dealing(note)) if forges && *dealer == self.me => match note {
                broadcast::Note::Value(bytes) => bytes.clone_from(self.forgery()),
                broadcast::Note::Vote(Vote::Echo(digest)) => *digest = broadcast::digest(self.forgery()),
                _ => {}
            },
            Note::Sharing(_, acss::Note::Reveal(shares)) if sabotage == BadShares => {
                spoil(&mut shares[0], rng)
            }
            Note::Agreement(proposer, note) => match (sabotage, note) {
                (Equivocator, agreement::Note::Proposal(broadcast::Note::Value(bytes)))
                    if odd && *proposer == self.me =>
                {
                    // Either no quorum, or one that may name a dealer whose sharing never completes.
                    let skipped = self.circle.degree() + usize::from(self.me % 2);
                    *bytes = encode(&self.circle.parties().skip(skipped).collect::<BTreeSet<_>>());
                }
                (Equivocator, agreement::Note::Binary(note)) if odd => match note {
                    binary::Note::Support { value, .. } | binary::Note::Decided(value) => *value = !*value,
                    binary::Note::Vote { value, .. } => *value = Some(*value != Some(true)),
                },
                (Equivocator, agreement::Note::Coin { share, .. }) => {
                    share.point = share.point + G::generator()
                }
                (Waverer, agreement::Note::Binary(binary::Note::Vote { round, step, value })) => {
                    *value = (*step == 0).then_some(odd);
                    for value in [false, true] {
                        let support = binary::Note::Support { round: *round, value };
                        let support = Note::Agreement(*proposer, agreement::Note::Binary(support));
                        if !self.extra.contains(&support) {
                            self.extra.push(support);
                        }
                    }
                }
                _ => {}
            },
            Note::Extraction(share) if sabotage == WrongExtraction => spoil(share, rng),
            Note::Key(shares) if sabotage == WrongKeys => {
                let thresholds = Thresholds { parties: self.circle.keys().len() };
                let (share, threshold) = if odd {
                    (&mut shares.low, thresholds.some_honest())
                } else {
                    (&mut shares.high, thresholds.quorum())
                };
                if rng.random_ratio(1, 4) {
                    // The sum still matches the commitment.
                    (share.key, share.mask) = (share.mask, share.key);
                } else {
                    let invented = Opening { value: Scalar::position(to), blinding: Scalar::one() };
                    let any = Commitment(vec![G::generator(); threshold]);
                    *share = Derivation::new(&self.circle, &any).share(self.me, &invented);
                }
            }
            _ => {}
        }
    }

    fn forgery(&mut self) -> &Vec<u8> {
        self.forged.get_or_insert_with(|| {
            let degree = self.circle.degree() + usize::from(self.sabotage == Sabotage::OverlongCommitments);
            let seeded = self.circle.transcript("forgery").with("dealer", &self.me);
            let sample = |secret| Blinded::sample(degree, &seeded.clone().with("secret", &secret));
            let polynomials: Vec<_> = (0..SECRETS).map(sample).collect();
            let mut contents = Contents::new(&self.circle, self.me, &polynomials, &[0; 32]);
            for victim in self.victims.iter().filter(|_| self.sabotage == Sabotage::BadShares) {
                let share =
                    &mut contents.envelopes.get_mut(victim).unwrap().padded[usize::from(*victim) % SECRETS];
                share.value = share.value + Scalar::one();
            }
            encode(&contents.sign(&self.circle, &self.key))
        })
    }
}

fn spoil<G: Group>(share: &mut Opening<G>, rng: &mut Rng) {
    let part = if rng.random() { &mut share.value } else { &mut share.blinding };
    *part = *part + Scalar::position(rng.random());
}
