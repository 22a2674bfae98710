//! An election read from a file. Counting it and rehearsing it as a poll start from the same ballots, so
//! with one seed they give the same count. A method that the ballots cannot support is refused.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::count::{Ballots, Lots, OneSeat};
use crate::limits::{MAX_REHEARSAL_BALLOTS, MAX_REHEARSAL_MARKS};
use crate::profile::{Ballot, Mark, Profile};
use crate::{Answer, Count, Form, Kind, Method, Question, ReadError};

/// The contents of a ballot file, from [`read_election`](crate::read_election).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Election {
    /// The title in the file, or else the file's name.
    pub title: String,
    /// Withdrawn candidates are left out.
    pub options: Vec<String>,
    /// The number of seats, if the file states one.
    pub seats: Option<u16>,
    /// What the reader skipped or assumed, as sentences to show beside the result.
    pub notes: Vec<String>,
    /// The headings of the columns that were set aside.
    pub unused: Vec<String>,
    pub(crate) profile: Profile,
    /// In a file that says "No opinion": the same ballots, with the other unranked options ranked last.
    pub(crate) opinions: Option<Profile>,
    /// The file has yes or no for each option, and says nothing of order.
    pub(crate) approvals: bool,
    /// The first line whose ballot has more than one rank.
    pub(crate) first_ordered: Option<u32>,
    /// The first line whose ballot has several options at one rank.
    pub(crate) first_tied: Option<u32>,
}

/// A one-question poll, and each voter's answers to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Rehearsal {
    pub form: Form,
    pub ballots: Vec<Vec<Answer>>,
}

impl Election {
    /// The number of ballots, blank ones included.
    pub fn ballots(&self) -> u32 {
        self.profile.total()
    }

    /// Counts the file. Without `seats`, it fills the number that the file states, or else one.
    pub fn count(&self, method: Method, seats: Option<u16>, seed: &[u8; 32]) -> Result<Count, ReadError> {
        let seats = self.seats_for(method, seats)?;
        let (method, profile) = self.ballots_for(method)?;
        Ok(Count::new(method, self.options.clone(), seats, &profile, Lots::new(seed, 0)))
    }

    /// The same election as a poll, whose tally is the same as [`Election::count`].
    pub fn as_poll(&self, method: Method, seats: Option<u16>) -> Result<Rehearsal, ReadError> {
        let seats = self.seats_for(method, seats)?;
        let (method, profile) = self.ballots_for(method)?;
        let kind = Kind::counted_by(method, self.options.clone(), seats, self.first_tied.is_some());
        check_rehearsal_size(&profile)?;
        let mut ballots = Vec::new();
        for (ballot, voters) in profile.iter() {
            let options = |marks: &[Mark]| marks.iter().map(|mark| mark.option).collect();
            let answer = match method.needs().ballots {
                Ballots::Rankings => Answer::Ranking { ranks: ballot.groups().map(options).collect() },
                Ballots::OneChoice | Ballots::Approvals => {
                    Answer::Choice { options: options(ballot.marks()) }
                }
            };
            ballots.extend(std::iter::repeat_n(vec![answer], voters as usize));
        }
        let questions = vec![Question::new(&self.title, kind)];
        let form = Form::new(&self.title, questions);
        form.validate().map_err(|error| ReadError::whole(error.message))?;
        Ok(Rehearsal { form, ballots })
    }

    fn seats_for(&self, method: Method, asked: Option<u16>) -> Result<u16, ReadError> {
        let n = self.options.len();
        crate::wording::check_option_count(n).map_err(ReadError::whole)?;
        let seats = asked.or(self.seats).unwrap_or(1);
        if let Some(OneSeat { short_name, instead, .. }) = method.needs().one_seat
            && seats > 1
        {
            let source = if asked.is_some() { "not" } else { "but the file has" };
            return Err(ReadError::whole(format!(
                "{short_name} fills one seat, {source} {seats}; count by {instead}, or ask for 1 seat"
            )));
        }
        if !(1..=n).contains(&usize::from(seats)) {
            return Err(ReadError::whole(format!(
                "cannot fill {seats} seats from {n} options; ask for 1 to {n}"
            )));
        }
        Ok(seats)
    }

    /// Schulze leaves "No opinion" out of its comparisons by skipping whatever has no rank in `opinions`.
    fn ballots_for(&self, method: Method) -> Result<(Method, Cow<'_, Profile>), ReadError> {
        let profile = self.profile_for(method)?;
        Ok(match (method, &self.opinions) {
            (Method::Schulze, Some(opinions)) => (Method::SchulzeSkipUnranked, Cow::Borrowed(opinions)),
            _ => (method, profile),
        })
    }

    fn profile_for(&self, method: Method) -> Result<Cow<'_, Profile>, ReadError> {
        match (method.needs().ballots, self.first_ordered, self.first_tied) {
            (Ballots::Approvals, Some(line), _) => Err(ReadError::at(
                line,
                "this ballot is a ranking, which does not say what the voter approves; \
                 count by plurality, IRV, STV or Schulze",
            )),
            (Ballots::OneChoice, _, Some(line)) if self.approvals => Err(ReadError::at(
                line,
                "this ballot chooses several options and plurality allows one; count by approval",
            )),
            (Ballots::OneChoice, ..) => Ok(Cow::Owned(first_choices(&self.profile))),
            (Ballots::Approvals, ..) => Ok(Cow::Borrowed(&self.profile)),
            (Ballots::Rankings, ..) if self.approvals => Err(ReadError::whole(
                "the file holds approvals (1 or 0), and this method needs rankings; count by approval",
            )),
            (Ballots::Rankings, ..) => Ok(Cow::Borrowed(&self.profile)),
        }
    }
}

/// Cuts each ballot to its first choice. One with several options in first place has none, and is blank.
fn first_choices(profile: &Profile) -> Profile {
    let mut choices = Profile::default();
    for (ballot, voters) in profile.iter() {
        let first = ballot.groups().next().filter(|group| group.len() == 1).unwrap_or_default();
        choices.add(Ballot::new(first.to_vec()), voters);
    }
    choices
}

fn check_rehearsal_size(profile: &Profile) -> Result<(), ReadError> {
    let voters = profile.total();
    let marks: u64 = profile.iter().map(|(ballot, n)| ballot.marks().len() as u64 * u64::from(n)).sum();
    let excess = if voters > MAX_REHEARSAL_BALLOTS {
        format!("{voters} ballots and a rehearsal takes at most {MAX_REHEARSAL_BALLOTS}")
    } else if marks > MAX_REHEARSAL_MARKS {
        format!("{marks} preferences and a rehearsal takes at most {MAX_REHEARSAL_MARKS}")
    } else {
        return Ok(());
    };
    Err(ReadError::whole(format!("the file has {excess}; count it directly, or rehearse a part of it")))
}
