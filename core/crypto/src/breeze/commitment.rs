//! A dealer's commitment to a batch, and one party's check of all its shares with one proof
//! (Meng et al., figure 4, the reply phase, and figure 8).
//!
//! The proof is about one polynomial: the mask plus a weighted sum of the batch. The paper leaves
//! open what the weights are hashed from. Here they bind the dealer, the commitments, the mask's
//! commitment and a Merkle root of every party's evaluations, the mask's too. A dealer who learnt
//! the weights first could offset a wrong share in the mask's evaluation, or a commitment that it
//! cannot open, such as the negative of another dealer's, in the mask's commitment.

use std::iter::Sum;

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{RistrettoPoint, Scalar, traits::VartimeMultiscalarMul};
use zeroize::{Zeroize, ZeroizeOnDrop};

use super::{MAX_BATCH, Party, Setup, Share, inner_product::Proof, sizes::list, stream, tree::Branch};
use crate::{
    Digest, Transcript,
    group::Element,
    schnorr::{SecretKey, Signature},
};

/// What a dealer sends to all parties alike.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Commitment {
    pub dealer: Party,
    #[borsh(deserialize_with = "list::<_, _, MAX_BATCH>")]
    pub polynomials: Vec<Element>,
    pub mask: Element,
    /// The root over every party's [`Row::leaf`].
    pub evaluations: Digest,
}

/// One party's share of each secret of a batch, or of each round's sum. It is wiped when dropped.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, Zeroize, ZeroizeOnDrop)]
pub struct Values(#[borsh(deserialize_with = "list::<_, _, MAX_BATCH>")] pub Vec<Share>);

/// All of a dealer's polynomials at one party's position. It is wiped when dropped.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize, ZeroizeOnDrop)]
pub struct Row {
    pub values: Values,
    pub mask: Share,
}

/// What a dealer sends to one party in secret.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Shares {
    pub row: Row,
    pub branch: Branch,
    pub proof: Proof,
}

impl Row {
    pub fn leaf(&self, setup: &Setup, dealer: Party, recipient: Party) -> Digest {
        Digest::of("breeze evaluations", &(setup.id(), dealer, recipient, self))
    }

    /// The masked polynomial's value, which need not be kept secret.
    pub fn masked(&self, weights: &[Scalar]) -> Scalar {
        weights.iter().zip(&self.values.0).fold(self.mask.0, |sum, (weight, value)| sum + weight * value.0)
    }
}

impl Commitment {
    /// Whether these are the recipient's shares of the whole batch.
    pub fn verify(&self, setup: &Setup, recipient: Party, shares: &Shares) -> bool {
        let Shares { row, branch, proof } = shares;
        let is_bound = self.fits(setup)
            && row.values.0.len() == setup.batch()
            && branch.proves(setup, recipient, &row.leaf(setup, self.dealer, recipient), self.evaluations);
        is_bound && {
            let weights = self.weights(setup);
            proof.verify(setup, self.context(setup), self.masked(&weights), recipient, row.masked(&weights))
        }
    }

    /// The signature of the key's owner, if the sender is the dealer and the shares are right.
    ///
    /// The dealer will not send them again: store them before the signature leaves.
    pub fn acknowledge(
        &self,
        setup: &Setup,
        sender: Party,
        shares: &Shares,
        key: &SecretKey,
    ) -> Option<Signature> {
        (sender == self.dealer && self.verify(setup, setup.owner(key)?, shares))
            .then(|| key.sign(self.acknowledgement(setup)))
    }

    pub fn is_acknowledged(&self, setup: &Setup, signer: Party, signature: &Signature) -> bool {
        setup.key(signer).is_some_and(|key| signature.verify(key, self.acknowledgement(setup)))
    }

    /// The paper's γ. With 128 bits each they halve the cost of [`Self::masked`].
    pub fn weights(&self, setup: &Setup) -> Vec<Scalar> {
        let bytes = stream(setup.transcript("breeze weights").with("commitment", self));
        let bytes: Vec<u8> = bytes.take(16 * setup.batch()).collect();
        bytes.as_chunks().0.iter().map(|&chunk| u128::from_le_bytes(chunk).into()).collect()
    }

    /// The commitment to the masked polynomial.
    pub fn masked(&self, weights: &[Scalar]) -> RistrettoPoint {
        let terms = || weights.iter().zip(&self.polynomials);
        let (scalars, points) = (terms().map(|term| term.0), terms().map(|term| term.1.point()));
        self.mask.point() + RistrettoPoint::vartime_multiscalar_mul(scalars, points)
    }

    /// Where the inner-product proofs start.
    pub fn context(&self, setup: &Setup) -> Transcript {
        setup.transcript("breeze evaluation").with("commitment", self)
    }

    pub(super) fn acknowledgement(&self, setup: &Setup) -> Transcript {
        setup.transcript("breeze acknowledgement").with("commitment", self)
    }

    pub(super) fn fits(&self, setup: &Setup) -> bool {
        setup.key(self.dealer).is_some() && self.polynomials.len() == setup.batch()
    }
}

/// A party's summed share for each round, from its values of exactly the agreed dealings.
impl<'a> Sum<&'a Self> for Values {
    fn sum<I: Iterator<Item = &'a Self>>(mut terms: I) -> Self {
        let mut sums = terms.next().cloned().unwrap_or(Self(Vec::new()));
        for term in terms {
            sums.0.iter_mut().zip(&term.0).for_each(|(sum, &value)| *sum = *sum + value);
        }
        sums
    }
}
