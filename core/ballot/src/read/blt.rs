//! The BLT format (Hill, Wichmann and Woodall, "Algorithm 123"), with the usual extensions: `#` comments,
//! ballot ids, `=` for equal ranks, `-` for a skipped one, and Droop's options. Withdrawn candidates leave
//! the options and every ballot, as if they had never stood.

use std::collections::BTreeSet;

use super::builder::{Builder, Preferences, voters};
use super::droop::Preamble;
use super::preflib;
use super::text::{lines, quoted, whole_number};
use crate::ReadError;
use crate::limits::MAX_OPTIONS;
use crate::profile::Mark;
use crate::wording::check_option_count;

pub(super) fn recognises(text: &str) -> bool {
    content(text).next().is_some_and(|(_, line)| header(line).is_some())
}

pub(super) fn read(text: &str) -> Result<Builder, ReadError> {
    let mut lines = content(text).peekable();
    let (mut last, first) = lines.next().unwrap_or((1, ""));
    let (candidates, seats) = header(first).ok_or_else(|| {
        ReadError::at(last, "a BLT file starts with the numbers of candidates and seats, such as \"8 3\"")
    })?;
    check_option_count(candidates).map_err(|cause| ReadError::at(last, cause))?;
    if !(1..=candidates).contains(&seats) {
        return Err(ReadError::at(last, format!("{candidates} candidates cannot fill {seats} seats")));
    }
    let mut builder = Builder::default();
    builder.seats = Some(seats as u16);

    let mut preamble = Preamble::new(candidates);
    while let Some((line, text)) = lines.next_if(|(_, text)| text.starts_with(['-', '['])) {
        preamble.read(uncommented(text)).map_err(|cause| ReadError::at(line, cause))?;
    }
    builder.notes.extend(preamble.notes.iter().cloned());
    let withdrawn = &preamble.withdrawn;

    loop {
        let Some((line, text)) = lines.next().filter(|(_, text)| !text.starts_with(['"', '“'])) else {
            return Err(ReadError::at(
                last,
                "the ballots stop here without the line \"0\" that must end them",
            ));
        };
        last = line;
        let text = without_id(uncommented(text));
        if text == "0" {
            break;
        }
        let (weight, preferences) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let weight = voters(line, weight)?;
        let marks = ballot(preferences, &preamble).map_err(|cause| ReadError::at(line, cause))?;
        builder.add(line, standing(marks, withdrawn), weight)?;
    }

    let rest: Vec<_> = lines.take(candidates + 2).collect();
    let names = match commented_names(text, candidates) {
        Some(names) if rest.len() < 2 && !rest.iter().any(|(_, line)| is_ballot(line)) => {
            let title = rest.first().and_then(|(_, line)| strings(line).ok()?.pop());
            builder.title = title.unwrap_or_default();
            names
        }
        _ => read_names(&rest, candidates, last, &mut builder)?,
    };
    let mut options = Vec::new();
    for (name, index) in names.into_iter().zip(0..) {
        if withdrawn.contains(&index) {
            builder.notes.push(format!("{} withdrew and is left out of the count.", quoted(&name.1)));
        } else {
            options.push(name);
        }
    }
    builder.set_options(&options)?;
    Ok(builder)
}

/// Without the empty cells that a spreadsheet leaves at the end of each line.
fn trimmed(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let is_padding = |c: char| c == ',' || c == ';' || c.is_whitespace();
    let trimmed = lines(text).map(move |(number, line)| (number, line.trim_end_matches(is_padding)));
    trimmed.filter(|(_, line)| !line.is_empty())
}

fn content(text: &str) -> impl Iterator<Item = (u32, &str)> {
    trimmed(text).filter(|(_, line)| !line.starts_with('#'))
}

/// The names, if each candidate has one in a comment such as PrefLib's `# ALTERNATIVE NAME 1: Ann`.
fn commented_names(text: &str, candidates: usize) -> Option<Vec<(u32, String)>> {
    let mut names = vec![None; candidates];
    for (line, text) in trimmed(text) {
        let named = text.strip_prefix('#').and_then(|text| text.trim_start().strip_prefix(preflib::NAME));
        if let Some((number, name)) = named.and_then(|text| text.split_once(':')) {
            let slot = names.get_mut((whole_number(number.trim())? as usize).checked_sub(1)?)?;
            if slot.replace((line, strings(name.trim()).ok()?.join(" "))).is_some() {
                return None;
            }
        }
    }
    Some(without_parties(&names.into_iter().collect::<Option<Vec<_>>>()?))
}

fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn without_id(line: &str) -> &str {
    line.strip_prefix('(').and_then(|rest| rest.split_once(')')).map_or(line, |(_, rest)| rest.trim())
}

fn header(line: &str) -> Option<(usize, usize)> {
    let mut numbers = uncommented(line).split_whitespace().map(whole_number);
    match (numbers.next()??, numbers.next()??, numbers.next()) {
        (candidates, seats, None) => Some((candidates as usize, seats as usize)),
        _ => None,
    }
}

fn ballot(text: &str, preamble: &Preamble) -> Result<Vec<Mark>, String> {
    let mut words = text.split_whitespace();
    if words.next_back().and_then(whole_number) != Some(0) {
        return Err("the ballot does not end with 0".into());
    }
    let mut preferences = Preferences::new();
    for word in words.filter(|&word| word != "-") {
        if word == "0" {
            return Err("the ballot goes on after its closing 0; put each ballot on its own line".into());
        }
        let numbers = word.split('=').map(|word| preamble.number(word));
        preferences.push_rank(numbers, |number| preamble.index(number))?;
    }
    Ok(preferences.into_marks())
}

fn is_ballot(line: &str) -> bool {
    line.ends_with(" 0") && line.split_whitespace().all(|word| whole_number(word).is_some())
}

/// Drops the withdrawn candidates and renumbers the rest.
fn standing(mut marks: Vec<Mark>, withdrawn: &BTreeSet<u16>) -> Vec<Mark> {
    marks.retain(|mark| !withdrawn.contains(&mark.option));
    marks.iter_mut().for_each(|mark| mark.option -= withdrawn.range(..mark.option).count() as u16);
    marks
}

/// Reads the names and then the title. The title is required: without it, a missing name would go unnoticed
/// and votes would be reported under the wrong one.
fn read_names(
    lines: &[(u32, &str)],
    candidates: usize,
    mut last: u32,
    builder: &mut Builder,
) -> Result<Vec<(u32, String)>, ReadError> {
    let mut rows = Vec::new();
    for &(line, text) in lines {
        if rows.is_empty() && is_ballot(text) {
            return Err(ReadError::at(
                line,
                format!("this ballot comes after the closing \"0\" on line {last}"),
            ));
        }
        rows.push((line, strings(text).map_err(|cause| ReadError::at(line, cause))?));
        last = line;
    }
    // Some councils write `"Name" "Party"`, a line each.
    let with_parties =
        rows.len() >= candidates && rows.iter().take(candidates).all(|(_, row)| row.len() == 2);
    let mut entries = Vec::new();
    for (line, row) in rows {
        match row.as_slice() {
            [name, party] if with_parties => entries.push((line, format!("{name} \"{party}\""))),
            _ => entries.extend(row.into_iter().map(|entry| (line, entry))),
        }
    }
    let Some((_, title)) = entries.get(candidates) else {
        let found = entries.len();
        let cause = format!("expected {candidates} names and then a title, but found only {found} in all");
        return Err(ReadError::at(last, cause));
    };
    builder.title.clone_from(title);
    if let Some((line, _)) = entries.get(candidates + 1) {
        builder.notes.push(format!("The text after the title, from line {line}, is ignored."));
    }
    entries.truncate(candidates);
    Ok(without_parties(&entries))
}

/// The quoted strings on a line, in which `""` is a quotation mark, or the whole line if it is not quoted.
fn strings(line: &str) -> Result<Vec<String>, &'static str> {
    if !line.starts_with('"') {
        let unquoted = line.strip_prefix('“').and_then(|rest| rest.strip_suffix('”'));
        return Ok(vec![unquoted.unwrap_or(line).into()]);
    }
    let mut strings = Vec::new();
    let mut chars = line.chars().peekable();
    while let Some(opening) = chars.find(|&c| !c.is_whitespace() && c != ',').filter(|&c| c != '#') {
        if opening != '"' {
            return Err(
                "there is text outside the quotation marks; write a quotation mark in a name as \"\"",
            );
        }
        if strings.len() > MAX_OPTIONS {
            return Err("there are more names on this line than there can be candidates");
        }
        let mut string = String::new();
        loop {
            match chars.next().ok_or("the closing quotation mark is missing")? {
                '"' if chars.next_if_eq(&'"').is_none() => break,
                c => string.push(c),
            }
        }
        strings.push(string);
    }
    Ok(strings)
}

/// `Ann "Party"` becomes `Ann`, or `Ann (Party)` if there are two of that name.
fn without_parties(entries: &[(u32, String)]) -> Vec<(u32, String)> {
    fn split(entry: &str) -> (&str, Option<&str>) {
        match entry.trim().strip_suffix('"').and_then(|rest| rest.rsplit_once(" \"")) {
            Some((name, party)) => (name.trim(), Some(party)),
            None => (entry.trim(), None),
        }
    }
    let namesakes =
        |name: &str| entries.iter().filter(|(_, e)| split(e).0.eq_ignore_ascii_case(name)).count();
    let name = |entry| match split(entry) {
        (name, Some(party)) if namesakes(name) > 1 => format!("{name} ({party})"),
        (name, _) => name.into(),
    };
    entries.iter().map(|(line, entry)| (*line, name(entry))).collect()
}
