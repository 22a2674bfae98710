//! Plurality, approval and yes/no: the most votes win. An option that nobody chose never wins, and a lot is
//! drawn only when it decides a seat.

use std::cmp::{Ordering, Reverse};

use super::{Count, Lots, Method, TiePurpose, add, of};
use crate::profile::Profile;

pub(super) fn count(count: &mut Count, profile: &Profile, lots: &mut Lots) {
    count.totals = totals(count.options.len(), profile);
    let votes = |option: u16| of(&count.totals, option);
    let mut order = count.indices();
    order.retain(|&option| votes(option) > 0);
    order.sort_unstable_by_key(|&option| (Reverse(votes(option)), option));
    for level in order.chunk_by(|&a, &b| votes(a) == votes(b)) {
        match usize::from(count.seats) - count.winners.len() {
            0 => break,
            free if level.len() <= free => count.winners.extend(level),
            free => count.winners.extend(lots.draw(level, free, TiePurpose::Seat, None)),
        }
    }
}

/// Yes against No. Abstentions take no part, and a tie stands.
pub(crate) fn yes_no(options: Vec<String>, profile: &Profile) -> Count {
    const YES: u16 = 0;
    const NO: u16 = 1;
    let mut count = Count::new(Method::Plurality, options, 1, profile);
    count.totals = totals(count.options.len(), profile);
    count.winners = match of(&count.totals, YES).cmp(&of(&count.totals, NO)) {
        Ordering::Greater => vec![YES],
        Ordering::Less => vec![NO],
        Ordering::Equal => Vec::new(),
    };
    count
}

fn totals(options: usize, profile: &Profile) -> Vec<u32> {
    let mut totals = vec![0; options];
    for (ballot, weight) in profile.iter() {
        ballot.marks().iter().for_each(|mark| add(&mut totals, mark.option, weight));
    }
    totals
}
