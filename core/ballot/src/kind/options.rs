//! What the kinds of question with options have in common.

use crate::Answer;
use crate::wording::{check_option_count, check_option_names};

pub(super) fn check_list(options: &[String], seats: u16) -> Result<(), String> {
    let n = options.len();
    check_option_count(n).map_err(|cause| format!("{cause}."))?;
    check_option_names(options).map_err(|(_, cause)| format!("{cause}."))?;
    if !(1..=n).contains(&usize::from(seats)) {
        return Err(format!("there cannot be {seats} winners; set the number of winners from 1 to {n}."));
    }
    Ok(())
}

/// For each of the `n` options, 1 if the answer chooses it and else 0.
pub(super) fn chosen_per_option(n: usize, max: u16, answer: &Answer) -> Result<Vec<u8>, String> {
    let Answer::Choice { options } = answer else { return Err("the answer must be a choice".into()) };
    if options.len() > usize::from(max) {
        return Err(format!("{} options are chosen; choose at most {max}", options.len()));
    }
    rank_per_option(n, [options])
}

/// One byte: the option's number from 1, or 0 for a blank.
pub(super) fn encode_one_choice(n: usize, answer: &Answer) -> Result<Vec<u8>, String> {
    let chosen = chosen_per_option(n, 1, answer)?.iter().position(|&chosen| chosen != 0);
    Ok(vec![chosen.map_or(0, |option| option as u8 + 1)])
}

pub(super) fn parse_one_choice(field: &[u8]) -> Answer {
    Answer::Choice { options: field.iter().filter_map(|&byte| u16::from(byte).checked_sub(1)).collect() }
}

/// Each of the `n` options' rank from 1, or 0 if it is in no group.
pub(super) fn rank_per_option<'a>(
    n: usize,
    groups: impl IntoIterator<Item = &'a Vec<u16>>,
) -> Result<Vec<u8>, String> {
    let mut ranks = vec![0; n];
    for (group, rank) in groups.into_iter().zip(1..=u8::MAX) {
        for &option in group {
            let number = u32::from(option) + 1;
            match ranks.get_mut(usize::from(option)) {
                None => return Err(format!("there is no option {number}; choose among the {n} listed")),
                Some(slot @ 0) => *slot = rank,
                Some(_) => return Err(format!("option {number} is marked twice; mark it once")),
            }
        }
    }
    Ok(ranks)
}
