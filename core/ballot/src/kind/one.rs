//! Choose one option, counted by plurality.

use super::interface::{QuestionKind, QuestionResult, Terms};
use super::options::{check_list, encode_one_choice, parse_one_choice};
use crate::answer::profile_of;
use crate::{Answer, Count, Method};

pub(super) struct One<'a> {
    pub options: &'a [String],
    pub seats: u16,
}

impl<'a> QuestionKind<'a> for One<'a> {
    fn listed_options(&self) -> &'a [String] {
        self.options
    }

    fn check(&self) -> Result<(), String> {
        check_list(self.options, self.seats)
    }

    fn width(&self) -> usize {
        1
    }

    fn encode(&self, answer: &Answer) -> Result<Vec<u8>, String> {
        encode_one_choice(self.options.len(), answer)
    }

    fn parse(&self, field: &[u8]) -> Result<Answer, String> {
        Ok(parse_one_choice(field))
    }

    fn count(&self, answers: impl Iterator<Item = Answer>, terms: Terms) -> QuestionResult {
        let count =
            Count::new(Method::Plurality, self.options(), self.seats, &profile_of(answers), terms.lots);
        QuestionResult::Count { count }
    }

    fn blt_seats(&self) -> Option<u16> {
        Some(self.seats)
    }
}
