//! How often a poll's pages send, and how much.

use ostraka_consensus::genesis::{Params, SHORT_PAYLOAD};
use ostraka_crypto::{encoding::Format, ring::MAX_RING, sphinx};
use ostraka_ledger::{ballot::Ballot, poll::PollState};
use ostraka_machine::{Machine, Millis, Time};
use ostraka_sim::{
    election::Election,
    federation::{Setup, Sim},
    keys::FOUNDED,
};
use ostraka_wire::mix::{PacketScheduler, Payload, cadence::Cadence, scheduler::Input};

use crate::mix::trips_of;

const USUAL: Params = Params::FEDERATED;

/// A logged poll, as if it had so many voters.
fn poll(setup: Setup, voters: u32, edit: fn(Election) -> Election) -> PollState {
    let mut sim = Sim::with(setup, &[]);
    let election = edit(Election::plan(&sim, 4, 4, FOUNDED + 600_000));
    election.open(&mut sim).unwrap();
    let mut poll = election.state(&sim, sim.foremost()).unwrap();
    poll.rings[0].size = voters;
    poll
}

fn plain(voters: u32) -> PollState {
    poll(Setup::second(4, 0), voters, |election| election)
}

#[test]
fn cover_thins_with_the_roll_down_to_a_least() {
    let intervals = [4, 233, 500, 1_000, 100_000].map(|voters| Cadence::of(&plain(voters), &USUAL).interval);
    assert_eq!(intervals, [700, 700, 1_500, 3_000, 3_000]);
    assert_eq!(Cadence::of(&plain(100_000), &Params { drain: 3_600_000, ..USUAL }).interval, 3_000);
}

#[test]
fn a_short_drain_a_motion_and_a_ballot_in_parts_keep_their_packets_close() {
    assert_eq!(Cadence::of(&plain(100_000), &Params::LOCAL).interval, 700);
    let motion = Cadence::of(&poll(Setup::second(4, 0), 100_000, Election::brief), &USUAL);
    assert_eq!((motion.interval, motion.is_steady), (700, true));

    let params = Params { payload: SHORT_PAYLOAD, ..USUAL };
    let in_parts =
        poll(Setup::second(4, 0), 100_000, |election| election.weighted(&[1, 2, 3, 4]).with_election());
    let packets = in_parts.packets(&params) as Millis;
    assert!(packets > 1 && Cadence::of(&in_parts, &params).interval == 3_000 / packets);
}

#[test]
fn packets_are_short_only_in_version_2_and_where_every_ballot_fits() {
    let payload = |poll: &PollState| Cadence::of(poll, &USUAL).payload;
    assert_eq!(payload(&poll(Setup::new(4, 0), 4, |election| election)), USUAL.payload);
    assert_eq!(payload(&poll(Setup::second(4, 0), 4, |it| it.weighted(&[1, 2, 3, 4]))), USUAL.payload);
    let of_width = |width| PollState { width, ..plain(4) };
    assert_eq!([150, 151].map(|width| payload(&of_width(width))), [SHORT_PAYLOAD, USUAL.payload]);
}

#[test]
fn the_widest_short_ballot_travels_at_the_moments_and_size_of_cover_with_room_for_its_ring_to_grow() {
    let mut sim = Sim::with(Setup::second(4, 0), &[]);
    let election = Election::plan(&sim, 4, 4, FOUNDED + 600_000);
    let election = election.edited(|spec| spec.form.questions = vec![spec.form.questions[0].clone(); 5]);
    election.open(&mut sim).unwrap();
    let (poll, answers) = (election.state(&sim, sim.foremost()).unwrap(), vec![0; election.spec.width()]);
    let ballot = election.blank(&mut sim, 0).cast(&answers, election.keys(0), &mut sim.rng);
    let growth = Ballot::proof_bytes(MAX_RING as u32) - Ballot::proof_bytes(4);
    assert!(Payload::from(ballot.clone()).to_bytes().len() + growth <= SHORT_PAYLOAD as usize);

    let [idle, voting] = [0..0, 20_000..90_000].map(|carrying| {
        let mut scheduler = PacketScheduler::new(USUAL, Time(0), [1; 32]);
        drop(scheduler.step(Time(0), Input::Keep(Cadence { interval: 3_000, ..Cadence::of(&poll, &USUAL) })));
        trips_of(scheduler, (Millis::MAX, 4), &ballot, carrying)
    });
    assert!(idle.iter().map(|trip| trip.at).eq(voting.iter().map(|trip| trip.at)));
    assert!((160..240).contains(&idle.len()), "{} in ten minutes", idle.len());
    assert!(voting.iter().chain(&idle).all(|trip| trip.bytes == sphinx::packet_size(SHORT_PAYLOAD as usize)));
    assert!(voting.iter().any(|trip| trip.payload == ballot.clone().into()));
}
