//! Splits CSV text into rows of trimmed cells, each with the line that it starts on. The delimiter is the one
//! that the file declares, or else the one under which its first rows look most like ballots.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::cell::Cell;
use crate::ReadError;

/// Far more than the options and any columns beside them, and few enough to bound a row's memory.
const MAX_CELLS: usize = 20_000;
/// On a draw, the later one is taken: a comma is the likeliest to be part of a cell.
const DELIMITERS: [u8; 4] = *b",|;\t";
const ROWS_SAMPLED: usize = 50;

pub(super) struct Row {
    pub line: u32,
    pub cells: Vec<String>,
}

impl Row {
    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

pub(super) struct Rows<'a> {
    reader: Reader,
    rest: &'a [u8],
    line: u32,
}

impl<'a> Rows<'a> {
    /// Finds the delimiter, and gives the rows from the start each time that it is called.
    pub fn of(text: &'a str) -> impl Fn() -> Self {
        let (rest, delimiter, line) = match text.as_bytes() {
            [b's', b'e', b'p', b'=', delimiter, b'\n', rest @ ..] => (rest, *delimiter, 2),
            all => (all, DELIMITERS.into_iter().max_by_key(|&it| Self::score(all, it)).unwrap_or(b','), 1),
        };
        move || Self::with(rest, delimiter, line)
    }

    /// Marks, then rows as wide as the one above, then cells.
    fn score(text: &'a [u8], delimiter: u8) -> (usize, usize, usize) {
        let (mut marks, mut even, mut cells, mut width) = (0, 0, 0, 0);
        let rows = Self::with(text, delimiter, 1).map_while(Result::ok).take(ROWS_SAMPLED);
        for row in rows.filter(|row| row.cells.len() > 1) {
            marks += row.filled().filter_map(Cell::parse).count();
            even += usize::from(std::mem::replace(&mut width, row.cells.len()) == row.cells.len());
            cells += row.cells.len();
        }
        (marks, even, cells)
    }

    fn with(rest: &'a [u8], delimiter: u8, line: u32) -> Self {
        Self { reader: ReaderBuilder::new().delimiter(delimiter).build(), rest, line }
    }

    fn advance(&mut self, bytes: usize) {
        let (taken, rest) = self.rest.split_at(bytes.min(self.rest.len()));
        self.line += taken.iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.rest = rest;
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(self.rest.iter().take_while(|&&byte| byte == b'\n').count());
        let mut row = Row { line: self.line, cells: Vec::new() };
        let (mut cell, mut buffer) = (Vec::new(), [0; 256]);
        while row.cells.len() < MAX_CELLS {
            // The parser opens a quotation only at the very start of a cell, and people type `a, "b"`.
            let spaces = self.rest.iter().take_while(|&&byte| byte == b' ' && cell.is_empty()).count();
            if self.rest.get(spaces) == Some(&b'"') {
                self.advance(spaces);
            }
            let (result, read, written) = self.reader.read_field(self.rest, &mut buffer);
            self.advance(read);
            cell.extend(buffer.iter().take(written));
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    row.cells.push(String::from_utf8_lossy(&cell).trim().into());
                    cell.clear();
                    if record_end {
                        return Some(Ok(row));
                    }
                }
            }
        }
        self.rest = &[];
        Some(Err(ReadError::at(row.line, format!("the row has over {MAX_CELLS} cells"))))
    }
}
