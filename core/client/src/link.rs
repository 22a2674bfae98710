//! What a link holds after its `#`, where no server sees it.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{NetworkId, format_of, schnorr::Signature};
use ostraka_machine::{PollId, RegisterId, RoomId};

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
