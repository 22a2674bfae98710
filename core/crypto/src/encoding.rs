//! The one encoding: Borsh, which gives each value exactly one byte string.
//!
//! Whatever is stored or sent on its own is a [`Format`]: one version byte, then the Borsh bytes,
//! within a stated size. A released version keeps its bytes for good. A format that changes gets a new
//! version beside the old, and a value is written in the lowest version that can hold it.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use borsh::{BorshDeserialize, BorshSerialize, io};

/// Why bytes are not the value that they were expected to be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("the {name} is {size} bytes long, above the limit of {limit}")]
    TooLong { name: &'static str, size: usize, limit: usize },
    #[error("the {name} has format version {found}, and this release reads up to version {known}")]
    Version { name: &'static str, found: u8, known: u8 },
    #[error("the {name} is malformed: {cause}")]
    Malformed { name: &'static str, cause: String },
}

impl DecodeError {
    /// Whether a later release may have written it. That is nobody's fault.
    pub fn is_newer(&self) -> bool {
        matches!(self, Self::Version { found, known, .. } if found > known)
    }
}

/// A versioned, bounded format of the wire or the disk.
pub trait Format: Sized {
    /// What error messages call it.
    const NAME: &'static str;
    /// It reads every version from 1 to this.
    const LATEST: u8;
    /// Longer input is refused before any of it is decoded.
    const MAX_BYTES: usize;

    fn to_bytes(&self) -> Vec<u8>;

    /// For [`Self::from_bytes`], which has checked the size and the version. The bytes begin with the version.
    fn from_checked(bytes: &[u8]) -> Result<Self, DecodeError>;

    fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let name = Self::NAME;
        match bytes.first() {
            None => Err(DecodeError::Malformed { name, cause: "it is empty".into() }),
            // Before the size, since a later version may have a higher limit.
            Some(&found) if !(1..=Self::LATEST).contains(&found) => {
                Err(DecodeError::Version { name, found, known: Self::LATEST })
            }
            Some(_) if bytes.len() > Self::MAX_BYTES => {
                Err(DecodeError::TooLong { name, size: bytes.len(), limit: Self::MAX_BYTES })
            }
            Some(_) => Self::from_checked(bytes),
        }
    }

    /// As it stands in a link, after the `#`.
    fn to_fragment(&self) -> String {
        URL_SAFE_NO_PAD.encode(self.to_bytes())
    }

    fn from_fragment(fragment: &str) -> Result<Self, DecodeError> {
        // The decoder's own message would quote part of a secret.
        let damaged =
            |_| DecodeError::Malformed { name: Self::NAME, cause: "it is cut short or altered".into() };
        Self::from_bytes(&URL_SAFE_NO_PAD.decode(fragment).map_err(damaged)?)
    }
}

/// Declares a type to be a [`Format`].
///
/// With `version 1`, the type's own Borsh bytes are that version. With `versions up to N as Versions`, the type is
/// what the logic uses, and can change freely. `Versions` is then an enum of frozen types, whose discriminants are
/// the version bytes, and the two convert to each other by `From`.
#[macro_export]
macro_rules! format_of {
    ($type:ty, $name:literal, version 1, at most $limit:expr $(, for [$($generics:tt)*])?) => {
        impl$(<$($generics)*>)? $crate::encoding::Format for $type {
            const NAME: &'static str = $name;
            const LATEST: u8 = 1;
            const MAX_BYTES: usize = $limit;

            fn to_bytes(&self) -> Vec<u8> {
                $crate::encoding::encode(&(1u8, self))
            }

            fn from_checked(bytes: &[u8]) -> std::result::Result<Self, $crate::encoding::DecodeError> {
                $crate::encoding::decode($name, bytes).map(|(_, value): (u8, Self)| value)
            }
        }
    };
    ($type:ty, $name:literal, versions up to $latest:literal as $versions:ty, at most $limit:expr) => {
        impl $crate::encoding::Format for $type {
            const NAME: &'static str = $name;
            const LATEST: u8 = $latest;
            const MAX_BYTES: usize = $limit;

            fn to_bytes(&self) -> Vec<u8> {
                $crate::encoding::encode(&<$versions>::from(self.clone()))
            }

            fn from_checked(bytes: &[u8]) -> std::result::Result<Self, $crate::encoding::DecodeError> {
                $crate::encoding::decode::<$versions>($name, bytes).map(Self::from)
            }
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
