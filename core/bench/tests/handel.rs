//! The Handel benchmark, with a clock that stands still or that each reading moves.

use std::cell::Cell;

use ostraka_bench::handel::{Faults, Signatures, run};

#[test]
fn the_model_takes_the_same_course_as_real_signatures() {
    for faults in [Faults::None, Faults::Silent, Faults::Invalid] {
        let [real, modelled] =
            [Signatures::Real, Signatures::Modelled].map(|it| run(12, faults, it, &|| 0).unwrap());
        assert!(real.iter().all(|(name, figure)| modelled[name] == *figure), "{real:?} {modelled:?}");
        assert_eq!(real["threshold"], if faults == Faults::None { 12.0 } else { 9.0 });
    }
}

#[test]
fn invalid_senders_cost_verifications_and_each_is_charged() {
    let clock = Cell::new(0);
    let read = || clock.replace(clock.get() + 100);
    let [silent, invalid] =
        [Faults::Silent, Faults::Invalid].map(|faults| run(64, faults, Signatures::Modelled, &read).unwrap());
    assert!(invalid["verificationsPerNode"] > silent["verificationsPerNode"] + 1.0, "{invalid:?} {silent:?}");
    assert!(invalid["cpuMillisPerNode"] > silent["cpuMillisPerNode"] && invalid["verifyMillis"] == 0.1);
}
