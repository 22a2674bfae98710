//! Counts a poll's encoded ballots. One bad ballot never stops the count, and the result depends only on
//! the form, the set of ballots and the seed.

use serde::{Deserialize, Serialize};

use crate::count::{Lots, Swing};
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
    /// In a count of piles: for each question, the answers that do not decode. Empty if there are none at all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spoiled_answers: Vec<u32>,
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
        let mut ballots: Vec<&[u8]> = ballots.into_iter().take(u32::MAX as usize).collect();
        let total = ballots.len() as u32;
        ballots.retain(|ballot| self.decode(ballot).is_ok());
        self.count(total, &ballots, seed)
    }

    /// As [`Form::tally`], where each question was shuffled apart. A row is then unrelated answers side by side,
    /// so a bad answer spoils only its question, and a row of the wrong length is a bad answer to each.
    pub fn tally_piles<'a>(&self, rows: impl IntoIterator<Item = &'a [u8]>, seed: &[u8; 32]) -> Tally {
        let rows: Vec<&[u8]> = rows.into_iter().take(u32::MAX as usize).collect();
        self.count(rows.len() as u32, &rows, seed)
    }

    /// Counts the rows that are left of `total` ballots, of which the others are spoiled.
    fn count(&self, total: u32, rows: &[&[u8]], seed: &[u8; 32]) -> Tally {
        let valid = self.validate().is_ok();
        let unspoiled = if valid { rows.len() as u32 } else { 0 };
        let quorum = self.quorum.map(|needed| Quorum { needed, reached: total >= needed });
        let result = |(question, index): (&Question, u16)| {
            let terms =
                Terms { rule: question.rule, has_quorum: quorum.is_some(), lots: Lots::new(seed, index) };
            let mut counted = 0;
            let answers = self.answers_to(index.into(), rows).inspect(|_| counted += 1);
            let mut result = question.kind.count(answers, terms);
            if quorum.is_some_and(|quorum| !quorum.reached) {
                result.void_for_no_quorum();
            }
            (result, unspoiled - counted)
        };
        let (questions, mut spoiled_answers): (_, Vec<u32>) =
            self.questions.iter().filter(|_| valid).zip(0..).map(result).unzip();
        if spoiled_answers.iter().all(|spoiled| *spoiled == 0) {
            spoiled_answers.clear();
        }
        Tally {
            ballots: total,
            spoiled: total - unspoiled,
            spoiled_answers,
            questions,
            quorum,
            left_out: None,
        }
    }
}

impl Tally {
    /// The same tally of this form, saying what so many more ballots could have changed.
    #[must_use]
    pub fn lacking(self, form: &Form, ballots: u32) -> Self {
        let could_change = self.doubts(form, Swing { fewer: 0, more: ballots }, true);
        Self { left_out: (ballots > 0).then_some(LeftOut { ballots, could_change }), ..self }
    }

    /// For each question of this form. False only where its outcome is sure to be the same with up to `extra` of
    /// the counted ballots taken out, and up to `missing` of any kind put in. Written answers decide nothing.
    pub fn could_decide(&self, form: &Form, extra: u32, missing: u32) -> Vec<bool> {
        let swing = Swing { fewer: extra, more: missing };
        let doubts = self.doubts(form, swing, false).into_iter();
        doubts.map(|is_doubted| is_doubted && swing.reach() > 0).collect()
    }

    fn doubts(&self, form: &Form, swing: Swing, minds_texts: bool) -> Vec<bool> {
        let needed = self.quorum.map_or(0, |quorum| quorum.needed);
        let can_reach = self.ballots.saturating_add(swing.more) >= needed;
        let can_miss = self.ballots.saturating_sub(swing.fewer) < needed;
        let is_doubted = |(question, result): (&Question, &QuestionResult)| match result {
            QuestionResult::Texts { .. } => minds_texts,
            QuestionResult::Count { count } => can_miss || !question.kind.is_safe_from(swing, count),
        };
        form.questions.iter().zip(&self.questions).map(|pair| can_reach && is_doubted(pair)).collect()
    }
}
