//! Instant runoff: the option with the fewest votes is excluded, one a stage, until one has a majority of the
//! ballots that are not exhausted.

use super::runoff::Runoff;
use super::{Count, Lots};
use crate::profile::Profile;

pub(super) fn count(count: &mut Count, profile: &Profile, lots: &mut Lots) {
    let mut runoff = Runoff::start(count, profile);
    if runoff.live_votes() > 0 {
        while let [leader, rivals @ ..] = runoff.continuing().as_slice() {
            if rivals.is_empty() || 2 * runoff.votes(*leader) > runoff.live_votes() {
                runoff.elect(*leader);
                break;
            }
            runoff.exclude_lowest(lots);
        }
    }
    runoff.finish(count);
}
