//! The mixer and the scheduler.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_crypto::{
    encoding::Format,
    sphinx::{self, Hop, Peeled},
};
use ostraka_ledger::{MixKey, Notice, ballot::Ballot};
use ostraka_machine::{
    Effect, Height, Machine, Millis, Time,
    store::{Store, Table},
};
use ostraka_sim::{
    disk::Disk,
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED, PARAMS},
};
use ostraka_wire::mix::{
    Mixer, POLLS, PacketScheduler, Payload,
    backlog::{self, Sender},
    cadence::Cadence,
    mixer, peeling, scheduler,
};

/// Relay 0's mixer, driven by hand.
struct Bench {
    disk: Rc<Disk>,
    mixer: Mixer,
    announced: Option<MixKey>,
    job: Option<peeling::Job>,
    now: Time,
    rng: ostraka_sim::Rng,
}

impl Bench {
    fn on(disk: Rc<Disk>, seed: u8) -> Self {
        let context = keys::context(4, 0, false, disk.clone());
        Self {
            disk,
            mixer: Mixer::new(Rc::new(context), [seed; 32]).unwrap(),
            announced: None,
            job: None,
            now: Time(0),
            rng: Setup::new(4, 0).rng(),
        }
    }

    /// Returns how many packets left. A job waits for [`Self::work`].
    fn step(&mut self, now: Time, input: mixer::Input) -> usize {
        let mut sent = 0;
        for effect in self.mixer.step(now, input) {
            match effect {
                Effect::Persist(write) => self.disk.apply(write),
                Effect::Send(..) => sent += 1,
                Effect::Run(job) => assert!(self.job.replace(job).is_none(), "two jobs at once"),
                Effect::Emit(mixer::Output::Announce(notice)) => {
                    let Notice::MixKey { serial, key, .. } = *notice else { panic!() };
                    self.announced = Some(MixKey { serial, key: key.to_bytes(), since: now });
                }
                _ => {}
            }
        }
        sent
    }

    /// Returns the key that it wants logged, if any.
    fn block(&mut self, after: Millis, logged: Option<MixKey>) -> Option<MixKey> {
        let time = Time(after);
        self.step(time, mixer::Input::Block { height: Height(1), time, logged });
        self.announced.take()
    }

    fn packet(&mut self, logged: MixKey, delay_ms: u32, next: u16) -> Vec<u8> {
        let key = ostraka_crypto::encoding::decode("key", &logged.key).unwrap();
        let route = [Hop { address: 0, key, delay_ms }, Hop { address: next, key, delay_ms: 0 }];
        sphinx::wrap(b"", PARAMS.payload as usize, &route, &POLLS, &mut self.rng).unwrap()
    }

    fn offer(&mut self, sender: Sender, packet: &[u8]) -> usize {
        self.step(self.now, mixer::Input::Packet(sender, packet.to_vec()))
    }

    /// Finishes the running job now.
    fn work(&mut self) -> usize {
        let opened = self.job.take().unwrap().run();
        self.step(self.now, mixer::Input::Peeled(opened))
    }

    /// Lets the mixer's shortest rest pass.
    fn rest(&mut self) -> usize {
        self.now += mixer::LEAST_REST;
        self.step(self.now, mixer::Input::Tick)
    }

    fn forwards(&mut self, packet: &[u8]) -> bool {
        self.rest();
        self.offer(Sender::Relay(1), packet);
        self.work() == 1
    }

    fn records(&self, table: Table) -> usize {
        self.disk.scan(&table.key(), &table.key().end(), u32::MAX).len()
    }
}

#[test]
fn a_replay_is_dropped_even_after_a_restart() {
    let mut bench = Bench::on(Rc::default(), 1);
    let key = bench.block(0, None).unwrap();
    let [first, second] = [(); 2].map(|()| bench.packet(key, 0, 1));
    assert!(bench.forwards(&first) && !bench.forwards(&first));
    let mut restarted = Bench::on(bench.disk, 2);
    assert!(!restarted.forwards(&first) && restarted.forwards(&second));
}

#[test]
fn a_packet_is_held_for_its_delay_within_limits() {
    let mut bench = Bench::on(Rc::default(), 1);
    let key = bench.block(0, None).unwrap();
    for (delay, next) in [(170, 1), (u32::MAX, 2), (170, 0), (170, 99)] {
        let packet = bench.packet(key, delay, next);
        assert!(!bench.forwards(&packet));
    }
    let [first, second] = [1, 2].map(|rests| rests * mixer::LEAST_REST);
    let released = [first + 169, first + 170, second + 12 * PARAMS.hop_delay]
        .map(|now| bench.step(Time(now), mixer::Input::Tick));
    assert_eq!((released, bench.mixer.held()), ([0, 1, 1], 0));

    let delayed = |number: usize| peeling::Opened {
        serial: key.serial,
        tag: ostraka_crypto::Digest::of("tag", &number).0,
        inside: peeling::Inside::Packet { to: 1, delay: 500, packet: Vec::new() },
    };
    bench.step(Time(0), mixer::Input::Peeled((0..mixer::MAX_HELD + 3).map(delayed).collect()));
    assert_eq!((bench.mixer.held(), bench.mixer.shed()), (mixer::MAX_HELD, 3));
}

#[test]
fn a_replay_is_dropped_within_one_batch_and_a_packet_whose_key_was_erased_meanwhile() {
    let (mut bench, life) = (Bench::on(Rc::default(), 1), PARAMS.mix_key_life);
    let old = bench.block(0, None).unwrap();
    let [first, twice, overtaken] = [(); 3].map(|()| bench.packet(old, 0, 1));
    for packet in [&first, &twice, &twice] {
        assert_eq!(bench.offer(Sender::Relay(1), packet), 0);
    }
    assert_eq!([bench.work(), bench.rest(), bench.work(), bench.rest()], [1, 0, 1, 0]);

    bench.offer(Sender::Relay(1), &overtaken);
    let new = bench.block(life, Some(old)).unwrap();
    bench.block(2 * life - 1, Some(new));
    assert_eq!((bench.work(), bench.records(Table::ReplayTag)), (0, 0));
}

#[test]
fn the_mixer_rests_for_as_long_as_its_last_batch_took() {
    let mut bench = Bench::on(Rc::default(), 1);
    (0..2).for_each(|_| _ = bench.offer(Sender::Relay(1), &[]));
    bench.now = Time(100);
    bench.work();
    let is_working = [199, 200].map(|now| {
        bench.step(Time(now), mixer::Input::Tick);
        bench.job.is_some()
    });
    assert_eq!(is_working, [false, true]);
}

#[test]
fn a_flooding_relay_and_a_flooding_address_lose_only_their_own_packets() {
    let mut bench = Bench::on(Rc::default(), 1);
    let key = bench.block(0, None).unwrap();
    for _ in 0..2_000 {
        bench.offer(Sender::Relay(1), &[]);
        bench.offer(Sender::Client(1), &[]);
    }
    for sender in [Sender::Relay(2), Sender::Client(2)] {
        let packet = bench.packet(key, 0, 1);
        bench.offer(sender, &packet);
    }
    assert_eq!(bench.mixer.shed() as usize, 4_001 - backlog::MAX_ENTERING - backlog::MAX_FORWARDED);
    assert_eq!([bench.work(), bench.rest(), bench.work()], [0, 0, 2]);
}

#[test]
fn a_key_is_replaced_and_then_erased_with_its_tags() {
    let (mut bench, life) = (Bench::on(Rc::default(), 1), PARAMS.mix_key_life);
    let old = bench.block(0, None).unwrap();
    assert_eq!(bench.block(life - 1, Some(old)), None);
    let new = bench.block(life, Some(old)).unwrap();
    assert_eq!(bench.block(life, Some(old)), Some(new));

    let [early, late, current] = [old, old, new].map(|key| bench.packet(key, 0, 1));
    bench.block(life + 1, Some(new));
    assert!(bench.forwards(&early));
    bench.block(life + life / 2, Some(new));
    assert_eq!([bench.records(Table::MixSecret), bench.records(Table::ReplayTag)], [1, 0]);
    assert!(!bench.forwards(&late) && !bench.forwards(&early) && bench.forwards(&current));

    // A relay that has lost its disk replaces the key that it no longer holds.
    assert_eq!(Bench::on(Rc::default(), 2).block(life + 1, Some(new)).unwrap().serial, 2);
}

pub struct Trip {
    pub at: Millis,
    pub bytes: usize,
    pub route: Vec<u16>,
    delays: Vec<u64>,
    pub payload: Payload,
}

/// What a scheduler sends in ten minutes, if it carries the ballot during `carrying`.
fn trips(relays: u8, seed: u8, ballot: &Ballot, carrying: std::ops::Range<Millis>) -> Vec<Trip> {
    trips_late_from(Millis::MAX, relays, seed, ballot, carrying)
}

fn trips_late_from(
    late: Millis,
    relays: u8,
    seed: u8,
    ballot: &Ballot,
    carrying: std::ops::Range<Millis>,
) -> Vec<Trip> {
    trips_of(PacketScheduler::new(PARAMS, Time(0), [seed; 32]), (late, relays), ballot, carrying)
}

pub fn trips_of(
    mut scheduler: PacketScheduler,
    (late, relays): (Millis, u8),
    ballot: &Ballot,
    carrying: std::ops::Range<Millis>,
) -> Vec<Trip> {
    let secrets: Vec<_> = (0..relays).map(|id| sphinx::SecretKey::from_seed(&[id; 32])).collect();
    drop(scheduler.step(
        Time(0),
        scheduler::Input::Relays((0..).zip(secrets.iter().map(sphinx::SecretKey::public)).collect()),
    ));
    let mut trips = Vec::new();
    for at in (0..600_000).step_by(10) {
        if at == carrying.start || at == carrying.end {
            drop(
                scheduler
                    .step(Time(at), scheduler::Input::Carry(carrying.contains(&at).then(|| ballot.clone()))),
            );
        }
        if at >= late {
            drop(scheduler.step(Time(at), scheduler::Input::Hurry));
        }
        for effect in scheduler.step(Time(at), scheduler::Input::Tick { unlisted: at < 590_000 }) {
            let Effect::Send(first, mut packet) = effect else { continue };
            let (bytes, mut route, mut delays) = (packet.len(), vec![first], Vec::new());
            let payload = loop {
                match secrets[usize::from(route[route.len() - 1])].peel(&packet, &POLLS).unwrap().1 {
                    Peeled::Deliver(payload) => break Payload::from_bytes(&payload).unwrap(),
                    Peeled::Forward { address, delay_ms, packet: inner } => {
                        route.push(address);
                        delays.push(delay_ms);
                        packet = inner;
                    }
                }
            };
            trips.push(Trip { at, bytes, route, delays, payload });
        }
    }
    trips
}

fn ballot() -> Ballot {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    Election::plan(&sim, 4, 4, FOUNDED).ballot(&mut sim, 0, 0)
}

#[test]
fn packets_leave_at_the_same_moments_and_size_whether_or_not_a_ballot_is_sent() {
    let [idle, voting] = [0..0, 20_000..90_000].map(|carrying| trips(4, 1, &ballot(), carrying));
    let outside = |trips: &[Trip]| trips.iter().map(|trip| (trip.at, trip.bytes)).collect::<Vec<_>>();
    assert_eq!(outside(&idle), outside(&voting));
    assert!(idle.iter().all(|trip| trip.payload == Payload::Cover && trip.bytes == PARAMS.packet_bytes()));
    let carried: Vec<Millis> =
        voting.iter().filter(|trip| trip.payload != Payload::Cover).map(|trip| trip.at).collect();
    assert!(carried.len() > 5 && carried.iter().all(|at| (20_000..90_000).contains(at)));
}

#[test]
fn in_a_motion_packets_are_as_many_and_as_blind_to_the_ballot_and_never_far_apart() {
    let [idle, voting] = [0..0, 20_000..90_000].map(|carrying| {
        let mut scheduler = PacketScheduler::new(PARAMS, Time(0), [1; 32]);
        drop(
            scheduler.step(
                Time(0),
                scheduler::Input::Keep(Cadence { is_steady: true, ..Cadence::fullest(&PARAMS) }),
            ),
        );
        Vec::from_iter(trips_of(scheduler, (Millis::MAX, 4), &ballot(), carrying).iter().map(|trip| trip.at))
    });
    assert_eq!(idle, voting);
    assert!((820..890).contains(&idle.len()), "{} in ten minutes", idle.len());
    assert!(idle[0] <= 1_050 && idle.windows(2).all(|pair| (350..=1_050).contains(&(pair[1] - pair[0]))));
}

#[test]
fn a_new_ballot_takes_every_packet_until_each_relay_has_been_left_out() {
    let ballot = ballot();
    for (relays, packets, seed) in [(4, 4, 0), (4, 4, 1), (5, 3, 2), (6, 2, 3), (10, 2, 4)] {
        let trips = trips(relays, seed, &ballot, 20_000..60_000);
        let later: Vec<&Trip> = trips.iter().filter(|trip| (20_000..60_000).contains(&trip.at)).collect();
        let first = &later[..packets];
        assert!(first.iter().all(|trip| trip.payload != Payload::Cover));
        assert!((0..relays.into()).all(|relay| first.iter().any(|trip| !trip.route.contains(&relay))));

        let mut last = first[packets - 1].at;
        for trip in &later[packets..] {
            let is_due = trip.at >= last + PARAMS.period + 6 * PARAMS.hop_delay;
            assert_eq!(trip.payload != Payload::Cover, is_due);
            last = if is_due { trip.at } else { last };
        }
    }
}

#[test]
fn a_late_ballot_takes_every_packet() {
    let [calm, late] =
        [Millis::MAX, 20_000].map(|late| trips_late_from(late, 4, 0, &ballot(), 20_000..40_000));
    assert!(calm.iter().map(|trip| trip.at).eq(late.iter().map(|trip| trip.at)));
    assert!(late.iter().all(|trip| (trip.payload != Payload::Cover) == (20_000..40_000).contains(&trip.at)));
}

#[test]
fn routes_are_three_distinct_relays_and_spans_are_exponential() {
    let trips = trips(5, 1, &ballot(), 0..0);
    let mut entries = BTreeMap::<u16, usize>::new();
    for Trip { route, .. } in &trips {
        assert!(matches!(route[..], [a, b, c] if a != b && b != c && a != c));
        *entries.entry(route[0]).or_default() += 1;
    }
    assert!(entries.len() == 5 && entries.values().all(|count| *count > trips.len() / 7));

    let gaps: Vec<u64> = trips.windows(2).map(|pair| pair[1].at - pair[0].at).collect();
    let delays: Vec<u64> = trips.iter().flat_map(|trip| trip.delays.clone()).collect();
    for (spans, mean) in [(gaps, PARAMS.packet_interval), (delays, PARAMS.hop_delay)] {
        let above =
            |factor| spans.iter().filter(|span| **span > factor * mean).count() as f64 / spans.len() as f64;
        assert!(
            (above(1) - 0.368).abs() < 0.05 && (above(2) - 0.135).abs() < 0.04,
            "{} {}",
            above(1),
            above(2)
        );
    }
}

#[test]
fn resending_changes_route_and_soon_leaves_out_each_relay() {
    for (relays, seed) in [(3, 1), (4, 1), (4, 2), (4, 3)] {
        let sent = trips(relays, seed, &ballot(), 0..600_000)
            .into_iter()
            .filter(|trip| trip.payload != Payload::Cover);
        let routes: Vec<Vec<u16>> = sent.map(|trip| trip.route).collect();
        assert!(routes.len() > 100 && routes.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(relays == 3 || (0..4).all(|relay| routes[..4].iter().any(|route| !route.contains(&relay))));
    }
}

#[test]
fn a_ballot_stays_home_without_a_current_look_at_the_list() {
    let trips = trips(4, 1, &ballot(), 590_000..600_000);
    assert!(
        trips.iter().any(|trip| trip.at > 590_000) && trips.iter().all(|trip| trip.payload == Payload::Cover)
    );
}

#[test]
fn a_scheduler_sends_nothing_through_fewer_than_three_relays() {
    assert!(trips(2, 1, &ballot(), 0..600_000).is_empty());
}
