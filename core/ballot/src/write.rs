//! One question's ballots as a BLT file, so that other programs can count them.

use crate::profile::{Ballot, Mark, Profile};
use crate::{Answer, Form, Kind};

impl Form {
    /// Equal ballots are merged, and spoiled ones left out. Approvals are equal ranks. None for a written
    /// answer, or a question that the form lacks.
    pub fn blt<'a>(&self, index: usize, ballots: impl IntoIterator<Item = &'a [u8]>) -> Option<String> {
        let question = self.questions.get(index)?;
        let seats = match question.kind {
            Kind::YesNo => 1,
            Kind::One { seats, .. } | Kind::UpTo { seats, .. } | Kind::Ranked { seats, .. } => seats,
            Kind::Text { .. } => return None,
        };
        let mut profile = Profile::default();
        for answers in ballots.into_iter().filter_map(|ballot| self.decode(ballot).ok()) {
            match answers.into_iter().nth(index)? {
                Answer::Choice { options } => profile.add(Ballot::from_groups(&[options]), 1),
                Answer::Ranking { ranks } => profile.add(Ballot::from_groups(&ranks), 1),
                Answer::Text { .. } => return None,
            }
        }
        let rank = |equals: &[Mark]| {
            equals.iter().map(|mark| (mark.option + 1).to_string()).collect::<Vec<_>>().join("=") + " "
        };
        let line = |(ballot, weight): (&Ballot, u32)| {
            format!("{weight} {}0\n", ballot.groups().map(rank).collect::<String>())
        };
        let quoted = |name: &String| format!("\"{}\"\n", name.replace('"', "\"\""));
        let options = question.kind.options();
        let lines: String = profile.iter().map(line).collect();
        let names: String = options.iter().chain([&question.prompt]).map(quoted).collect();
        Some(format!("{} {seats}\n{lines}0\n{names}", options.len()))
    }
}
