//! Each thing that a client can want is an [`Query`]. The driver carries its requests to any relay,
//! and on an error goes on with another: a failed answer changes nothing.

use ostraka_wire::{Request, Response};

use crate::{
    answer::AnswerError,
    reader::{Reader, Source},
};

pub trait Query {
    /// What to ask next, or nothing when the query is done.
    fn request(&self) -> Option<Request>;

    /// Checks and takes the answer to the current request.
    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError>;
}
