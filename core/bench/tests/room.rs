//! The room benchmark with free CPU time, which leaves the mix, the waits and the delays.

use ostraka_bench::room;

#[test]
fn a_motion_passes_its_milestones_in_order() {
    for (absent, batch, grace) in [(0, 0.75, 0.0), (2, 2.75, 1.14)] {
        let figures = room::run(7, absent, &|| 0).unwrap();
        assert_eq!(figures["batchSeconds"], batch);
        let times = [batch + grace, figures["decisionSeconds"], figures["countSeconds"], figures["seconds"]];
        assert!(times.is_sorted_by(|earlier, later| earlier < later), "{figures:?}");
    }
}
