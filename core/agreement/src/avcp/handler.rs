//! Algorithms 3, 4 and 6: one binary consensus for each delivered ballot, and one for all the rest.
//!
//! Departures from the paper:
//! - Algorithm 3 proposes 0 as soon as n - t instances have decided 1, which drops honest ballots that
//!   are a moment late. Here a grace period comes first, unless all n are delivered.
//! - Algorithm 4 holds a round's zeros back until all n instances have voted in it. Under algorithm 6
//!   decided instances stop voting, so one absent seat would leave the others waiting for good. Here a
//!   labelled instance sends both values itself. The unlabelled ones are all alike, so one template
//!   runs for them, and is cloned for each new label. Its votes say which labels they are not for.
//!   Nothing is counted, so an echoed estimate cannot be mistaken for another instance's.
//! - All instances run until two rounds after the last decision, as the paper's appendix B ends by saying.

use std::collections::{BTreeMap, BTreeSet};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, sharing::Party};
use ostraka_machine::{Offence, Time, outbox::Outbox};

use super::{
    Note, Setting,
    binary::{Binary, MAX_ROUNDS, Vote},
};

/// Which instances a vote is for, by the sender's own numbering of its labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub enum Target {
    Labelled(u8),
    /// All but its first so many.
    Rest(u8),
}

impl Target {
    /// How many of the sender's labels we must have delivered too, before the vote can count: line 33.
    fn needs(self) -> usize {
        match self {
            Self::Labelled(number) => usize::from(number) + 1,
            Self::Rest(count) => count.into(),
        }
    }
}

/// In one round of one instance: both estimates, a coordinator's value and an auxiliary vote.
const VOTES_PER_ROUND: usize = 4;

#[derive(Default)]
struct Peer {
    votes: usize,
    labels: BTreeMap<u8, Digest>,
    /// Our own numbers for its first labels, as far as we have delivered them all.
    known: Vec<usize>,
    /// By what they need.
    waiting: BTreeSet<(usize, Target, Vote)>,
}

pub struct Handler {
    setting: Setting,
    /// In order of delivery.
    instances: Vec<Binary>,
    numbers: BTreeMap<Digest, usize>,
    template: Binary,
    peers: BTreeMap<Party, Peer>,
    /// When the instances that have no proposal get 0.
    zeros_at: Option<Time>,
    has_proposed_zeros: bool,
}

impl Handler {
    pub fn new(setting: Setting) -> Self {
        Self {
            setting,
            instances: Vec::new(),
            numbers: BTreeMap::new(),
            template: Binary::new(),
            peers: BTreeMap::new(),
            zeros_at: None,
            has_proposed_zeros: false,
        }
    }

    /// Algorithm 3, lines 9 to 13.
    pub fn label(&mut self, label: Digest, out: &mut Outbox<Note>) {
        let (number, mut instance) = (self.instances.len(), self.template.clone());
        instance.propose(true);
        self.instances.push(instance);
        self.numbers.insert(label, number);
        out.announce(Note::Label(number as u8, label));
        for peer in 0..self.setting.seats as Party {
            self.catch_up(peer, out);
        }
    }

    pub fn on_label(&mut self, from: Party, number: u8, label: Digest, out: &mut Outbox<Note>) {
        if usize::from(number) >= self.setting.seats {
            return out.blame(from, Offence::Excess);
        }
        if *self.peers.entry(from).or_default().labels.entry(number).or_insert(label) != label {
            return out.blame(from, Offence::Contradiction);
        }
        self.catch_up(from, out);
    }

    pub fn on_vote(&mut self, from: Party, target: Target, vote: Vote, out: &mut Outbox<Note>) {
        let (peer, seats) = (self.peers.entry(from).or_default(), self.setting.seats);
        let allowance = (seats + 1) * usize::from(MAX_ROUNDS) * VOTES_PER_ROUND;
        if peer.votes >= allowance || target.needs() > seats || !(1..=MAX_ROUNDS).contains(&vote.round) {
            return out.blame(from, Offence::Excess);
        }
        peer.votes += 1;
        if target.needs() > peer.known.len() {
            peer.waiting.insert((target.needs(), target, vote));
        } else {
            self.count(from, target, vote, out);
        }
    }

    fn catch_up(&mut self, from: Party, out: &mut Outbox<Note>) {
        let Some(peer) = self.peers.get_mut(&from) else { return };
        while let Some(&number) =
            peer.labels.get(&(peer.known.len() as u8)).and_then(|label| self.numbers.get(label))
        {
            peer.known.push(number);
        }
        let mut due = Vec::new();
        while peer.waiting.first().is_some_and(|(needs, ..)| *needs <= peer.known.len()) {
            due.extend(peer.waiting.pop_first());
        }
        due.into_iter().for_each(|(_, target, vote)| self.count(from, target, vote, out));
    }

    /// Algorithm 4, lines 37 to 40.
    fn count(&mut self, from: Party, target: Target, vote: Vote, out: &mut Outbox<Note>) {
        let (setting, known) = (self.setting, self.peers.get(&from).map_or(&[][..], |peer| &peer.known));
        let hear = |instance: &mut Binary, votes: &mut Vec<Vote>| instance.hear(&setting, from, vote, votes);
        match target {
            Target::Labelled(number) => {
                let ours = known
                    .get(usize::from(number))
                    .and_then(|&ours| Some((ours, self.instances.get_mut(ours)?)));
                if let Some((ours, instance)) = ours {
                    run(instance, Target::Labelled(ours as u8), hear, out);
                }
            }
            Target::Rest(count) => {
                let excluded: BTreeSet<usize> = known.iter().take(count.into()).copied().collect();
                self.each(|number| !excluded.contains(&number), hear, out);
            }
        }
    }

    /// Acts on the chosen labelled instances, and on the template while it stands for any.
    fn each(
        &mut self,
        is_chosen: impl Fn(usize) -> bool,
        act: impl Fn(&mut Binary, &mut Vec<Vote>),
        out: &mut Outbox<Note>,
    ) {
        for (number, instance) in
            self.instances.iter_mut().enumerate().filter(|(number, _)| is_chosen(*number))
        {
            run(instance, Target::Labelled(number as u8), &act, out);
        }
        if self.instances.len() < self.setting.seats {
            run(&mut self.template, Target::Rest(self.instances.len() as u8), &act, out);
        }
    }

    fn all(&self) -> impl Iterator<Item = &Binary> {
        self.instances.iter().chain((self.instances.len() < self.setting.seats).then_some(&self.template))
    }

    pub fn labelled(&self) -> usize {
        self.instances.len()
    }

    /// r_max.
    pub fn last_decision(&self) -> u8 {
        self.all().filter_map(Binary::decision).map(|(_, round)| round).max().unwrap_or(0)
    }

    /// Runs after all that has come is counted.
    pub fn advance(&mut self, now: Time, out: &mut Outbox<Note>) {
        let setting = self.setting;
        let decided = |handler: &Self| handler.all().filter_map(Binary::decision).count();
        loop {
            // Algorithm 3, lines 3 to 6. A labelled instance has its proposal already.
            let ones =
                self.instances.iter().filter(|instance| matches!(instance.decision(), Some((true, _))));
            if ones.count() >= setting.thresholds().quorum()
                && *self.zeros_at.get_or_insert(now + setting.grace) <= now
            {
                self.has_proposed_zeros = true;
                self.template.propose(false);
            }
            let (before, last) = (decided(self), self.last_decision().saturating_add(2));
            self.each(|_| true, |instance, votes| instance.advance(&setting, now, last, votes), out);
            if decided(self) == before {
                return;
            }
        }
    }

    pub fn due(&self) -> Option<Time> {
        let zeros =
            self.zeros_at.filter(|_| !self.has_proposed_zeros && self.instances.len() < self.setting.seats);
        self.all().filter_map(Binary::due).chain(zeros).min()
    }

    /// Algorithm 3, lines 7 and 8: the labels that were decided 1, ascending.
    pub fn decision(&self) -> Option<impl Iterator<Item = &Digest>> {
        let is_one = |number: &usize| {
            self.instances.get(*number).and_then(Binary::decision).is_some_and(|(value, _)| value)
        };
        let labels = self.numbers.iter().filter(move |(_, number)| is_one(number)).map(|(label, _)| label);
        self.all().all(|instance| instance.decision().is_some()).then_some(labels)
    }
}

fn run(
    instance: &mut Binary,
    target: Target,
    act: impl Fn(&mut Binary, &mut Vec<Vote>),
    out: &mut Outbox<Note>,
) {
    let mut votes = Vec::new();
    act(instance, &mut votes);
    votes.into_iter().for_each(|vote| out.announce(Note::Vote(target, vote)));
}
