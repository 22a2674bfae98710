//! What one CSV cell says about one option. Anything that is not plainly a rank, a yes or a no is no mark.

use super::text::whole_number;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Empty,
    /// A rank, or 1 and 0 for yes and no: only the whole file tells which.
    Number(u32),
    Yes,
    No,
}

impl Cell {
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(number) = whole_number(text) {
            return Some(Cell::Number(number));
        }
        match text.to_ascii_lowercase().as_str() {
            "" | "-" | "–" | "na" | "n/a" | "#n/a" | "nan" | "null" => Some(Cell::Empty),
            "x" | "y" | "yes" | "true" | "✓" | "✔" => Some(Cell::Yes),
            "n" | "no" | "false" => Some(Cell::No),
            text => ordinal(text).map(Cell::Number),
        }
    }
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
