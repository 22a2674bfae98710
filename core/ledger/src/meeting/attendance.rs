//! Who came and went, and who held whose proxy: all that says who may vote at any point of a meeting.

use std::collections::{BTreeMap, BTreeSet};

use ostraka_ballot::Amount;
use ostraka_crypto::schnorr::ProvenKey;
use ostraka_machine::{Encoded, RoomId, Time};

use super::acts::{Arrangements, Movement, Proxy};

/// From 0, in the order in which the log first names each. Unlike a place in the roll, it stays when that changes.
pub type MemberNumber = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// From 0.
    pub entry: u32,
    pub time: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub from: Moment,
    pub until: Option<Moment>,
}

impl Span {
    /// Whether it runs after so many entries.
    fn covers(&self, as_of: u32) -> bool {
        self.from.entry < as_of && self.until.is_none_or(|until| as_of <= until.entry)
    }
}

#[derive(Clone, Debug)]
pub struct Member {
    pub key: Encoded,
    /// On the last roll that had the member.
    pub weight: u32,
    pub is_listed: bool,
    pub stays: Vec<Span>,
    /// Whether it was the chair who ended the last stay.
    pub is_marked_out: bool,
    /// The room of which the member's device reaches too few seats.
    pub short_in: Option<RoomId>,
    /// Each from its entry on.
    devices: Vec<(u32, Vec<ProvenKey>)>,
}

impl Member {
    pub fn is_present(&self, as_of: u32) -> bool {
        self.stays.iter().any(|stay| stay.covers(as_of))
    }

    /// The member's own, and then those for proxies. Empty without a device.
    pub fn keys(&self, as_of: u32) -> &[ProvenKey] {
        self.devices.iter().rfind(|(entry, _)| *entry < as_of).map_or(&[], |(_, keys)| keys)
    }

    fn leave(&mut self, at: Moment) {
        if let Some(stay) = self.stays.last_mut() {
            stay.until.get_or_insert(at);
        }
        self.devices.push((at.entry, Vec::new()));
        self.short_in = None;
    }
}

#[derive(Clone, Debug)]
pub struct Grant {
    pub giver: MemberNumber,
    pub holder: MemberNumber,
    pub proxy: Proxy,
    pub span: Span,
    /// Whether it ended because the giver came.
    pub has_come: bool,
}

/// One key on a motion's roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vote {
    pub key: ProvenKey,
    pub weight: u32,
    /// Whose device has the key, and its place among that device's.
    pub holder: MemberNumber,
    pub place: usize,
    /// The proxy by which it is cast, as a place in [`Attendance::grants`].
    pub grant: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Headcount {
    pub present: Amount,
    /// By a holder who is present.
    pub represented: Amount,
    /// Of both, those who have a key to vote with.
    pub votes: u32,
    pub quorum: Amount,
    /// Those of them who count towards it.
    pub counted: Amount,
}

impl Headcount {
    pub fn is_quorate(&self) -> bool {
        self.counted.heads >= self.quorum.heads && self.counted.weight >= self.quorum.weight
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Electorate {
    /// In the order of their keys, as a roll is.
    pub votes: Vec<Vote>,
    /// The grants by which somebody is represented.
    pub in_force: BTreeSet<usize>,
    pub headcount: Headcount,
}

#[derive(Clone, Default)]
pub struct Attendance {
    members: Vec<Member>,
    numbers: BTreeMap<Encoded, MemberNumber>,
    grants: Vec<Grant>,
}

impl Attendance {
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// In the order recorded, ended ones too.
    pub fn grants(&self) -> &[Grant] {
        &self.grants
    }

    pub fn number(&self, key: &Encoded) -> Option<MemberNumber> {
        self.numbers.get(key).copied()
    }

    /// For a key of the present roll.
    pub(super) fn enter(&mut self, key: Encoded, weight: u32) -> MemberNumber {
        *self.numbers.entry(key).or_insert_with(|| {
            let (stays, devices) = Default::default();
            let (is_listed, is_marked_out, short_in) = (true, false, None);
            self.members.push(Member { key, weight, is_listed, stays, is_marked_out, short_in, devices });
            self.members.len() - 1
        })
    }

    /// Whoever the new roll lacks has left.
    pub(super) fn relist(&mut self, weight_of: impl Fn(&Encoded) -> Option<u32>, at: Moment) {
        for member in &mut self.members {
            let weight = weight_of(&member.key);
            (member.weight, member.is_listed) = (weight.unwrap_or(member.weight), weight.is_some());
            if !member.is_listed && member.is_present(at.entry) {
                member.leave(at);
            }
        }
    }

    pub(super) fn attend(&mut self, number: MemberNumber, movement: &Movement, at: Moment) {
        if let Movement::Arrive(_) = movement {
            self.mark(number, true, at);
        }
        let Some(member) = self.members.get_mut(number) else { return };
        match movement {
            Movement::Arrive(keys) => {
                member.devices.push((at.entry, keys.iter().map(|it| it.proven).collect()))
            }
            Movement::Leave => member.leave(at),
            Movement::Report { room, is_short } => member.short_in = is_short.then_some(*room),
        }
    }

    pub(super) fn mark(&mut self, number: MemberNumber, is_present: bool, at: Moment) {
        let Some(member) = self.members.get_mut(number) else { return };
        member.is_marked_out = !is_present;
        if !is_present {
            return member.leave(at);
        }
        if !member.is_present(at.entry) {
            member.stays.push(Span { from: at, until: None });
        }
        self.end_proxy(number, true, at);
    }

    pub(super) fn grant(&mut self, (giver, holder): (MemberNumber, MemberNumber), proxy: &Proxy, at: Moment) {
        self.end_proxy(giver, false, at);
        let span = Span { from: at, until: None };
        self.grants.push(Grant { giver, holder, proxy: proxy.clone(), span, has_come: false });
    }

    pub(super) fn end_proxy(&mut self, giver: MemberNumber, has_come: bool, at: Moment) {
        if let Some(grant) = self.grants.iter_mut().rfind(|it| it.giver == giver && it.span.until.is_none()) {
            (grant.span.until, grant.has_come) = (Some(at), has_come);
        }
    }

    /// The grants that each holder may use after so many entries. Under a cap that was lowered, the earliest.
    pub fn holdings(&self, as_of: u32, cap: u8) -> BTreeMap<MemberNumber, Vec<usize>> {
        let mut holdings: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (at, grant) in self.grants.iter().enumerate().filter(|(_, grant)| grant.span.covers(as_of)) {
            let held = holdings.entry(grant.holder).or_default();
            if held.len() < cap.into() && self.members.get(grant.giver).is_some_and(|giver| giver.is_listed) {
                held.push(at);
            }
        }
        holdings
    }

    /// After so many entries, which include the chair's last. A proxy does not pass on: its holder must be present.
    pub(super) fn electorate(&self, as_of: u32, arrangements: &Arrangements) -> Electorate {
        let holdings = self.holdings(as_of, arrangements.max_proxies);
        let (mut votes, mut in_force) = (BTreeMap::new(), BTreeSet::new());
        let (mut present, mut represented) = (Amount::default(), Amount::default());
        for (holder, member) in self.members.iter().enumerate().filter(|(_, it)| it.is_present(as_of)) {
            let held = holdings.get(&holder).into_iter().flatten().copied();
            in_force.extend(held.clone());
            for (place, grant) in [None].into_iter().chain(held.map(Some)).enumerate() {
                let giver = grant.and_then(|at| self.members.get(self.grants.get(at)?.giver));
                let weight = giver.unwrap_or(member).weight;
                let total = if grant.is_some() { &mut represented } else { &mut present };
                *total = total.plus(Amount { heads: 1, weight });
                // A key that two have named has one vote, since a roll that held it twice would be refused.
                if let Some(&key) = member.keys(as_of).get(place) {
                    votes.entry(*key.key.bytes()).or_insert(Vote { key, weight, holder, place, grant });
                }
            }
        }
        let counted = if arrangements.proxies_count { present.plus(represented) } else { present };
        let headcount = Headcount {
            present,
            represented,
            votes: votes.len() as u32,
            quorum: arrangements.quorum,
            counted,
        };
        Electorate { votes: votes.into_values().collect(), in_force, headcount }
    }
}
