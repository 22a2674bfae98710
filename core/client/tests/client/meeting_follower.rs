//! A follower of a meeting, and relays that lie to it.

use ostraka_client::{MeetingFollower, Query, RegisterFollower};
use ostraka_ledger::meeting::acts::Stage;
use ostraka_sim::clerk::whole_meeting;
use ostraka_wire::Response;

use crate::scene::Scene;

#[test]
fn a_false_answer_at_any_step_is_refused_and_the_next_relay_goes_on() {
    let (sim, clerk) = whole_meeting();
    let (mut scene, mut follower) = (Scene::of(sim, clerk.members), MeetingFollower::new(clerk.terms.id()));
    let lie = |response: &mut Response| match response {
        Response::Reading(reading) => *reading.leaves[0].as_mut().unwrap().record.last_mut().unwrap() ^= 1,
        Response::Pieces(pieces, _) => pieces[0][0] ^= 1,
        Response::Round(round) => round.evidence.headers[0].time.0 += 1,
        other => panic!("{other:?}"),
    };
    // The leaf, the entries, the roll and the lot's round.
    for is_read in [false, false, true, true] {
        assert!(scene.step(&mut follower, 0, lie).is_err());
        scene.step(&mut follower, 1, |_| ()).unwrap();
        assert_eq!(follower.log().is_some(), is_read);
    }
    assert_eq!(follower.log().unwrap().entries(), clerk.log.entries());
    let drawn = clerk.log.minutes()[0].height;
    assert_eq!(follower.rounds(), [(drawn, scene.sim.round(drawn).randomness)].into());

    // With nothing new, a look is one reading.
    assert!(follower.request().is_none());
    follower.look_again();
    assert_eq!(scene.run(&mut follower, 2).unwrap().len(), 1);

    let mut register = RegisterFollower::new(clerk.terms.register, false);
    scene.run(&mut register, 2).unwrap();
    let stages = Vec::from_iter(register.announcements().iter().map(|it| (it.meeting, it.stage)));
    assert_eq!(stages, [Stage::Convened, Stage::Open, Stage::Adjourned].map(|it| (clerk.terms.id(), it)));
}
