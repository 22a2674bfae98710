//! Key generation within whole relays.

use std::rc::Rc;

use ostraka_consensus::{
    beacon::has_sound_shares,
    charter::{Charter, Shares},
    safety::Promises,
};
use ostraka_machine::{
    Height,
    store::{Key, Store, Table, Write},
};
use ostraka_relay::Relay;
use ostraka_sim::{
    disk::Disk,
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED},
};

fn founded() -> Sim {
    Sim::with(Setup { ceremony: true, ..Setup::new(4, 0) }, &[])
}

fn shares(sim: &Sim, host: usize) -> Option<Shares> {
    sim.store(host).read(&Table::Shares.key().number(0u32)).unwrap()
}

fn journal(sim: &Sim, host: usize) -> usize {
    sim.hosts[host].disk.scan(&Table::KeyJournal.key(), &Table::KeyJournal.key().end(), u32::MAX).len()
}

#[test]
fn a_relay_that_was_down_throughout_gets_its_shares_and_then_the_journals_are_erased() {
    let mut sim = founded();
    sim.crash(3, 60_000);
    sim.run_for(200).unwrap();
    sim.crash(1, 500);
    sim.run_for(50_000).unwrap();
    assert!(sim.stage.log.len() > 30 && shares(&sim, 3).is_none() && journal(&sim, 0) > 2);

    sim.heal().unwrap();
    sim.run_for(20_000).unwrap();
    let charter: Charter = sim.store(0).read(&Table::Charter.key()).unwrap().unwrap();
    for host in 0..4 {
        // What is left is each run's mark that it is closed.
        assert_eq!((shares(&sim, host).unwrap().keys(), journal(&sim, host)), (Some(charter.keys), 2));
    }

    // With another relay gone, neither a fast seal nor a count can do without the latecomer.
    sim.crash(2, 3_600_000);
    let election = Election::plan(&sim, 4, 4, FOUNDED + 600_000);
    let slow_shares = sim.stage.slow_shares;
    election.open(&mut sim).unwrap();
    let ballot = election.ballot(&mut sim, 0, 0);
    sim.drop_off(3, &ballot).unwrap();
    sim.log_order(ostraka_ledger::Order::End(election.id)).unwrap();
    sim.run_for(60_000).unwrap();
    assert_eq!((election.outcome(&sim, 3).tally.ballots, sim.stage.slow_shares), (1, slow_shares));
}

#[test]
fn no_block_comes_before_a_quorum_has_generated_the_keys() {
    let mut sim = founded();
    [2, 3].into_iter().for_each(|host| sim.crash(host, 30_000));
    sim.run_for(29_000).unwrap();
    assert!(sim.stage.log.is_empty() && (0..4).all(|host| shares(&sim, host).is_none()));
    sim.heal().unwrap();
}

#[test]
fn a_relay_that_lost_its_disk_follows_the_log_without_shares() {
    let mut sim = founded();
    sim.heal().unwrap();
    sim.crash(1, 3_000);
    sim.run_for(2_000).unwrap();
    sim.hosts[1].disk.apply(Write::Clear(Key(vec![0]), Key(vec![255])));
    (sim.stage.players[1].height, sim.stage.players[1].round) = Default::default();
    sim.heal().unwrap();
    let status = sim.hosts[1].machine.as_ref().unwrap().status(sim.now);
    assert!(status.height > Height(5) && !status.key_shares);
}

#[test]
fn a_restored_relay_abstains_until_the_others_have_passed_all_that_it_may_have_voted_on() {
    for restored in 0..4 {
        let mut sim = Sim::with(Setup::new(4, restored as u64), &[]);
        sim.run_for(4_000).unwrap();
        let backup = sim.hosts[restored].disk.scan(&Key(vec![0]), &Key(vec![255]), u32::MAX);
        let (height, round) = (sim.stage.players[restored].height, sim.stage.players[restored].round);
        let promises =
            |sim: &Sim| sim.store(restored).read::<Promises>(&Table::Promises.key()).unwrap().unwrap();
        let old = promises(&sim);

        // It votes on a block that nobody decides, since two relays are down.
        sim.run_for(5_000).unwrap();
        sim.crash((restored + 2) % 4, 20_000);
        sim.crash((restored + 3) % 4, 40_000);
        sim.run_for(3_000).unwrap();
        sim.crash(restored, 3_000);
        sim.run_for(2_000).unwrap();
        let (disk, stalled) = (sim.hosts[restored].disk.clone(), sim.stage.log.len());
        disk.apply(Write::Clear(Key(vec![0]), Key(vec![255])));
        backup.into_iter().for_each(|(key, record)| disk.apply(Write::Put(key, record)));
        let player = &mut sim.stage.players[restored];
        (player.height, player.round, player.sealed, player.restored_at) =
            (height, round, Height(0), Some(sim.now));

        sim.run_for(30_000).unwrap();
        let status = |sim: &Sim| sim.hosts[restored].machine.as_ref().unwrap().status(sim.now);
        assert!(status(&sim).recovering && !status(&sim).ready);
        assert_eq!(sim.stage.log.len(), stalled, "its vote would have made a quorum");
        assert_eq!((promises(&sim).voted, promises(&sim).proposed), (old.voted, old.proposed));

        sim.run_for(10_000).unwrap();
        sim.heal().unwrap();
        assert!(!status(&sim).recovering && promises(&sim).voted != old.voted);
    }
}

#[test]
fn a_flipped_bit_in_any_byte_of_the_shares_or_the_charter_is_noticed_at_the_start() {
    let start = |key: &Key, record: Vec<u8>| {
        let disk = Rc::new(Disk::default());
        keys::dealt(4).writes(1, false).into_iter().for_each(|write| disk.apply(write));
        disk.apply(Write::Put(key.clone(), record));
        let context = keys::context(4, 1, false, disk);
        Relay::new(context, None, keys::beacon_secret(1), Vec::new(), FOUNDED, [0; 32])?.check_keys()
    };
    for write in keys::dealt(4).writes(1, false) {
        let Write::Put(key, record) = write else { continue };
        assert_eq!(start(&key, record.clone()), Ok(()));
        for at in 0..record.len() {
            let mut damaged = record.clone();
            // The sixth bit of a point's first byte is its sign.
            damaged[at] ^= if at % 2 == 0 { 0x20 } else { 0x01 };
            assert!(start(&key, damaged).is_err(), "byte {at} of {key:?}");
        }
    }
}

#[test]
fn a_flipped_bit_in_a_beacon_share_is_noticed_at_the_start() {
    let (mut sim, table) = (Sim::with(Setup::new(4, 0), &[]), Table::BeaconShares.key());
    sim.run_for(10_000).unwrap();
    let disk = &sim.hosts[1].disk;
    let is_sound = || has_sound_shares(&keys::context(4, 1, false, disk.clone()));
    assert!(is_sound());
    let (key, mut record) = disk.scan(&table, &table.end(), 1).remove(0);
    record[100] ^= 1;
    disk.apply(Write::Put(key, record));
    assert!(!is_sound());
}
