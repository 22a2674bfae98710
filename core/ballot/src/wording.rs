//! The rules of titles, names and other text. None depends on the Unicode version, so all parties agree.

use std::collections::BTreeSet;

use crate::limits::{MAX_OPTION_CHARS, MAX_OPTIONS, MIN_OPTIONS};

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

pub(crate) fn check_prose(text: &str, max_chars: usize) -> Result<(), String> {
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
