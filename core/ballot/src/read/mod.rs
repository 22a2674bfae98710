//! Readers for ballot files. A file is read whole or refused with its line and cause; no ballot is dropped,
//! and whatever is skipped or assumed is listed in the election's notes.

mod blt;
mod builder;
mod cell;
mod columns;
mod csv;
mod droop;
mod named;
mod preflib;
mod records;
mod text;

use crate::{Election, ReadError};

/// Reads a BLT, PrefLib or CSV file in UTF-8. The extension of `file_name` gives the format, or else the
/// contents do.
pub fn read_election(file_name: &str, bytes: &[u8]) -> Result<Election, ReadError> {
    let text = text::checked(bytes)?;
    let base_name = file_name.rsplit(['/', '\\']).next().unwrap_or_default();
    let (stem, extension) = base_name.rsplit_once('.').unwrap_or((base_name, ""));
    let read = match extension.to_ascii_lowercase().as_str() {
        "blt" => blt::read,
        "soc" | "soi" | "toc" | "toi" => preflib::read,
        "csv" | "tsv" => csv::read,
        _ if blt::recognises(&text) => blt::read,
        _ if preflib::recognises(&text) => preflib::read,
        _ => csv::read,
    };
    read(&text)?.finish(stem)
}
