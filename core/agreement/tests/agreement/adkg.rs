//! Key generation: a few seeds of its scenario, each sabotage, crashes, and hostile input.

use std::collections::BTreeMap;

use ostraka_agreement::adkg::{
    Adkg, Finding, Identity, Input, Job, Message, Note, SECRETS, StartError, acss, agreement,
    binary::{self, Binary, ROUNDS},
};
use ostraka_crypto::{
    Digest,
    encoding::{Format, decode, encode},
    sharing::{G2, Group, Party, Ristretto, pedersen::Blinded},
};
use ostraka_machine::{
    Effect, Fault, Machine, Offence, Time, broadcast,
    links::MAX_NOTES,
    outbox::Outbox,
    store::{Key, Store, Table, Write},
    thresholds::Thresholds,
};
use ostraka_sim::{
    Rng,
    ceremony::{Ceremony, NETWORK, secret},
    disk::Disk,
    federation::Setup,
    mutation::mutations,
    sabotage::Sabotage,
    scenarios::{
        Figures,
        adkg::{finish, run, run_in},
    },
    world::World,
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};

const MINUTE: u64 = 60_000;

fn open<G: Group>(parties: u16, seed: u64) -> World<Ceremony<G>> {
    let setup = Setup::new(parties, seed);
    Ceremony::open(setup, setup.rng())
}

fn conclude<G: Group>(sim: &mut World<Ceremony<G>>) {
    finish(sim, 5 * MINUTE).unwrap();
    sim.stage.check_sharings(&mut sim.rng).unwrap();
}

fn stored<G: Group>(sim: &World<Ceremony<G>>, host: usize) -> Vec<(Key, Vec<u8>)> {
    sim.hosts[host].disk.scan(&Table::KeyJournal.key(), &Table::KeyJournal.key().end(), u32::MAX)
}

#[test]
fn honest_parties_get_one_key_by_every_path() {
    let mut totals = Figures::new();
    for (parties, seeds) in [(4, 24), (5, 7), (6, 7), (7, 7), (10, 3)] {
        for seed in 0..seeds {
            let figures =
                run(Setup::new(parties, seed)).unwrap_or_else(|v| panic!("{parties}, {seed}: {v:?}"));
            figures.into_iter().for_each(|(name, count)| *totals.entry(name).or_default() += count);
        }
    }
    assert!(totals.values().all(|&total| total > 0), "{totals:?}");
}

#[test]
fn a_seed_replays_exactly() {
    let run = |seed| run_in::<Ristretto>(Setup::new(4, seed)).unwrap();
    assert_eq!(run(3), run(3));
    assert_ne!(run(3), run(4));
}

#[test]
fn each_sabotage_is_survived_and_blamed() {
    for (sabotage, offence) in [
        (Sabotage::BadShares, Offence::Share),
        (Sabotage::FalseComplaints, Offence::Complaint),
        (Sabotage::OverlongCommitments, Offence::Dealing),
        (Sabotage::WrongExtraction, Offence::Share),
        (Sabotage::WrongKeys, Offence::Share),
    ] {
        let mut sim = open::<Ristretto>(4, 0);
        sim.stage.corrupt(1, sabotage, &[2]);
        sim.stage.conditions.max_delays = vec![200, 1, 200, 200];
        sim.run_for(MINUTE).unwrap();
        conclude(&mut sim);
        assert!(sim.stage.faults.contains(&Fault { culprit: 1, offence }), "{sabotage:?}");
    }
}

#[test]
fn a_party_that_was_down_throughout_recovers_a_share_that_was_dealt_wrong() {
    let mut sim = open::<Ristretto>(4, 0);
    sim.stage.corrupt(1, Sabotage::BadShares, &[3]);
    sim.stage.cut_off = Some(3);
    sim.crash(3, 60 * MINUTE);
    finish(&mut sim, MINUTE).unwrap();
    [0, 2].into_iter().for_each(|host| sim.crash(host, MINUTE));
    sim.stage.cut_off = None;
    finish(&mut sim, 65 * MINUTE).unwrap();
    conclude(&mut sim);
    assert_eq!(sim.hosts[3].machine.as_ref().unwrap().counters().recoveries, 1);
}

/// One party is silent, so the others cannot do without the one that keeps crashing.
#[test]
fn a_party_that_crashes_after_every_write_never_contradicts_itself() {
    let mut sim = open::<Ristretto>(4, 0);
    sim.stage.corrupt(3, Sabotage::Silent, &[]);
    let mut crashes = 0;
    while !sim.stage.is_done() {
        sim.crash(0, 1);
        assert!(sim.run_until(MINUTE, |sim| sim.hosts[0].machine.is_none() || sim.stage.is_done()).unwrap());
        let before = stored(&sim, 0).len();
        assert!(sim.run_until(MINUTE, |sim| stored(sim, 0).len() > before || sim.stage.is_done()).unwrap());
        crashes += 1;
    }
    assert!(crashes > 20, "{crashes}");
    conclude(&mut sim);
}

fn calm<G: Group>(parties: u16) {
    let mut sim = open::<G>(parties, 0);
    conclude(&mut sim);
    sim.run_for(MINUTE).unwrap();
    let (steps, bytes) = (sim.steps, sim.stage.bytes / u64::from(parties));
    let journal: usize = stored(&sim, 0).iter().map(|(_, record)| record.len()).sum();
    println!("{parties} parties in {}: each sends {bytes} bytes and stores about {journal}", G::NAME);
    sim.run_for(60 * MINUTE).unwrap();
    assert_eq!(sim.steps, steps);
    assert_eq!(sim.stage.faults, []);
    assert!(bytes < 1_000 * u64::from(parties).pow(2));
}

#[test]
fn a_calm_run_is_small_and_falls_silent() {
    [4, 7, 10, 16].into_iter().for_each(calm::<Ristretto>);
    [4, 7].into_iter().for_each(calm::<G2>);
}

fn survives_mutations<G: Group>(rounds: usize) {
    let mut sim = open::<G>(4, 1);
    sim.stage.corrupt(2, Sabotage::BadShares, &[0]);
    (sim.stage.tap, sim.stage.contested) = (Some(Vec::new()), true);
    conclude(&mut sim);
    let samples: Vec<_> = sim.stage.tap.take().unwrap().into_iter().map(|flight| flight.message).collect();
    let mutated = mutations(&samples, rounds, &mut sim.rng);
    assert!(mutated.len() > rounds / 20 && mutated.len() < rounds);

    // The same run again, with party 2 saying only these. Fresh numbers get them past the link.
    let mut sim = open::<G>(4, 1);
    sim.stage.corrupt(2, Sabotage::Silent, &[]);
    for (index, mut message) in mutated.into_iter().enumerate() {
        if let Message::Notes { first, .. } = &mut message
            && index % 4 > 0
        {
            *first = 1_000 * index as u32;
        }
        let host = *[0, 1, 3].choose(&mut sim.rng).unwrap();
        sim.step(host, Input::Received(2, message)).unwrap();
        sim.run_for(1).unwrap();
    }
    conclude(&mut sim);
}

#[test]
fn mutated_messages_decode_canonically_and_do_no_harm() {
    survives_mutations::<Ristretto>(6_000);
    survives_mutations::<G2>(800);
}

#[test]
fn a_peer_cannot_go_beyond_the_bounds() {
    let binary = |note| Note::Agreement(0, agreement::Note::Binary(note));
    let value = |size| Note::Sharing(1, acss::Note::Dealing(broadcast::Note::Value(vec![0; size])));
    for (note, copies) in [
        (binary(binary::Note::Support { round: ROUNDS, value: true }), 1),
        (binary(binary::Note::Vote { round: 0, step: 4, value: None }), 1),
        (Note::Sharing(99, acss::Note::Reveal(Vec::new())), 1),
        (Note::Agreement(99, agreement::Note::Binary(binary::Note::Decided(true))), 1),
        (value(10_000), 1),
        (value(1_000), 2_000),
        (binary(binary::Note::Decided(true)), 5_000),
    ] {
        let mut sim = open::<Ristretto>(4, 0);
        sim.stage.corrupt(1, Sabotage::Silent, &[]);
        sim.run_for(1).unwrap();
        for index in 0..copies {
            let message = Message::Notes { first: u32::MAX - index, notes: vec![note.clone(); 2] };
            sim.step(0, Input::Received(1, message)).unwrap();
        }
        conclude(&mut sim);
        assert_eq!(sim.stage.faults, [Fault { culprit: 1, offence: Offence::Excess }]);
        assert!(stored(&sim, 0).iter().map(|(_, record)| record.len()).sum::<usize>() < 300_000);
    }
}

#[test]
fn a_message_holds_a_bounded_number_of_notes() {
    let note = Note::<Ristretto>::Sharing(0, acss::Note::Dealing(broadcast::Note::Want));
    let decodes = |count| {
        let bytes = Message::Notes { first: 0, notes: vec![note.clone(); count] }.to_bytes();
        Message::<Ristretto>::from_bytes(&bytes).is_ok()
    };
    assert!(decodes(MAX_NOTES) && !decodes(MAX_NOTES + 1));
}

fn identity<G: Group>(parties: &[Party], me: Party) -> Result<Identity<G>, StartError> {
    let keys = (0..).zip(parties).map(|(number, &party)| (number, secret(party).public())).collect();
    Identity::new(NETWORK, Digest::default(), keys, secret(me))
}

#[test]
fn notes_that_follow_a_message_wait_and_leave_together() {
    let own = identity::<Ristretto>(&[0, 1, 2, 3], 0).unwrap();
    let mut machine = Adkg::new(own, [0; 32], &Disk::default()).unwrap();
    // The sizes of the batches to party 1, and the tick asked for.
    let mut step = |now, input| {
        let (mut batches, mut wake) = (Vec::new(), None);
        for effect in machine.step(now, input) {
            match effect {
                Effect::Send(1, Message::Notes { notes, .. }) => batches.push(notes.len()),
                Effect::Wake(at) => wake = Some(at),
                _ => {}
            }
        }
        (batches, wake)
    };
    let to_echo = |dealer| {
        let note = Note::Sharing(dealer, acss::Note::Dealing(broadcast::Note::Value(Vec::new())));
        Input::Received(dealer, Message::Notes { first: 0, notes: vec![note] })
    };
    assert_eq!(step(Time(5_000), Input::Tick), (vec![2], Some(Time(6_000))));
    assert_eq!(step(Time(5_001), to_echo(1)), (vec![], Some(Time(5_020))));
    assert_eq!(step(Time(5_019), to_echo(2)), (vec![], None));
    assert_eq!(step(Time(5_020), Input::Tick), (vec![2], Some(Time(6_000))));
    // The clock is set back.
    assert_eq!(step(Time(100), to_echo(3)), (vec![1], Some(Time(1_100))));
}

#[test]
fn the_largest_dealing_fits_and_its_job_survives_encoding() {
    let own = identity::<G2>(&Vec::from_iter(0..256), 0).unwrap();
    let polynomials = vec![Blinded::sample(85, &own.circle().transcript("test")); SECRETS];
    let acss::Note::Dealing(broadcast::Note::Value(bytes)) = acss::deal(&own, &polynomials, &[0; 32]) else {
        panic!("not a dealing")
    };
    assert!(bytes.len() <= acss::max_dealing_bytes(Thresholds { parties: 256 }, SECRETS));
    let job = Job::Dealing {
        circle: own.circle().clone().into(),
        dealer: 0,
        dealing: decode("dealing", &bytes).unwrap(),
    };
    let finding = decode::<Job<G2>>("job", &encode(&job)).unwrap().run();
    assert!(matches!(finding, Finding::Dealing { dealer: 0, well_formed: true }));
}

#[test]
fn a_bad_start_is_refused() {
    let error = |parties: &[Party], me| identity::<Ristretto>(parties, me).err();
    assert_eq!(error(&[0, 1, 2], 0), Some(StartError::Size));
    assert_eq!(error(&[0, 1, 2, 2], 0), Some(StartError::Twins));
    assert_eq!(error(&[0, 1, 2, 3], 4), Some(StartError::Stranger));

    let mut sim = open::<Ristretto>(4, 0);
    conclude(&mut sim);
    sim.hosts[0].disk.apply(Write::clear(stored(&sim, 0)[5].0.clone()));
    let restarted = Adkg::new(sim.stage.identities[0].clone(), [0; 32], &*sim.hosts[0].disk);
    assert!(matches!(restarted, Err(StartError::Journal(_))));

    let erase = sim.hosts[1].machine.take().unwrap().close();
    erase.into_iter().for_each(|write| sim.hosts[1].disk.apply(write));
    assert_eq!(stored(&sim, 1).iter().map(|(_, record)| record.len()).collect::<Vec<_>>(), [2]);
    let reopened = Adkg::new(sim.stage.identities[1].clone(), [0; 32], &*sim.hosts[1].disk);
    assert!(matches!(reopened, Err(StartError::Closed)));
}

/// One binary agreement with an ideal coin, on a lopsided schedule. The last t parties tell each
/// honest one something else. Returns the decisions, and whether anyone released a coin share.
fn agree(n: usize, inputs: &[bool], rng: &mut Rng) -> (Vec<Option<bool>>, bool) {
    let mut parties: Vec<_> = inputs.iter().map(|_| Binary::new(Thresholds { parties: n })).collect();
    let coins: Vec<bool> = (0..ROUNDS).map(|_| rng.random()).collect();
    let mut pending: Vec<(usize, Option<(usize, binary::Note)>)> =
        (0..inputs.len()).map(|to| (to, None)).collect();
    for (liar, to) in (inputs.len()..n).flat_map(|liar| (0..inputs.len()).map(move |to| (liar, to))) {
        let mut lies = vec![binary::Note::Decided(rng.random())];
        for round in 0..6 {
            lies.extend([false, true].map(|value| binary::Note::Support { round, value }));
            let values = [None, Some(false), Some(true)];
            lies.extend((0..4).map(|step| binary::Note::Vote {
                round,
                step,
                value: *values.choose(rng).unwrap(),
            }));
        }
        pending
            .extend(lies.into_iter().filter(|_| rng.random_ratio(5, 6)).map(|lie| (to, Some((liar, lie)))));
    }
    let (slow, mut released) = (rng.random_range(0..n), BTreeMap::<u8, usize>::new());
    while !pending.is_empty() {
        let picks = [(); 4].map(|()| rng.random_range(0..pending.len()));
        let (to, event) =
            pending.swap_remove(picks.into_iter().min_by_key(|&pick| pending[pick].0 == slow).unwrap());
        let mut outboxes: Vec<_> = inputs.iter().map(|_| Outbox::default()).collect();
        match event {
            None => parties[to].input(inputs[to], &mut outboxes[to]),
            Some((from, note)) => parties[to].hear(from as Party, note, &mut outboxes[to]),
        }
        for party in (0..3 * inputs.len()).map(|turn| turn % inputs.len()) {
            while let Some(round) = parties[party].release() {
                *released.entry(round).or_default() += 1;
            }
            if let Some(round) = parties[party].awaited().filter(|round| released[round] > n - inputs.len()) {
                parties[party].tossed(coins[usize::from(round)], &mut outboxes[party]);
            }
        }
        for (from, out) in outboxes.into_iter().enumerate() {
            assert_eq!(out.faults, []);
            for (_, note) in out.notes {
                pending.extend((0..inputs.len()).map(|to| (to, Some((from, note)))));
            }
        }
    }
    (parties.iter().map(Binary::decision).collect(), !released.is_empty())
}

#[test]
fn binary_agreement_decides_an_honest_input_and_needs_no_coin_when_they_are_equal() {
    let mut with_coins = 0;
    for seed in 0..4_000 {
        let (mut rng, n) = (Rng::seed_from_u64(seed), [4, 4, 5, 6, 7][seed as usize % 5]);
        let inputs: Vec<bool> = (0..Thresholds { parties: n }.quorum()).map(|_| rng.random()).collect();
        let (decisions, tossed) = agree(n, &inputs, &mut rng);
        let decided = decisions[0].unwrap_or_else(|| panic!("seed {seed} stalls"));
        assert!(decisions.iter().all(|&decision| decision == Some(decided)), "seed {seed}");
        assert!(inputs.contains(&decided) && (!tossed || inputs.contains(&!decided)), "seed {seed}");
        with_coins += u32::from(tossed);
    }
    assert!(with_coins > 100, "{with_coins}");
}
