//! Counts a poll's encoded ballots. One bad ballot never stops the count, and the result depends only on
//! the form, the set of ballots and the seed.

use serde::{Deserialize, Serialize};

use crate::count::Lots;
use crate::kind::Terms;
use crate::{Form, Question, QuestionResult, Quorum};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    /// Every ballot given, spoiled ones included.
    pub ballots: u32,
    /// Ballots that do not decode. They count for no question.
    pub spoiled: u32,
    /// One result per question, in the form's order.
    pub questions: Vec<QuestionResult>,
    /// If the form has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quorum: Option<Quorum>,
    /// If a room's count lacks some seats' ballots.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left_out: Option<LeftOut>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LeftOut {
    pub ballots: u32,
    /// For each question. False only where its outcome is sure to be the same whatever those ballots said.
    pub could_change: Vec<bool>,
}

impl Form {
    /// Counts every question. `seed` decides the lots, so nobody should know it before voting closes.
    ///
    /// A form that fails [`Form::validate`] has no valid ballots: all are spoiled and there are no results.
    pub fn tally<'a>(&self, ballots: impl IntoIterator<Item = &'a [u8]>, seed: &[u8; 32]) -> Tally {
        let valid = self.validate().is_ok();
        let mut total = 0;
        let ballots: Vec<&[u8]> = (ballots.into_iter().take(u32::MAX as usize))
            .inspect(|_| total += 1)
            .filter(|ballot| valid && self.decode(ballot).is_ok())
            .collect();
        let spoiled = total - ballots.len() as u32;
        let quorum = self.quorum.map(|needed| Quorum { needed, reached: total >= needed });
        let result = |(question, index): (&Question, u16)| {
            let terms =
                Terms { rule: question.rule, has_quorum: quorum.is_some(), lots: Lots::new(seed, index) };
            let mut result = question.kind.count(self.answers_to(index.into(), &ballots), terms);
            if quorum.is_some_and(|quorum| !quorum.reached) {
                result.void_for_no_quorum();
            }
            result
        };
        let questions = self.questions.iter().filter(|_| valid).zip(0..).map(result).collect();
        Tally { ballots: total, spoiled, questions, quorum, left_out: None }
    }
}

impl Tally {
    /// The same tally of this form, saying what so many more ballots could have changed.
    #[must_use]
    pub fn lacking(self, form: &Form, ballots: u32) -> Self {
        let missed = self.quorum.filter(|quorum| !quorum.reached);
        let could_change = |(question, result): (&Question, &QuestionResult)| match (missed, result) {
            (Some(quorum), _) => self.ballots.saturating_add(ballots) >= quorum.needed,
            (None, QuestionResult::Texts { .. }) => true,
            (None, QuestionResult::Count { count }) => !question.kind.is_safe_from(ballots, count),
        };
        let could_change = form.questions.iter().zip(&self.questions).map(could_change).collect();
        Self { left_out: (ballots > 0).then_some(LeftOut { ballots, could_change }), ..self }
    }
}
