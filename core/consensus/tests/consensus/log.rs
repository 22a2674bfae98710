//! Single promises of the log, each in a scene of its own.

use ostraka_consensus::{block::Phase, rondo_bft::Message, safety::Promises};
use ostraka_machine::{
    Height, Offence, Time, View,
    store::{Table, Write},
};
use ostraka_relay::{Input, PATIENCE_BLOCKS};
use ostraka_sim::{
    behaviour::Behaviour,
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED, PARAMS},
    weather::{Announcement, Plan, Weather},
};
use ostraka_wire::{PeerMessage, Request, Response};

fn four(byzantine: &[(u16, Behaviour)]) -> Sim {
    Sim::with(Setup::new(4, 0), byzantine)
}

#[test]
fn a_calm_network_delivers_a_block_each_period_in_one_view() {
    let mut sim = four(&[]);
    sim.run_for(60 * PARAMS.period).unwrap();
    assert!((58..=60).contains(&sim.stage.log.len()), "{} blocks", sim.stage.log.len());
    assert!(sim.stage.players.iter().all(|player| player.view == View(0) && player.sealed == player.height));
    assert_eq!(sim.stage.slow_shares, 0);
}

#[test]
fn blocks_are_sealed_and_readers_served_when_the_leader_shuns_the_fast_path() {
    let mut sim = Sim::with(Setup { real: true, ..Setup::new(4, 0) }, &[(0, Behaviour::Unsealer)]);
    for height in 1..6 {
        assert!(sim.run_until(5_000, |sim| sim.stage.players[2].height == Height(height)).unwrap());
        let answer = sim.ask(2, Request::Read { leaves: vec![], list: None }).unwrap();
        let Some(Response::Reading(reading)) = answer else { panic!("{answer:?}") };
        let key = keys::dealt(4).shares[0].keys().unwrap().seal;
        assert!(
            reading.anchor.header.height == Height(height)
                && reading.anchor.is_sealed(&sim.stage.network.id, &key)
        );
    }
    assert!(sim.stage.slow_shares > 0 && sim.stage.players[2].view == View(0));
    assert!(sim.stage.faults.iter().any(|fault| (fault.culprit, fault.offence) == (0, Offence::Signature)));
}

#[test]
fn a_leader_whose_clock_is_far_off_gets_no_block() {
    for behaviour in [Behaviour::Hasty, Behaviour::Tardy] {
        // The relays start an hour after the genesis, so a slow clock is past block 1's time too.
        let mut sim = four(&[(0, behaviour)]);
        sim.now += 3_600_000;
        sim.heal().unwrap();
        assert!(sim.stage.log.iter().all(|header| header.view > View(0)), "{behaviour:?}");
    }
}

#[test]
fn a_relay_catches_up_across_many_epochs_past_a_liar_and_a_forger() {
    let mut sim = Sim::with(Setup::new(10, 0), &[(1, Behaviour::Liar), (2, Behaviour::Forger)]);
    sim.crash(9, 300 * PARAMS.period);
    sim.run_for(299 * PARAMS.period).unwrap();
    assert!(sim.stage.players[9].height == Height(0) && sim.stage.log.len() > 250);
    sim.heal().unwrap();
    assert!(sim.run_until(20_000, |sim| sim.mix_keys(9).0.len() == 10).unwrap());
}

#[test]
fn a_lock_survives_a_restart() {
    let mut sim = four(&[]);
    let locked = Plan {
        sides: vec![false; 4],
        cut: Announcement::Qc(Phase::Commit),
        hearers: vec![],
        catch_up: false,
    };
    sim.stage.weather = Weather::Schedule(vec![locked]);
    assert!(sim.run_until(10_000, |sim| sim.stage.players[0].height == Height(1)).unwrap());
    // The only relay that knows of the decision goes away, and all the others lose their memory.
    sim.crash(0, 200_000);
    (1..4).for_each(|host| sim.crash(host, 10));
    sim.run_for(2_000).unwrap();
    let promises = |host| sim.store(host).read::<Promises>(&Table::Promises.key()).unwrap().unwrap();
    assert!((1..4).filter(|&host| promises(host).lock.is_some()).count() >= 2);
    assert!(sim.run_until(100_000, |sim| sim.stage.players[1].height >= Height(2)).unwrap());
    assert_eq!(sim.stage.log[0].view, View(0));
}

#[test]
fn one_complaint_changes_no_view_and_t_plus_one_do() {
    let mut sim = four(&[]);
    let complain = |sim: &mut Sim, from: u16| {
        let status = PeerMessage::Bft(Message::Status { wish: View(1), height: Height(0), answer: true });
        (0..4).for_each(|host| sim.step(host, Input::Received(from, status.clone())).unwrap());
        sim.heal().unwrap();
    };
    sim.heal().unwrap();
    complain(&mut sim, 3);
    assert!(sim.stage.log.iter().all(|header| header.view == View(0)));
    complain(&mut sim, 2);
    assert!(sim.stage.players.iter().all(|player| player.view == View(1)));
}

#[test]
fn a_leader_that_leaves_a_ballot_out_is_replaced() {
    let mut sim = four(&[(0, Behaviour::Censor(Time(0)))]);
    let election = Election::plan(&sim, 4, 4, FOUNDED + 3_600_000);
    election.open(&mut sim).unwrap();
    let ballot = election.ballot(&mut sim, 0, 0);
    sim.drop_off(1, &ballot).unwrap();
    sim.run_for((PATIENCE_BLOCKS - 2) * PARAMS.period).unwrap();
    assert!(!election.is_listed(&sim, 1, &ballot) && sim.stage.players[1].view == View(0));
    sim.run_for(6 * PARAMS.period).unwrap();
    assert!(election.is_listed(&sim, 1, &ballot));
}

/// The ballot comes too near the end for complaints to help, and all who hold it restart.
#[test]
fn a_poll_cannot_close_over_a_ballot_accepted_at_the_last_moment() {
    let deadline = FOUNDED + 30_000;
    let mut sim = four(&[(0, Behaviour::Censor(Time(0)))]);
    let election = Election::plan(&sim, 4, 4, deadline);
    election.open(&mut sim).unwrap();
    let [timely, late] = [0, 1].map(|voter| election.ballot(&mut sim, voter, 0));
    sim.run_for((deadline + PARAMS.drain - 2 * PARAMS.period).since(sim.now)).unwrap();
    sim.drop_off(1, &timely).unwrap();
    sim.run_for(400).unwrap();
    (1..4).for_each(|host| sim.crash(host, 1));
    sim.run_for(6 * PARAMS.period).unwrap();
    sim.drop_off(2, &late).unwrap();
    election.await_close(&mut sim).unwrap();
    assert!(election.is_listed(&sim, 2, &timely) && !election.is_listed(&sim, 2, &late));
}

#[test]
fn a_leader_that_proposes_a_forged_ballot_is_blamed_and_replaced() {
    let mut sim = four(&[(0, Behaviour::Stuffer)]);
    let election = Election::plan(&sim, 4, 4, FOUNDED + 3_600_000);
    election.open(&mut sim).unwrap();
    let mut forged = election.ballot(&mut sim, 0, 0);
    forged.contents.sealed[9] ^= 1;
    sim.drop_off(0, &forged).unwrap();
    sim.heal().unwrap();
    assert!(election.list(&sim, 1, 0).is_empty() && sim.stage.players[1].view == View(1));
    assert!(sim.stage.faults.iter().any(|fault| (fault.culprit, fault.offence) == (0, Offence::Block)));
}

#[test]
fn a_relay_whose_state_is_damaged_refuses_to_start() {
    let mut sim = four(&[]);
    sim.heal().unwrap();
    sim.crash(2, 3_000);
    sim.run_for(2_000).unwrap();
    sim.hosts[2].disk.apply(Write::clear(Table::MixKeys.key()));
    let violation = sim.run_for(3_000).unwrap_err();
    assert!(violation.detail.contains("the state does not match the last block"), "{violation:?}");
}

/// The forgeries fill the queue of the leader's mix exit. A ballot from another relay still gets in.
#[test]
fn a_flood_of_forgeries_does_not_keep_out_what_other_relays_bring() {
    let mut sim = four(&[]);
    let election = Election::plan(&sim, 4, 4, FOUNDED + 3_600_000);
    election.open(&mut sim).unwrap();
    let [mut forged, ballot] = [0, 1].map(|voter| election.ballot(&mut sim, voter, 0));
    for count in 0..1_100u32 {
        forged.contents.mark = ostraka_crypto::Digest::of("forgery", &count).0;
        sim.drop_off(0, &forged).unwrap();
    }
    let unverified = |sim: &Sim| sim.hosts[0].machine.as_ref().unwrap().status(Time(0)).unverified;
    assert_eq!(unverified(&sim), 1_025);
    sim.drop_off(2, &ballot).unwrap();
    sim.run_for(3 * PARAMS.period).unwrap();
    assert!(election.is_listed(&sim, 1, &ballot) && unverified(&sim) > 0);
}

/// The leader lets each voter's first ballot in and no second one, hoping to fill our room with them.
#[test]
fn evidence_that_is_left_out_takes_only_its_own_room() {
    let censoring = FOUNDED + 20_000;
    let mut sim = four(&[(0, Behaviour::Censor(censoring))]);
    let election = Election::plan(&sim, 141, 16, FOUNDED + 3_600_000);
    election.open(&mut sim).unwrap();
    for option in [0, 1] {
        for voter in 0..140 {
            let ballot = election.ballot(&mut sim, voter, option);
            sim.drop_off(1, &ballot).unwrap();
        }
        sim.run_for(20_000).unwrap();
    }
    assert_eq!(sim.hosts[1].machine.as_ref().unwrap().status(Time(0)).pending, 128);
    let ballot = election.ballot(&mut sim, 140, 0);
    sim.drop_off(1, &ballot).unwrap();
    sim.run_for(20 * PARAMS.period).unwrap();
    assert!(election.is_listed(&sim, 1, &ballot));
}

/// The ballots pile up while the log stands still. Each is in a ring of its own, and a block takes 32 rings.
#[test]
fn a_poll_with_a_backlog_does_not_hold_up_another() {
    let mut sim = four(&[]);
    let [crowded, quiet] = [512, 4].map(|voters| Election::plan(&sim, voters, 4, FOUNDED + 3_600_000));
    [&crowded, &quiet].iter().for_each(|election| election.open(&mut sim).unwrap());
    (2..4).for_each(|host| sim.crash(host, 20_000));
    sim.run_for(2_000).unwrap();
    for voter in (0..512).step_by(4) {
        let ballot = crowded.ballot(&mut sim, voter, 0);
        sim.drop_off(0, &ballot).unwrap();
    }
    sim.run_for(12_000).unwrap();
    let ballot = quiet.ballot(&mut sim, 0, 0);
    sim.drop_off(0, &ballot).unwrap();

    assert!(sim.run_until(120_000, |sim| quiet.is_listed(sim, 0, &ballot)).unwrap());
    let voted = |sim: &Sim| crowded.state(sim, 0).unwrap().rings.iter().map(|ring| ring.voted).sum::<u32>();
    assert!(voted(&sim) < 64, "{} went first", voted(&sim));
    sim.run_for(30_000).unwrap();
    assert_eq!(voted(&sim), 128);
}

/// The last of the backlog waits twice as long as it would in order of arrival.
#[test]
fn a_leader_is_not_blamed_for_giving_later_ballots_their_turn() {
    let mut sim = four(&[]);
    let [crowded, steady] = [2_048, 2_048].map(|voters| Election::plan(&sim, voters, 4, FOUNDED + 3_600_000));
    [&crowded, &steady].iter().for_each(|election| election.open(&mut sim).unwrap());
    let mut voters = (0..2_048).step_by(4);
    (2..4).for_each(|host| sim.crash(host, 40_000));
    sim.run_for(2_000).unwrap();
    for voter in voters.clone() {
        let ballot = crowded.ballot(&mut sim, voter, 0);
        sim.drop_off(0, &ballot).unwrap();
    }
    let voted = |sim: &Sim| crowded.state(sim, 0).unwrap().rings.iter().map(|ring| ring.voted).sum::<u32>();
    assert!(sim.run_until(120_000, |sim| voted(sim) > 0).unwrap());
    let view = sim.stage.players[0].view;
    for _ in 0..40 {
        for voter in voters.by_ref().take(16) {
            let ballot = steady.ballot(&mut sim, voter, 0);
            sim.drop_off(0, &ballot).unwrap();
        }
        sim.run_for(PARAMS.period).unwrap();
    }
    assert_eq!((voted(&sim), sim.stage.players[0].view), (512, view));
}
