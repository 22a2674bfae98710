//! The beacon's benchmarks at small sizes, against clocks that do not depend on the machine.

use std::cell::Cell;

use ostraka_bench::{Micros, beacon};

/// Every reading is a millisecond after the last.
fn ticking() -> impl Fn() -> Micros {
    let now = Cell::new(0);
    move || now.replace(now.get() + 1_000)
}

#[test]
fn every_relay_is_charged_for_every_job_of_an_epoch() {
    let figures = beacon::cost(4, 10, &ticking()).unwrap();
    // The leader also gathers the subset.
    let jobs =
        [("dealMillis", 1.0), ("checkOffersMillis", 4.0), ("publishMillis", 1.0), ("subsetMillis", 1.25)];
    for (figure, count) in jobs {
        assert!((10.0 * figures[figure] - count).abs() < 1e-9, "{figure} in {figures:?}");
    }
    assert_eq!(figures["speedup"], 1.0 / figures["roundMillis"]);
}

#[test]
fn single_proofs_are_scaled_to_the_batch() {
    let figures = beacon::proofs(7, 10, &ticking()).unwrap();
    assert_eq!([figures["batchSpeedup"], figures["batchProveMillis"]], [10.0, 1.0]);
}

/// With free CPU time a block takes three round trips from Oregon to a quorum, whose farthest is Seoul.
#[test]
fn an_ordinary_round_takes_three_round_trips() {
    let figures = beacon::rate(4, 10, &|| 0).unwrap();
    assert_eq!(figures["OrdinaryMillis"], 3.0 * 126.0);
    assert!(figures["RoundsPerMinute"] < 60e3 / figures["OrdinaryMillis"], "{figures:?}");
    assert!(figures["KilobytesPerRound"] > figures["OrdinaryKilobytes"], "{figures:?}");
}
