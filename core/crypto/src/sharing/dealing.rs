//! All that a dealer publishes (Das et al., appendix B): commitments to its polynomials and an
//! envelope for each party, under its signature.
//!
//! A recipient of a well-formed dealing gets either shares that open the commitments or a complaint
//! that convinces everyone. No complaint against an honest dealer is upheld.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{
    Circle, Group, Party,
    envelope::{Address, Complaint, Envelope},
    pedersen::{Blinded, Commitment, Opening},
};
use crate::{
    Transcript,
    schnorr::{SecretKey, Signature},
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Contents<G: Group> {
    pub dealer: Party,
    pub commitments: Vec<Commitment<G>>,
    pub envelopes: BTreeMap<Party, Envelope<G>>,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Dealing<G: Group> {
    pub contents: Contents<G>,
    pub signature: Signature,
}

impl<G: Group> Contents<G> {
    /// The seed is secret.
    pub fn new(circle: &Circle<G>, dealer: Party, polynomials: &[Blinded<G>], seed: &[u8; 32]) -> Self {
        let seal = |recipient| {
            let shares: Vec<_> = polynomials.iter().map(|polynomial| polynomial.share(recipient)).collect();
            Some((recipient, Envelope::seal(Address { circle, dealer, recipient }, &shares, seed)?))
        };
        Self {
            dealer,
            commitments: polynomials.iter().map(|polynomial| polynomial.commit(circle)).collect(),
            envelopes: circle.parties().filter_map(seal).collect(),
        }
    }

    pub fn sign(self, circle: &Circle<G>, key: &SecretKey) -> Dealing<G> {
        Dealing { signature: key.sign(self.statement(circle)), contents: self }
    }

    fn statement(&self, circle: &Circle<G>) -> Transcript {
        circle.transcript("dealing").with("contents", self)
    }
}

impl<G: Group> Dealing<G> {
    /// Whether this dealer signed it, it shares this many secrets at exactly the circle's degree, and
    /// it has a fresh envelope for each party and no other. The other methods assume so.
    pub fn is_well_formed(&self, circle: &Circle<G>, dealer: Party, secrets: usize) -> bool {
        let Contents { commitments, envelopes, .. } = &self.contents;
        let signed = |key| self.signature.verify(key, self.contents.statement(circle));
        self.contents.dealer == dealer
            && commitments.len() == secrets
            && commitments.iter().all(|commitment| commitment.has_degree(circle.degree()))
            && envelopes.keys().copied().eq(circle.parties())
            && envelopes.values().all(|envelope| envelope.padded.len() == secrets)
            && circle.keys().get(&dealer).is_some_and(signed)
            && Envelope::are_fresh(circle, dealer, envelopes)
    }

    /// Whether these are the party's shares of all the secrets.
    pub fn is_opened_by(&self, circle: &Circle<G>, party: Party, shares: &[Opening<G>]) -> bool {
        let commitments = &self.contents.commitments;
        shares.len() == commitments.len()
            && commitments
                .iter()
                .zip(shares)
                .all(|(commitment, share)| commitment.is_opened_by(circle, party, share))
    }

    /// The recipient's shares, unless they are wrong.
    pub fn open(&self, circle: &Circle<G>, recipient: Party, key: &SecretKey) -> Option<Vec<Opening<G>>> {
        let (envelope, address) = self.envelope(circle, recipient)?;
        Some(envelope.open(address, key)).filter(|shares| self.is_opened_by(circle, recipient, shares))
    }

    /// Makes the recipient's shares public, so it is only for when [`Self::open`] fails.
    pub fn complain(&self, circle: &Circle<G>, recipient: Party, key: &SecretKey) -> Option<Complaint> {
        let (envelope, address) = self.envelope(circle, recipient)?;
        envelope.complain(address, key)
    }

    /// Whether the complaint proves that the dealer sent this recipient wrong shares.
    pub fn upholds(&self, circle: &Circle<G>, recipient: Party, complaint: &Complaint) -> bool {
        self.envelope(circle, recipient)
            .and_then(|(envelope, address)| envelope.open_by(address, complaint))
            .is_some_and(|shares| !self.is_opened_by(circle, recipient, &shares))
    }

    fn envelope<'a>(
        &self,
        circle: &'a Circle<G>,
        recipient: Party,
    ) -> Option<(&Envelope<G>, Address<'a, G>)> {
        let address = Address { circle, dealer: self.contents.dealer, recipient };
        Some((self.contents.envelopes.get(&recipient)?, address))
    }
}
