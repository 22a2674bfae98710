//! Counts a poll's encoded ballots. One bad ballot never stops the count, and the result depends only on
//! the form, the set of ballots and the seed.

use serde::{Deserialize, Serialize};

use crate::count::{Swing, Swings, Terms};
use crate::{Amount, Form, Question, QuestionResult, Quorum};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    /// Every ballot given, spoiled ones included.
    pub ballots: u32,
    /// In a weighted poll, their weight together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<u32>,
    /// Ballots that do not decode. They count for no question.
    pub spoiled: u32,
    /// In a count of piles: for each question, the answers that do not decode. Empty if there are none at all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spoiled_answers: Vec<u32>,
    /// One result per question, in the form's order.
    pub questions: Vec<QuestionResult>,
    /// Each if the form has one. Nothing is decided unless both are reached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quorum: Option<Quorum>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight_quorum: Option<Quorum>,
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
    /// Counts every question of whole ballots, as rooms and polls of version 1 do. `seed` decides the lots, so nobody
    /// should know it before voting closes.
    ///
    /// A form that fails [`Form::validate`] has no valid ballots: all are spoiled and there are no results.
    pub fn tally<'a>(&self, ballots: impl IntoIterator<Item = &'a [u8]>, seed: &[u8; 32]) -> Tally {
        let mut ballots: Vec<&[u8]> = ballots.into_iter().take(u32::MAX as usize).collect();
        let total = ballots.len() as u32;
        ballots.retain(|ballot| self.decode(ballot).is_ok());
        self.count(total, &ballots, None, seed)
    }

    /// Counts a poll of version 2, with so many `members` on its roll at the close. An option that nobody ranked
    /// takes no seat.
    ///
    /// Each question was shuffled apart. A row is then unrelated answers side by side, so a bad answer spoils only its
    /// question, and a row of the wrong length is a bad answer to each.
    pub fn tally_piles<'a>(
        &self,
        rows: impl IntoIterator<Item = &'a [u8]>,
        members: u32,
        seed: &[u8; 32],
    ) -> Tally {
        let rows: Vec<&[u8]> = rows.into_iter().take(u32::MAX as usize).collect();
        self.count(rows.len() as u32, &rows, Some(members), seed)
    }

    /// Counts the rows that are left of `total` ballots, of which the others are spoiled. Version 1 has no `members`.
    fn count(&self, total: u32, rows: &[&[u8]], members: Option<u32>, seed: &[u8; 32]) -> Tally {
        let valid = self.validate().is_ok();
        let unspoiled = if valid { rows.len() as u32 } else { 0 };
        let result = |(question, index): (&Question, u16)| {
            let terms = Terms { needs_a_rank: members.is_some(), ..self.terms(question, index, seed) };
            let mut counted = 0;
            let answers = self.answers_to(index.into(), rows).inspect(|_| counted += 1);
            let result = question.kind.count_answers(answers, members.unwrap_or(total), terms);
            (result, unspoiled - counted)
        };
        let results = self.questions.iter().filter(|_| valid).zip(0..).map(result).collect();
        Tally { spoiled: total - unspoiled, ..self.tally_of(Amount::equal(total), results) }
    }

    pub(crate) fn terms(&self, question: &Question, index: u16, seed: &[u8; 32]) -> Terms {
        Terms {
            rule: question.rule,
            has_quorum: self.quorum.or(self.weight_quorum).is_some(),
            reopen: question.reopen,
            question: index,
            ..Terms::plain(seed)
        }
    }

    /// Applies the quorums to each question's result, which comes with its spoiled answers.
    pub(crate) fn tally_of(&self, voted: Amount, results: Vec<(QuestionResult, u32)>) -> Tally {
        let judge =
            |needed: Option<u32>, has: u32| needed.map(|needed| Quorum { needed, reached: has >= needed });
        let quorums = [judge(self.quorum, voted.heads), judge(self.weight_quorum, voted.weight)];
        let (mut questions, mut spoiled_answers): (Vec<_>, Vec<u32>) = results.into_iter().unzip();
        if quorums.iter().flatten().any(|quorum| !quorum.reached) {
            questions.iter_mut().for_each(QuestionResult::void_for_no_quorum);
        }
        if spoiled_answers.iter().all(|spoiled| *spoiled == 0) {
            spoiled_answers.clear();
        }
        let [quorum, weight_quorum] = quorums;
        Tally {
            ballots: voted.heads,
            weight: None,
            spoiled: 0,
            spoiled_answers,
            questions,
            quorum,
            weight_quorum,
            left_out: None,
        }
    }
}

impl Tally {
    /// The same tally of this form, saying what so many more ballots could have changed.
    #[must_use]
    pub fn lacking(self, form: &Form, ballots: u32) -> Self {
        let swing = Swing { fewer: 0, more: ballots };
        let could_change = self.doubts(form, Swings { votes: swing, heads: swing }, true);
        Self { left_out: (ballots > 0).then_some(LeftOut { ballots, could_change }), ..self }
    }

    /// For each question of this form. False only where its outcome is sure to be the same with up to `extra` of
    /// the counted ballots taken out, and up to `missing` of any kind put in, and with the roll smaller or larger by as
    /// many. Written answers decide nothing.
    pub fn could_decide(&self, form: &Form, extra: u32, missing: u32) -> Vec<bool> {
        self.could_decide_by_weight(form, Amount::equal(extra), Amount::equal(missing))
    }

    /// As [`Tally::could_decide`], where those ballots have up to these weights together.
    pub fn could_decide_by_weight(&self, form: &Form, extra: Amount, missing: Amount) -> Vec<bool> {
        let swings = Swings {
            votes: Swing { fewer: extra.weight, more: missing.weight },
            heads: Swing { fewer: extra.heads, more: missing.heads },
        };
        let has_swung = swings.votes.reach() > 0 || swings.heads.reach() > 0;
        self.doubts(form, swings, false).into_iter().map(|is_doubted| is_doubted && has_swung).collect()
    }

    fn doubts(&self, form: &Form, swings: Swings, minds_texts: bool) -> Vec<bool> {
        let (mut can_reach, mut can_miss) = (true, false);
        for (quorum, has, swing) in [
            (self.quorum, self.ballots, swings.heads),
            (self.weight_quorum, self.weight.unwrap_or(self.ballots), swings.votes),
        ] {
            let needed = quorum.map_or(0, |quorum| quorum.needed);
            can_reach &= has.saturating_add(swing.more) >= needed;
            can_miss |= has.saturating_sub(swing.fewer) < needed;
        }
        let is_doubted = |(question, result): (&Question, &QuestionResult)| match result {
            QuestionResult::Texts { .. } => minds_texts,
            QuestionResult::Count { count } => can_miss || !question.kind.is_safe_from(swings, count),
        };
        form.questions.iter().zip(&self.questions).map(|pair| can_reach && is_doubted(pair)).collect()
    }
}
