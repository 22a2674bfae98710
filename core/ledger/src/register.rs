//! A register: an organiser's standing membership, in which one link serves many polls.
//!
//! The log holds its polls, its meetings and its enrolments. It does not hold the members: each poll freezes a
//! roll of its own, so a link that the organiser replaces never has a second vote.
//! With officials, that roll must have the keys of the one before, but for those that they let go.
//!
//! In an enrolled register a link is an invitation: a key that the organiser has signed. It can name one
//! voting key, once, which the member's device makes.

use std::io;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_ballot::{MAX_TITLE_CHARS, check_label};
use ostraka_crypto::{
    Digest, NetworkId, Transcript,
    encoding::invalid,
    format_of,
    schnorr::{ProvenKey, PublicKey, SecretKey, Signature},
};
use ostraka_machine::{Encoded, RegisterId, RollId, chain::Chain};

use crate::{officials::Board, refusal::Refusal};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Terms {
    pub organiser: PublicKey,
    /// Keeps two registers with one title apart.
    pub nonce: [u8; 16],
    pub title: String,
    pub is_enrolled: bool,
}

impl Terms {
    pub fn id(&self) -> RegisterId {
        RegisterId(Digest::of("register", self))
    }

    pub fn check(&self) -> Result<(), Refusal> {
        check_label(&self.title, MAX_TITLE_CHARS)
            .map_err(|cause| Refusal::Form(format!("The title {cause}.")))
    }
}

/// A register with officials. Its id is that of its `common` terms.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct TermsV2 {
    pub common: Terms,
    pub board: Board,
    /// Its first members' keys. An enrolled register has none yet.
    pub roll: Option<RollId>,
    /// The one that makes its links.
    pub mailer: Option<PublicKey>,
}

/// A register's leaf of the state tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegisterState {
    pub terms: Terms,
    pub polls: Chain,
    pub enrolments: Chain,
    /// Empty in version 1.
    pub meetings: Chain,
    /// As it is now. None in version 1.
    pub board: Option<Board>,
}

#[derive(BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
enum RegisterStates {
    V1(Terms, Chain, Chain) = 1,
    V2(Terms, Chain, Chain, #[borsh(deserialize_with = "novelties")] (Option<Board>, Chain)) = 2,
}
format_of!(RegisterState, "register", versions up to 2 as RegisterStates, at most 5 << 10);

/// A register with neither officials nor meetings has the bytes of version 1, and no others.
fn novelties(reader: &mut impl io::Read) -> io::Result<(Option<Board>, Chain)> {
    match <(Option<Board>, Chain)>::deserialize_reader(reader)? {
        (None, Chain { length: 0, .. }) => Err(invalid("it is of version 1")),
        read => Ok(read),
    }
}

impl From<RegisterState> for RegisterStates {
    fn from(RegisterState { terms, polls, enrolments, meetings, board }: RegisterState) -> Self {
        match (board, meetings.length) {
            (None, 0) => Self::V1(terms, polls, enrolments),
            (board, _) => Self::V2(terms, polls, enrolments, (board, meetings)),
        }
    }
}

impl From<RegisterStates> for RegisterState {
    fn from(stored: RegisterStates) -> Self {
        let (terms, polls, enrolments, board, meetings) = match stored {
            RegisterStates::V1(terms, polls, enrolments) => {
                (terms, polls, enrolments, None, Chain::default())
            }
            RegisterStates::V2(terms, polls, enrolments, (board, meetings)) => {
                (terms, polls, enrolments, board, meetings)
            }
        };
        Self { terms, polls, enrolments, meetings, board }
    }
}

/// The key that an invitation has named.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Enrolled(pub Encoded);
format_of!(Enrolled, "enrolled key", version 1, at most 33);

/// The organiser's word that this key may enrol.
pub fn invite(
    network: &NetworkId,
    organiser: &SecretKey,
    register: &RegisterId,
    guest: &PublicKey,
) -> Signature {
    organiser.sign(invitation(network, register, guest))
}

fn invitation(network: &NetworkId, register: &RegisterId, guest: &PublicKey) -> Transcript {
    Transcript::new("invitation", network).with("register", register).with("guest", guest)
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Enrolment {
    pub register: RegisterId,
    pub organiser: PublicKey,
    /// The invitation's key, and the organiser's signature on it.
    pub guest: PublicKey,
    pub pass: Signature,
    pub voter: ProvenKey,
    /// By the guest and by the voter. The second keeps a guest from claiming another member's key.
    pub consents: [Signature; 2],
}

impl Enrolment {
    pub fn new(
        network: &NetworkId,
        terms: &Terms,
        (guest, pass): (&SecretKey, Signature),
        voter: &SecretKey,
    ) -> Self {
        let register = terms.id();
        let statement = consent(network, &register, [guest.public(), voter.public()]);
        Self {
            register,
            organiser: terms.organiser,
            guest: guest.public(),
            pass,
            voter: voter.prove_possession(network),
            consents: [guest, voter].map(|key| key.sign(statement.clone())),
        }
    }

    /// The caller checks that the organiser is the register's.
    pub fn is_signed(&self, network: &NetworkId) -> bool {
        let keys = [self.guest, self.voter.key];
        let statement = consent(network, &self.register, keys);
        self.pass.verify(&self.organiser, invitation(network, &self.register, &self.guest))
            && keys.iter().zip(&self.consents).all(|(key, consent)| consent.verify(key, statement.clone()))
            && self.voter.verify(network)
    }
}

fn consent(network: &NetworkId, register: &RegisterId, keys: [PublicKey; 2]) -> Transcript {
    Transcript::new("enrolment", network).with("register", register).with("keys", &keys)
}
