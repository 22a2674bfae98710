//! Counts a poll's encoded ballots. One bad ballot never stops the count, and the result depends only on
//! the form, the set of ballots and the seed.

use serde::{Deserialize, Serialize};

use crate::count::{self, Lots};
use crate::profile::{Ballot, Profile};
use crate::{Answer, Count, Form, Kind, Method, Question, Quorum, Rule};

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum QuestionResult {
    Count {
        count: Count,
    },
    /// Written answers sorted by their bytes. One that is empty or all white space is blank.
    Texts {
        texts: Vec<String>,
        blank: u32,
    },
}

impl Form {
    /// Counts every question. `seed` decides the lots, so nobody should know it before voting closes.
    ///
    /// A form that fails [`Form::validate`] has no valid ballots: all are spoiled and there are no results.
    pub fn tally<'a>(&self, ballots: impl IntoIterator<Item = &'a [u8]>, seed: &[u8; 32]) -> Tally {
        let valid = self.validate().is_ok();
        let mut piles: Vec<Pile> = self.questions.iter().filter(|_| valid).map(|_| Pile::default()).collect();
        let (mut total, mut spoiled) = (0, 0);
        for ballot in ballots.into_iter().take(u32::MAX as usize) {
            total += 1;
            match self.decode(ballot) {
                Ok(answers) if valid => piles.iter_mut().zip(answers).for_each(|(pile, a)| pile.add(a)),
                _ => spoiled += 1,
            }
        }
        let quorum = self.quorum.map(|needed| Quorum { needed, reached: total >= needed });
        let questions = (self.questions.iter().zip(piles).zip(0..))
            .map(|((question, pile), index)| pile.result(question, quorum, Lots::new(seed, index)))
            .collect();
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
            (None, QuestionResult::Count { count }) => match question.kind {
                Kind::YesNo => !count.is_answer_safe_from(ballots),
                _ => !count.are_winners_safe_from(ballots),
            },
        };
        let could_change = form.questions.iter().zip(&self.questions).map(could_change).collect();
        Self { left_out: (ballots > 0).then_some(LeftOut { ballots, could_change }), ..self }
    }
}

/// The answers to one question.
#[derive(Default)]
struct Pile {
    profile: Profile,
    texts: Vec<String>,
    blank_texts: u32,
}

impl Pile {
    fn add(&mut self, answer: Answer) {
        match answer {
            Answer::Choice { options } => self.profile.add(Ballot::from_groups(&[options]), 1),
            Answer::Ranking { ranks } => self.profile.add(Ballot::from_groups(&ranks), 1),
            Answer::Text { text } if text.trim().is_empty() => self.blank_texts += 1,
            Answer::Text { text } => self.texts.push(text),
        }
    }

    fn result(mut self, question: &Question, quorum: Option<Quorum>, lots: Lots) -> QuestionResult {
        let kind = &question.kind;
        let by = |method, seats| count::count(method, kind.options(), seats, &self.profile, lots);
        let mut count = match *kind {
            Kind::YesNo => count::yes_no(kind.options(), &self.profile),
            Kind::One { seats, .. } => by(Method::Plurality, seats),
            Kind::UpTo { seats, .. } => by(Method::Approval, seats),
            Kind::Ranked { method, seats, .. } => by(method.into(), seats),
            Kind::Text { .. } => {
                self.texts.sort_unstable();
                return QuestionResult::Texts { texts: self.texts, blank: self.blank_texts };
            }
        };
        if let Some(rule) = question.rule.or(quorum.map(|_| Rule::SIMPLE)).filter(|_| *kind == Kind::YesNo) {
            rule.apply(&mut count);
        }
        if quorum.is_some_and(|quorum| !quorum.reached) {
            count.void_for_no_quorum();
        }
        QuestionResult::Count { count }
    }
}
