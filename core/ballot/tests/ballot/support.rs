//! Short ways to write forms, ballots and files.

use ostraka_ballot::*;

pub const SEED: [u8; 32] = [7; 32];

pub fn options(n: usize) -> Vec<String> {
    (0..n).map(|i| format!("Option {i}")).collect()
}

pub fn form(kinds: impl IntoIterator<Item = Kind>) -> Form {
    let questions = kinds.into_iter().map(|kind| Question::new("Which?", kind)).collect();
    Form::new("Poll", questions)
}

pub fn ranked(n: usize, method: RankedMethod, seats: u16, ties: bool) -> Kind {
    Kind::Ranked { options: options(n), method, seats, ties }
}

pub fn choice(options: &[u16]) -> Answer {
    Answer::Choice { options: options.to_vec() }
}

pub fn ranking(ranks: &[&[u16]]) -> Answer {
    Answer::Ranking { ranks: ranks.iter().map(|group| group.to_vec()).collect() }
}

pub fn text(text: &str) -> Answer {
    Answer::Text { text: text.into() }
}

pub fn tally(form: &Form, ballots: &[Vec<Answer>]) -> Tally {
    let encoded: Vec<_> = ballots.iter().map(|answers| form.encode(answers).unwrap()).collect();
    form.tally(encoded.iter().map(Vec::as_slice), &SEED)
}

pub fn only_count(tally: Tally) -> Count {
    match <[_; 1]>::try_from(tally.questions).unwrap() {
        [QuestionResult::Count { count }] => count,
        other => panic!("not a count: {other:?}"),
    }
}

/// An election among options 0 to `n - 1`, from PrefLib orders separated by semicolons.
pub fn election(n: usize, orders: &str) -> Election {
    let names: String = (0..n).map(|i| format!("# ALTERNATIVE NAME {i}: Option {i}\n")).collect();
    read("test.toi", &(names + &orders.replace(';', "\n")))
}

pub fn read(name: &str, contents: &str) -> Election {
    read_election(name, contents.as_bytes()).unwrap()
}

#[track_caller]
pub fn assert_refused(name: &str, contents: &str, start: &str) {
    let message = read_election(name, contents.as_bytes()).unwrap_err().to_string();
    assert!(message.starts_with(start), "{contents:.200} gave: {message}");
}

/// Counts the election, and checks that a rehearsal of it gives the same count.
pub fn count(election: &Election, method: Method, seats: Option<u16>) -> Count {
    let count = election.count(method, seats, &SEED).unwrap();
    let Rehearsal { form, ballots } = election.as_poll(method, seats).unwrap();
    assert_eq!(only_count(tally(&form, &ballots)), count);
    count
}

pub fn winners(count: &Count) -> Vec<&str> {
    count.winners.iter().map(|&option| count.options[usize::from(option)].as_str()).collect()
}

/// A count's figures, under the methods that have them.
pub trait MethodFigures {
    fn stages(&self) -> &[Stage];
    fn quota(&self) -> Option<u32>;
    fn schulze(&self) -> &SchulzeFigures;
}

impl MethodFigures for Count {
    fn stages(&self) -> &[Stage] {
        match &self.figures {
            Figures::Irv(IrvFigures { stages }) | Figures::Stv(StvFigures { stages, .. }) => stages,
            other => panic!("no stages: {other:?}"),
        }
    }

    fn quota(&self) -> Option<u32> {
        let Figures::Stv(figures) = &self.figures else { panic!("not STV: {self:?}") };
        figures.quota
    }

    fn schulze(&self) -> &SchulzeFigures {
        match &self.figures {
            Figures::Schulze(figures) | Figures::SchulzeSkipUnranked(figures) => figures,
            other => panic!("not Schulze: {other:?}"),
        }
    }
}
