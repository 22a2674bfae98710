//! The parties of one key generation, and the promises that honest ones must keep.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_agreement::adkg::{Adkg, Identity, Input, Job, Keys, Message, Note, acss, agreement};
use ostraka_crypto::{
    Digest,
    encoding::Format,
    schnorr::SecretKey,
    sharing::{Group, Party, Scalar, polynomial::Polynomial},
};
use ostraka_machine::{Fault, Millis, Time, broadcast, links::MAX_MESSAGE_BYTES, store::Write};
use rand::{
    RngExt,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::{
    Rng, Verdict, Violation,
    disk::Disk,
    ensure,
    federation::Setup,
    keys::FOUNDED,
    sabotage::{Sabotage, Saboteur},
    world::{Flight, HostId, Stage, World},
};

pub const NETWORK: Digest = Digest([7; 32]);
/// How long a contested proposal is held back.
const HOLD: Millis = 15_000;

/// What the network does. Messages cross only within a group, and may be lost, repeated or late.
pub struct Conditions {
    pub groups: Vec<u8>,
    pub loss: f64,
    /// The longest delay of each host's messages.
    pub max_delays: Vec<Millis>,
}

impl Conditions {
    pub fn calm(hosts: usize) -> Self {
        Self { groups: vec![0; hosts], loss: 0.0, max_delays: vec![50; hosts] }
    }

    /// Becomes one kind of bad weather. Returns the longest delay of the faster hosts.
    pub fn worsen(&mut self, rng: &mut Rng) -> Millis {
        let apart = *[0.0, 0.0, 0.0, 0.2, 0.5].choose(rng).unwrap();
        let pace = *[20, 200, 1_000].choose(rng).unwrap();
        self.groups.fill_with(|| u8::from(rng.random_bool(apart)));
        self.loss = *[0.0, 0.05, 0.3].choose(rng).unwrap();
        self.max_delays.fill_with(|| pace * [1, 1, 2, 6].choose(rng).unwrap());
        pace
    }

    /// The delay of each copy of a message that arrives.
    pub fn delays(&self, from: HostId, to: HostId, rng: &mut Rng) -> Vec<Millis> {
        if self.groups[from] != self.groups[to] || rng.random_bool(self.loss) {
            return Vec::new();
        }
        let copies = 1 + u8::from(rng.random_bool(self.loss / 4.0));
        (0..copies).map(|_| rng.random_range(1..=self.max_delays[from])).collect()
    }
}

pub struct Ceremony<G: Group> {
    pub setup: Setup,
    /// Each host's party. The numbers have gaps, as a committee's do once members have left.
    pub parties: Vec<Party>,
    pub identities: Vec<Identity<G>>,
    pub saboteurs: BTreeMap<HostId, Saboteur<G>>,
    pub conditions: Conditions,
    /// A host that no message reaches or leaves.
    pub cut_off: Option<HostId>,
    /// Whether the first party's proposal, which wins if it is accepted, is kept from odd hosts for a
    /// while. That splits the inputs of its binary agreement.
    pub contested: bool,
    /// The output of each honest host that has one.
    pub keys: BTreeMap<HostId, Keys<G>>,
    /// Whom honest hosts blamed.
    pub faults: Vec<Fault>,
    /// What honest hosts sent, lost and repeated messages included.
    pub bytes: u64,
    /// If present, collects every message.
    pub tap: Option<Vec<Flight<Message<G>>>>,
    /// Each note of an honest host, by sender, recipient and number.
    said: BTreeMap<(HostId, HostId, u32), Note<G>>,
}

pub fn secret(party: Party) -> SecretKey {
    SecretKey::from_seed(&NETWORK, &Digest::of("simulated party", &party).0)
}

/// Splits a message around the note that would deliver the first party's proposal, and delays that.
fn single_out<G: Group>(message: Message<G>, holds: bool) -> Vec<(Message<G>, Millis)> {
    use broadcast::{Note::Vote, Vote::Ready};
    let delivers =
        |note: &Note<G>| matches!(note, Note::Agreement(0, agreement::Note::Proposal(Vote(Ready(_)))));
    if holds
        && let Message::Notes { first, notes } = &message
        && let Some(at) = notes.iter().position(delivers)
    {
        let part = |from: usize, to: usize| Message::Notes {
            first: first + from as u32,
            notes: notes[from..to].to_vec(),
        };
        return vec![(part(0, at), 0), (part(at, at + 1), HOLD), (part(at + 1, notes.len()), 0)];
    }
    vec![(message, 0)]
}

impl<G: Group> Ceremony<G> {
    /// All are honest, and the network is calm.
    pub fn open(setup: Setup, rng: Rng) -> World<Self> {
        let parties: Vec<Party> = (0..setup.relays).map(|host| host + host / 3).collect();
        let keys: BTreeMap<_, _> = parties.iter().map(|&party| (party, secret(party).public())).collect();
        let instance = Digest::of("simulated instance", &setup.seed);
        let identity =
            |&party: &Party| Identity::new(NETWORK, instance, keys.clone(), secret(party)).unwrap();
        let stage = Self {
            setup,
            identities: parties.iter().map(identity).collect(),
            parties: parties.clone(),
            saboteurs: BTreeMap::new(),
            conditions: Conditions::calm(parties.len()),
            cut_off: None,
            contested: false,
            keys: BTreeMap::new(),
            faults: Vec::new(),
            bytes: 0,
            tap: None,
            said: BTreeMap::new(),
        };
        World::new(stage, &parties, FOUNDED, rng)
    }

    pub fn corrupt(&mut self, host: HostId, sabotage: Sabotage, victims: &[HostId]) {
        let (party, circle) = (self.parties[host], self.identities[host].circle().clone());
        let victims = victims.iter().map(|&victim| self.parties[victim]).collect();
        self.saboteurs.insert(host, Saboteur::new(sabotage, victims, circle, party, secret(party)));
    }

    pub fn honest(&self) -> Vec<HostId> {
        (0..self.parties.len()).filter(|host| !self.saboteurs.contains_key(host)).collect()
    }

    /// Whether every honest host that is not cut off has its keys.
    pub fn is_done(&self) -> bool {
        self.keys.len() + self.saboteurs.len() + usize::from(self.cut_off.is_some()) == self.parties.len()
    }

    /// Each sharing is one polynomial of exactly its degree through the secret of the public key, so
    /// any set of its threshold's size gives that secret. Random sets confirm it, and smaller ones fail.
    pub fn check_sharings(&self, rng: &mut Rng) -> Verdict {
        let (n, t) = (self.parties.len(), self.setup.tolerated());
        let any = self.keys.values().next().unwrap();
        let public = |scalar| G::combine_public(&[(scalar, G::generator())]);
        for (name, threshold, low) in [("low", t + 1, true), ("high", n - t, false)] {
            let share = |keys: &Keys<G>| if low { keys.shares.low } else { keys.shares.high };
            let held = self.keys.iter().map(|(&host, keys)| (self.parties[host], share(keys))).collect();
            let whole = Polynomial::interpolate(&held);
            let (terms, secret) = (whole.coefficients().len(), whole.evaluate(Scalar::zero()));
            ensure(terms == threshold, "degree", || format!("the {name} sharing takes {terms} shares"))?;
            ensure(public(secret) == any.public_key, "secret", || {
                format!("the {name} sharing is of another key")
            })?;

            let expected: BTreeMap<_, _> =
                self.parties.iter().map(|&p| (p, public(whole.share(p)))).collect();
            let keys = if low { &any.verification_keys.low } else { &any.verification_keys.high };
            ensure(*keys == expected, "keys", || format!("a {name} verification key is wrong"))?;

            for size in [threshold, threshold - 1].repeat(4) {
                let chosen = self.parties.iter().sample(rng, size);
                let shares = chosen.into_iter().map(|&party| (party, whole.share(party))).collect();
                let found = Polynomial::interpolate(&shares).evaluate(Scalar::zero()) == secret;
                ensure(found == (size == threshold), "threshold", || {
                    format!("{size} {name} shares: {found}")
                })?;
            }
        }
        Ok(())
    }

    fn is_honest(&self, party: Party) -> bool {
        self.saboteurs.keys().all(|&host| self.parties[host] != party)
    }

    /// An honest host never changes a note, crash as it may, and never opens an honest dealer's share.
    fn audit(&mut self, from: HostId, to: HostId, first: u32, notes: &[Note<G>]) -> Verdict {
        for (number, note) in (first..).zip(notes) {
            let same = self.said.entry((from, to, number)).or_insert_with(|| note.clone()) == note;
            ensure(same, "equivocation", || format!("host {from} changed its note {number} to host {to}"))?;
            if let Note::Sharing(dealer, acss::Note::Reveal(_) | acss::Note::Complaint(_)) = note {
                ensure(!self.is_honest(*dealer), "leak", || {
                    format!("host {from} opened a share of {dealer}")
                })?;
            }
        }
        Ok(())
    }
}

impl<G: Group> Stage for Ceremony<G> {
    type Machine = Adkg<G>;

    fn boot(&mut self, host: HostId, disk: Rc<Disk>, _: Time, rng: &mut Rng) -> Verdict<Adkg<G>> {
        Adkg::new(self.identities[host].clone(), rng.random(), &*disk)
            .map_err(|error| Violation { kind: "boot", detail: format!("host {host}: {error}") })
    }

    fn tick() -> Input<G> {
        Input::Tick
    }

    fn received(from: Party, message: Message<G>) -> Input<G> {
        Input::Received(from, message)
    }

    fn work(&mut self, _: HostId, job: Job<G>, _: &mut Rng) -> Input<G> {
        Input::Worked(job.run())
    }

    fn transmit(
        &mut self,
        _: Time,
        flight: Flight<Message<G>>,
        rng: &mut Rng,
    ) -> Verdict<Vec<Flight<Message<G>>>> {
        let Flight { from, to, message, .. } = flight;
        let messages = if let Some(saboteur) = self.saboteurs.get_mut(&from) {
            saboteur.rewrite(self.parties[to], message, rng)
        } else {
            let size = message.to_bytes().len();
            ensure(size <= MAX_MESSAGE_BYTES, "size", || format!("host {from} sent {size} bytes"))?;
            self.bytes += size as u64;
            if let Message::Notes { first, notes } = &message {
                self.audit(from, to, *first, notes)?;
                for saboteur in self.saboteurs.values_mut() {
                    notes.iter().for_each(|note| saboteur.overhear(self.parties[from], note, rng));
                }
            }
            vec![message]
        };

        let connected = self.cut_off.is_none_or(|host| host != from && host != to);
        let mut flights = Vec::new();
        let holds = self.contested && to % 2 == 1;
        for (message, held) in messages.into_iter().flat_map(|message| single_out(message, holds)) {
            if let Some(tap) = &mut self.tap {
                tap.push(Flight { from, to, delay: 0, message: message.clone() });
            }
            if connected {
                for delay in self.conditions.delays(from, to, rng) {
                    flights.push(Flight { from, to, delay: held + delay, message: message.clone() });
                }
            }
        }
        Ok(flights)
    }

    fn wrote(&mut self, _: HostId, _: &Write) {}

    fn emitted(&mut self, now: Time, host: HostId, keys: Keys<G>) -> Verdict {
        if self.saboteurs.contains_key(&host) {
            return Ok(());
        }
        if self.setup.trace {
            eprintln!("{:>8} host {host} has its keys", now.since(FOUNDED));
        }
        let agree = |other: &Keys<G>| {
            other.public_key == keys.public_key && other.verification_keys == keys.verification_keys
        };
        ensure(self.keys.values().all(agree), "fork", || format!("host {host} has other public keys"))?;
        let same = *self.keys.entry(host).or_insert_with(|| keys.clone()) == keys;
        ensure(same, "amnesia", || format!("host {host} has other shares after a restart"))
    }

    fn blamed(&mut self, host: HostId, fault: Fault) -> Verdict {
        if self.saboteurs.contains_key(&host) {
            return Ok(());
        }
        let detail = || format!("host {host} says that party {} {}", fault.culprit, fault.offence);
        if self.setup.trace {
            eprintln!("{}", detail());
        }
        self.faults.push(fault);
        ensure(!self.is_honest(fault.culprit), "slander", detail)
    }
}
