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

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Election;

/// Why a file cannot be read, or cannot be counted as asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ReadError {
    /// From 1. Absent when no one line is at fault.
    pub line: Option<u32>,
    pub message: String,
}

impl ReadError {
    pub(crate) fn at(line: u32, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }

    pub(crate) fn whole(message: impl Into<String>) -> Self {
        Self { line: None, message: message.into() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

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
