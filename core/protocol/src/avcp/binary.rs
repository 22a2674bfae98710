//! The terminating binary consensus of algorithms 2 and 5, which is that of Crain, Gramoli, Larrea and
//! Raynal's DBFT. It is safe on any network, and decides once the network is timely.
//!
//! The paper gives the coordinator's broadcast and leaves its use to DBFT. Here a seat waits for the
//! coordinator's value, and votes for that alone if it is among its own `bin_values`. It waits again
//! before it concludes that a round is split. The first two rounds have no waits, and nor has a round
//! that t + 1 seats have left.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::sharing::Party;

use super::{Setting, seats::Seats};
use crate::machine::Time;

/// A round ends undecided only after some honest seat's wait, and waits double every other round. So
/// the last is reached only after days.
pub const MAX_ROUNDS: u8 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Vote {
    /// From 1.
    pub round: u8,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub enum Kind {
    /// Algorithm 2, lines 19 and 22.
    Estimate(bool),
    /// Algorithm 5, line 4.
    Coordinate(bool),
    /// Algorithm 2, line 7. None stands for both values.
    Auxiliary(Option<bool>),
}

/// One thing for each of the two values.
#[derive(Clone, Copy, Default)]
struct Pair<T> {
    zero: T,
    one: T,
}

impl<T> Pair<T> {
    fn of(&mut self, value: bool) -> &mut T {
        if value { &mut self.one } else { &mut self.zero }
    }
}

#[derive(Clone, Default)]
struct Round {
    estimates: Pair<Seats>,
    has_sent: Pair<bool>,
    /// `bin_values`, in order of arrival.
    values: Vec<bool>,
    coordinated: Option<bool>,
    /// Each seat's first auxiliary vote: for one value, or for both.
    singles: Pair<Seats>,
    doubles: Seats,
}

impl Round {
    fn voters(&self) -> Seats {
        self.singles.zero | self.singles.one | self.doubles
    }
}

#[derive(Clone, Copy)]
enum Phase {
    Unproposed,
    /// Line 6.
    Estimating,
    /// For the coordinator, until this time.
    Listening(Time),
    /// Line 8, and from n - t votes on until this time for more.
    Collecting(Option<Time>),
    /// The round is over, with this estimate for the next.
    Between(bool),
}

#[derive(Clone)]
pub struct Binary {
    rounds: Vec<Round>,
    round: u8,
    phase: Phase,
    /// With its round.
    decision: Option<(bool, u8)>,
}

impl Binary {
    pub fn new() -> Self {
        Self { rounds: Vec::new(), round: 0, phase: Phase::Unproposed, decision: None }
    }

    pub fn decision(&self) -> Option<(bool, u8)> {
        self.decision
    }

    pub fn due(&self) -> Option<Time> {
        match self.phase {
            Phase::Listening(until) => Some(until),
            Phase::Collecting(until) => until,
            _ => None,
        }
    }

    /// Only the first proposal counts.
    pub fn propose(&mut self, value: bool) {
        if let Phase::Unproposed = self.phase {
            self.phase = Phase::Between(value);
        }
    }

    fn at(&mut self, round: u8) -> Option<&mut Round> {
        let index = usize::from(round.checked_sub(1).filter(|_| round <= MAX_ROUNDS)?);
        if self.rounds.len() <= index {
            self.rounds.resize_with(index + 1, Round::default);
        }
        self.rounds.get_mut(index)
    }

    /// Lines 16, 17 and 20 to 24, which run for every round, proposed or not.
    pub fn hear(&mut self, setting: &Setting, from: Party, vote: Vote, out: &mut Vec<Vote>) {
        let tolerated = setting.thresholds().tolerated();
        let Some(round) = self.at(vote.round) else { return };
        match vote.kind {
            Kind::Estimate(value) => {
                round.estimates.of(value).insert(from);
                let count = round.estimates.of(value).len();
                if count > tolerated && !std::mem::replace(round.has_sent.of(value), true) {
                    out.push(vote);
                }
                if count > 2 * tolerated && !round.values.contains(&value) {
                    round.values.push(value);
                }
            }
            Kind::Coordinate(value) if from == coordinator(setting, vote.round) => {
                round.coordinated.get_or_insert(value);
            }
            Kind::Auxiliary(value) if !round.voters().contains(from) => {
                value.map_or(&mut round.doubles, |value| round.singles.of(value)).insert(from);
            }
            Kind::Coordinate(_) | Kind::Auxiliary(_) => {}
        }
    }

    /// Lines 3 to 15, as far as they go. Once decided, it starts no round after `last`.
    pub fn advance(&mut self, setting: &Setting, now: Time, last: u8, out: &mut Vec<Vote>) {
        while let Some(next) = self.next_phase(setting, now, last, out) {
            self.phase = next;
        }
    }

    fn next_phase(&mut self, setting: &Setting, now: Time, last: u8, out: &mut Vec<Vote>) -> Option<Phase> {
        let (number, thresholds) = (self.round, setting.thresholds());
        let has_left =
            |next: &Round| (next.estimates.zero | next.estimates.one).len() > thresholds.tolerated();
        let is_behind = self.rounds.get(usize::from(number)).is_some_and(has_left);
        let wait = number.checked_sub(3).map_or(0, |later| setting.patience << (later / 2));
        let mut say = |round, kind| out.push(Vote { round, kind });

        match self.phase {
            Phase::Unproposed => None,
            Phase::Between(_) if self.decision.is_some() && number >= last => None,
            Phase::Between(estimate) => {
                if !std::mem::replace(self.at(number + 1)?.has_sent.of(estimate), true) {
                    say(number + 1, Kind::Estimate(estimate));
                }
                self.round += 1;
                Some(Phase::Estimating)
            }
            Phase::Estimating => {
                let first = *self.at(number)?.values.first()?;
                if wait > 0 && setting.me == coordinator(setting, number) {
                    say(number, Kind::Coordinate(first));
                }
                Some(Phase::Listening(now + wait))
            }
            Phase::Listening(until) => {
                let round = self.at(number)?;
                let vote =
                    match (round.coordinated.filter(|value| round.values.contains(value)), &round.values[..])
                    {
                        (Some(value), _) => Some(value),
                        _ if now < until && !is_behind => return None,
                        (None, &[value]) => Some(value),
                        (None, _) => None,
                    };
                say(number, Kind::Auxiliary(vote));
                Some(Phase::Collecting(None))
            }
            Phase::Collecting(until) => {
                let (round, parity) = (self.at(number)?, number % 2 == 1);
                let mut singles = round.singles;
                if let Some(&value) =
                    round.values.iter().find(|value| singles.of(**value).len() >= thresholds.quorum())
                {
                    if value == parity {
                        self.decision.get_or_insert((value, number));
                    }
                    return Some(Phase::Between(value));
                }
                // With one value in `bin_values`, only a quorum for that value ends the round.
                let is_split = round.values.len() == 2 && round.voters().len() >= thresholds.quorum();
                match until {
                    None => is_split.then_some(Phase::Collecting(Some(now + wait))),
                    Some(until) => (now >= until || is_behind).then_some(Phase::Between(parity)),
                }
            }
        }
    }
}

/// Algorithm 5, line 1.
fn coordinator(setting: &Setting, round: u8) -> Party {
    (usize::from(round.saturating_sub(1)) % setting.seats) as Party
}
