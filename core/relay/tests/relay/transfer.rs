//! The state tree, pruning and state transfer.

use std::{cell::Cell, rc::Rc};

use ostraka_consensus::{
    beacon::Evidence,
    block::{Decided, Header},
    tree::{Changes, Root, Tree, leaf_digest},
};
use ostraka_crypto::encoding::{decode, encode};
use ostraka_ledger::{Extract, Leaf, Ledger, Order};
use ostraka_machine::{
    Height, Offence,
    store::{Key, Memory, Store, Table},
};
use ostraka_relay::Input;
use ostraka_sim::{
    behaviour::Behaviour,
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED},
    mutation::mutate,
    succession::{amendment, change},
};
use ostraka_wire::{
    PeerMessage,
    transfer::{Message, Page},
};
use rand::RngExt;

#[test]
fn a_path_proves_its_whole_run_and_nothing_else() {
    let (rng, mut root, mut stored, mut records) =
        (&mut Setup::new(0, 0).rng(), Root::default(), Changes::new(), Changes::new());
    for round in 0..60u8 {
        let count = rng.random_range(0..9);
        let news: Changes =
            (0..=count).map(|_| (Table::Draw.key().id([rng.random_range(0..40)]), vec![1, round])).collect();
        let read = |key: &Key| stored.get(key).filter(|record| !record.is_empty()).cloned();
        let (next, changes) = Tree { root, read: &read }.append(&news).unwrap();
        root = next;
        stored.extend(changes);
        records.extend(news);

        let tree = Tree { root, read: &|key| stored.get(key).filter(|record| !record.is_empty()).cloned() };
        let first = rng.random_range(0..root.slots);
        let path = tree.path(first, rng.random_range(first..root.slots)).unwrap();
        let all =
            records.iter().map(|(key, record)| (tree.place(key).unwrap().unwrap(), leaf_digest(key, record)));
        let run: Vec<_> = all.filter(|(slot, _)| (path.first..=path.last).contains(slot)).collect();
        assert!(root.holds(&path, run.iter().copied().collect()));
        for (place, (slot, digest)) in run.iter().enumerate() {
            let mut rest = run.clone();
            rest.remove(place);
            assert!(!root.holds(&path, rest.iter().copied().collect()));
            assert!(!root.holds(&path, rest.into_iter().chain([(slot ^ 1, *digest)]).collect()));
        }
    }
    // Emptied slots and their nodes leave nothing behind.
    assert!(stored.values().filter(|record| !record.is_empty()).count() < 5 * records.len());
}

/// Relays that keep two epochs, with a poll of this many voters.
fn frugal(byzantine: &[(u16, Behaviour)], voters: u32) -> (Sim, Election) {
    let setup = Setup::new(4, 0);
    let behaviour =
        |id| byzantine.iter().find(|(other, _)| *other == id).map_or(Behaviour::Honest, |(_, it)| *it);
    let mut sim = Sim::found(setup, &(0..8).map(|id| (id, behaviour(id))).collect::<Vec<_>>(), setup.rng());
    sim.stage.players.iter_mut().for_each(|player| player.history = 0);
    let election = Election::plan(&sim, voters, 4_096, FOUNDED + 3_600_000);
    sim.heal().unwrap();
    (sim, election)
}

fn all(store: &dyn Store, tables: std::ops::Range<u8>) -> Vec<(Key, Vec<u8>)> {
    store.scan(&Key(vec![tables.start]), &Key(vec![tables.end]), u32::MAX)
}

fn tip(sim: &Sim, host: usize) -> Header {
    sim.stage.log[sim.stage.players[host].height.0 as usize - 1].clone()
}

#[test]
fn a_relay_that_slept_through_two_committees_copies_the_state_in_pages_and_gets_every_round() {
    let (mut sim, election) = frugal(&[], 10_000);
    change(&mut sim, amendment(&[4, 5, 6], &[], &[]));
    sim.crash(3, 400_000);
    election.open(&mut sim).unwrap();
    for amendment in [amendment(&[7], &[0], &[]), amendment(&[], &[1, 2], &[])] {
        let plan = sim.plan(amendment, 60_000).unwrap();
        for relay in sim.stage.present().committee.ids().into_iter().filter(|relay| *relay != 3) {
            sim.log(sim.approval(relay, &plan)).unwrap();
        }
        sim.await_handover().unwrap();
    }
    // It also crashes between two pages.
    let is_midway = |sim: &Sim| !Ledger::new(keys::network(4), sim.store(3), None).unwrap().is_whole();
    sim.run_until(400_000, |sim| sim.hosts[3].machine.is_some()).unwrap();
    assert!(sim.run_until(60_000, is_midway).unwrap());
    sim.crash(3, 3_000);
    sim.heal().unwrap();
    sim.run_for(20_000).unwrap();
    sim.run_until(5_000, |sim| tip(sim, 3) == tip(sim, 4)).unwrap();

    assert!(sim.stage.players[3].landings > 0 && sim.stage.present().term == 3);
    assert!(all(&*sim.store(3), 0..Table::Block as u8) == all(&*sim.store(4), 0..Table::Block as u8));
    assert!(all(&*sim.store(3), Table::Block as u8..Table::Tip as u8).len() <= 13);
    for round in 1..tip(&sim, 3).height.0 {
        let (output, _) = Evidence::read(&*sim.store(3), Height(round)).unwrap().unwrap();
        assert_eq!(output, sim.stage.witness.outputs[round as usize - 1]);
    }
}

#[test]
fn a_forger_is_blamed_and_the_transfer_goes_on() {
    let (mut sim, _) = frugal(&[(0, Behaviour::Forger)], 2);
    sim.run_for(200_000).unwrap();
    change(&mut sim, amendment(&[4, 5, 6], &[], &[]));
    sim.run_for(30_000).unwrap();
    assert!(sim.stage.faults.iter().any(|fault| fault.offence == Offence::Transfer));
    assert!((4..7).all(|host| Evidence::read(&*sim.store(host), Height(1)).unwrap().is_some()));
}

#[test]
fn no_altered_extract_is_absorbed() {
    let ((mut sim, election), rng) = (frugal(&[], 4), &mut Setup::new(4, 1).rng());
    election.open(&mut sim).unwrap();
    let (header, source) = (tip(&sim, 0), Ledger::new(keys::network(4), sim.store(0), None).unwrap());
    let extract = source.extract(0).unwrap().unwrap();
    let empty = || Ledger::new(keys::network(4), Rc::new(Memory::default()), None).unwrap();
    for altered in
        (0..1_000).filter_map(|_| decode::<Extract>("extract", &mutate(&encode(&extract), rng)).ok())
    {
        assert_eq!(empty().absorb(&header, altered.clone()).is_ok(), altered == extract);
    }
    let mut copy = empty();
    assert!(copy.absorb(&header, extract).is_ok() && copy.is_whole());
    assert!(
        copy.prove(&Leaf::Poll(election.id))
            .unwrap()
            .unwrap()
            .proves(&Leaf::Poll(election.id), &header.state)
    );
}

#[test]
fn a_peer_cannot_draw_a_current_relay_into_a_transfer() {
    let (mut sim, _) = frugal(&[], 2);
    sim.run_for(30_000).unwrap();
    for _ in 0..10 {
        sim.step(1, Input::Received(0, PeerMessage::Transfer(Message::Pruned))).unwrap();
        sim.crash(1, 2_500);
        sim.run_until(5_000, |sim| sim.hosts[1].machine.is_none()).unwrap();
        sim.run_until(5_000, |sim| sim.hosts[1].machine.is_some()).unwrap();
        sim.step(1, Input::Received(0, PeerMessage::Transfer(Message::Pruned))).unwrap();
        sim.heal().unwrap();
    }
    assert_eq!(sim.stage.players[1].landings, 0);
}

#[test]
fn a_peer_that_keeps_offering_useless_pages_does_not_keep_the_turn() {
    let (mut sim, _) = frugal(&[], 2);
    sim.run_until(5_000, |sim| sim.stage.players[0].sealed == sim.stage.players[0].height).unwrap();
    let stored: Vec<Decided> = sim.store(0).read_all(Table::Block).unwrap();
    let extract = Ledger::new(keys::network(4), sim.store(0), None).unwrap().extract(0).unwrap().unwrap();
    let page = Page { anchor: stored.iter().find_map(Decided::anchor).unwrap(), extract, landing: None };
    sim.crash(3, 100_000);
    sim.run_for(99_000).unwrap();
    sim.run_until(5_000, |sim| sim.hosts[3].machine.is_some()).unwrap();
    for _ in 0..600 {
        for message in [Message::State(Box::new(page.clone())), Message::Pruned] {
            sim.step(3, Input::Received(7, PeerMessage::Transfer(message))).unwrap();
        }
        sim.run_for(100).unwrap();
    }
    assert!(sim.stage.players[3].landings > 0);
}

struct Counted(Rc<dyn Store>, Cell<usize>);

impl Store for Counted {
    fn get(&self, key: &Key) -> Option<Vec<u8>> {
        self.0.get(key).inspect(|record| self.1.update(|bytes| bytes + record.len()))
    }

    fn scan(&self, from: &Key, to: &Key, limit: u32) -> Vec<(Key, Vec<u8>)> {
        let records = self.0.scan(from, to, limit);
        self.1.update(|bytes| bytes + records.iter().map(|(_, record)| record.len()).sum::<usize>());
        records
    }
}

#[test]
fn what_the_ledger_reads_to_start_does_not_grow_with_finished_polls() {
    let (mut sim, mut election) = frugal(&[], 2);
    let mut after = |polls| {
        for _ in 0..polls {
            election.spec.nonce = sim.rng.random();
            election.id = election.spec.id();
            election.open(&mut sim).unwrap();
            sim.log_order(Order::End(election.id)).unwrap();
        }
        election.await_count(&mut sim).unwrap();
        let store = Rc::new(Counted(sim.store(0), Cell::new(0)));
        Ledger::new(keys::network(4), store.clone(), None).unwrap();
        (store.1.get(), sim.store(0).read_all::<Decided>(Table::Block).unwrap().len())
    };
    let ((few, _), (many, blocks)) = (after(2), after(40));
    assert!(many < few + few / 4 && blocks <= 13, "{few} and {many} bytes, {blocks} blocks");
}
