//! A poll's opening, its close, and the certificate on its final state.

use ostraka_crypto::schnorr::{PublicKey, Signature};
use ostraka_machine::{PollId, RulesVersion, View, chain::Chain, committee::Certificate, store::Table};

use super::Draft;
use crate::{
    changes::RollChanges,
    checks::check_spec,
    direct_count::{Crew, DirectCount},
    error::LedgerError,
    handover::{Mandate, SETTLING_BLOCKS},
    limits::{MAX_POLLS_PER_ORGANISER, MAX_UNCLOSED_PER_ORGANISER},
    makers::Mailers,
    officials::require_that,
    organiser::OrganiserState,
    poll::{Certified, Closed, Orders, Pin, PollState, RingState, Safeguards, Spec, Stage, ring_sizes},
    refusal::*,
    shelf::Shelf,
    state::*,
    tally::Progress,
};

impl Draft<'_> {
    pub(super) fn open(
        &mut self,
        organiser: &PublicKey,
        quotas: &mut OrganiserState,
        spec: &Spec,
        signature: Signature,
    ) -> Result<(), LedgerError> {
        let id = spec.id();
        require(self.read::<PollState>(&Leaf::Poll(id).key())?.is_none(), Refusal::Logged)?;
        match &spec.safeguards {
            None => require(self.rules() == RulesVersion::FIRST, Refusal::Replan)?,
            Some(safeguards) => self.check_safeguards(safeguards)?,
        }
        let roll = self.full_roll(&spec.roll)?;
        require(spec.organiser == *organiser && roll.organiser == *organiser.bytes(), Refusal::NotOwner)?;
        check_spec(spec, roll.size, self.time, &self.ledger.network, &self.tenure().committee)?;
        self.check_statements(spec)?;
        let register = spec.register.map(|register| self.register(&register, organiser)).transpose()?;
        quotas.polls = spend(quotas.polls, 1, MAX_POLLS_PER_ORGANISER, "polls")?;
        quotas.unclosed = spend(quotas.unclosed, 1, MAX_UNCLOSED_PER_ORGANISER, "polls open at once")?;

        let keys = self.roll_keys(&spec.roll, 0..roll.size)?;
        if let Some(register) = &register {
            require_that(
                register.board.as_ref() == spec.board(),
                "a register's poll has the register's officials as they are now, and no others; plan it again",
            )?;
            self.require_members(&register.terms.id(), &keys)?;
        }
        let docket = self.docket_with(id, spec)?;

        let mut keys = keys.into_iter();
        let ring = |size: u32| RingState::new(&keys.by_ref().take(size as usize).collect::<Vec<_>>());
        let rings: Vec<_> = ring_sizes(roll.size, spec.ring_size).map(ring).collect();
        let poll = PollState {
            organiser: roll.organiser,
            sponsor: quotas.admitted_by,
            orders: Orders { open: signature, extensions: Vec::new(), end: None, cancel: None },
            is_brief: spec.is_brief,
            roll: roll.chunks,
            width: spec.width() as u32,
            opens_at: spec.opens_at.max(self.time),
            closes_at: spec.closes_at,
            closed: None,
            safeguards: spec.safeguard_state(self.height, rings.len()),
            rings,
        };
        if poll.safeguards.is_some() {
            self.put(Leaf::RollChanges(id).key(), &RollChanges::default());
        }
        self.put(Leaf::Poll(id).key(), &poll);
        self.put(Table::PollSpec.key().id(id), spec);
        if let Some((oversight, docket)) = poll.oversight().zip(docket) {
            self.put(Leaf::Docket(oversight.id).key(), &docket);
            if let Some(register) = &spec.register {
                self.restart_register_roll(register, Some(spec.roll));
            }
        }
        if let Some(register) = register {
            self.announce(register, &id);
        }
        Ok(())
    }

    /// What they say of the network must be so, and a record must be able to follow its committees from the pin on.
    fn check_safeguards(&self, Safeguards { mailer, pin, .. }: &Safeguards) -> Result<(), LedgerError> {
        let roster = self.ledger.roster();
        let pinned = roster.of_term(pin.term).filter(|tenure| tenure.term <= self.tenure().term);
        require(
            pinned.is_some_and(|tenure| Pin::of(tenure.term, &tenure.committee) == *pin),
            Refusal::Replan,
        )?;
        for term in pin.term + 1..=roster.last().term {
            require(self.read::<Mandate>(&Leaf::Mandate(term).key())?.is_some(), Refusal::Replan)?;
        }
        let mailers: Mailers = self.read(&Leaf::Mailers.key())?.unwrap_or_default();
        let is_admitted = mailer.is_none_or(|mailer| {
            mailers.of(mailer.relay).key == Some(*mailer.key.bytes())
                && self.tenure().committee.contains(mailer.relay)
        });
        Ok(require(is_admitted, Refusal::NoMailer)?)
    }

    /// Whether the last committee's ballots may still be on their way.
    pub fn is_settling(&self) -> bool {
        let tenure = self.tenure();
        tenure.term > 0 && self.height < tenure.first + SETTLING_BLOCKS
    }

    pub(super) fn close(&mut self, id: &PollId, drained: &Certificate) -> Result<(), LedgerError> {
        let mut poll = self.poll(id)?;
        require(poll.closed.is_none(), Refusal::Logged)?;
        require(poll.stage(self.time, &self.ledger.network.params) == Stage::Closing, Refusal::NotDrained)?;
        let tenure = self.tenure();
        require(!self.is_settling(), Refusal::NotDrained)?;
        self.require_quorum(drained)?;
        let (height, time, tally) = (self.height, self.time, self.new_tally(&poll));
        poll.closed = Some(Closed { height, time, term: tenure.term, drained: drained.clone(), tally });
        self.put_closed(id, &poll)
    }

    pub(super) fn certify(&mut self, id: &PollId, certificate: &Certificate) -> Result<(), LedgerError> {
        let mut poll = self.poll(id)?;
        require(poll.tally().is_some_and(|tally| tally.step().is_none()), Refusal::NotDrained)?;
        require(!poll.is_counted(), Refusal::Logged)?;
        self.require_quorum(certificate)?;
        let certified = Certified { term: self.tenure().term, certificate: certificate.clone() };
        poll.safeguards.as_mut().ok_or(Refusal::Shape)?.certified = Some(certified);
        self.put(Leaf::Poll(*id).key(), &poll);
        Ok(())
    }

    /// The state that its certificate must be on. That is the same before the count is applied and after.
    pub(super) fn directly_counted(&self, count: &DirectCount) -> Result<(Crew, PollState), LedgerError> {
        let (poll, tenure) = (self.poll(&count.poll)?, self.tenure());
        require(count.term == tenure.term, Refusal::Busy)?;
        let crew = Crew::of(&poll, &tenure).ok_or(Refusal::NotDrained)?;
        let counted = crew.counted(&poll, &count.posts, self.ledger.network.params.chunk);
        Ok((crew, counted.ok_or(Refusal::Shape)?))
    }

    pub(super) fn count_directly(&mut self, count: &DirectCount) -> Result<(), LedgerError> {
        let DirectCount { poll: id, term, posts, certificate } = count;
        require(self.poll(id)?.tally().ok_or(Refusal::NotDrained)?.step().is_some(), Refusal::Logged)?;
        self.require_quorum(certificate)?;
        let (crew, mut poll) = self.directly_counted(count)?;
        let certified = Certified { term: *term, certificate: certificate.clone() };
        poll.safeguards.as_mut().ok_or(Refusal::Shape)?.certified = Some(certified);
        self.put_closed(id, &poll)?;
        for ((step, author), post) in crew.slots().zip(posts) {
            let mut chain = Chain::default();
            for piece in post.chunks(self.ledger.network.params.chunk as usize) {
                self.shelve(Shelf::Post(*id, step, author), chain, piece.to_vec());
                chain = chain.push(piece);
            }
        }
        Ok(())
    }

    fn require_quorum(&self, Certificate { signers, .. }: &Certificate) -> Result<(), Refusal> {
        let committee = &self.tenure().committee;
        require(signers.is_subset(&committee.ids()) && committee.is_quorum(signers), Refusal::NotMember)
    }

    pub(super) fn new_tally(&self, poll: &PollState) -> Progress {
        let tenure = self.tenure();
        // Going by the height spreads the work of shuffling over the committee.
        let (enough, first) =
            (tenure.committee.thresholds().some_honest(), tenure.committee.leader(View(self.height.0)));
        Progress::new(tenure.term, poll.shape(enough), first, self.time)
    }

    /// A poll takes from its organiser's quota until it is counted.
    pub(super) fn put_closed(&mut self, id: &PollId, poll: &PollState) -> Result<(), LedgerError> {
        if poll.tally().is_some_and(|tally| tally.step().is_none()) {
            let quotas = self.organiser(poll.organiser)?;
            let quotas = OrganiserState { unclosed: quotas.unclosed.saturating_sub(1), ..quotas };
            self.put(Leaf::Organiser(poll.organiser).key(), &quotas);
        }
        self.put(Leaf::Poll(*id).key(), poll);
        Ok(())
    }
}
