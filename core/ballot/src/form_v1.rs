//! Version 1 of the form, which rooms and the polls of the first rules hold. Its bytes never change.

use std::ops::Deref;

use borsh::{BorshDeserialize, BorshSerialize, io};

use crate::validate::Version;
use crate::{Abstentions, Base, Comparison, Form, FormError, Kind, Question, RankedMethod, Rule};

/// A form that version 1's bytes hold with no loss. No other can be made into one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormV1(Form);

impl FormV1 {
    /// None if anything in it would be lost.
    pub fn new(form: Form) -> Option<Self> {
        (Form::from(Frozen::of(&form)?) == form).then_some(Self(form))
    }

    pub fn validate(&self) -> Result<(), FormError> {
        self.0.validate_v1()
    }
}

/// It has no question, so every relay and verifier refuses it.
impl Default for FormV1 {
    fn default() -> Self {
        Self(Form::new("", Vec::new()))
    }
}

impl TryFrom<Form> for FormV1 {
    type Error = FormError;

    fn try_from(form: Form) -> Result<Self, FormError> {
        form.check_nothing_is_new()?;
        Self::new(form).ok_or_else(|| FormError::whole(format!("The form {}", lacks("has a setting"))))
    }
}

impl From<FormV1> for Form {
    fn from(form: FormV1) -> Self {
        form.0
    }
}

impl Deref for FormV1 {
    type Target = Form;

    fn deref(&self) -> &Form {
        &self.0
    }
}

impl Form {
    /// As [`Form::validate`], with only the kinds, the settings and the lengths of version 1.
    pub fn validate_v1(&self) -> Result<(), FormError> {
        self.check_nothing_is_new()?;
        self.validate_as(Version::First)
    }

    fn check_nothing_is_new(&self) -> Result<(), FormError> {
        if self.weighted || self.weight_quorum.is_some() {
            return Err(FormError::whole(format!("The poll {}", lacks("has weights"))));
        }
        self.questions.iter().enumerate().try_for_each(|(index, question)| match novelty(question) {
            Some(what) => Err(FormError::at(index, &format!("it {}", lacks(what)))),
            None => Ok(()),
        })
    }
}

fn lacks(what: &str) -> String {
    format!("{what}, which a room or a network under rules 1 cannot take; hold a poll under rules 2.")
}

fn novelty(Question { kind, rule, reopen, long_statements, .. }: &Question) -> Option<&'static str> {
    Some(match kind {
        Kind::Score { .. } => "asks for scores",
        Kind::Grades { .. } => "asks for grades",
        Kind::YesNoEach { .. } => "asks for a yes or no on each candidate",
        Kind::Ranked { method: RankedMethod::Meek, .. } => "is counted by Meek STV",
        Kind::UpTo { min: 1.., .. } | Kind::Ranked { min: 1.., .. } => "has a least number of choices",
        Kind::One { .. } | Kind::UpTo { .. } if rule.is_some() => "needs a majority to win",
        _ if rule.is_some_and(|rule| rule.of != Base::Votes) => "needs a majority of all members",
        _ if *reopen => "can re-open nominations",
        _ if !long_statements.is_empty() => "has long statements",
        _ => return None,
    })
}

impl BorshSerialize for FormV1 {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        Frozen::of(&self.0).ok_or(io::ErrorKind::InvalidData)?.serialize(writer)
    }
}

impl BorshDeserialize for FormV1 {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        Frozen::deserialize_reader(reader).map(|frozen| Self(frozen.into()))
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
struct Frozen {
    title: String,
    description: String,
    questions: Vec<QuestionV1>,
    quorum: Option<u32>,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct QuestionV1 {
    prompt: String,
    kind: KindV1,
    statements: Vec<String>,
    shuffle: bool,
    rule: Option<(Comparison, (u16, u16), Abstentions)>,
}

#[derive(BorshSerialize, BorshDeserialize)]
enum KindV1 {
    YesNo,
    One { options: Vec<String>, seats: u16 },
    UpTo { options: Vec<String>, max: u16, seats: u16 },
    Ranked { options: Vec<String>, method: MethodV1, seats: u16, ties: bool },
    Text { max_bytes: u16 },
}

#[derive(BorshSerialize, BorshDeserialize)]
enum MethodV1 {
    Irv,
    Stv,
    Schulze,
    SchulzeSkipUnranked,
}

impl Frozen {
    /// It leaves later fields out, which [`FormV1::new`] notices.
    fn of(form: &Form) -> Option<Self> {
        let Form { title, description, questions: asked, quorum, .. } = form.clone();
        let mut questions = Vec::new();
        for Question { prompt, kind, statements, shuffle, rule, .. } in asked {
            let rule = rule.map(|rule| (rule.needs, rule.share, rule.abstentions));
            questions.push(QuestionV1 { prompt, kind: KindV1::of(kind)?, statements, shuffle, rule });
        }
        Some(Self { title, description, questions, quorum })
    }
}

impl From<Frozen> for Form {
    fn from(Frozen { title, description, questions: asked, quorum }: Frozen) -> Self {
        let mut questions = Vec::new();
        for QuestionV1 { prompt, kind, statements, shuffle, rule } in asked {
            let rule = rule.map(|(needs, share, abstentions)| Rule::new(needs, share, abstentions));
            questions.push(Question { statements, shuffle, rule, ..Question::new(prompt, kind.into()) });
        }
        Self { description, quorum, ..Self::new(title, questions) }
    }
}

impl KindV1 {
    fn of(kind: Kind) -> Option<Self> {
        Some(match kind {
            Kind::YesNo => Self::YesNo,
            Kind::One { options, seats } => Self::One { options, seats },
            Kind::UpTo { options, max, seats, .. } => Self::UpTo { options, max, seats },
            Kind::Ranked { options, method, seats, ties, .. } => {
                let method = match method {
                    RankedMethod::Irv => MethodV1::Irv,
                    RankedMethod::Stv => MethodV1::Stv,
                    RankedMethod::Schulze => MethodV1::Schulze,
                    RankedMethod::SchulzeSkipUnranked => MethodV1::SchulzeSkipUnranked,
                    _ => return None,
                };
                Self::Ranked { options, method, seats, ties }
            }
            Kind::Text { max_bytes } => Self::Text { max_bytes },
            _ => return None,
        })
    }
}

impl From<KindV1> for Kind {
    fn from(kind: KindV1) -> Self {
        match kind {
            KindV1::YesNo => Self::YesNo,
            KindV1::One { options, seats } => Self::One { options, seats },
            KindV1::UpTo { options, max, seats } => Self::UpTo { options, max, seats, min: 0 },
            KindV1::Ranked { options, method, seats, ties } => {
                let method = match method {
                    MethodV1::Irv => RankedMethod::Irv,
                    MethodV1::Stv => RankedMethod::Stv,
                    MethodV1::Schulze => RankedMethod::Schulze,
                    MethodV1::SchulzeSkipUnranked => RankedMethod::SchulzeSkipUnranked,
                };
                Self::Ranked { options, method, seats, ties, min: 0 }
            }
            KindV1::Text { max_bytes } => Self::Text { max_bytes },
        }
    }
}
