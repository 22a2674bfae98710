//! PrefLib's ordinal formats: soc, soi, toc and toi. The numbers of alternatives and voters in the header are
//! checked against the contents, so a file that was cut short is refused.

use super::builder::{Builder, Preferences, voters};
use super::text::{lines, quoted, whole_number};
use crate::ReadError;
use crate::limits::MAX_OPTIONS;
use crate::profile::Mark;
use crate::wording::single_spaced;

pub(super) const NAME: &str = "ALTERNATIVE NAME";

pub(super) fn recognises(text: &str) -> bool {
    lines(text).map_while(|(_, line)| line.strip_prefix('#')).any(|line| line.trim_start().starts_with(NAME))
}

pub(super) fn read(text: &str) -> Result<Builder, ReadError> {
    let mut builder = Builder::default();
    let mut header = Header::default();
    for (line, text) in lines(text) {
        if let Some((key, value)) = text.strip_prefix('#').and_then(|text| text.split_once(':')) {
            let key = single_spaced(key).to_ascii_uppercase();
            header.read(line, &key, value.trim()).map_err(|cause| ReadError::at(line, cause))?;
        }
    }
    if header.names.is_empty() {
        let line = lines(text).next().map_or(1, |(line, _)| line);
        return Err(ReadError::at(line, format!("the header has no lines such as \"# {NAME} 1: Ann\"")));
    }
    check_stated(header.alternatives, header.names.len(), "alternatives")?;
    builder.set_options(&header.names)?;

    for (line, text) in lines(text).filter(|(_, text)| !text.starts_with('#')) {
        let (count, order) = text.split_once(':').ok_or_else(|| {
            ReadError::at(line, "expected a count, a colon and an order, such as \"12: 3,1,2\"")
        })?;
        let count = voters(line, count.trim())?;
        let marks = ballot(order, &header.numbers).map_err(|cause| ReadError::at(line, cause))?;
        builder.add(line, marks, count)?;
    }
    check_stated(header.voters, builder.ballots() as usize, "voters")?;
    builder.title = header.title;
    Ok(builder)
}

/// A figure in the header.
#[derive(Clone, Copy)]
struct Stated {
    line: u32,
    value: u32,
}

#[derive(Default)]
struct Header {
    title: String,
    alternatives: Option<Stated>,
    voters: Option<Stated>,
    /// Each alternative's number in the file. Most files count from 1 and some from 0.
    numbers: Vec<u32>,
    names: Vec<(u32, String)>,
}

impl Header {
    fn read(&mut self, line: u32, key: &str, value: &str) -> Result<(), String> {
        let number =
            |text: &str| whole_number(text).ok_or_else(|| format!("{} is not a number", quoted(text)));
        match key {
            "TITLE" => self.title = value.into(),
            "NUMBER ALTERNATIVES" => self.alternatives = Some(Stated { line, value: number(value)? }),
            "NUMBER VOTERS" => self.voters = Some(Stated { line, value: number(value)? }),
            "DATA TYPE"
                if !["soc", "soi", "toc", "toi", ""].iter().any(|t| value.eq_ignore_ascii_case(t)) =>
            {
                return Err(format!("the data type is {}; use soc, soi, toc or toi", quoted(value)));
            }
            _ => {
                let Some(id) = key.strip_prefix(NAME) else { return Ok(()) };
                let id = number(id.trim())?;
                if self.numbers.contains(&id) {
                    return Err(format!("alternative {id} is named twice"));
                }
                if self.numbers.len() == MAX_OPTIONS {
                    return Err(format!("the file is over the limit of {MAX_OPTIONS} options"));
                }
                self.numbers.push(id);
                self.names.push((line, value.into()));
            }
        }
        Ok(())
    }
}

fn check_stated(stated: Option<Stated>, found: usize, what: &str) -> Result<(), ReadError> {
    match stated {
        Some(Stated { line, value }) if value as usize != found => Err(ReadError::at(
            line,
            format!("the header says {value} {what} but the file has {found}; correct one or the other"),
        )),
        _ => Ok(()),
    }
}

/// Reads an order such as `3,{1,4},2`.
fn ballot(order: &str, numbers: &[u32]) -> Result<Vec<Mark>, String> {
    let mut preferences = Preferences::new();
    let mut rest = order.trim();
    while !rest.is_empty() {
        let (group, after) = match rest.strip_prefix('{') {
            Some(inside) => {
                let (group, after) = inside.split_once('}').ok_or("a \"{\" has no closing \"}\"")?;
                let after = after.trim_start();
                (group, after.strip_prefix(',').unwrap_or(after))
            }
            None => rest.split_once(',').unwrap_or((rest, "")),
        };
        if !group.trim().is_empty() {
            preferences.push_rank(group.split(','), |number| numbers.iter().position(|&n| n == number))?;
        }
        rest = after.trim_start();
    }
    Ok(preferences.into_marks())
}
