//! A file's text within the limits, with `\n` ending every line, and the small parsers that all formats share.

use crate::ReadError;
use crate::limits::{MAX_FILE_BYTES, MAX_FILE_LINES};
use crate::wording::is_hidden;

pub(super) fn checked(bytes: &[u8]) -> Result<String, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::whole(format!(
            "the file is over the limit of {} MB",
            MAX_FILE_BYTES / 1_000_000
        )));
    }
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or_else(|| {
        ReadError::whole("this is not a text file; save it as UTF-8, in the BLT, PrefLib or CSV format")
    })?;
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    if text.trim().is_empty() {
        return Err(ReadError::whole("the file is empty"));
    }
    if text.lines().nth(MAX_FILE_LINES).is_some() {
        return Err(ReadError::whole(format!("the file is over the limit of {MAX_FILE_LINES} lines")));
    }
    Ok(text)
}

/// The lines that are not blank, trimmed, with their numbers.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// A whole number, also as spreadsheets write one: `3.0`, `3,00`. Three zeros could be thousands, so `3.000`
/// is not accepted.
pub(super) fn whole_number(text: &str) -> Option<u32> {
    let (digits, zeros) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let plain = digits.bytes().all(|b| b.is_ascii_digit()) && zeros.bytes().all(|b| b == b'0');
    if plain && zeros.len() != 3 { digits.parse().ok() } else { None }
}

/// A piece of the file, quoted, short and safe to print in a message.
pub(super) fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let ellipsis = if text.chars().nth(MAX_CHARS).is_some() { "…" } else { "" };
    format!("\"{}{ellipsis}\"", printable(text, MAX_CHARS))
}

/// The start of `text` on one line, with spaces for control characters.
pub(super) fn printable(text: &str, max_chars: usize) -> String {
    text.chars().take(max_chars).map(|c| if c.is_control() || is_hidden(c) { ' ' } else { c }).collect()
}
