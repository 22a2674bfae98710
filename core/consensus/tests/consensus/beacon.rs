//! The beacon in whole relays: each faulty path on its own, and what a client is shown.

use std::rc::Rc;

use ostraka_client::{AnswerError, Query, Reader, RoundFetch, Source};
use ostraka_consensus::{
    beacon::{GeneratorCache, Message, Published, Seed, Setting, Subset, jobs},
    block::{Block, Decided, Finality},
    genesis::{Genesis, GenesisError, Network, Params},
};
use ostraka_crypto::{
    breeze::Share,
    encoding::{Format, encode},
    sharing::polynomial::lagrange,
};
use ostraka_ledger::{Body, Ledger, Refusal};
use ostraka_machine::{
    Fault, Height, Offence, View,
    store::{Store, Table, Write},
};
use ostraka_relay::Input;
use ostraka_sim::{
    Rng,
    behaviour::Behaviour,
    disk::Disk,
    federation::{Setup, Sim},
    keys::{self, PARAMS},
    weather::Weather,
};
use ostraka_wire::{PeerMessage, Request, Response};
use rand::SeedableRng;

/// Relay 3 is Byzantine, and its dealings are in the subsets.
fn against(behaviour: Behaviour) -> Sim {
    let mut sim = Sim::with(Setup::new(4, 0), &[(3, behaviour)]);
    (sim.stage.weather, sim.stage.tap) = (Weather::Favouring(vec![3]), Some(Vec::new()));
    sim.run_for(30_000).unwrap();
    sim.heal().unwrap();
    sim
}

fn sent(sim: &Sim, is_kind: fn(&Message) -> bool) -> usize {
    let tap = sim.stage.tap.iter().flatten();
    tap.filter(|message| matches!(message, PeerMessage::Beacon(message) if is_kind(message))).count()
}

fn published(sim: &mut Sim, host: usize, round: Option<Height>) -> Published {
    match sim.ask(host, Request::Round(round)).unwrap() {
        Some(Response::Round(published)) => *published,
        other => panic!("{other:?}"),
    }
}

fn sealed() -> (Sim, Reader) {
    let mut sim = Sim::with(Setup { real: true, ..Setup::new(4, 0) }, &[]);
    sim.heal().unwrap();
    (sim, Reader::new(keys::network(4)))
}

#[test]
fn on_a_calm_network_no_block_waits_for_dealings_and_none_needs_a_parcel() {
    let mut sim = Sim::with(Setup::new(7, 0), &[]);
    sim.run_for(20_000).unwrap();
    assert!(sim.stage.log.len() > 16 && sim.stage.faults.is_empty());
    assert!(sim.stage.log.is_sorted_by(|a, b| b.time.since(a.time) < PARAMS.period + 100));
    assert!(sim.stage.witness.outputs.len() + 1 >= sim.stage.log.len());
    for Decided { block, .. } in sim.store(0).read_all(Table::Block).unwrap() {
        let subset = Body::from_bytes(&block.body).unwrap().subset;
        assert_eq!(subset.map(|subset| subset.dealings.len()), (block.header.height.0 % 4 == 1).then_some(3));
    }
}

#[test]
fn shares_of_finished_epochs_are_erased() {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    sim.run_for(30_000).unwrap();
    let table = Table::BeaconShares.key();
    assert!((4..=8).contains(&sim.store(0).scan(&table, &table.end(), u32::MAX).len()));
}

#[test]
fn a_bad_parcel_is_made_good_by_complaint_and_recovery() {
    for behaviour in [Behaviour::Masker, Behaviour::Garbler] {
        let sim = against(behaviour);
        assert!(sim.stage.log.iter().any(|header| header.beacon.dealers.contains(&3)));
        assert!(sent(&sim, |message| matches!(message, Message::Complaint { dealer: 3, .. })) > 0);
        assert!(sim.stage.witness.reveals > 0);
    }
}

/// With a wrong share among them, only all three honest shares give the round.
#[test]
fn a_victim_releases_its_recovered_shares() {
    let mut sim = Sim::with(Setup::new(4, 0), &[(3, Behaviour::Garbler)]);
    sim.stage.weather = Weather::Favouring(vec![3]);
    sim.run_until(60_000, |sim| sim.stage.witness.reveals > 0).unwrap();
    let (epoch_end, _) = (sim.stage.log.len().next_multiple_of(4), sim.stage.tap.replace(Vec::new()));
    sim.run_until(10_000, |sim| sim.stage.log.len() == epoch_end).unwrap();
    sim.stage.tap = Some(Vec::new());
    sim.run_for(500).unwrap();
    // The first relay to deliver has sent its share already, or is about to.
    assert!(sent(&sim, |message| matches!(message, Message::Shares(..))) >= 3 * 3);
    assert_eq!(sim.stage.witness.outputs.len(), epoch_end);
}

#[test]
fn a_false_complaint_opens_nothing() {
    let sim = against(Behaviour::FalseAccuser);
    assert!(sim.stage.faults.contains(&Fault { culprit: 3, offence: Offence::Complaint }));
    assert_eq!(sim.stage.witness.reveals, 0);
}

#[test]
fn wrong_shares_are_corrected_and_their_sender_named() {
    let sim = against(Behaviour::WrongSharer);
    assert!(sim.stage.faults.contains(&Fault { culprit: 3, offence: Offence::Share }));
}

#[test]
fn a_leader_cannot_make_an_epoch_depend_on_one_dealer() {
    for seed in 0..6 {
        let mut sim = Sim::with(Setup::new(4, seed), &[(0, Behaviour::Packer)]);
        sim.heal().unwrap();
        assert!(sim.stage.faults.contains(&Fault { culprit: 0, offence: Offence::Block }));
        assert!(sim.stage.log[0].view > View(0));
    }
}

#[test]
fn a_block_has_a_whole_subset_if_and_only_if_it_opens_an_epoch() {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    sim.heal().unwrap();
    let blocks: Vec<Decided> = sim.store(0).read_all(Table::Block).unwrap();
    let subset = Body::from_bytes(&blocks[0].block.body).unwrap().subset.unwrap();
    let mut ledger = Ledger::new(keys::network(4), Rc::new(Disk::default()), None).unwrap();
    let changes: [fn(&mut Subset); 4] = [
        |subset| _ = subset.dealings.pop_first(),
        |subset| _ = subset.commitments.pop(),
        |subset| {
            subset.dealings =
                std::mem::take(&mut subset.dealings).into_iter().map(|(id, bytes)| (id + 4, bytes)).collect()
        },
        |subset| subset.dealings.values_mut().for_each(|bytes| bytes.resize(20_000, 0)),
    ];
    for change in changes {
        let mut altered = subset.clone();
        change(&mut altered);
        assert_eq!(ledger.next().begin(Some(&altered)), Err(Refusal::Shape.into()));
    }
    assert_eq!(ledger.next().begin(None), Err(Refusal::Shape.into()));
    let mut first = Block::clone(&blocks[0].block);
    first.header.beacon.commitment = subset.commitments[1];
    assert_eq!(ledger.execute(&first).err(), Some(Refusal::Shape.into()));
    ledger.deliver(&blocks[0].block).unwrap();
    assert_eq!(ledger.next().begin(Some(&subset)), Err(Refusal::Shape.into()));
}

/// The witness refuses any share that leaves before its block's time.
#[test]
fn a_leader_that_hurries_gets_its_blocks_early_and_no_round() {
    let mut sim = Sim::with(Setup::new(4, 0), &[(0, Behaviour::Hurrier)]);
    sim.heal().unwrap();
    assert!(sim.stage.log.last().unwrap().time > sim.now + 2_000 && sim.stage.log[4].view == View(0));
    assert!(sim.stage.log[sim.stage.witness.outputs.len() - 1].time < sim.now + 500);
}

/// Whoever knows a round can compute shares for parties that do not exist.
#[test]
fn a_client_accepts_any_proof_that_a_relay_would_store() {
    let (mut sim, mut reader) = sealed();
    let mut moved = published(&mut sim, 0, Some(Height(2)));
    let (senders, shares): (Vec<u16>, Vec<Share>) =
        std::mem::take(&mut moved.evidence.shares.0).into_iter().unzip();
    for stranger in [1_000, 1_001] {
        let weights: Vec<Share> = lagrange(&senders, Share::position(stranger));
        moved.evidence.shares.0.insert(stranger, weights[0] * shares[0] + weights[1] * shares[1]);
    }
    assert_eq!(reader.check_round(&moved), Ok(sim.round(Height(2))));
}

#[test]
fn a_relay_that_was_away_fills_its_gap() {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    sim.crash(2, 200_000);
    sim.run_for(200_000).unwrap();
    let away = sim.now;
    sim.heal().unwrap();
    assert!(sim.stage.players[2].round > Height(190) && sim.now < away + 10_000);
}

#[test]
fn acknowledged_shares_outlast_a_restart_of_all() {
    let mut sim = Sim::with(Setup::new(4, 0), &[(3, Behaviour::WrongSharer)]);
    for _ in 0..8 {
        (0..4).for_each(|host| sim.crash(host, 100));
        sim.run_for(1_700).unwrap();
    }
    sim.heal().unwrap();
}

#[test]
fn a_relay_that_lost_its_shares_still_finishes_every_round() {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    sim.run_for(7_500).unwrap();
    sim.hosts[1].disk.apply(Write::clear(Table::BeaconShares.key()));
    sim.crash(1, 1);
    sim.heal().unwrap();
    assert_eq!(sim.stage.faults, []);
}

#[test]
fn a_relay_that_is_not_the_leader_cannot_hurry_a_dealer() {
    let mut sim = Sim::with(Setup::new(4, 0), &[(3, Behaviour::Withholder)]);
    sim.run_until(9_000, |sim| sim.stage.players[1].height == Height(1)).unwrap();
    sim.stage.tap = Some(Vec::new());
    sim.step(1, Input::Received(3, PeerMessage::Beacon(Message::Want { epoch: 1 }))).unwrap();
    sim.run_for(1_000).unwrap();
    assert_eq!(
        sent(&sim, |message| matches!(message, Message::Dealing { dealing, .. } if dealing[0] == 1)),
        0
    );
}

#[test]
fn every_relay_proves_the_same_round() {
    let (mut sim, mut reader) = sealed();
    for (host, round) in (0..4).flat_map(|host| (1..=5).map(move |round| (host, round))) {
        assert_eq!(
            reader.check_round(&published(&mut sim, host, Some(Height(round)))),
            Ok(sim.round(Height(round)))
        );
    }
}

#[test]
fn the_next_round_is_waited_for_and_a_later_one_refused() {
    let (mut sim, mut reader) = sealed();
    sim.run_for(300).unwrap();
    let latest = reader.check_round(&published(&mut sim, 1, None)).unwrap().round;
    let asked = sim.now;
    assert_eq!(sim.ask(1, Request::Round(Some(latest + 9))), Ok(Some(Response::Refused(Refusal::NoRound))));
    assert_eq!(sim.ask(1, Request::Round(Some(Height(0)))), Ok(Some(Response::Refused(Refusal::NoRound))));
    assert_eq!(sim.now, asked);
    assert_eq!(reader.check_round(&published(&mut sim, 1, Some(latest + 1))).unwrap().round, latest + 1);

    (2..4).for_each(|host| sim.crash(host, 60_000));
    sim.run_for(3_000).unwrap();
    let next = Request::Round(Some(sim.stage.players[1].round + 1));
    assert_eq!(sim.ask(1, next), Ok(Some(Response::Refused(Refusal::NoRound))));
}

#[test]
fn a_block_without_a_seal_is_vouched_for_by_the_next() {
    let (mut sim, mut reader) = sealed();
    let (key, vote) = (Table::Block.key().number(2u64), sim.store(0).read_all(Table::High).unwrap().pop());
    let Decided { block, .. } = sim.store(0).read(&key).unwrap().unwrap();
    let qc = vote.map(|high: ostraka_consensus::block::Certified| high.qc).unwrap();
    sim.hosts[0].disk.apply(Write::put(key, &Decided { block, finality: Finality::Certificate(qc) }));
    let mut chained = published(&mut sim, 0, Some(Height(2)));
    assert_eq!((chained.evidence.headers.len(), reader.check_round(&chained)), (2, Ok(sim.round(Height(2)))));
    chained.evidence.headers[0].beacon.commitment = sim.stage.log[0].beacon.commitment;
    chained.evidence.shares = published(&mut sim, 0, Some(Height(1))).evidence.shares;
    assert_eq!(reader.check_round(&chained), Err(AnswerError::False("chain of blocks")));
}

#[test]
fn a_round_with_any_field_altered_is_refused() {
    let (mut sim, _) = sealed();
    let (genuine, other) = (published(&mut sim, 0, Some(Height(2))), published(&mut sim, 0, Some(Height(3))));
    type Change<'a> = &'a dyn Fn(&mut Published);
    let changes: [(Change, &str); 11] = [
        (&|it| it.charter[5] ^= 1, "charter"),
        (&|it| it.evidence.headers.clear(), "chain of blocks"),
        (&|it| it.evidence.headers[0].height += 1, "seal"),
        (&|it| it.evidence.headers[0].time += 1, "seal"),
        (&|it| it.evidence.headers[0].beacon.dealers.clear(), "seal"),
        (&|it| it.evidence.headers[0].beacon = other.evidence.headers[0].beacon.clone(), "seal"),
        (&|it| it.evidence.seal = other.evidence.seal, "seal"),
        (&|it| it.evidence.shares = other.evidence.shares.clone(), "set of shares"),
        (&|it| _ = it.evidence.shares.0.pop_first(), "set of shares"),
        (
            &|it| it.evidence.shares.0.values_mut().for_each(|share| *share = *share + Share::one()),
            "set of shares",
        ),
        (&|it| _ = it.evidence.shares.0.insert(9, Share::one()), "set of shares"),
    ];
    for (change, part) in changes {
        let mut altered = genuine.clone();
        change(&mut altered);
        assert_eq!(Reader::new(keys::network(4)).check_round(&altered), Err(AnswerError::False(part)));
    }
    assert_eq!(Reader::new(keys::network(5)).check_round(&genuine), Err(AnswerError::False("charter")));

    let (rng, mut reader) = (&mut Setup::new(4, 1).rng(), Reader::new(keys::network(4)));
    reader.check_round(&genuine).unwrap();
    for altered in ostraka_sim::mutation::mutations(std::slice::from_ref(&genuine), 400, rng) {
        assert_eq!(
            reader.check_round(&altered).is_ok(),
            encode(&altered.evidence) == encode(&genuine.evidence)
        );
    }
}

#[test]
fn another_round_than_the_one_asked_for_or_a_stale_latest_is_refused() {
    let (mut sim, mut reader) = sealed();
    let (answer, now) = (Response::Round(Box::new(published(&mut sim, 0, Some(Height(2))))), sim.now);
    let mut accept =
        |wanted, now| RoundFetch::new(wanted).accept(&mut reader, Source { relay: 0, now }, answer.clone());
    assert_eq!(accept(Some(Height(3)), now), Err(AnswerError::False("round number")));
    assert_eq!(accept(None, now + PARAMS.freshness()), Err(AnswerError::Stale));
    assert_eq!(accept(Some(Height(2)), now + PARAMS.freshness()), Ok(()));
}

#[test]
fn a_genesis_whose_dealings_could_overflow_a_block_is_refused() {
    let genesis = Genesis { params: Params { epoch_blocks: 1_024, ..PARAMS }, ..keys::genesis(61) };
    assert!(matches!(Network::new(genesis), Err(GenesisError::Dealings(_))));
    let long = PeerMessage::Beacon(Message::Dealing { epoch: 0, dealing: vec![0; 17 << 20] }).to_bytes();
    assert!(PeerMessage::decode(&long, &keys::network(4)).is_err());
}

#[test]
fn a_batch_comes_from_fresh_randomness_unless_its_seed_was_stored() {
    let network = keys::network(4);
    let deal = |seed, randomness| {
        let setting = Setting::new(&network, 1, &network.founders.committee);
        let job = jobs::Job { setting, task: jobs::Task::Deal { seed, dealer: 0 } };
        match job.run(&mut GeneratorCache::default(), &mut Rng::seed_from_u64(randomness)).result {
            jobs::Outcome::Preparation(jobs::Prepared::Dealt(dealt)) => dealt,
            _ => panic!(),
        }
    };
    let first = deal(None, 1);
    assert_ne!(first.commitment, deal(None, 2).commitment);
    assert_eq!(first.commitment, deal(Some(first.seed.clone()), 2).commitment);
}

/// As after a restore. Others have acknowledged their first batches, which may or may not be with the leader.
#[test]
fn dealers_that_come_back_with_other_seeds_stall_nothing_and_are_not_blamed() {
    let table = Table::BeaconSeed.key();
    for (dealers, moment) in
        [0..4, 1..4].into_iter().flat_map(|hosts| [6_000, 7_000, 8_000].map(|at| (hosts.clone(), at)))
    {
        let mut sim = Sim::with(Setup::new(4, 0), &[]);
        sim.run_for(moment).unwrap();
        dealers.clone().for_each(|host| sim.crash(host, 1_500));
        sim.run_for(1_000).unwrap();
        let seeds = |sim: &Sim, host: usize| sim.hosts[host].disk.scan(&table, &table.end(), 9);
        for host in dealers {
            let (key, _) = seeds(&sim, host).pop().unwrap_or((table.clone().number(2u64), Vec::new()));
            sim.hosts[host].disk.apply(Write::put(key, &Seed([host as u8; 32])));
        }
        (0..2).for_each(|_| sim.heal().unwrap());
        assert_eq!(sim.stage.faults, []);
        assert!((0..4).all(|host| seeds(&sim, host).len() <= 1), "a past epoch's seed was kept");
    }
}
