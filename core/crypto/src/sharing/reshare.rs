//! Passing a shared secret to other parties without assembling it (Desmedt and Jajodia, "Redistributing
//! Secret Shares to New Access Structures"; checked as in Wong, Wang and Wing, "Verifiable Secret
//! Redistribution for Archive Systems").
//!
//! Each old holder shares its share. The commitments are Feldman's, so the first is that share's
//! verification key, and they tell nothing of it that was not public. Interpolating over enough old
//! parties gives a sharing of the same secret, which is fresh if one of them is honest.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{
    Circle, Group, Party, Scalar,
    envelope::{Address, Complaint, Envelope},
    pedersen::{Commitment, Opening},
    polynomial::{Polynomial, lagrange},
};
use crate::schnorr::SecretKey;

/// One dealer's, of several shares. Whoever carries it must authenticate the dealer.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Resharing<G: Group> {
    pub commitments: Vec<Commitment<G>>,
    pub envelopes: BTreeMap<Party, Envelope<G>>,
}

fn public<G: Group>(secret: Scalar<G>) -> G {
    G::combine_secret(&[(secret, G::generator())])
}

impl<G: Group> Resharing<G> {
    /// Shares each secret at its degree. All is hashed from the secrets, so a dealer repeats its bytes
    /// after a crash, and erasing them erases this too.
    pub fn new(circle: &Circle<G>, dealer: Party, secrets: &[(Scalar<G>, usize)]) -> Self {
        let seeded = circle.transcript("resharing").with("dealer", &dealer).with("secrets", secrets);
        let sample = |(index, &(secret, degree)): (usize, &(Scalar<G>, usize))| {
            let noise = Polynomial::sample(degree, &seeded.clone().with("index", &index));
            Polynomial::new([secret].into_iter().chain((1..=degree).map(|k| noise.coefficient(k))).collect())
        };
        let polynomials: Vec<_> = secrets.iter().enumerate().map(sample).collect();
        let seed = seeded.digest().0;
        let seal = |recipient| {
            let share = |of: &Polynomial<G>| Opening { value: of.share(recipient), blinding: Scalar::zero() };
            let shares: Vec<_> = polynomials.iter().map(share).collect();
            Some((recipient, Envelope::seal(Address { circle, dealer, recipient }, &shares, &seed)?))
        };
        let commit = |of: &Polynomial<G>| Commitment(of.coefficients().iter().copied().map(public).collect());
        Self {
            commitments: polynomials.iter().map(commit).collect(),
            envelopes: circle.parties().filter_map(seal).collect(),
        }
    }

    /// Whether it shares the logarithm of each key at exactly its degree, and has a fresh envelope for each
    /// party and no other. The other methods assume so.
    pub fn is_well_formed(&self, circle: &Circle<G>, dealer: Party, keys: &[(G, usize)]) -> bool {
        let fits = |(of, &(key, degree)): (&Commitment<G>, &(G, usize))| {
            of.has_degree(degree) && of.constant() == key
        };
        self.commitments.len() == keys.len()
            && self.commitments.iter().zip(keys).all(fits)
            && self.envelopes.keys().copied().eq(circle.parties())
            && self.envelopes.values().all(|envelope| envelope.padded.len() == keys.len())
            && Envelope::are_fresh(circle, dealer, &self.envelopes)
    }

    /// The recipient's shares, or else the complaint that shows them to be wrong.
    pub fn open(&self, address: Address<G>, key: &SecretKey) -> Option<Result<Vec<Opening<G>>, Complaint>> {
        let envelope = self.envelopes.get(&address.recipient)?;
        let shares = envelope.open(address, key);
        match self.is_opened_by(address.recipient, &shares) {
            true => Some(Ok(shares)),
            false => envelope.complain(address, key).map(Err),
        }
    }

    pub fn upholds(&self, address: Address<G>, complaint: &Complaint) -> bool {
        let opened = self.envelopes.get(&address.recipient).and_then(|it| it.open_by(address, complaint));
        opened.is_some_and(|shares| !self.is_opened_by(address.recipient, &shares))
    }

    fn is_opened_by(&self, party: Party, shares: &[Opening<G>]) -> bool {
        self.commitments.iter().zip(shares).all(|(of, share)| public(share.value) == of.share(party))
    }
}

/// What one old party gave: its commitment, and a value for each party that we are.
pub struct Contribution<'a, G: Group> {
    pub commitment: &'a Commitment<G>,
    pub values: BTreeMap<Party, Scalar<G>>,
}

/// The new sharing's commitment and our shares, from at least the old threshold of old parties.
pub fn join<G: Group>(
    contributions: &BTreeMap<Party, Contribution<G>>,
) -> (Commitment<G>, BTreeMap<Party, Scalar<G>>) {
    let weights = lagrange(&contributions.keys().copied().collect::<Vec<_>>(), Scalar::zero());
    let (mut columns, mut shares) = (Vec::new(), BTreeMap::new());
    for (weight, Contribution { commitment, values }) in weights.into_iter().zip(contributions.values()) {
        columns.resize(commitment.0.len(), Vec::new());
        columns.iter_mut().zip(&commitment.0).for_each(|(column, &point)| column.push((weight, point)));
        for (&party, &value) in values {
            let sum = shares.entry(party).or_insert_with(Scalar::zero);
            *sum = *sum + weight * value;
        }
    }
    (Commitment(columns.iter().map(|column| G::combine_public(column)).collect()), shares)
}
