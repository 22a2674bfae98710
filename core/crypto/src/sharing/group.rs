//! What the sharing code needs of a group of prime order, and the scalars of such a group.

use std::{
    fmt,
    iter::Sum,
    ops::{Add, Mul, Sub},
};

use borsh::{BorshDeserialize, BorshSerialize, io};
use zeroize::{Zeroize, Zeroizing};

use super::Party;
use crate::{Transcript, encoding::invalid};

/// An element of a group of prime order. Decoding refuses the identity and all that is not the
/// canonical form of an element.
pub trait Group:
    Copy + Eq + fmt::Debug + Add<Output = Self> + BorshSerialize + BorshDeserialize + Send + Sync + 'static
{
    /// Goes into every transcript.
    const NAME: &'static str;

    type Field: Copy
        + Eq
        + From<u64>
        + Add<Output = Self::Field>
        + Sub<Output = Self::Field>
        + Mul<Output = Self::Field>
        + Zeroize
        + Send
        + Sync;

    fn identity() -> Self;
    fn generator() -> Self;

    /// An element whose discrete logarithm to any other is unknown.
    fn hash(transcript: Transcript) -> Self;

    /// The sum of the multiples, for secret scalars.
    fn combine_secret(terms: &[(Scalar<Self>, Self)]) -> Self;

    /// The sum of the multiples, in variable time.
    fn combine_public(terms: &[(Scalar<Self>, Self)]) -> Self;

    fn reduce(wide: &[u8; 64]) -> Self::Field;

    /// Maps zero to zero.
    fn invert(value: Self::Field) -> Self::Field;

    /// Little-endian.
    fn field_to_bytes(value: &Self::Field) -> [u8; 32];
    fn field_from_bytes(bytes: [u8; 32]) -> Option<Self::Field>;

    /// This element times the party's position, which is small and public.
    fn times_position(self, party: Party) -> Self {
        let factor = u32::from(party) + 1;
        (0..factor.ilog2())
            .rev()
            .fold(self, |sum, bit| if factor >> bit & 1 == 1 { sum + sum + self } else { sum + sum })
    }
}

/// A number modulo the group's order. It may be secret, so it is never printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scalar<G: Group>(pub G::Field);

impl<G: Group> Scalar<G> {
    pub fn zero() -> Self {
        Self(0.into())
    }

    pub fn one() -> Self {
        Self(1.into())
    }

    /// Where the party's shares are evaluated.
    pub fn position(party: Party) -> Self {
        Self((u64::from(party) + 1).into())
    }

    pub fn hash(transcript: Transcript, label: &'static str) -> Self {
        Self(G::reduce(&Zeroizing::new(transcript.squeeze(label))))
    }

    /// Maps zero to zero.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self(G::invert(self.0))
    }
}

impl<G: Group> Add for Scalar<G> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl<G: Group> Sub for Scalar<G> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl<G: Group> Mul for Scalar<G> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }
}

impl<G: Group> Sum for Scalar<G> {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::zero(), Add::add)
    }
}

impl<G: Group> Zeroize for Scalar<G> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

impl<G: Group> fmt::Debug for Scalar<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Scalar(..)")
    }
}

impl<G: Group> BorshSerialize for Scalar<G> {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        writer.write_all(&G::field_to_bytes(&self.0))
    }
}

impl<G: Group> BorshDeserialize for Scalar<G> {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        G::field_from_bytes(BorshDeserialize::deserialize_reader(reader)?)
            .map(Self)
            .ok_or_else(|| invalid("not a reduced scalar"))
    }
}
