//! The seats of one agreement on ballots, with real signatures and sealings, on links that lose nothing.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use ostraka_agreement::avcp::{Avcp, Input, Job, Kind, Marks, Message, Note, Output, Setting, Target};
use ostraka_crypto::{
    Digest,
    encoding::{decode, encode},
    group::Element,
    ring::{
        Issue, Ring,
        fujisaki_suzuki::{Line, Verifier},
    },
    schnorr::SecretKey,
    sealed::{SealingKey, signed::SignedRow},
    sharing::Party,
};
use ostraka_machine::{Fault, Millis, Time, store::Write};
use rand::RngExt;

use crate::{
    Rng, Verdict,
    disk::Disk,
    ensure,
    federation::Setup,
    keys::FOUNDED,
    world::{Flight, HostId, Stage, World},
};

const NETWORK: Digest = Digest([7; 32]);
pub const GRACE: Millis = 2_000;
/// The longest delay on a timely network.
pub const TIMELY: Millis = 100;

/// What a Byzantine seat does to its messages. What it casts is up to the scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conduct {
    Honest,
    Silent,
    /// Sends each seat votes of its own choosing, and echoes and readies only to some.
    Equivocator,
    /// Names labels that do not exist, votes for the wrong instances, and serves false ballots.
    Muddler,
    /// Runs the honest code.
    Plain,
}

impl Conduct {
    /// Returns whether the note is sent at all.
    pub fn tamper(self, seats: usize, note: &mut Note, rng: &mut Rng) -> bool {
        match (self, note) {
            (Self::Silent, _) => return false,
            (Self::Equivocator, Note::Echo(_) | Note::Ready(_)) => return rng.random(),
            (Self::Equivocator, Note::Vote(_, vote)) => match &mut vote.kind {
                Kind::Estimate(value) | Kind::Coordinate(value) => *value = rng.random(),
                Kind::Auxiliary(value) => *value = rng.random_ratio(2, 3).then(|| rng.random()),
            },
            (Self::Muddler, Note::Label(_, label) | Note::Echo(label)) if rng.random_ratio(1, 8) => {
                label.0[0] ^= 1
            }
            (Self::Muddler, Note::Vote(target, vote)) => {
                let number = rng.random_range(0..seats as u8);
                *target = if rng.random() { Target::Rest(number) } else { Target::Labelled(number) };
                vote.round += rng.random_range(0..3);
            }
            (Self::Muddler, Note::Ballot(ballot)) => ballot[9] ^= 1,
            _ => {}
        }
        true
    }
}

/// Another's sealing, under this key's valid signature.
pub fn copy(issue: Issue, key: &SecretKey, original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let sealed = decode::<SignedRow>("ballot", original).unwrap().sealed;
    let line = Line::new(issue, key, &encode(&sealed.row()));
    encode(&SignedRow { signature: line.unwrap().sign(&encode(&sealed), rng), sealed })
}

pub struct Assembly {
    pub conduct: Vec<Conduct>,
    pub grace: Millis,
    /// Until this time, messages take up to some seconds.
    pub calm_from: Time,
    pub decisions: BTreeMap<HostId, Vec<Vec<u8>>>,
    pub traced: BTreeSet<Party>,
    /// Collects every message sent, if set.
    pub tap: Option<Vec<Message>>,
    keys: Vec<SecretKey>,
    ring: Ring,
    ballot_key: Element,
    sealing: SealingKey,
    verdicts: BTreeMap<Digest, Option<Marks>>,
}

pub type Meeting = World<Assembly>;

impl Meeting {
    pub fn convene(setup: Setup, conduct: Vec<Conduct>) -> Self {
        let key = |seat: u16| SecretKey::from_seed(&NETWORK, &Digest::of("seat", &seat).0);
        let (keys, ballot_key): (Vec<_>, _) = ((0..setup.relays).map(key).collect(), key(u16::MAX).public());
        let assembly = Assembly {
            conduct,
            grace: GRACE,
            calm_from: Time(0),
            decisions: BTreeMap::new(),
            traced: BTreeSet::new(),
            tap: None,
            ring: Ring::new(keys.iter().map(SecretKey::public).collect()).unwrap(),
            sealing: SealingKey::new(ballot_key),
            verdicts: BTreeMap::new(),
            ballot_key,
            keys,
        };
        Self::new(assembly, &(0..setup.relays).collect::<Vec<_>>(), FOUNDED, setup.rng())
    }

    pub fn honest(&self) -> Vec<HostId> {
        (0..self.hosts.len()).filter(|&host| self.stage.conduct[host] == Conduct::Honest).collect()
    }

    pub fn ballot(&mut self, seat: HostId) -> Vec<u8> {
        let (stage, choice) = (&self.stage, [self.rng.random()]);
        encode(
            &SignedRow::new(stage.issue(), &stage.keys[seat], &stage.sealing, &choice, &mut self.rng)
                .unwrap(),
        )
    }

    pub fn copy(&mut self, seat: HostId, original: &[u8]) -> Vec<u8> {
        copy(self.stage.issue(), &self.stage.keys[seat], original, &mut self.rng)
    }

    /// The ballot leaves the mix for these seats, now.
    pub fn mix(&mut self, ballot: &[u8], to: impl IntoIterator<Item = HostId>) -> Verdict {
        self.run_for(0)?;
        to.into_iter().try_for_each(|host| self.step(host, Input::Mixed(ballot.to_vec())))
    }

    /// What every honest seat decides.
    pub fn conclude(&mut self) -> Verdict<Vec<Vec<u8>>> {
        let honest = self.honest();
        let is_over = self.run_until(3_600_000, |meeting| meeting.stage.decisions.len() == honest.len())?;
        ensure(is_over, "stall", || format!("only {:?} decided", self.stage.decisions.keys()))?;
        Ok(self.stage.decisions[&honest[0]].clone())
    }
}

impl Assembly {
    fn issue(&self) -> Issue<'_> {
        Issue { network: NETWORK, instance: Digest([1; 32]), ring: &self.ring }
    }
}

impl Stage for Assembly {
    type Machine = Avcp;

    fn boot(&mut self, host: HostId, _: Rc<Disk>, _: Time, _: &mut Rng) -> Verdict<Avcp> {
        let (seats, grace) = (self.keys.len(), self.grace);
        let ballot_bytes = SignedRow::encoded_bytes(1, seats);
        Ok(Avcp::new(Setting { seats, me: host as Party, ballot_bytes, grace, patience: TIMELY }).unwrap())
    }

    fn tick() -> Input {
        Input::Tick
    }

    fn received(from: Party, message: Message) -> Input {
        Input::Received(from, message)
    }

    fn work(&mut self, _: HostId, Job { label, ballot }: Job, _: &mut Rng) -> Input {
        if !self.verdicts.contains_key(&label) {
            let valid = decode::<SignedRow>("ballot", &ballot)
                .ok()
                .and_then(|it| it.verify(&Verifier::new(self.issue()), &self.ballot_key, 1));
            self.verdicts.insert(label, valid.map(|(_, marks)| marks));
        }
        Input::Checked(label, self.verdicts[&label].clone())
    }

    fn transmit(
        &mut self,
        now: Time,
        mut flight: Flight<Message>,
        rng: &mut Rng,
    ) -> Verdict<Vec<Flight<Message>>> {
        if let Some(tap) = &mut self.tap {
            tap.push(flight.message.clone());
        }
        flight.message.0.retain_mut(|note| self.conduct[flight.from].tamper(self.keys.len(), note, rng));
        let longest = if now < self.calm_from && rng.random_ratio(1, 3) { 6_000 } else { TIMELY };
        Ok(vec![Flight { delay: rng.random_range(1..=longest), ..flight }])
    }

    fn wrote(&mut self, _: HostId, _: &Write) {}

    fn emitted(&mut self, _: Time, host: HostId, output: Output) -> Verdict {
        match output {
            _ if self.conduct[host] != Conduct::Honest => Ok(()),
            Output::Traced(seat) => {
                self.traced.insert(seat);
                ensure(self.conduct[usize::from(seat)] != Conduct::Honest, "slander", || {
                    format!("seat {seat} was traced")
                })
            }
            Output::Decided(ballots) => {
                let agrees = self.decisions.values().all(|other| *other == ballots);
                ensure(agrees, "disagreement", || format!("host {host} decided otherwise"))?;
                ensure(self.decisions.insert(host, ballots).is_none(), "disagreement", || {
                    format!("host {host} decided twice")
                })
            }
        }
    }

    fn blamed(&mut self, host: HostId, fault: Fault) -> Verdict {
        let is_slander =
            [host, fault.culprit.into()].iter().all(|&seat| self.conduct[seat] == Conduct::Honest);
        ensure(!is_slander, "slander", || format!("host {host} says that {fault:?}"))
    }
}
