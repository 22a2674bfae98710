//! What one CSV cell says about one option. Anything that is not plainly a rank, a yes or a no is no mark.

use super::text::whole_number;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Empty,
    /// A rank, or 1 and 0 for yes and no: only the whole file tells which.
    Number(u32),
    Yes,
    No,
    /// Unlike an empty cell, it does not put the option below those that are ranked.
    NoOpinion,
}

impl Cell {
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(number) = whole_number(text) {
            return Some(Cell::Number(number));
        }
        match text.to_ascii_lowercase().as_str() {
            "" | "-" | "–" | "na" | "n/a" | "#n/a" | "nan" | "null" | "undervote" | "skipped" => {
                Some(Cell::Empty)
            }
            "no opinion" => Some(Cell::NoOpinion),
            "x" | "y" | "yes" | "true" | "✓" | "✔" => Some(Cell::Yes),
            "n" | "no" | "false" => Some(Cell::No),
            text => ordinal(text).map(Cell::Number),
        }
    }
}

/// Whether text that is no mark could be a slip for one: `l`, `1.5`, `1E+00`, `two`, `Top choice`.
pub(super) fn is_near_mark(text: &str) -> bool {
    const WORDS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let is_figure = text.chars().all(|c| !c.is_alphabetic() && !matches!(c, '/' | ':' | '-'));
    let is_word = WORDS.iter().chain(&["overvote"]).any(|word| text.eq_ignore_ascii_case(word));
    let lower = text.to_ascii_lowercase();
    let is_phrase =
        ["choice", "preference", "rank"].iter().any(|noun| lower.split(' ').any(|word| word == *noun));
    let is_small = text.parse::<f64>().is_ok_and(|number| number.abs() < 1_000.0);
    is_word || is_phrase || is_small || text.chars().nth(if is_figure { 3 } else { 1 }).is_none()
}

/// `2nd`, `2nd choice` or `second choice`, in lower case.
pub(super) fn ordinal(text: &str) -> Option<u32> {
    const WORDS: [&str; 10] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    let word = [" choice", " preference"].iter().find_map(|noun| text.strip_suffix(noun)).unwrap_or(text);
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|suffix| word.strip_suffix(suffix));
    digits
        .and_then(whole_number)
        .or_else(|| WORDS.iter().zip(1..).find_map(|(&w, n)| (w == word).then_some(n)))
}
