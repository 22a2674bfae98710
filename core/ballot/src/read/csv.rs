//! CSV with a heading per option and a row per ballot, holding either ranks or approvals. A layout that would
//! give a plausible but wrong count (no headings, a column per rank, a row of totals) is refused.

use super::ReadError;
use super::builder::{Builder, voters};
use super::cell::Cell;
use super::columns::{Columns, Survey, words};
use super::records::{Row, Rows};
use super::text::{quoted, whole_number};
use crate::profile::Mark;

pub(super) fn read(text: &str) -> Result<Builder, ReadError> {
    let mut builder = Builder::default();
    let mut rows = Rows::new(text);
    let header = find_header(&mut rows, &mut builder)?;
    let surveys = survey(&header, rows, &mut builder)?;
    let mut columns = Columns::classify(&header, &surveys)?;
    builder.notes.append(&mut columns.notes);
    let names: Vec<_> = columns.options.iter().map(|(_, name)| (header.line, name.clone())).collect();
    builder.set_options(&names)?;

    let mut seen = Seen::default();
    for row in Rows::new(text) {
        let row = row?;
        if row.line > header.line && is_ballot(&row, &header) {
            let marks = marks(&row, &header, &columns, &mut seen);
            // Options can be called "Choice 1, Choice 2", but only approvals under them are unambiguous.
            if (marks.is_err() || seen.rank.is_some()) && columns.are_ranks() {
                let cause = "the columns are ranks; give each option a column headed by its name";
                return Err(ReadError::at(header.line, cause));
            }
            let weight = columns.weight.map_or(Ok(1), |column| voters(row.line, row.cell(column)))?;
            builder.add(row.line, marks?, weight)?;
        }
    }
    match (seen.rank, seen.tick) {
        (Some(rank), Some(tick)) => {
            let cause =
                format!("line {rank} has a rank and line {tick} a yes or no; use one kind throughout");
            return Err(ReadError::at(rank.max(tick), cause));
        }
        (Some(_), None) => check_row_numbers(&header, &columns, &surveys, builder.has_ties())?,
        // A lone 1 among empty cells is as much a ranking as an approval.
        (None, tick) => builder.approvals = tick.is_some() || seen.zero || builder.has_ties(),
    }
    Ok(builder)
}

/// The first row with two filled cells. Rows above it are titles or comments.
fn find_header(rows: &mut Rows, builder: &mut Builder) -> Result<Row, ReadError> {
    let mut first_line = None;
    for row in rows {
        let row = row?;
        if is_comment(&row) || row.filled().nth(1).is_none() {
            if let Some(title) = row.filled().next().filter(|_| first_line.is_none()) {
                builder.title = title.trim_start_matches('#').into();
                first_line = Some(row.line);
            }
            continue;
        }
        let is_mark = |cell: &str| whole_number(cell).is_some_and(|rank| rank as usize <= row.cells.len());
        if row.filled().all(is_mark) {
            return Err(ReadError::at(
                row.line,
                "this looks like a ballot; add a row of option names above it",
            ));
        }
        if first_line.is_some() {
            builder.notes.push(format!("The text above the headings on line {} is not counted.", row.line));
        }
        return Ok(row);
    }
    Err(ReadError::at(
        first_line.unwrap_or(1),
        "found no row of option names; expected BLT, PrefLib, or CSV with one column per option",
    ))
}

/// `# text`, on a row that has no marks. A heading can be `#` or `#1`, and so can a ballot's id.
fn is_comment(row: &Row) -> bool {
    row.cell(0).starts_with("# ") && !row.filled().any(|cell| Cell::parse(cell).is_some())
}

/// Headings come again where two exports were joined.
fn is_ballot(row: &Row, header: &Row) -> bool {
    row.filled().next().is_some() && !is_comment(row) && row.cells != header.cells
}

/// Checks that every row has the header's shape, and gathers what tells the columns apart.
fn survey(header: &Row, rows: Rows, builder: &mut Builder) -> Result<Vec<Survey>, ReadError> {
    let width = header.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    let mut surveys = vec![Survey::default(); width];
    let mut empty_rows = 0;
    for row in rows {
        let row = row?;
        if !is_ballot(&row, header) {
            empty_rows += usize::from(row.cells.len() > 1 && row.filled().next().is_none());
            continue;
        }
        if row.cells.len() < width || row.cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            let (cells, line) = (row.cells.len(), header.line);
            let noun = if cells == 1 { "cell" } else { "cells" };
            let cause = format!("the row has {cells} {noun} but there are {width} headings on line {line}");
            return Err(ReadError::at(row.line, cause));
        }
        surveys.iter_mut().zip(&row.cells).for_each(|(survey, cell)| survey.see(cell, width));
    }
    if empty_rows > 0 {
        builder.notes.push(format!(
            "Empty rows are not ballots ({empty_rows} skipped); a row of zeros is a blank one."
        ));
    }
    Ok(surveys)
}

/// The kinds of mark met so far, with the first line of those that cannot be mixed.
#[derive(Default)]
struct Seen {
    /// A number above 1.
    rank: Option<u32>,
    /// A yes or a no.
    tick: Option<u32>,
    zero: bool,
}

fn marks(row: &Row, header: &Row, columns: &Columns, seen: &mut Seen) -> Result<Vec<Mark>, ReadError> {
    let is_total = |&column: &usize| {
        matches!(words(row.cell(column)).as_str(), "total" | "totals" | "sum" | "grand total")
    };
    if columns.ignored.iter().any(is_total) {
        return Err(ReadError::at(row.line, "this is a row of totals, not a ballot; remove it"));
    }
    let n = columns.options.len();
    let mut marks = Vec::new();
    for (&(column, _), option) in columns.options.iter().zip(0..) {
        match Cell::parse(row.cell(column)) {
            Some(Cell::Empty) => {}
            Some(Cell::Number(0)) => seen.zero = true,
            Some(Cell::Number(rank)) if rank as usize <= n => {
                seen.rank = seen.rank.or((rank > 1).then_some(row.line));
                marks.push(Mark { rank: rank as u16, option });
            }
            Some(tick @ (Cell::Yes | Cell::No)) => {
                seen.tick.get_or_insert(row.line);
                marks.extend((tick == Cell::Yes).then_some(Mark { rank: 1, option }));
            }
            _ => {
                let (cell, heading) = (quoted(row.cell(column)), quoted(header.cell(column)));
                let cause = format!(
                    "{cell} under {heading} is not a rank from 1 to {n}, a 0 or an empty cell; \
                     correct it, or remove the column if it is not an option"
                );
                return Err(ReadError::at(row.line, cause));
            }
        }
    }
    Ok(marks)
}

/// Refuses row numbers that are few enough to pass for ranks.
fn check_row_numbers(
    header: &Row,
    columns: &Columns,
    surveys: &[Survey],
    ties: bool,
) -> Result<(), ReadError> {
    // A true option can also run 1, 2, 3, 4 down the page, but row numbers collide with the ranks beside them.
    let numbered =
        |(column, _): &&(usize, String)| ties && surveys.get(*column).is_some_and(|s| s.counts_up(4));
    match columns.options.iter().find(numbered) {
        Some((_, name)) => Err(ReadError::at(
            header.line,
            format!(
                "{} looks like row numbers; head it \"id\", or reorder the rows if it is an option",
                quoted(name)
            ),
        )),
        None => Ok(()),
    }
}
