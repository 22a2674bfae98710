//! An organiser on the log: who admits it, and how much of each quota it has used.
//!
//! Under the first rules the first relay to admit a key is its only sponsor. Under the second, any relay may admit a
//! key until its holder gives an order, and each order names the sponsor that it consents to. A relay can take back
//! only its own admission, so none can shut an organiser out by claiming the key first.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::format_of;
use ostraka_machine::{RelayId, RulesVersion, Signers, committee::Committee};

use crate::refusal::{Refusal, require};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OrganiserState {
    /// The sponsor.
    pub admitted_by: RelayId,
    pub rolls: u32,
    pub roll_keys: u32,
    pub polls: u32,
    /// Polls that are not counted yet.
    pub unclosed: u32,
    pub draws: u32,
    pub rooms: u32,
    /// Its polls and rooms go on, and it begins nothing new.
    pub is_revoked: bool,
    /// None if it was admitted under the first rules.
    pub offers: Option<Offers>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Offers {
    pub standing: Signers,
    /// For good, so that an admission cannot be replayed.
    pub withdrawn: Signers,
    pub has_consent: bool,
}

impl OrganiserState {
    /// After its first admission.
    pub fn new(relay: RelayId, rules: RulesVersion) -> Self {
        let offers =
            (rules >= RulesVersion::SECOND).then(|| Offers { standing: [relay].into(), ..Offers::default() });
        Self { admitted_by: relay, offers, ..Self::default() }
    }

    /// Those whose admission stands.
    pub fn admitters(&self) -> Signers {
        match &self.offers {
            Some(offers) => offers.standing.clone(),
            None => [self.admitted_by].into_iter().filter(|_| !self.is_revoked).collect(),
        }
    }

    /// Whether all who admitted it have left the committee.
    pub fn is_orphan(&self, committee: &Committee) -> bool {
        !self.is_revoked && self.admitters().is_disjoint(&committee.ids())
    }

    pub fn may_be_admitted_by(&self, relay: RelayId, committee: &Committee) -> bool {
        self.offers.as_ref().map_or(self.is_orphan(committee), |offers| {
            !offers.standing.contains(&relay)
                && !offers.withdrawn.contains(&relay)
                && (!offers.has_consent || self.is_orphan(committee))
        })
    }

    pub fn admit(
        &mut self,
        relay: RelayId,
        committee: &Committee,
        rules: RulesVersion,
    ) -> Result<(), Refusal> {
        require(self.may_be_admitted_by(relay, committee), Refusal::Logged)?;
        // It begins again as a new key does, so that the first to claim an orphan does not own it.
        if self.is_revoked || self.is_orphan(committee) {
            let withdrawn = self.offers.take().unwrap_or_default().withdrawn;
            self.offers = (rules >= RulesVersion::SECOND).then(|| Offers { withdrawn, ..Offers::default() });
            (self.admitted_by, self.is_revoked) = (relay, false);
        }
        self.offers.iter_mut().for_each(|offers| _ = offers.standing.insert(relay));
        Ok(())
    }

    pub fn revoke(&mut self, relay: RelayId, committee: &Committee) -> Result<(), Refusal> {
        let has_revoked = self
            .offers
            .as_ref()
            .map_or(self.admitted_by == relay, |offers| offers.withdrawn.contains(&relay));
        require(
            self.admitters().contains(&relay),
            if has_revoked { Refusal::Logged } else { Refusal::NotOwner },
        )?;
        let others: Signers = self
            .admitters()
            .into_iter()
            .filter(|other| *other != relay && committee.contains(*other))
            .collect();
        self.is_revoked = others.is_empty();
        if !others.contains(&self.admitted_by) {
            self.admitted_by = others.first().copied().unwrap_or(relay);
        }
        if let Some(offers) = &mut self.offers {
            offers.standing = others;
            offers.withdrawn.insert(relay);
        }
        Ok(())
    }

    pub fn consent(&mut self, sponsor: RelayId) -> Result<(), Refusal> {
        require(sponsor == self.admitted_by || self.admitters().contains(&sponsor), Refusal::NotAdmitted)?;
        self.admitted_by = sponsor;
        self.offers.iter_mut().for_each(|offers| offers.has_consent = true);
        Ok(())
    }
}

/// The sponsor, the six quotas in their order above, and whether it is revoked.
type OrganiserV1 = (RelayId, [u32; 6], bool);

#[derive(BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
#[repr(u8)]
enum Organisers {
    V1(OrganiserV1) = 1,
    V2(OrganiserV1, Offers) = 2,
}
format_of!(OrganiserState, "organiser record", versions up to 2 as Organisers, at most 4 << 10);

impl From<OrganiserState> for Organisers {
    fn from(from: OrganiserState) -> Self {
        let common = (
            from.admitted_by,
            [from.rolls, from.roll_keys, from.polls, from.unclosed, from.draws, from.rooms],
            from.is_revoked,
        );
        from.offers.map_or(Self::V1(common), |offers| Self::V2(common, offers))
    }
}

impl From<Organisers> for OrganiserState {
    fn from(stored: Organisers) -> Self {
        let (common, offers) = match stored {
            Organisers::V1(common) => (common, None),
            Organisers::V2(common, offers) => (common, Some(offers)),
        };
        let (admitted_by, [rolls, roll_keys, polls, unclosed, draws, rooms], is_revoked) = common;
        Self { admitted_by, rolls, roll_keys, polls, unclosed, draws, rooms, is_revoked, offers }
    }
}
