//! The terminating binary consensus of algorithms 2 and 5, which is that of Crain, Gramoli, Larrea and
//! Raynal's DBFT. It is safe on any network, and decides once the network is timely.
//!
//! The paper gives the coordinator's broadcast and leaves its use to DBFT. Here a seat waits for the
//! coordinator's value, and votes for that alone if it is among its own `bin_values`. It waits again
//! before it concludes that a round is split. The first two rounds have no waits.
//!
//! A seat that is behind skips its waits once the next round has a value in `bin_values`, which all
//! honest seats will soon see too. It then takes that value, an honest seat's estimate, as its own. If
//! it took the round for split instead, one Byzantine seat could undo every coordinator's work.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::sharing::Party;
use ostraka_machine::{Millis, Time};

use super::{Setting, seats::Seats};

/// Enough for three times t + 1 coordinators. An instance that is undecided by then stays so. Rounds go
/// by undecided only as some honest seat's waits run out, and each is longer than the last.
pub const MAX_ROUNDS: u8 = 128;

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
        let thresholds = setting.thresholds();
        let Some(round) = self.at(vote.round) else { return };
        match vote.kind {
            Kind::Estimate(value) => {
                round.estimates.of(value).insert(from);
                let count = round.estimates.of(value).len();
                if thresholds.joins(count) && !std::mem::replace(round.has_sent.of(value), true) {
                    out.push(vote);
                }
                if thresholds.accepts(count) && !round.values.contains(&value) {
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
        let ahead = self.rounds.get(usize::from(number)).and_then(|next| next.values.first().copied());
        let wait = setting.patience * Millis::from(number.saturating_sub(2));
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
                        _ if now < until && ahead.is_none() => return None,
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
                    Some(until) => ahead.or((now >= until).then_some(parity)).map(Phase::Between),
                }
            }
        }
    }
}

/// Algorithm 5, line 1.
fn coordinator(setting: &Setting, round: u8) -> Party {
    (usize::from(round.saturating_sub(1)) % setting.seats) as Party
}

#[cfg(test)]
mod tests {
    use super::*;

    const SETTING: Setting = Setting { seats: 4, me: 1, ballot_bytes: 0, grace: 0, patience: 100 };

    /// What the seat says at this time, having heard these votes of round 3 or 4.
    fn step(seat: &mut Binary, now: Time, heard: &[(&[Party], u8, Kind)]) -> Vec<Kind> {
        let mut out = Vec::new();
        for &(senders, round, kind) in heard {
            senders.iter().for_each(|&from| seat.hear(&SETTING, from, Vote { round, kind }, &mut Vec::new()));
        }
        seat.advance(&SETTING, now, 0, &mut out);
        out.into_iter().map(|vote| vote.kind).collect()
    }

    /// In round 3, whose parity is 1 and whose coordinator is seat 2, with both values.
    fn torn() -> Binary {
        let mut seat = Binary { round: 2, phase: Phase::Between(true), ..Binary::new() };
        let both = [true, false].map(|value| (&[0, 1, 3][..], 3, Kind::Estimate(value)));
        assert_eq!(step(&mut seat, Time(0), &both), []);
        seat
    }

    #[test]
    fn a_seat_waits_for_the_coordinator_and_no_other() {
        let mut seat = torn();
        assert_eq!(step(&mut seat, Time(99), &[(&[0, 3], 3, Kind::Coordinate(true))]), []);
        assert_eq!(step(&mut seat.clone(), Time(100), &[]), [Kind::Auxiliary(None)]);
        assert_eq!(
            step(&mut seat, Time(99), &[(&[2], 3, Kind::Coordinate(false))]),
            [Kind::Auxiliary(Some(false))]
        );
    }

    /// All honest seats vote for the coordinator's 0. Seat 2's vote is slow, and seat 3 is Byzantine.
    #[test]
    fn a_byzantine_seat_cannot_hurry_a_united_round_into_a_split() {
        let mut seat = torn();
        step(&mut seat, Time(0), &[(&[2], 3, Kind::Coordinate(false))]);
        let hurry = [
            (&[0, 1][..], 3, Kind::Auxiliary(Some(false))),
            (&[3], 3, Kind::Auxiliary(Some(true))),
            (&[0], 4, Kind::Estimate(false)),
            (&[3], 4, Kind::Estimate(true)),
        ];
        assert_eq!(step(&mut seat, Time(0), &hurry), []);
        assert_eq!(step(&mut seat.clone(), Time(100), &[]), [Kind::Estimate(true)]);
        assert_eq!(
            step(&mut seat.clone(), Time(1), &[(&[2], 3, Kind::Auxiliary(Some(false)))]),
            [Kind::Estimate(false)]
        );
        step(&mut seat, Time(1), &[(&[1, 3], 4, Kind::Estimate(false))]);
        assert!(seat.round == 4 && seat.at(4).is_some_and(|round| !round.has_sent.one));
    }
}
