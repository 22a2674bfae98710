//! A voter's answers and their bytes. The encoding is canonical: a ballot has exactly one byte string, and
//! every other string is refused.

use serde::{Deserialize, Serialize};

use crate::limits::{MAX_BALLOT_BYTES, MAX_OPTIONS, MAX_QUESTIONS};
use crate::validate::check_printable;
use crate::{Form, Kind};

/// The answer to one question. Options are indices from 0, and an empty answer is blank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Answer {
    /// For `YesNo`, `One` and `UpTo`. The order has no meaning; decoding gives it ascending.
    Choice {
        options: Vec<u16>,
    },
    /// Groups of equally ranked options, best first. Decoding gives each group ascending.
    Ranking {
        ranks: Vec<Vec<u16>>,
    },
    Text {
        text: String,
    },
}

/// Why answers or bytes are not a ballot of this form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct AnswerError {
    /// The index of the question at fault, from 0.
    pub question: Option<usize>,
    /// A whole sentence, which numbers questions from 1.
    pub message: String,
}

impl AnswerError {
    fn whole(message: String) -> Self {
        Self { question: None, message }
    }

    fn at(index: usize, cause: &str) -> Self {
        Self { question: Some(index), message: format!("Question {}: {cause}.", index + 1) }
    }
}

impl Form {
    /// Encodes one answer per question as exactly [`Form::width`] bytes.
    pub fn encode(&self, answers: &[Answer]) -> Result<Vec<u8>, AnswerError> {
        let mut ballot = Vec::with_capacity(self.bounded_width()?);
        let (given, asked) = (answers.len(), self.questions.len());
        if given != asked {
            return Err(AnswerError::whole(format!(
                "There are {given} answers to {asked} questions; give one each, blank if need be."
            )));
        }
        for (index, (question, answer)) in self.questions.iter().zip(answers).enumerate() {
            ballot.extend(encode(&question.kind, answer).map_err(|cause| AnswerError::at(index, &cause))?);
        }
        Ok(ballot)
    }

    /// Accepts exactly the byte strings that [`Form::encode`] produces.
    pub fn decode(&self, ballot: &[u8]) -> Result<Vec<Answer>, AnswerError> {
        let (given, width) = (ballot.len(), self.bounded_width()?);
        if given != width {
            return Err(AnswerError::whole(format!(
                "The ballot has {given} bytes; this poll's have {width}."
            )));
        }
        let mut bytes = ballot.iter().copied();
        let answers = self.questions.iter().enumerate().map(|(index, question)| {
            let field: Vec<u8> = bytes.by_ref().take(question.kind.width()).collect();
            decode(&question.kind, &field).map_err(|cause| AnswerError::at(index, &cause))
        });
        answers.collect()
    }

    /// The part of validation that the encoding relies on, cheap enough to repeat for every ballot.
    fn bounded_width(&self) -> Result<usize, AnswerError> {
        let width = self.width();
        let fits = width <= MAX_BALLOT_BYTES
            && self.questions.len() <= MAX_QUESTIONS
            && self.questions.iter().all(|question| question.kind.option_count() <= MAX_OPTIONS);
        if fits {
            Ok(width)
        } else {
            Err(AnswerError::whole("The poll is too large to have ballots.".into()))
        }
    }
}

fn encode(kind: &Kind, answer: &Answer) -> Result<Vec<u8>, String> {
    let n = kind.option_count();
    match (kind, answer) {
        (Kind::YesNo | Kind::One { .. }, Answer::Choice { options }) => {
            check_at_most(options, 1)?;
            let chosen = rank_per_option(n, [options])?.iter().position(|&rank| rank != 0);
            Ok(vec![chosen.map_or(0, |option| option as u8 + 1)])
        }
        (Kind::UpTo { max, .. }, Answer::Choice { options }) => {
            check_at_most(options, *max)?;
            let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| (byte << 1) | bit);
            Ok(rank_per_option(n, [options])?.chunks(8).map(pack).collect())
        }
        (Kind::Ranked { ties, .. }, Answer::Ranking { ranks }) => {
            if ranks.iter().any(Vec::is_empty) {
                return Err("a rank is empty; close the gap".into());
            }
            if !ties && ranks.iter().any(|group| group.len() > 1) {
                return Err("two options share a rank; give each its own".into());
            }
            if ranks.len() > n {
                return Err(format!("there are more ranks than the {n} options"));
            }
            rank_per_option(n, ranks)
        }
        (Kind::Text { max_bytes }, Answer::Text { text }) => {
            let (given, max) = (text.len(), usize::from(*max_bytes));
            if given > max {
                return Err(format!("the answer takes {given} bytes; shorten it to {max}"));
            }
            check_printable(text).map_err(|cause| format!("the answer {cause}"))?;
            Ok(text.bytes().chain(std::iter::repeat(0)).take(max).collect())
        }
        (Kind::Ranked { .. }, _) => Err("the answer must be a ranking".into()),
        (Kind::Text { .. }, _) => Err("the answer must be text".into()),
        _ => Err("the answer must be a choice".into()),
    }
}

fn check_at_most(chosen: &[u16], max: u16) -> Result<(), String> {
    if chosen.len() > usize::from(max) {
        return Err(format!("{} options are chosen; choose at most {max}", chosen.len()));
    }
    Ok(())
}

/// Each of the `n` options' rank from 1, or 0 if it is in no group.
fn rank_per_option<'a>(n: usize, groups: impl IntoIterator<Item = &'a Vec<u16>>) -> Result<Vec<u8>, String> {
    let mut ranks = vec![0; n];
    for (group, rank) in groups.into_iter().zip(1..=u8::MAX) {
        for &option in group {
            let number = u32::from(option) + 1;
            match ranks.get_mut(usize::from(option)) {
                None => return Err(format!("there is no option {number}; choose among the {n} listed")),
                Some(slot @ 0) => *slot = rank,
                Some(_) => return Err(format!("option {number} is marked twice; mark it once")),
            }
        }
    }
    Ok(ranks)
}

fn decode(kind: &Kind, field: &[u8]) -> Result<Answer, String> {
    let answer = match kind {
        Kind::YesNo | Kind::One { .. } => {
            Answer::Choice { options: field.iter().filter_map(|&b| u16::from(b).checked_sub(1)).collect() }
        }
        Kind::UpTo { .. } => {
            let bits = field.iter().flat_map(|byte| (0..8).map(move |bit| (byte >> bit) & 1 == 1));
            Answer::Choice {
                options: bits.zip(0..).filter_map(|(set, option)| set.then_some(option)).collect(),
            }
        }
        Kind::Ranked { .. } => {
            let mut ranks = vec![Vec::new(); field.iter().max().map_or(0, |&last| usize::from(last))];
            for (&rank, option) in field.iter().zip(0..) {
                if let Some(group) = usize::from(rank).checked_sub(1).and_then(|at| ranks.get_mut(at)) {
                    group.push(option);
                }
            }
            Answer::Ranking { ranks }
        }
        Kind::Text { .. } => {
            let text = str::from_utf8(field).map_err(|_| "the answer is not UTF-8")?;
            Answer::Text { text: text.trim_end_matches('\0').into() }
        }
    };
    // Parsing loses nothing, so the encoder's checks are exactly those that make the bytes canonical.
    encode(kind, &answer)?;
    Ok(answer)
}
