//! From a file's bytes to text within the limits, with `\n` ending every line, and the small parsers that
//! all formats share.

use super::ReadError;
use crate::limits::{MAX_FILE_BYTES, MAX_FILE_LINES};
use crate::validate::is_hidden;

/// Bytes 0x80 to 0x9F in Windows-1252. Every other byte is its own code point.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";

/// Reads UTF-8, UTF-16 or, failing those, Windows-1252.
pub(super) fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::whole(format!(
            "the file is over the limit of {} MB",
            MAX_FILE_BYTES / 1_000_000
        )));
    }
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            return Err(ReadError::whole("this is a spreadsheet or an archive; save the ballots as CSV"));
        }
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).iter().map(windows_1252).collect(),
        },
    };
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        return Err(not_text());
    }
    if text.trim().is_empty() {
        return Err(ReadError::whole("the file is empty"));
    }
    if text.lines().nth(MAX_FILE_LINES).is_some() {
        return Err(ReadError::whole(format!("the file is over the limit of {MAX_FILE_LINES} lines")));
    }
    Ok(text)
}

fn not_text() -> ReadError {
    ReadError::whole("this is not a text file; save it as UTF-8, in the BLT, PrefLib or CSV format")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ReadError> {
    let (pairs, []) = bytes.as_chunks() else { return Err(not_text()) };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().map_err(|_| not_text())
}

fn windows_1252(&byte: &u8) -> char {
    let special = byte.checked_sub(0x80).and_then(|index| WINDOWS_1252.chars().nth(index.into()));
    special.unwrap_or(byte.into())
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
