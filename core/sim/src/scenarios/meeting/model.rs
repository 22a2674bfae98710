//! Who may vote, in the plainest terms. It shares no code with the ledger.

use std::collections::{BTreeMap, BTreeSet};

use ostraka_crypto::schnorr::SecretKey;

#[derive(Clone, Default)]
pub struct Model {
    pub listed: BTreeSet<usize>,
    pub cap: usize,
    /// With the keys of their last check-in.
    pub present: BTreeMap<usize, Vec<SecretKey>>,
    /// Those whose link was taken off the list while they were present, and who have not been marked absent since.
    pub unmarked: BTreeSet<usize>,
    /// Giver and holder, oldest first.
    pub proxies: Vec<(usize, usize)>,
}

impl Model {
    /// Returns whether there was one.
    pub fn end_proxy(&mut self, giver: usize) -> bool {
        self.proxies.extract_if(.., |(other, _)| *other == giver).count() > 0
    }

    pub fn mark_present(&mut self, member: usize) {
        self.present.entry(member).or_default();
        self.end_proxy(member);
    }

    pub fn leave(&mut self, member: usize) {
        self.present.remove(&member);
        self.unmarked.remove(&member);
    }

    pub fn relist(&mut self, listed: BTreeSet<usize>) {
        self.unmarked.extend(self.present.keys().filter(|member| !listed.contains(member)));
        self.present.retain(|member, _| listed.contains(member));
        self.listed = listed;
    }

    pub fn may_grant(&self, giver: usize, holder: usize) -> bool {
        let held = self.proxies.iter().filter(|proxy| proxy.0 != giver && proxy.1 == holder).count();
        giver != holder
            && [giver, holder].iter().all(|member| self.listed.contains(member))
            && !self.present.contains_key(&giver)
            && !self.unmarked.contains(&giver)
            && held < self.cap
    }

    /// The givers for whom this member would vote.
    pub fn held_by(&self, holder: usize) -> impl Iterator<Item = usize> {
        let held =
            self.proxies.iter().filter(move |proxy| proxy.1 == holder && self.listed.contains(&proxy.0));
        held.map(|proxy| proxy.0).take(self.cap)
    }

    /// Each member who is present or represented, with the key that votes for them if there is one.
    pub fn voices(&self) -> Vec<(usize, Option<SecretKey>)> {
        let mut voices = Vec::new();
        for (&holder, keys) in &self.present {
            let members = [holder].into_iter().chain(self.held_by(holder));
            voices.extend(members.enumerate().map(|(place, member)| (member, keys.get(place).cloned())));
        }
        voices
    }
}
