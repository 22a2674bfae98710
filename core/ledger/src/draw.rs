//! Verifiable draws: a list of entrants is committed to the log with a future round, whose value orders it.
//!
//! The log sees a salted digest, and the names travel only in the draw's link. An organiser can log
//! many draws and show only the one that suits, so a link convinces only those who had it before its round.

use std::collections::BTreeSet;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId,
    encoding::{DecodeError, Format},
    format_of,
    schnorr::PublicKey,
};
use ostraka_machine::{DrawId, Height, Time};

pub const MIN_ENTRANTS: usize = 2;
pub const MAX_ENTRANTS: usize = 100_000;
/// Of a name or the title, in characters.
pub const MAX_TEXT: usize = 200;
/// Of all names together.
pub const MAX_NAME_BYTES: usize = 3 << 20;

/// What the log holds of a draw.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Terms {
    pub organiser: PublicKey,
    /// The digest of the salt, the title and the entrants.
    pub list: Digest,
    pub winners: u32,
    pub round: Height,
}

impl Terms {
    pub fn id(&self) -> DrawId {
        DrawId(Digest::of("draw", self))
    }
}

/// The block that logged a draw, which is before the draw's round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Logged {
    pub height: Height,
    pub time: Time,
}
format_of!(Logged, "draw record", version 1, at most 17);

/// All that determines a draw, but for the round's value.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Draw {
    pub network: NetworkId,
    pub organiser: PublicKey,
    pub round: Height,
    /// As many as there are entrants, for an ordering of all.
    pub winners: u32,
    /// Random, so that nobody can test a guessed list against the log.
    pub salt: [u8; 32],
    pub title: String,
    pub entrants: Vec<String>,
}
format_of!(Draw, "draw", version 1, at most 4 << 20);

/// Entrants are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    #[error("a draw has {MIN_ENTRANTS} to {MAX_ENTRANTS} entrants, and this one has {0}")]
    Entrants(usize),
    #[error("the number of winners must be from 1 to {0}, the number of entrants")]
    Winners(usize),
    #[error("the title must be one line of at most {MAX_TEXT} characters")]
    Title,
    #[error("entrant {0} must be one line of 1 to {MAX_TEXT} characters, with no space at either end")]
    Name(usize),
    #[error("entrant {0}, {1:?}, is in the list twice; tell the two apart, or number a person's entries")]
    Twice(usize, String),
    #[error("the names take more than {MAX_NAME_BYTES} bytes together")]
    Size,
    #[error(transparent)]
    Decode(#[from] DecodeError),
}

impl Draw {
    pub fn check(&self) -> Result<(), DrawError> {
        let count = self.entrants.len();
        let is_line = |text: &str| text.chars().count() <= MAX_TEXT && !text.contains(char::is_control);
        if !(MIN_ENTRANTS..=MAX_ENTRANTS).contains(&count) {
            return Err(DrawError::Entrants(count));
        }
        if !(1..=count).contains(&(self.winners as usize)) {
            return Err(DrawError::Winners(count));
        }
        if !is_line(&self.title) {
            return Err(DrawError::Title);
        }
        let mut seen = BTreeSet::new();
        for (number, name) in (1..).zip(&self.entrants) {
            if name.is_empty() || name.trim() != name || !is_line(name) {
                return Err(DrawError::Name(number));
            }
            if !seen.insert(name) {
                return Err(DrawError::Twice(number, name.clone()));
            }
        }
        let bytes: usize = self.entrants.iter().map(String::len).sum();
        if bytes <= MAX_NAME_BYTES { Ok(()) } else { Err(DrawError::Size) }
    }

    pub fn terms(&self) -> Terms {
        let list = Digest::of("draw list", &(self.salt, &self.title, &self.entrants));
        Terms { organiser: self.organiser, list, winners: self.winners, round: self.round }
    }

    pub fn ranking(&self, randomness: &Digest) -> Vec<u32> {
        ranking(&self.terms().id().0, self.entrants.len(), randomness)
    }

    pub fn from_link(fragment: &str) -> Result<Self, DrawError> {
        let draw = Self::from_fragment(fragment)?;
        draw.check().map(|()| draw)
    }
}

/// The places of all entrants in the list, winners first. Each gets a ticket from a hash and the
/// tickets are sorted, so every order is equally likely.
pub fn ranking(id: &Digest, entrants: usize, randomness: &Digest) -> Vec<u32> {
    let mut places: Vec<u32> = (0..entrants as u32).collect();
    places.sort_by_cached_key(|place| Digest::of("draw ticket", &(id, randomness, place)));
    places
}
