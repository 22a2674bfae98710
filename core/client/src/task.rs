//! The two runs of a query that puts something on the log: handing it over, and looking for it.

use ostraka_ledger::{Leaf, Refusal};
use ostraka_wire::{Reading, Request, Response};

use crate::{
    answer::{AnswerError, unexpected},
    reader::{Reader, Source},
};

#[derive(Clone, Copy)]
pub(super) enum Task {
    Submit,
    Look,
}

impl Task {
    /// `leaf` is where the submission will show.
    pub fn request(self, submission: impl FnOnce() -> Request, leaf: impl FnOnce() -> Leaf) -> Request {
        match self {
            Self::Submit => submission(),
            Self::Look => Request::Read { leaves: vec![leaf()], list: None },
        }
    }
}

/// Checks the answer to the task, and gives a look's reading.
pub(super) fn check_answer(
    task: Option<Task>,
    reader: &mut Reader,
    source: Source,
    response: Response,
) -> Result<Option<Box<Reading>>, AnswerError> {
    match (task, response) {
        (Some(Task::Submit), Response::Taken | Response::Refused(Refusal::Logged)) => Ok(None),
        (Some(Task::Look), Response::Reading(reading)) => {
            reader.check(source, &reading)?;
            Ok(Some(reading))
        }
        (_, response) => Err(unexpected(response)),
    }
}
