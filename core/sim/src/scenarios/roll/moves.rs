//! What voters, thieves of links and the organiser do. None waits for an answer, so all of it races.

use ostraka_ledger::{Order, ballot::Ballot, changes::Change};
use ostraka_wire::Request;
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{LATECOMER, Run};
use crate::Verdict;

impl Run {
    pub fn any_move(&mut self) -> Verdict {
        let voter = self.sim.rng.random_range(LATECOMER + 1..self.election.voters.len());
        match self.sim.rng.random_range(0..24) {
            0..6 => self.vote(voter, &[0]),
            6..8 => self.vote(voter, &[0, 1]),
            8..14 => self.recast(),
            14 => self.overwrite(),
            15 => {
                let slots = (0..self.sim.rng.random_range(1..3)).map(|_| {
                    let newcomer = self.election.newcomer();
                    self.election.slot(newcomer)
                });
                let change = Change::Add(slots.collect());
                self.change(change)
            }
            16..19 => {
                let replacement = self.sim.rng.random::<bool>().then(|| self.election.newcomer());
                self.change(self.election.request(voter, replacement))
            }
            19..22 => self.retire(voter),
            _ => self.abuse(voter),
        }
    }

    /// On any edition that holds the voter's key. One who is not on the roll invents an edition.
    pub fn first_ballot(&mut self, voter: usize, device: usize) -> Ballot {
        let (sim, election) = (&mut self.sim, &self.election);
        let (key, ring) = (election.voters[voter].public(), election.ring_of(voter));
        let mut added = election.added_to(sim, ring);
        let least = added.iter().position(|other| *other == key).map_or(0, |at| at + 1);
        added.truncate(sim.rng.random_range(least..=added.len()));
        if least == 0 && !election.rings[usize::from(ring)].contains(&key) {
            added.push(key);
        }
        let option = sim.rng.random_range(0..3);
        let blank = election.blank_with(sim, voter, &added);
        let ballot = blank.cast(&election.answers(option), election.keys(device), &mut sim.rng);
        self.note((voter, device), option, &ballot);
        ballot
    }

    fn note(&mut self, (voter, device): (usize, usize), option: u16, ballot: &Ballot) {
        self.cast.insert(ballot.contents.entry().contents, (voter, option));
        self.latest.insert((voter, device), ballot.clone());
    }

    /// From these devices at once.
    fn vote(&mut self, voter: usize, devices: &[usize]) -> Verdict {
        self.races += u64::from(devices.len() > 1);
        for &device in devices {
            let ballot = self.first_ballot(voter, device);
            self.scatter(&ballot)?;
        }
        Ok(())
    }

    /// From any device, whether or not its first ballot is the logged one; and at times twice in a row.
    fn recast(&mut self) -> Verdict {
        let Some(&source) =
            self.latest.keys().filter(|(voter, _)| *voter != LATECOMER).choose(&mut self.sim.rng)
        else {
            return Ok(());
        };
        for _ in 0..*[1, 1, 1, 2, 9].choose(&mut self.sim.rng).unwrap() {
            let option = self.sim.rng.random_range(0..3);
            let ballot = self.election.recast(&mut self.sim, &self.latest[&source], option);
            self.note(source, option, &ballot);
            self.scatter(&ballot)?;
        }
        Ok(())
    }

    /// Whoever has the link signs a recast with the other device's key, and at times claims the first's.
    fn overwrite(&mut self) -> Verdict {
        let (listed, election) = (self.listed(), &self.election);
        let Some(target) = listed.choose(&mut self.sim.rng) else { return Ok(()) };
        let keys = election.keys(usize::from(target.contents.mark == *election.devices[0].public().bytes()));
        let sealing = (election.network, self.sim.ballot_key());
        let mut forged = target.recast(sealing, &election.answers(0), keys, &mut self.sim.rng);
        if self.sim.rng.random() {
            forged.contents.mark = target.contents.mark;
            forged = forged.through_door(&election.network, keys.door);
        }
        self.scatter(&forged)
    }

    /// It leaves the mix at one relay, at some or at all.
    fn scatter(&mut self, ballot: &Ballot) -> Verdict {
        let hosts = self.sim.hosts.len();
        let count = self.sim.rng.random_range(1..=hosts);
        (0..hosts)
            .sample(&mut self.sim.rng, count)
            .into_iter()
            .try_for_each(|host| self.sim.drop_off(host, ballot))
    }

    /// The tag of a key whose request is pending; or else this voter's, unasked.
    fn retire(&mut self, voter: usize) -> Verdict {
        let requests = self.election.changes(&self.sim, self.sim.foremost()).requests;
        let mut keys = self.election.voters.iter().map(|key| requests.get(key.public().bytes()));
        let pending = keys.position(|request| request.is_some_and(|request| request.done.is_none()));
        self.hand_over(self.election.retirement(pending.unwrap_or(voter)))
    }

    /// The organiser gives a key a second slot, or replays an order.
    fn abuse(&mut self, voter: usize) -> Verdict {
        let slot = self.election.slot(voter);
        match (self.sim.rng.random_range(0..4), self.orders.choose(&mut self.sim.rng)) {
            (0, Some(old)) => self.hand_over(old.clone()),
            (1, _) => self.change(Change::Add(vec![slot, slot])),
            (2, _) => {
                let other = self.sim.rng.random_range(LATECOMER + 1..self.election.voters.len());
                self.change(self.election.request(other, Some(voter)))
            }
            _ => self.change(Change::Add(vec![slot])),
        }
    }

    fn change(&mut self, change: Change) -> Verdict {
        self.order(self.election.numbered(&self.sim, change))
    }

    pub fn order(&mut self, order: Order) -> Verdict {
        let request = self.sim.order(order);
        self.orders.push(request.clone());
        self.hand_over(request)
    }

    fn hand_over(&mut self, request: Request) -> Verdict {
        let host = self.sim.rng.random_range(0..self.sim.hosts.len());
        self.sim.ask(host, request).map(drop)
    }
}
