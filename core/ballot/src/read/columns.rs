//! Decides what each CSV column holds. A column is set aside only if its heading says that it describes the
//! voter, or it has none; every other one is an option, and must then hold marks in every row.

use super::ReadError;
use super::cell::{Cell, ordinal};
use super::records::Row;
use super::text::{quoted, whole_number};

/// Headings that never name an option, alone or before "id", "no" or "number".
const NEVER_OPTIONS: &str = "id uuid index row voter ballot respondent response submission timestamp unnamed";
/// Words of headings that describe the voter, unless the column holds marks.
const VOTER_WORDS: &str = "id no nr number name first last full your email e mail address user username member \
    voter ballot date time timestamp stamp start end completion modified submitted created at comment comments \
    note notes remark remarks precinct ward";
const WEIGHTS: &str = "count weight votes voters ballots";

/// What a pass over the rows found in one column.
#[derive(Clone, Default)]
pub(super) struct Survey {
    filled: usize,
    /// Cells that are not marks, or are too large to be ranks.
    foreign: usize,
    first: Option<u32>,
    /// Some cell is not one more than the cell above.
    uneven: bool,
}

impl Survey {
    pub fn see(&mut self, text: &str, columns: usize) {
        let number = whole_number(text);
        if self.filled == 0 {
            self.first = number;
        }
        self.uneven |=
            number.is_none() || number != self.first.and_then(|n| n.checked_add(self.filled as u32));
        self.filled += usize::from(!text.is_empty());
        self.foreign += usize::from(match Cell::parse(text) {
            Some(Cell::Number(rank)) => rank as usize > columns,
            cell => cell.is_none(),
        });
    }

    /// The column counts up by one through at least `rows` rows.
    pub fn counts_up(&self, rows: usize) -> bool {
        !self.uneven && self.filled >= rows
    }
}

#[derive(Default)]
pub(super) struct Columns {
    /// Each option's column and name.
    pub options: Vec<(usize, String)>,
    /// The column that says how many voters cast each row.
    pub weight: Option<usize>,
    pub ignored: Vec<usize>,
    pub notes: Vec<String>,
}

impl Columns {
    pub fn classify(header: &Row, surveys: &[Survey]) -> Result<Self, ReadError> {
        let mut columns = Self::default();
        for (column, (heading, survey)) in header.cells.iter().zip(surveys).enumerate() {
            let key = words(heading);
            if heading.is_empty() && survey.filled == 0 {
                continue;
            } else if heading.is_empty() && survey.foreign == 0 && !survey.counts_up(2) {
                let cause = format!("column {} has marks but no heading; name its option", column + 1);
                return Err(ReadError::at(header.line, cause));
            } else if is_among(&key, WEIGHTS) && columns.weight.is_none() {
                columns.weight = Some(column);
                columns.notes.push(format!("Column {} gives each row's number of voters.", quoted(heading)));
            } else if describes_voter(heading, &key, survey) {
                columns.ignored.push(column);
                columns.notes.push(format!("Column {} ({}) is not an option.", column + 1, quoted(heading)));
            } else {
                columns.options.push((column, heading.clone()));
            }
        }
        columns.shorten_grid_headings();
        Ok(columns)
    }

    /// The headings are `Rank 1, Rank 2` or the like, so the cells name options and are not ranks.
    pub fn are_ranks(&self) -> bool {
        self.options.iter().all(|(_, heading)| {
            let key = words(heading);
            let mut prefixes = ["rank", "preference", "pref", "choice"].iter();
            ordinal(&key).is_some()
                || prefixes
                    .any(|prefix| key.strip_prefix(prefix).and_then(|n| whole_number(n.trim())).is_some())
        })
    }

    /// Online forms export a grid as `Question [Option]`, with the same question in every heading.
    fn shorten_grid_headings(&mut self) {
        let parts: Option<Vec<(&str, &str)>> =
            self.options.iter().map(|(_, heading)| heading.strip_suffix(']')?.split_once('[')).collect();
        let Some(parts) =
            parts.filter(|parts| parts.iter().zip(parts.iter().skip(1)).all(|(a, b)| a.0 == b.0))
        else {
            return;
        };
        let names: Vec<String> = parts.into_iter().map(|(_, name)| name.into()).collect();
        self.options.iter_mut().zip(names).for_each(|(option, name)| option.1 = name);
    }
}

fn describes_voter(heading: &str, key: &str, survey: &Survey) -> bool {
    // pandas heads its row numbers `Unnamed: 0`.
    let stem = ["id", "no", "number", " 0"].iter().find_map(|suffix| key.strip_suffix(suffix)).unwrap_or(key);
    let never_option = is_among(key, NEVER_OPTIONS) || is_among(stem.trim(), NEVER_OPTIONS);
    if never_option || matches!(heading, "" | "#" | "No." | "Nr.") {
        return true;
    }
    // An option called "No" or "Name" with a few mistyped cells must be reported, not set aside.
    let mostly_foreign = survey.foreign * 2 > survey.filled;
    let numbered = survey.counts_up(4) && key != "no";
    let unused = survey.filled == 0 && is_among(key, "comment comments notes remarks name email");
    (mostly_foreign || numbered || unused) && key.split(' ').all(|word| is_among(word, VOTER_WORDS))
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

/// A heading's words in lower case, without punctuation.
pub(super) fn words(heading: &str) -> String {
    let spaced = heading.to_ascii_lowercase().replace(|c: char| c.is_ascii_punctuation(), " ");
    crate::validate::single_spaced(&spaced)
}
