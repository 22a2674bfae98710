//! Reads one shelf from its certified head back to its start, or to a part that is known.

use ostraka_ledger::shelf::Shelf;
use ostraka_machine::chain::Chain;
use ostraka_wire::{Request, Response};

use crate::answer::{AnswerError, unexpected, verify};

pub struct Download {
    pub shelf: Shelf,
    /// The chain of the pieces that are still missing.
    unread: Chain,
    /// How many of the first pieces are not wanted.
    known: u32,
    /// The last first.
    pieces: Vec<Vec<u8>>,
}

impl Download {
    pub fn new(shelf: Shelf, certified: Chain) -> Self {
        Self::after(shelf, 0, certified)
    }

    pub fn after(shelf: Shelf, known: u32, certified: Chain) -> Self {
        Self { shelf, unread: certified, known, pieces: Vec::new() }
    }

    pub fn request(&self) -> Option<Request> {
        (self.unread.length > self.known).then_some(Request::Pieces(
            self.shelf,
            self.known,
            self.unread.length,
        ))
    }

    /// Returns how many bytes the answer brought.
    pub fn accept(&mut self, response: Response) -> Result<usize, AnswerError> {
        let Response::Pieces(pieces, head) = response else { return Err(unexpected(response)) };
        let before = Chain::new(self.unread.length.saturating_sub(pieces.len() as u32), head);
        let rebuilt = pieces.iter().rev().fold(before, |chain, piece| chain.push(piece));
        verify(
            !pieces.is_empty() && rebuilt == self.unread && before.length >= self.known,
            "part of the log",
        )?;
        let bytes = pieces.iter().map(Vec::len).sum();
        self.unread = before;
        self.pieces.extend(pieces);
        Ok(bytes)
    }

    /// In order, once nothing is left to ask for.
    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.pieces.iter().rev().map(Vec::as_slice)
    }

    pub fn joined(&self) -> Vec<u8> {
        self.pieces().collect::<Vec<_>>().concat()
    }
}
