//! What stands between a BLT file's first line and its ballots: withdrawn candidates, and the bracketed
//! options of Lundell's Droop.

use std::collections::BTreeSet;

use super::text::{quoted, whole_number};

pub(super) struct Preamble {
    candidates: usize,
    pub withdrawn: BTreeSet<u16>,
    /// Each nickname, with its candidate's number as a ballot would write it.
    nicknames: Vec<(String, String)>,
    pub notes: BTreeSet<String>,
}

impl Preamble {
    pub fn new(candidates: usize) -> Self {
        Self { candidates, withdrawn: BTreeSet::new(), nicknames: Vec::new(), notes: BTreeSet::new() }
    }

    pub fn read(&mut self, line: &str) -> Result<(), String> {
        let mut rest = line;
        while let Some(inside) = rest.strip_prefix('[') {
            let (option, after) = inside.split_once(']').ok_or("a \"[\" has no closing \"]\" on its line")?;
            self.option(option)?;
            rest = after.trim_start();
        }
        rest.split_whitespace().try_for_each(|word| self.withdraw(word, word.strip_prefix('-').unwrap_or("")))
    }

    /// The candidate's number, if the word is a nickname.
    pub fn number<'a>(&'a self, word: &'a str) -> &'a str {
        self.nicknames.iter().find(|(nickname, _)| nickname == word).map_or(word, |(_, number)| number)
    }

    pub fn index(&self, number: u32) -> Option<usize> {
        (number as usize).checked_sub(1).filter(|&index| index < self.candidates)
    }

    fn option(&mut self, text: &str) -> Result<(), String> {
        let mut words = text.split_whitespace();
        match words.next().unwrap_or_default() {
            "withdrawn" => words.try_for_each(|word| self.withdraw(word, word))?,
            "nick" => {
                let most = words.clone().take(self.candidates);
                let names: BTreeSet<_> = most.filter(|word| whole_number(word).is_none()).collect();
                if names.len() != self.candidates || words.clone().count() != self.candidates {
                    return Err("[nick] must give each candidate one name of their own, not a number".into());
                }
                self.nicknames =
                    words.zip(1..).map(|(word, n): (_, u16)| (word.into(), n.to_string())).collect();
            }
            name @ ("tie" | "droop") => {
                self.notes.insert(format!("The file's [{name}] option is not followed."));
            }
            name => {
                let name = quoted(name);
                return Err(format!("the option {name} is not known; use withdrawn, nick, tie or droop"));
            }
        }
        Ok(())
    }

    fn withdraw(&mut self, word: &str, candidate: &str) -> Result<(), String> {
        let option = whole_number(self.number(candidate)).and_then(|number| self.index(number));
        let option = option.ok_or_else(|| {
            format!("{} is not a withdrawn candidate; write -1 to -{}", quoted(word), self.candidates)
        })?;
        self.withdrawn.insert(option as u16);
        Ok(())
    }
}
