//! Choose several options, counted by approval. Each option has a bit, from the least significant.

use super::interface::{QuestionKind, QuestionResult, Terms};
use super::options::{check_list, chosen_per_option};
use crate::answer::profile_of;
use crate::{Answer, Count, Method};

pub(super) struct UpTo<'a> {
    pub options: &'a [String],
    pub max: u16,
    pub seats: u16,
}

impl<'a> QuestionKind<'a> for UpTo<'a> {
    fn listed_options(&self) -> &'a [String] {
        self.options
    }

    fn check(&self) -> Result<(), String> {
        check_list(self.options, self.seats)?;
        let (max, n) = (self.max, self.options.len());
        if !(1..=n).contains(&usize::from(max)) {
            return Err(format!(
                "voters cannot choose up to {max}; set the number of choices from 1 to {n}."
            ));
        }
        Ok(())
    }

    fn width(&self) -> usize {
        self.options.len().div_ceil(8)
    }

    fn encode(&self, answer: &Answer) -> Result<Vec<u8>, String> {
        let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| (byte << 1) | bit);
        Ok(chosen_per_option(self.options.len(), self.max, answer)?.chunks(8).map(pack).collect())
    }

    fn parse(&self, field: &[u8]) -> Result<Answer, String> {
        let bits = field.iter().flat_map(|byte| (0..8).map(move |bit| (byte >> bit) & 1 == 1));
        Ok(Answer::Choice {
            options: bits.zip(0..).filter_map(|(set, option)| set.then_some(option)).collect(),
        })
    }

    fn count(&self, answers: impl Iterator<Item = Answer>, terms: Terms) -> QuestionResult {
        let count =
            Count::new(Method::Approval, self.options(), self.seats, &profile_of(answers), terms.lots);
        QuestionResult::Count { count }
    }

    fn blt_seats(&self) -> Option<u16> {
        Some(self.seats)
    }
}
