//! Labelled SHA-256, for names of things. Challenges come from [`crate::Transcript`] instead.

use std::{fmt, str::FromStr};

use borsh::{BorshDeserialize, BorshSerialize};
use sha2::{Digest as _, Sha256};

use crate::encoding::encode;

/// A SHA-256 digest. Its text form is lower-case hex.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct Digest(pub [u8; 32]);

/// The digest of a network's genesis, which every signature and proof binds.
pub type NetworkId = Digest;

impl Digest {
    /// SHA-256 of the Borsh encoding of `("ostraka/1", label, value)`.
    pub fn of(label: &'static str, value: &(impl BorshSerialize + ?Sized)) -> Self {
        Self(Sha256::digest(encode(&("ostraka/1", label, value))).into())
    }
}

impl AsRef<[u8]> for Digest {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.8}", self.to_string())
    }
}

impl FromStr for Digest {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}
