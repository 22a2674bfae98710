//! The rules of a usable form. A form that passes can be shown, answered and counted, and every refusal
//! names the question and the remedy. No rule depends on the Unicode version, so all parties agree.

use std::collections::BTreeSet;

use crate::limits::*;
use crate::{Form, Kind, Question, RankedMethod};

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
    let (options, seats) = match &question.kind {
        Kind::YesNo => return Ok(()),
        Kind::Text { max_bytes } if (1..=MAX_TEXT_BYTES).contains(&usize::from(*max_bytes)) => return Ok(()),
        Kind::Text { .. } => {
            return Err(format!("set the answer's length from 1 to {MAX_TEXT_BYTES} bytes."));
        }
        Kind::One { options, seats }
        | Kind::UpTo { options, seats, .. }
        | Kind::Ranked { options, seats, .. } => (options, *seats),
    };
    let n = options.len();
    check_option_count(n).map_err(|cause| format!("{cause}."))?;
    check_option_names(options).map_err(|(_, cause)| format!("{cause}."))?;
    if !(1..=n).contains(&usize::from(seats)) {
        return Err(format!("there cannot be {seats} winners; set the number of winners from 1 to {n}."));
    }
    match question.kind {
        Kind::UpTo { max, .. } if !(1..=n).contains(&usize::from(max)) => {
            Err(format!("voters cannot choose up to {max}; set the number of choices from 1 to {n}."))
        }
        Kind::Ranked { method: RankedMethod::Irv, .. } if seats > 1 => {
            Err("instant runoff finds one winner; use STV for several.".into())
        }
        _ => Ok(()),
    }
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
        Some(_) if *kind != Kind::YesNo => {
            Err("only a yes/no question can pass or fail; remove its rule.".into())
        }
        Some(rule) => rule.check(),
        None => Ok(()),
    }
}

pub(crate) fn check_option_count(n: usize) -> Result<(), String> {
    match n {
        MIN_OPTIONS..=MAX_OPTIONS => Ok(()),
        0..MIN_OPTIONS => Err(format!("there are too few options; list at least {MIN_OPTIONS}")),
        _ => Err(format!("there are {n} options; keep at most {MAX_OPTIONS}")),
    }
}

/// On failure, gives the index of the first bad name with the cause.
pub(crate) fn check_option_names(options: &[String]) -> Result<(), (usize, String)> {
    let mut seen = BTreeSet::new();
    for (index, name) in options.iter().enumerate() {
        check_label(name, MAX_OPTION_CHARS)
            .map_err(|cause| (index, format!("option {} {cause}", index + 1)))?;
        if !seen.insert(single_spaced(name).to_ascii_lowercase()) {
            return Err((index, format!("\"{name}\" is listed twice; rename or remove one")));
        }
    }
    Ok(())
}

/// The rules of a question's options, for any list of names.
pub fn check_names(names: &[String]) -> Result<(), String> {
    check_option_names(names).map_err(|(_, cause)| cause)
}

/// One line that is not empty. The error continues a sentence about the text.
pub fn check_label(text: &str, max_chars: usize) -> Result<(), String> {
    if text.trim().is_empty() {
        return Err("is empty; fill it in".into());
    }
    if text.contains(['\n', '\t']) {
        return Err("has a line break or a tab; use a space".into());
    }
    check_prose(text, max_chars)
}

fn check_prose(text: &str, max_chars: usize) -> Result<(), String> {
    let chars = text.chars().count();
    if chars > max_chars {
        return Err(format!("has {chars} characters; shorten it to {max_chars}"));
    }
    check_printable(text)
}

pub(crate) fn check_printable(text: &str) -> Result<(), String> {
    match text.chars().find(|&c| is_hidden(c)) {
        Some(c) => Err(format!("has a hidden control character (U+{:04X}); type it again", u32::from(c))),
        None => Ok(()),
    }
}

/// Control characters other than tab and line feed, and the two overrides that make text read backwards.
pub(crate) fn is_hidden(c: char) -> bool {
    (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{202D}' | '\u{202E}')
}

/// Trims, and turns each run of white space into one space.
pub(crate) fn single_spaced(text: &str) -> String {
    let mut spaced = String::new();
    for word in text.split_whitespace() {
        if !spaced.is_empty() {
            spaced.push(' ');
        }
        spaced.push_str(word);
    }
    spaced
}
