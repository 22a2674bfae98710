//! The beacon with real Breeze, t Byzantine relays, storms and crashes. Honest dealings are held up, so
//! that Byzantine ones get into the subsets. [`crate::witness`] holds the promises that are checked.

use ostraka_consensus::beacon::{Finished, GeneratorCache};
use ostraka_crypto::group::Element;
use ostraka_machine::{Offence, store::Table};
use rand::{RngExt, seq::IndexedRandom};

use super::{Figures, bft::storm, corrupt};
use crate::{
    Verdict,
    behaviour::Behaviour,
    ensure,
    federation::{Setup, Sim},
    weather::Weather,
};

pub fn run(setup: Setup) -> Verdict<Sim> {
    use Behaviour::*;
    let behaviours = [
        Masker,
        Masker,
        Garbler,
        Garbler,
        Withholder,
        FalseAccuser,
        WrongSharer,
        Packer,
        Hasty,
        Hurrier,
        Staller,
        Silent,
        Equivocator,
    ];
    let mut rng = setup.rng();
    let byzantine: Vec<_> =
        corrupt(&setup, &mut rng).into_iter().map(|id| (id, *behaviours.choose(&mut rng).unwrap())).collect();
    outlast(Sim::with(setup, &byzantine))
}

pub fn outlast(mut sim: Sim) -> Verdict<Sim> {
    let byzantine: Vec<_> = (0..sim.hosts.len()).filter(|&host| !sim.stage.is_honest(host)).collect();
    for _ in 0..4 {
        sim.stage.weather = Weather::Favouring(byzantine.clone());
        sim.run_for(9_000)?;
        for _ in 0..sim.rng.random_range(0..3) {
            storm(&mut sim)?;
        }
    }
    sim.heal()?;

    let (network, store) = (sim.stage.network.id, |host| sim.store(host));
    let generators = GeneratorCache::default().get(network, sim.stage.setup.relays.into()).unwrap();
    let host = *sim.honest().last().unwrap();
    let stored: Vec<Finished> = store(host).read_all(Table::Round).unwrap();
    for ((header, output), finished) in sim.stage.log.iter().zip(&sim.stage.witness.outputs).zip(stored) {
        let commitment = Element::from_bytes(header.beacon.commitment).unwrap();
        let proved = finished.proof.verify(&generators, header.height.0, &commitment);
        ensure(proved == Some(*output), "wrong-round", || {
            format!("host {host} cannot prove round {}", header.height)
        })?;
    }
    Ok(sim)
}

pub fn figures(sim: Sim) -> Figures {
    let caught = |offence| sim.stage.faults.iter().filter(|fault| fault.offence == offence).count() as u64;
    Figures::from([
        ("rounds", sim.stage.witness.outputs.len() as u64),
        ("reveals", sim.stage.witness.reveals),
        ("wrongSharesNoticed", caught(Offence::Share)),
        ("falseComplaintsNoticed", caught(Offence::Complaint)),
        ("falseBlocksNoticed", caught(Offence::Block)),
    ])
}
