//! What every counting method provides.

use super::lots::Lots;
use super::swing::Swing;
use crate::profile::Profile;

/// A pure function of the ballots and the lots, in integer arithmetic, that reports every step and every tie.
pub(super) trait CountingMethod {
    /// What it reports beside the winners. In JSON these fields stand among those of `Count`.
    type Figures;

    const NEEDS: Needs;

    /// The winners in order of election, who are none without a marked ballot, and the figures behind them.
    fn count(contest: &Contest, lots: &mut Lots) -> (Vec<u16>, Self::Figures);

    /// Takes out all that says or implies who won.
    fn keep_votes_as_cast(figures: &mut Self::Figures);

    /// Whether the same options win, in any order, after any such swing that leaves a marked ballot. It may
    /// doubt a result that no swing would in fact overturn, but never the reverse.
    fn is_safe_from(swing: Swing, figures: &Self::Figures, standing: &Standing) -> bool;
}

/// What a method asks of a question or a file.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub ballots: Ballots,
    /// If it cannot fill several seats.
    pub one_seat: Option<OneSeat>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ballots {
    OneChoice,
    Approvals,
    Rankings,
}

/// The words with which several seats are refused.
#[derive(Clone, Copy)]
pub(crate) struct OneSeat {
    pub name: &'static str,
    pub short_name: &'static str,
    /// The method to use for several.
    pub instead: &'static str,
}

/// One question's ballots. The options are within the limits, and the seats suit them and the method.
pub(super) struct Contest<'a> {
    pub options: usize,
    pub seats: u16,
    pub profile: &'a Profile,
}

impl Contest<'_> {
    pub fn marked_ballots(&self) -> u32 {
        self.profile.total() - self.profile.blank()
    }
}

/// A count that filled every seat.
pub(super) struct Standing<'a> {
    pub seats: u16,
    pub winners: &'a [u16],
    pub losers: &'a [u16],
}

impl Standing<'_> {
    /// Whether every winner stays ahead of every loser, where `a` has `votes(a, b)` against `b`.
    pub fn winners_stay_ahead(&self, swing: Swing, votes: impl Fn(u16, u16) -> u32) -> bool {
        let leads = |winner, loser| votes(winner, loser) > votes(loser, winner).saturating_add(swing.reach());
        self.winners.iter().all(|&winner| self.losers.iter().all(|&loser| leads(winner, loser)))
    }
}
