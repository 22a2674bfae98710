//! The rules of a usable form. A form that passes can be shown, answered and counted, and every refusal
//! names the question and the remedy.

use crate::limits::*;
use crate::wording::{check_label, check_prose};
use crate::{Form, Question};

/// Why a form cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FormError {
    /// The index of the question at fault, from 0.
    pub question: Option<usize>,
    /// A whole sentence for the organiser, which numbers questions from 1.
    pub message: String,
}

impl Form {
    /// Checks every rule and limit, and reports the first that is broken.
    pub fn validate(&self) -> Result<(), FormError> {
        let whole = |message| FormError { question: None, message };
        self.check_heading().map_err(whole)?;
        for (index, question) in self.questions.iter().enumerate() {
            check_question(question).map_err(|cause| FormError {
                question: Some(index),
                message: format!("Question {}: {cause}", index + 1),
            })?;
        }
        self.check_size().map_err(whole)
    }

    fn check_heading(&self) -> Result<(), String> {
        check_label(&self.title, MAX_TITLE_CHARS).map_err(|cause| format!("The title {cause}."))?;
        check_prose(&self.description, MAX_DESCRIPTION_CHARS)
            .map_err(|cause| format!("The description {cause}."))?;
        match self.questions.len() {
            0 => Err("The poll has no questions; add one.".into()),
            1..=MAX_QUESTIONS => Ok(()),
            n => Err(format!("The poll has {n} questions; keep at most {MAX_QUESTIONS}.")),
        }
    }

    fn check_size(&self) -> Result<(), String> {
        let width = self.width();
        if width > MAX_BALLOT_BYTES {
            return Err(format!(
                "A ballot would take {width} bytes and the limit is {MAX_BALLOT_BYTES}; \
                 allow shorter written answers or remove a question."
            ));
        }
        let wording = self
            .questions
            .iter()
            .flat_map(|q| q.kind.listed_options().iter().chain(&q.statements).chain([&q.prompt]));
        let bytes: usize = wording.chain([&self.title, &self.description]).map(String::len).sum();
        if bytes > MAX_FORM_BYTES {
            return Err(format!(
                "The poll's wording takes {bytes} bytes and the limit is {MAX_FORM_BYTES}; \
                 shorten it or split the poll."
            ));
        }
        Ok(())
    }
}

fn check_question(question: &Question) -> Result<(), String> {
    check_label(&question.prompt, MAX_PROMPT_CHARS).map_err(|cause| format!("the wording {cause}."))?;
    check_extras(question)?;
    question.kind.check()
}

fn check_extras(Question { kind, statements, shuffle, rule, .. }: &Question) -> Result<(), String> {
    let options = kind.listed_options().len();
    if !statements.is_empty() && statements.len() != options {
        return Err(format!(
            "it has {} statements for {options} options; give one each, or none.",
            statements.len()
        ));
    }
    for (statement, number) in statements.iter().zip(1..) {
        check_prose(statement, MAX_STATEMENT_CHARS)
            .map_err(|cause| format!("statement {number} {cause}."))?;
    }
    match rule {
        _ if *shuffle && options == 0 => Err("it has no list of options to shuffle.".into()),
        Some(_) if !kind.takes_rule() => {
            Err("only a yes/no question can pass or fail; remove its rule.".into())
        }
        Some(rule) => rule.check(),
        None => Ok(()),
    }
}
