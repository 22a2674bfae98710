//! Scottish STV: the weighted inclusive Gregory method of the Scottish Local Government Elections Order 2007,
//! Schedule 1, rules 45 to 52. Fills every seat if any ballot has a first preference.

use super::runoff::{Runoff, VOTE};
use super::{Count, Lots};
use crate::profile::Profile;

pub(super) fn count(count: &mut Count, profile: &Profile, lots: &mut Lots) {
    let mut runoff = Runoff::start(count, profile);
    // A ballot whose first rank is shared has no first preference, and does not raise the quota.
    let valid = (runoff.live_votes() / VOTE) as u32;
    if valid > 0 {
        // Rule 46. No more options than seats can reach it.
        let quota = (valid / (u32::from(count.seats) + 1)).saturating_add(1);
        count.quota = Some(quota);
        fill_seats(&mut runoff, count.seats.into(), u64::from(quota) * VOTE, lots);
    }
    runoff.finish(count);
}

fn fill_seats(runoff: &mut Runoff, seats: usize, quota: u64, lots: &mut Lots) {
    loop {
        // Rule 47.
        for option in runoff.continuing() {
            if runoff.votes(option) >= quota {
                runoff.elect(option);
            }
        }
        let vacancies = seats.saturating_sub(runoff.elected().len());
        if vacancies == 0 {
            return;
        }
        // Rule 52.
        let continuing = runoff.continuing();
        if continuing.len() <= vacancies {
            continuing.into_iter().for_each(|option| runoff.elect(option));
            return;
        }
        // Rule 50 excludes only once every surplus has moved.
        if !runoff.transfer_surplus(quota, lots) {
            runoff.exclude_lowest(lots);
        }
    }
}
