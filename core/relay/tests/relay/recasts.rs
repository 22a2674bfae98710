//! What a relay owes a version 2 ballot, and what it spends on a forged one.

use ostraka_ledger::{Order, ballot::Ballot};
use ostraka_machine::{RelayId, Time, store::Table};
use ostraka_relay::{Pending, Status};
use ostraka_sim::{
    behaviour::Behaviour,
    election::Election,
    federation::{Setup, Sim},
    keys::{FOUNDED, PARAMS},
    weather::Weather,
};

const DEADLINE: Time = Time(FOUNDED.0 + 20_000);

fn opened(byzantine: &[(RelayId, Behaviour)], deadline: Time) -> (Sim, Election) {
    let mut sim = Sim::with(Setup::second(4, 0), byzantine);
    let election = Election::plan(&sim, 4, 4, deadline);
    election.open(&mut sim).unwrap();
    (sim, election)
}

fn status(sim: &Sim, host: usize) -> Status {
    sim.hosts[host].machine.as_ref().unwrap().status(sim.now)
}

fn stored(sim: &Sim, host: usize) -> usize {
    sim.store(host).read_all::<Pending>(Table::Pending).unwrap().len()
}

#[test]
fn a_leader_cannot_close_a_poll_without_a_last_minute_recast_even_across_restarts() {
    for is_restarted in [false, true] {
        let (mut sim, election) = opened(&[(0, Behaviour::Censor(DEADLINE))], DEADLINE);
        let first = election.ballot(&mut sim, 0, 0);
        election.send(&mut sim, &first).unwrap();
        sim.run_for((DEADLINE + PARAMS.drain - 1_500).since(sim.now)).unwrap();
        let recast = election.recast(&mut sim, &first, 1);
        sim.drop_off(1, &recast).unwrap();
        sim.run_for(500).unwrap();
        assert_eq!(status(&sim, 1).leader, 0);
        (1..4).filter(|_| is_restarted).for_each(|host| sim.restart(host, 100));
        election.await_close(&mut sim).unwrap();
        assert_eq!(election.ballots(&sim, 2, 0), [first, recast]);
    }
}

#[test]
fn a_debt_ends_when_the_log_holds_another_devices_ballot_a_later_number_or_the_retirement() {
    let (mut sim, election) = opened(&[], FOUNDED + 600_000);
    let [changed, struck] = [1, 2].map(|voter| election.ballot(&mut sim, voter, 0));
    [&changed, &struck].into_iter().for_each(|ballot| election.send(&mut sim, ballot).unwrap());
    sim.heal().unwrap();
    let loser = election.blank(&mut sim, 0).cast(&election.answers(0), election.keys(1), &mut sim.rng);
    let [overtaken, retired] = [&changed, &struck].map(|ballot| election.recast(&mut sim, ballot, 1));
    let logged = [election.ballot(&mut sim, 0, 1), election.recast(&mut sim, &overtaken, 2)];

    // Relay 3 accepts these, and nobody hears of them.
    sim.stage.weather = Weather::Storm { groups: vec![0, 0, 0, 1], loss: 0.0, max_delay: 50 };
    let owed = [loser, overtaken, retired, election.ballot(&mut sim, 3, 0)];
    owed.iter().for_each(|ballot| sim.drop_off(3, ballot).unwrap());
    logged.iter().for_each(|ballot| sim.drop_off(1, ballot).unwrap());
    for voter in [2, 3] {
        for request in
            [sim.order(election.numbered(&sim, election.request(voter, None))), election.retirement(voter)]
        {
            sim.ask(1, request).unwrap();
            sim.run_for(3 * PARAMS.period).unwrap();
        }
    }
    assert_eq!((stored(&sim, 3), election.state(&sim, 1).unwrap().counts().removed), (4, 2));
    sim.heal().unwrap();
    assert_eq!(stored(&sim, 3), 0);

    // The close now needs its word.
    sim.log_order(Order::End(election.id)).unwrap();
    sim.restart(2, 60_000);
    assert!(sim.run_until(50_000, |sim| election.state(sim, 3).unwrap().closed.is_some()).unwrap());
    assert!(owed.iter().all(|ballot| !election.is_listed(&sim, 3, ballot)));
}

#[test]
fn an_outsiders_forgery_and_a_copy_never_wait_for_a_ring_check() {
    let (mut sim, election) = opened(&[], FOUNDED + 600_000);
    sim.heal().unwrap();
    let genuine = election.ballot(&mut sim, 0, 0);
    let forged = Ballot { proof: election.ballot(&mut sim, 1, 0).proof, ..genuine.clone() };
    let by_member = forged.clone().through_door(&election.network, election.door.as_ref());
    let queued = [&forged, &by_member, &genuine, &genuine].map(|ballot| {
        sim.drop_off(1, ballot).unwrap();
        status(&sim, 1).unverified
    });
    assert_eq!(queued, [0, 1, 2, 2]);
    sim.heal().unwrap();
    sim.drop_off(1, &genuine).unwrap();
    assert_eq!((status(&sim, 1).unverified, election.ballots(&sim, 2, 0)), (0, vec![genuine]));
}
