//! Registers in the state.

use ostraka_crypto::{encoding::encode, schnorr::PublicKey};
use ostraka_machine::{PollId, RegisterId, chain::Chain};

use super::Draft;
use crate::{
    error::LedgerError,
    limits::{MAX_KEYS_PER_ORGANISER, MAX_ROLLS_PER_ORGANISER},
    makers::Mailers,
    officials::{Board, BoardId, Docket},
    organiser::OrganiserState,
    refusal::*,
    register::{Enrolled, Enrolment, RegisterState, Terms, TermsV2},
    shelf::Shelf,
    state::*,
};

impl Draft<'_> {
    /// Refuses one of another organiser.
    pub(super) fn register(
        &self,
        id: &RegisterId,
        organiser: &PublicKey,
    ) -> Result<RegisterState, LedgerError> {
        let register: RegisterState = self.read(&Leaf::Register(*id).key())?.ok_or(Refusal::NoRegister)?;
        require(register.terms.organiser == *organiser, Refusal::NotOwner)?;
        Ok(register)
    }

    pub(super) fn open_register(
        &mut self,
        organiser: &PublicKey,
        quotas: &mut OrganiserState,
        terms: &Terms,
        board: Option<Board>,
    ) -> Result<(), LedgerError> {
        let key = Leaf::Register(terms.id()).key();
        require(self.read::<RegisterState>(&key)?.is_none(), Refusal::Logged)?;
        require(terms.organiser == *organiser, Refusal::NotOwner)?;
        terms.check()?;
        quotas.rolls = spend(quotas.rolls, 1, MAX_ROLLS_PER_ORGANISER, "rolls")?;
        self.put(
            key,
            &RegisterState {
                terms: terms.clone(),
                polls: Chain::default(),
                enrolments: Chain::default(),
                meetings: Chain::default(),
                board,
            },
        );
        Ok(())
    }

    pub(super) fn open_overseen_register(
        &mut self,
        organiser: &PublicKey,
        quotas: &mut OrganiserState,
        TermsV2 { common, board, roll, mailer }: &TermsV2,
    ) -> Result<(), LedgerError> {
        let (id, mailer) = (common.id(), mailer.map(|key| *key.bytes()));
        board.check(organiser)?;
        require(roll.is_none() == common.is_enrolled, Refusal::Shape)?;
        if let Some(roll) = roll {
            let roll = self.full_roll(roll)?;
            require(roll.organiser == *organiser.bytes(), Refusal::NotOwner)?;
        }
        let (Mailers(mailers), tenure) =
            (self.read(&Leaf::Mailers.key())?.unwrap_or_default(), self.tenure());
        let is_admitted =
            mailers.iter().any(|(relay, it)| it.key == mailer && tenure.committee.contains(*relay));
        require(mailer.is_none() || is_admitted, Refusal::NoMailer)?;
        self.open_register(organiser, quotas, common, Some(board.clone()))?;
        self.put(
            Leaf::Docket(BoardId(id.0)).key(),
            &Docket::new(*organiser.bytes(), mailer, true, board.clone()),
        );
        self.restart_register_roll(&id, *roll);
        Ok(())
    }

    pub(super) fn announce(&mut self, register: RegisterState, poll: &PollId) {
        let (id, piece) = (register.terms.id(), encode(poll));
        let (before, polls) = (register.polls, register.polls.push(&piece));
        self.shelve(Shelf::Polls(id), before, piece);
        self.put(Leaf::Register(id).key(), &RegisterState { polls, ..register });
    }

    pub(super) fn enrol(&mut self, enrolment: &Enrolment) -> Result<(), LedgerError> {
        let Enrolment { register: id, organiser, guest, voter, .. } = enrolment;
        let (register, mut quotas) = (self.register(id, organiser)?, self.organiser(*organiser.bytes())?);
        let key = Leaf::Enrolled(*id, *guest.bytes()).key();
        require(self.read::<Enrolled>(&key)?.is_none(), Refusal::Logged)?;
        require(register.terms.is_enrolled, Refusal::Shape)?;
        require(!quotas.is_revoked, Refusal::Revoked)?;
        quotas.roll_keys = spend(quotas.roll_keys, 1, MAX_KEYS_PER_ORGANISER, "voters' keys")?;

        let piece = encode(enrolment);
        let (before, enrolments) = (register.enrolments, register.enrolments.push(&piece));
        self.shelve(Shelf::Enrolments(*id), before, piece);
        self.put(key, &Enrolled(*voter.key.bytes()));
        self.put(Leaf::Register(*id).key(), &RegisterState { enrolments, ..register });
        self.put(Leaf::Organiser(*organiser.bytes()).key(), &quotas);
        Ok(())
    }
}
