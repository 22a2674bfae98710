//! Yes, No or Abstain. Without a rule the larger of Yes and No wins, and a tie stands. Under one, Yes wins only
//! if it passes, and No only if it fails.

use super::interface::{QuestionKind, QuestionResult, Terms};
use super::options::{encode_one_choice, parse_one_choice};
use crate::answer::profile_of;
use crate::count::Swing;
use crate::{Answer, Count, Rule};

const OPTIONS: [&str; 3] = ["Yes", "No", "Abstain"];
const YES: u16 = 0;
const NO: u16 = 1;

pub(super) struct YesNo;

impl QuestionKind<'static> for YesNo {
    fn listed_options(&self) -> &'static [String] {
        &[]
    }

    fn options(&self) -> Vec<String> {
        OPTIONS.map(String::from).to_vec()
    }

    fn takes_rule(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    fn width(&self) -> usize {
        1
    }

    fn encode(&self, answer: &Answer) -> Result<Vec<u8>, String> {
        encode_one_choice(OPTIONS.len(), answer)
    }

    fn parse(&self, field: &[u8]) -> Result<Answer, String> {
        Ok(parse_one_choice(field))
    }

    fn count(&self, answers: impl Iterator<Item = Answer>, terms: Terms) -> QuestionResult {
        let mut count = Count::of_totals(self.options(), &profile_of(answers));
        let (yes, no) = yes_and_no(&count);
        let rule = terms.rule.or(terms.has_quorum.then_some(Rule::SIMPLE));
        let verdict = rule.map(|rule| rule.judge(yes, no, count.ballots));
        let passed = verdict.map_or(yes > no, |verdict| verdict.passed);
        count.winners = Vec::from_iter(if passed { Some(YES) } else { (no > yes).then_some(NO) });
        count.verdict = verdict.map(Box::new);
        QuestionResult::Count { count }
    }

    /// This test is exact.
    fn is_safe_from(&self, swing: Swing, count: &Count) -> bool {
        let (yes, no) = yes_and_no(count);
        let Some(verdict) = &count.verdict else {
            return yes.abs_diff(no) > swing.more.saturating_add(swing.fewer.min(yes.max(no)))
                || yes.max(no).max(swing.more) == 0;
        };
        // At worst, votes leave the side that prevailed and join the other.
        let needed =
            |gone: u32| verdict.rule.needed(verdict.of.saturating_sub(gone).saturating_add(swing.more));
        if verdict.passed {
            let gone = swing.fewer.min(yes);
            yes - gone >= needed(gone)
        } else {
            yes.saturating_add(swing.more) < needed(swing.fewer.min(verdict.of.saturating_sub(yes)))
        }
    }

    fn blt_seats(&self) -> Option<u16> {
        Some(1)
    }
}

fn yes_and_no(count: &Count) -> (u32, u32) {
    let votes = |option: u16| count.totals().get(usize::from(option)).copied().unwrap_or(0);
    (votes(YES), votes(NO))
}
