//! The one encoding: Borsh, which gives each value exactly one byte string.
//!
//! Whatever is stored or sent on its own is a [`Format`]: one version byte, then the Borsh bytes,
//! within a stated size.

use borsh::{BorshDeserialize, BorshSerialize, io};

/// Why bytes are not the value that they were expected to be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("the {name} is {size} bytes long, above the limit of {limit}")]
    TooLong { name: &'static str, size: usize, limit: usize },
    #[error("the {name} has format version {found}, and this release reads version {known}")]
    Version { name: &'static str, found: u8, known: u8 },
    #[error("the {name} is malformed: {cause}")]
    Malformed { name: &'static str, cause: String },
}

/// A versioned, bounded format of the wire or the disk.
pub trait Format: BorshSerialize + BorshDeserialize {
    /// What error messages call it.
    const NAME: &'static str;
    const VERSION: u8;
    /// Longer input is refused before any of it is read.
    const MAX_BYTES: usize;

    fn to_bytes(&self) -> Vec<u8> {
        encode(&(Self::VERSION, self))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let name = Self::NAME;
        if bytes.len() > Self::MAX_BYTES {
            return Err(DecodeError::TooLong { name, size: bytes.len(), limit: Self::MAX_BYTES });
        }
        match bytes.split_first() {
            None => Err(DecodeError::Malformed { name, cause: "it is empty".into() }),
            Some((&found, _)) if found != Self::VERSION => {
                Err(DecodeError::Version { name, found, known: Self::VERSION })
            }
            Some((_, rest)) => decode(name, rest),
        }
    }
}

/// Declares a type to be a [`Format`].
#[macro_export]
macro_rules! format_of {
    ($type:ty, $name:literal, version $version:literal, at most $limit:expr) => {
        impl $crate::encoding::Format for $type {
            const NAME: &'static str = $name;
            const VERSION: u8 = $version;
            const MAX_BYTES: usize = $limit;
        }
    };
}

/// The Borsh bytes of a part of some format.
pub fn encode(value: &(impl BorshSerialize + ?Sized)) -> Vec<u8> {
    #[expect(clippy::expect_used, reason = "Borsh fails only on NaN or 2^32 items, and no format has either")]
    borsh::to_vec(value).expect("encodable")
}

/// Reads a part of some format, refusing trailing bytes.
pub fn decode<T: BorshDeserialize>(name: &'static str, bytes: &[u8]) -> Result<T, DecodeError> {
    borsh::from_slice(bytes).map_err(|cause| DecodeError::Malformed { name, cause: cause.to_string() })
}

/// The error that a hand-written Borsh decoder returns.
pub fn invalid(cause: &'static str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}
