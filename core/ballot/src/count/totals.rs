//! Plurality and approval: the most votes win. An option that nobody chose never wins, and a lot is drawn only
//! when it decides a seat.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::lots::Lots;
use super::method::{Ballots, Contest, CountingMethod, Needs, Standing};
use super::per_option::{add, indices, of};
use super::swing::Swing;
use super::tie::TiePurpose;
use crate::profile::Profile;

pub(super) type Plurality = MostVotes<false>;
pub(super) type Approval = MostVotes<true>;

pub(super) struct MostVotes<const SEVERAL_CHOICES: bool>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TotalsFigures {
    /// Each option's votes.
    pub totals: Vec<u32>,
}

impl TotalsFigures {
    pub(super) fn new(options: usize, profile: &Profile) -> Self {
        let mut totals = vec![0; options];
        for (ballot, weight) in profile.iter() {
            ballot.marks().iter().for_each(|mark| add(&mut totals, mark.option, weight));
        }
        Self { totals }
    }
}

impl<const SEVERAL_CHOICES: bool> CountingMethod for MostVotes<SEVERAL_CHOICES> {
    type Figures = TotalsFigures;

    const NEEDS: Needs = Needs {
        ballots: if SEVERAL_CHOICES { Ballots::Approvals } else { Ballots::OneChoice },
        one_seat: None,
    };

    fn count(contest: &Contest, lots: &mut Lots) -> (Vec<u16>, TotalsFigures) {
        let figures = TotalsFigures::new(contest.options, contest.profile);
        (winners(&figures.totals, contest.seats, lots), figures)
    }

    fn keep_votes_as_cast(_: &mut TotalsFigures) {}

    fn is_safe_from(swing: Swing, figures: &TotalsFigures, standing: &Standing) -> bool {
        standing.winners.iter().all(|&winner| of(&figures.totals, winner) > swing.fewer)
            && standing.winners_stay_ahead(swing, |option, _| of(&figures.totals, option))
    }
}

fn winners(totals: &[u32], seats: u16, lots: &mut Lots) -> Vec<u16> {
    let votes = |option: u16| of(totals, option);
    let mut order = indices(totals.len());
    order.retain(|&option| votes(option) > 0);
    order.sort_unstable_by_key(|&option| (Reverse(votes(option)), option));
    let mut winners = Vec::new();
    for level in order.chunk_by(|&a, &b| votes(a) == votes(b)) {
        match usize::from(seats) - winners.len() {
            0 => break,
            free if level.len() <= free => winners.extend(level),
            free => winners.extend(lots.draw(level, free, TiePurpose::Seat, None)),
        }
    }
    winners
}
