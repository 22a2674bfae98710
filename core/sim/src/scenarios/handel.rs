//! Handel with a threshold of n - t. The t others are silent, claim complete aggregates that are false, or
//! send only their own signature. For every third seed all are silent, so every honest signature is needed.

use std::{collections::BTreeSet, rc::Rc};

use ostraka_agreement::handel::{Handel, Input, Message, Overlay};
use ostraka_crypto::Digest;
use ostraka_machine::{Fault, Millis, RelayId, Time, committee::Certificate, store::Write};
use rand::{RngExt, seq::IndexedRandom};

use super::{Figures, corrupt};
use crate::{
    Rng, Verdict,
    disk::Disk,
    ensure,
    federation::Setup,
    keys::{self, FOUNDED},
    world::{Flight, HostId, Stage, World},
};

const STATEMENT: Digest = Digest([5; 32]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Honest,
    Silent,
    Boastful,
    Stingy,
}

pub struct Signing {
    setup: Setup,
    overlay: Rc<Overlay>,
    manners: Vec<Manner>,
    longest_delay: Millis,
    pub finished: BTreeSet<HostId>,
    /// Of honest nodes.
    pub verifications: u64,
    pub blames: Vec<(HostId, RelayId)>,
    pub sent: Vec<Message>,
}

pub fn start(setup: Setup, manners: Vec<Manner>, longest_delay: Millis) -> World<Signing> {
    let signing = Signing {
        setup,
        overlay: Rc::new(Overlay::new(setup.relays, &Digest::of("seed", &setup.seed))),
        manners,
        longest_delay,
        finished: BTreeSet::new(),
        verifications: 0,
        blames: Vec::new(),
        sent: Vec::new(),
    };
    World::new(signing, &Vec::from_iter(0..setup.relays), FOUNDED, setup.rng())
}

/// Every honest node must reach the threshold, and then all must fall silent.
pub fn finish(world: &mut World<Signing>) -> Verdict {
    world.run_for(600_000)?;
    let (steps, honest) =
        (world.steps, world.stage.manners.iter().filter(|it| **it == Manner::Honest).count());
    world.run_for(600_000)?;
    ensure(world.stage.finished.len() == honest, "stall", || {
        format!("only {:?} finished", world.stage.finished)
    })?;
    ensure(world.steps == steps, "chatter", || "the nodes never fell silent".into())
}

pub fn run(setup: Setup) -> Verdict<Figures> {
    let mut rng = setup.rng();
    let (corrupt, longest_delay) = (corrupt(&setup, &mut rng), *[100, 5_000].choose(&mut rng).unwrap());
    let manners = &[Manner::Silent, Manner::Boastful, Manner::Stingy]
        [..if setup.seed.is_multiple_of(3) { 1 } else { 3 }];
    let manner =
        |node| if corrupt.contains(&node) { *manners.choose(&mut rng).unwrap() } else { Manner::Honest };
    let mut world = start(setup, (0..setup.relays).map(manner).collect(), longest_delay);
    finish(&mut world)?;
    let Signing { verifications, blames, sent, .. } = &world.stage;
    Ok(Figures::from([
        ("verifications", *verifications),
        ("blacklisted", blames.len() as u64),
        ("messages", sent.len() as u64),
    ]))
}

impl Signing {
    fn is_genuine(&self, certificate: &Certificate) -> bool {
        let Setup { relays, real, .. } = self.setup;
        keys::signer(0, real).is_genuine(certificate, &keys::network(relays).founders.committee, &STATEMENT)
    }

    fn threshold(&self) -> usize {
        usize::from(self.setup.relays) - self.setup.tolerated()
    }
}

impl Stage for Signing {
    type Machine = Handel;

    fn boot(&mut self, host: HostId, _: Rc<Disk>, _: Time, _: &mut Rng) -> Verdict<Handel> {
        let signer = keys::signer(host as RelayId, self.setup.real);
        let (own, overlay) = (signer.sign(&STATEMENT), self.overlay.clone());
        Ok(Handel::new(
            overlay,
            host as RelayId,
            own,
            self.threshold(),
            Box::new(move |terms| signer.aggregate(terms)),
        )
        .unwrap())
    }

    fn tick() -> Input {
        Input::Tick
    }

    fn received(from: RelayId, message: Message) -> Input {
        Input::Received(from, message)
    }

    fn work(&mut self, host: HostId, job: Certificate, _: &mut Rng) -> Input {
        self.verifications += u64::from(self.manners[host] == Manner::Honest);
        Input::Verified(self.is_genuine(&job))
    }

    fn transmit(
        &mut self,
        _: Time,
        mut flight: Flight<Message>,
        rng: &mut Rng,
    ) -> Verdict<Vec<Flight<Message>>> {
        let message = &mut flight.message;
        match self.manners[flight.from] {
            Manner::Honest => self.sent.push(message.clone()),
            Manner::Silent => return Ok(Vec::new()),
            Manner::Boastful => (message.signers, message.aggregate.0[9]) = (None, !message.aggregate.0[9]),
            Manner::Stingy => {
                let [from, to] =
                    [flight.from, flight.to].map(|host| self.overlay.position(host as RelayId).unwrap());
                let width = 1 << (from ^ to).ilog2();
                let size = (usize::from(self.setup.relays) - from / width * width).min(width);
                let mut bits = vec![0; size.div_ceil(8)];
                bits[from % width / 8] = 1 << (from % width % 8);
                (message.signers, message.aggregate) = (Some(bits), message.individual);
            }
        }
        Ok(vec![Flight { delay: rng.random_range(1..=self.longest_delay), ..flight }])
    }

    fn wrote(&mut self, _: HostId, _: &Write) {}

    fn emitted(&mut self, _: Time, host: HostId, certificate: Certificate) -> Verdict {
        let is_right = certificate.signers.len() >= self.threshold() && self.is_genuine(&certificate);
        let is_first = self.manners[host] != Manner::Honest || self.finished.insert(host);
        ensure(is_right && is_first, "false-certificate", || format!("host {host} emitted {certificate:?}"))
    }

    fn blamed(&mut self, host: HostId, Fault { culprit, .. }: Fault) -> Verdict {
        let is_fair =
            self.manners[usize::from(culprit)] == Manner::Boastful && !self.blames.contains(&(host, culprit));
        self.blames.push((host, culprit));
        ensure(is_fair, "slander", || format!("host {host} blames {culprit} wrongly, or again"))
    }
}
