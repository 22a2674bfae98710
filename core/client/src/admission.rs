//! Whether an organiser is admitted, and which mailers are.

use ostraka_ledger::{Leaf, OrganiserState, makers::Mailers};
use ostraka_machine::{Encoded, RulesVersion};
use ostraka_wire::{Request, Response};

use crate::{
    answer::{AnswerError, unexpected},
    query::Query,
    reader::{Leaves, Reader, Source},
};

pub struct Admission {
    organiser: Encoded,
    /// Under the first rules a relay may be of a release that knows no mailers, so they are asked for second.
    unread: Vec<Leaf>,
    pub is_admitted: bool,
    pub mailers: Mailers,
}

impl Admission {
    pub fn new(organiser: Encoded) -> Self {
        Self {
            organiser,
            unread: vec![Leaf::Organiser(organiser), Leaf::Succession],
            is_admitted: false,
            mailers: Mailers::default(),
        }
    }
}

impl Query for Admission {
    fn request(&self) -> Option<Request> {
        (!self.unread.is_empty()).then(|| Request::Read { leaves: self.unread.clone(), list: None })
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        let Response::Reading(reading) = response else { return Err(unexpected(response)) };
        reader.check(source, &reading)?;
        if self.unread == [Leaf::Mailers] {
            self.mailers = reading.leaf(0, Leaf::Mailers)?.unwrap_or_default();
            self.unread.clear();
        } else {
            let (state, rules) = (
                reading.leaf::<OrganiserState>(0, Leaf::Organiser(self.organiser))?,
                reader.learn_rules(&reading, 1)?,
            );
            self.is_admitted = state.is_some_and(|state| !state.is_revoked);
            self.unread = Vec::from_iter((rules >= RulesVersion::SECOND).then_some(Leaf::Mailers));
        }
        Ok(())
    }
}
