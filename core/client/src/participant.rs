//! A member's part in a meeting: the keys that their device votes with, and the acts that log them.

use ostraka_crypto::{Digest, schnorr::SecretKey};
use ostraka_ledger::meeting::{
    MAX_MEMBERS_ACTS,
    acts::{Act, Deed, Movement, VotingKey},
    attendance::{Electorate, Grant, Member, MemberNumber},
    meeting_log::MeetingLog,
    rules::{Records, Standing},
};
use ostraka_machine::RoomId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// The standing key is not on the meeting's roll.
    Outsider,
    Absent,
    /// By the chair's word.
    MarkedOut,
    /// By the chair's word, with no device.
    MarkedIn,
    Here,
    /// Another device has checked in with the link.
    Elsewhere,
}

pub struct Participant<'a> {
    pub log: &'a MeetingLog,
    /// The standing key.
    pub key: SecretKey,
    /// Random, and stored before it is used. The keys do not come from the link, so whoever made that has none of them.
    pub device: [u8; 32],
}

impl Participant<'_> {
    fn entries(&self) -> u32 {
        self.log.proceedings().entries.length
    }

    pub fn number(&self) -> Option<MemberNumber> {
        self.log.attendance().number(self.key.public().bytes())
    }

    fn member(&self) -> Option<&Member> {
        self.log.attendance().members().get(self.number()?)
    }

    fn standing(&self) -> Standing {
        self.log.standing(self.key.public().bytes()).unwrap_or_default()
    }

    fn seed(&self, place: usize) -> [u8; 32] {
        Digest::of("voting key", &(self.device, place as u8)).0
    }

    fn voting_key(&self, place: usize) -> SecretKey {
        SecretKey::from_seed(&self.log.network().id, &self.seed(place))
    }

    pub fn presence(&self) -> Presence {
        if self.log.weight_of(self.key.public().bytes()).is_none() {
            return Presence::Outsider;
        }
        let Some(member) = self.member() else { return Presence::Absent };
        match member.keys(self.entries()).first() {
            Some(own) if own.key == self.voting_key(0).public() => Presence::Here,
            Some(_) => Presence::Elsewhere,
            None if member.is_present(self.entries()) => Presence::MarkedIn,
            None if member.is_marked_out => Presence::MarkedOut,
            None => Presence::Absent,
        }
    }

    /// The proxies that the member may use now.
    pub fn held(&self) -> Vec<&Grant> {
        let (attendance, cap) =
            (self.log.attendance(), self.log.arrangements().map_or(0, |it| it.max_proxies));
        let held = self.number().and_then(|number| attendance.holdings(self.entries(), cap).remove(&number));
        held.into_iter().flatten().filter_map(|at| attendance.grants().get(at)).collect()
    }

    /// The member's own proxy, while it stands.
    pub fn given(&self) -> Option<&Grant> {
        let number = self.number()?;
        self.log.attendance().grants().iter().find(|it| it.giver == number && it.span.until.is_none())
    }

    /// Of the other party to a proxy that the member gave or holds.
    pub fn name_in(&self, Grant { proxy, .. }: &Grant) -> String {
        let name = if proxy.holder == self.key.public() { &proxy.givers_name } else { &proxy.holders_name };
        name.read(&self.key.shared_with(&self.log.network().id, &self.log.proceedings().terms.organiser))
    }

    /// Whether a proxy has come since this device checked in, so that it must do so again.
    pub fn lacks_keys(&self) -> bool {
        self.presence() == Presence::Here
            && self.member().is_some_and(|it| it.keys(self.entries()).len() <= self.held().len())
    }

    /// The seeds of this device's keys among them, the member's own first, each with its proxy.
    pub fn votes_in(&self, electorate: &Electorate) -> Vec<([u8; 32], Option<&Grant>)> {
        let mut votes: Vec<_> =
            electorate.votes.iter().filter(|it| Some(it.holder) == self.number()).collect();
        votes.retain(|vote| vote.key.key == self.voting_key(vote.place).public());
        votes.sort_by_key(|vote| vote.place);
        let grant = |at| self.log.attendance().grants().get(at);
        votes.iter().map(|vote| (self.seed(vote.place), vote.grant.and_then(grant))).collect()
    }

    pub fn arrive(&self) -> Act {
        let (network, meeting) = (&self.log.network().id, self.log.proceedings().terms.id());
        let key = |place| VotingKey::new(network, &meeting, &self.key.public(), &self.voting_key(place));
        self.act(Movement::Arrive((0..=self.held().len()).map(key).collect()))
    }

    pub fn leave(&self) -> Act {
        self.act(Movement::Leave)
    }

    /// None if the log says so already. Half of a member's acts are kept for coming and going.
    pub fn report(&self, room: RoomId, is_short: bool) -> Option<Act> {
        let is_news = (self.member()?.short_in == Some(room)) != is_short;
        (is_news && self.standing().acts < MAX_MEMBERS_ACTS / 2)
            .then(|| self.act(Movement::Report { room, is_short }))
    }

    fn act(&self, movement: Movement) -> Act {
        let deed = Deed::Attend(self.standing().turn, movement);
        Act::new(&self.log.network().id, self.log.proceedings().terms.id(), &self.key, deed)
    }
}
