//! The timed network's accounting, against a CPU clock that the test moves.

use std::{cell::Cell, rc::Rc};

use ostraka_bench::{
    Micros, Outcome, adkg,
    network::{Driver, Network},
    regions::{REGIONS, delay},
    seal,
};
use ostraka_machine::{Effect, EffectList, Effects, Machine, RelayId, Time};
use ostraka_sim::disk::Disk;

type Message = ostraka_agreement::adkg::Message<ostraka_crypto::sharing::Ristretto>;

const STEP: Micros = 1_000;
const JOB: Micros = 30_000;

/// At boot it broadcasts and starts three jobs. It emits the name of every input.
#[derive(Clone, Default)]
struct Toy(Rc<Cell<Micros>>);

impl Machine for Toy {
    type Input = &'static str;
    type Message = Message;
    type Job = ();
    type Output = &'static str;

    fn step(&mut self, _: Time, input: &'static str) -> Effects<Self> {
        self.0.update(|used| used + STEP);
        let mut effects = EffectList::default();
        if input == "tick" {
            effects.push(Effect::Broadcast(Message::Probe));
            (0..3).for_each(|_| effects.push(Effect::Run(())));
        }
        effects.push(Effect::Emit(input));
        effects
    }
}

impl Driver for Toy {
    type Machine = Self;

    fn boot(&mut self, _: RelayId, _: Rc<Disk>, _: Time) -> Outcome<Self> {
        Ok(self.clone())
    }

    fn tick() -> &'static str {
        "tick"
    }

    fn received(_: RelayId, _: Message) -> &'static str {
        "message"
    }

    fn work(&mut self, _: RelayId, (): ()) -> Outcome<&'static str> {
        self.0.update(|used| used + JOB);
        Ok("job")
    }
}

/// The message arrives at 41.5 ms, waits for the second job and overtakes the third.
#[test]
fn a_node_does_one_thing_at_a_time() {
    let toy = Toy::default();
    let cpu_time = || toy.0.get();
    let mut network = Network::new(toy.clone(), 2, Time(0), &cpu_time);
    assert!(!network.run_until(50_000).unwrap());
    assert!(network.run_until(Micros::MAX).unwrap());
    for node in &network.nodes {
        let expected = [(1, "tick"), (32, "job"), (63, "job"), (64, "message"), (95, "job")];
        assert_eq!(node.outputs, expected.map(|(millis, input)| (1_000 * millis, input)));
        assert_eq!((node.usage.cpu, node.usage.messages, node.usage.sent_bytes), (95_000, 1, 2));
    }
}

#[test]
fn delays_are_half_the_round_trips() {
    assert_eq!([delay(0, 1), delay(5, 8), delay(10, 9), delay(3, 14)], [40_500, 141_000, 6_000, 1_000]);
    let nodes = || 0..REGIONS as RelayId;
    assert!(nodes().all(|from| nodes().all(|to| delay(from, to) == delay(to + 11, from))));
}

#[test]
fn key_generation_ends_with_one_key() {
    let figures = adkg::run(7, &|| 0).unwrap();
    assert!((1.0..=figures["slowestSeconds"]).contains(&figures["seconds"]), "{figures:?}");
}

/// With free CPU time only message delays are left: the fast path adds none.
#[test]
fn only_the_slow_path_of_a_seal_adds_a_delay() {
    let figures = seal::run(4, &|| 0).unwrap();
    assert_eq!(figures["fastMillis"], 0.0);
    assert_eq!(figures["endToEndFastMillis"], figures["endToEndUnsealedMillis"]);
    assert!(
        figures["slowMillis"] > figures["slowMeanMillis"] && figures["slowMeanMillis"] > 1.0,
        "{figures:?}"
    );
    let added = figures["endToEndSlowMillis"] - figures["endToEndUnsealedMillis"];
    assert!((added - figures["slowMeanMillis"]).abs() < 1e-6, "{figures:?}");
}
