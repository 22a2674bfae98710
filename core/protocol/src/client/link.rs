//! What a link holds after its `#`, where no server sees it.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    NetworkId,
    encoding::{DecodeError, Format},
    format_of,
    schnorr::Signature,
};

use crate::{poll::PollId, register::RegisterId, room::RoomId};

/// Holds secrets, so it has no `Debug`.
#[derive(Clone, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Link {
    Organiser {
        network: NetworkId,
        secret: [u8; 32],
    },
    /// A key that the organiser issued.
    Voter {
        network: NetworkId,
        poll: PollId,
        secret: [u8; 32],
    },
    Observer {
        network: NetworkId,
        poll: PollId,
    },
    /// A key that the chair issued.
    Member {
        network: NetworkId,
        room: RoomId,
        secret: [u8; 32],
    },
    /// For the projector, and anyone else who watches.
    Room {
        network: NetworkId,
        room: RoomId,
    },
    /// A key for all of a register's polls: an issued one, or a copy of an enrolled one.
    Standing {
        network: NetworkId,
        register: RegisterId,
        secret: [u8; 32],
    },
    /// It enrols one key, and cannot vote.
    Invitation {
        network: NetworkId,
        register: RegisterId,
        secret: [u8; 32],
        pass: Box<Signature>,
    },
    /// For the projector, and anyone else who watches.
    Register {
        network: NetworkId,
        register: RegisterId,
    },
}
format_of!(Link, "link", version 1, at most 192);

impl Link {
    pub fn to_fragment(&self) -> String {
        URL_SAFE_NO_PAD.encode(self.to_bytes())
    }

    pub fn from_fragment(fragment: &str) -> Result<Self, DecodeError> {
        from_fragment(fragment)
    }
}

pub fn from_fragment<T: Format>(fragment: &str) -> Result<T, DecodeError> {
    // The decoder's own message would quote part of the secret.
    let damaged = |_| DecodeError::Malformed { name: T::NAME, cause: "it is cut short or altered".into() };
    T::from_bytes(&URL_SAFE_NO_PAD.decode(fragment).map_err(damaged)?)
}
