//! The BLT format (Hill, Wichmann and Woodall, "Algorithm 123"), with the usual extensions: `#` comments,
//! ballot ids, `=` for equal ranks and `-` for a skipped one. Withdrawn candidates leave the options and
//! every ballot, as if they had never stood.

use std::collections::BTreeSet;

use super::ReadError;
use super::builder::{Builder, Preferences, voters};
use super::text::{lines, quoted, whole_number};
use crate::limits::MAX_OPTIONS;
use crate::profile::Mark;
use crate::validate::check_option_count;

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

    let mut withdrawn = BTreeSet::new();
    while let Some((line, text)) = lines.next_if(|(_, text)| text.starts_with('-')) {
        withdraw(text, candidates, &mut withdrawn).map_err(|cause| ReadError::at(line, cause))?;
    }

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
        let marks = ballot(preferences, candidates).map_err(|cause| ReadError::at(line, cause))?;
        builder.add(line, standing(marks, &withdrawn), weight)?;
    }

    let names = read_names(lines, candidates, last, &mut builder)?;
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

fn content(text: &str) -> impl Iterator<Item = (u32, &str)> {
    lines(text).filter(|(_, line)| !line.starts_with('#'))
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

fn index(number: u32, candidates: usize) -> Option<usize> {
    (number as usize).checked_sub(1).filter(|&index| index < candidates)
}

fn withdraw(line: &str, candidates: usize, withdrawn: &mut BTreeSet<u16>) -> Result<(), String> {
    for word in uncommented(line).split_whitespace() {
        let number = word.strip_prefix('-').and_then(whole_number);
        let option = number.and_then(|number| index(number, candidates)).ok_or_else(|| {
            format!("{} is not a withdrawn candidate; write -1 to -{candidates}", quoted(word))
        })?;
        withdrawn.insert(option as u16);
    }
    Ok(())
}

fn ballot(text: &str, candidates: usize) -> Result<Vec<Mark>, String> {
    let mut words = text.split_whitespace();
    if words.next_back().and_then(whole_number) != Some(0) {
        return Err("the ballot does not end with 0".into());
    }
    let mut preferences = Preferences::new();
    for word in words.filter(|&word| word != "-") {
        if word == "0" {
            return Err("the ballot goes on after its closing 0; put each ballot on its own line".into());
        }
        preferences.push_rank(word.split('='), |number| index(number, candidates))?;
    }
    Ok(preferences.into_marks())
}

/// Drops the withdrawn candidates and renumbers the rest.
fn standing(mut marks: Vec<Mark>, withdrawn: &BTreeSet<u16>) -> Vec<Mark> {
    marks.retain(|mark| !withdrawn.contains(&mark.option));
    marks.iter_mut().for_each(|mark| mark.option -= withdrawn.range(..mark.option).count() as u16);
    marks
}

/// Reads the names and then the title. The title is required: without it, a missing name would go unnoticed
/// and votes would be reported under the wrong one.
fn read_names<'a>(
    lines: impl Iterator<Item = (u32, &'a str)>,
    candidates: usize,
    mut last: u32,
    builder: &mut Builder,
) -> Result<Vec<(u32, String)>, ReadError> {
    let mut rows = Vec::new();
    for (line, text) in lines.take(candidates + 2) {
        if rows.is_empty()
            && text.ends_with(" 0")
            && text.split_whitespace().all(|w| whole_number(w).is_some())
        {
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
