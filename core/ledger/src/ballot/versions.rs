//! The bytes of a ballot. Version 2 is version 1's, and then its header.

use borsh::{BorshDeserialize, BorshSerialize, io};
use ostraka_crypto::{
    encoding::{DecodeError, decode, encode, invalid},
    format_of,
};

use super::Ballot;

/// A ballot that has a header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BallotV2(Ballot);

impl BallotV2 {
    /// Gives a version 1 ballot back.
    #[expect(clippy::result_large_err, reason = "both cases are a ballot")]
    pub fn of(ballot: Ballot) -> Result<Self, Ballot> {
        if ballot.header.is_some() { Ok(Self(ballot)) } else { Err(ballot) }
    }

    pub fn ballot(&self) -> &Ballot {
        &self.0
    }
}

impl From<BallotV2> for Ballot {
    fn from(BallotV2(ballot): BallotV2) -> Self {
        ballot
    }
}

impl BorshSerialize for BallotV2 {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        (&self.0, self.0.header.ok_or_else(|| invalid("a ballot with no header"))?).serialize(writer)
    }
}

impl BorshDeserialize for BallotV2 {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        let (ballot, header) = BorshDeserialize::deserialize_reader(reader)?;
        Ok(Self(Ballot { header: Some(header), ..ballot }))
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
enum Ballots {
    V1(Ballot) = 1,
    V2(BallotV2) = 2,
}
format_of!(Ballot, "ballot", versions up to 2 as Ballots, at most 32 << 10);

impl From<Ballot> for Ballots {
    fn from(ballot: Ballot) -> Self {
        BallotV2::of(ballot).map_or_else(Self::V1, Self::V2)
    }
}

impl From<Ballots> for Ballot {
    fn from(stored: Ballots) -> Self {
        match stored {
            Ballots::V1(ballot) => ballot,
            Ballots::V2(ballot) => ballot.into(),
        }
    }
}

impl Ballot {
    /// As a shelf and a record hold it: with no version byte, since the poll's says which it is.
    pub fn to_piece(&self) -> Vec<u8> {
        self.header.map_or_else(|| encode(self), |header| encode(&(self, header)))
    }

    pub fn from_piece(piece: &[u8], has_header: bool) -> Result<Self, DecodeError> {
        if has_header { decode::<BallotV2>("ballot", piece).map(Self::from) } else { decode("ballot", piece) }
    }
}
