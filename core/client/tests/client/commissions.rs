//! When an order or a tag leaves, and what its sender then believes of it.

use ostraka_client::{AnswerError, Commission, Query};
use ostraka_ledger::{Order, Refusal, changes::Change, poll::Spec, register::Terms};
use ostraka_relay::Organisers;
use ostraka_sim::keys::{self, PARAMS};
use ostraka_wire::{Request, Response};

use crate::scene::{Scene, hide_leaf};

impl Scene {
    fn submit(&mut self, commission: &mut Commission) -> Result<Vec<Request>, AnswerError> {
        commission.submit();
        let requests = self.run(commission, 1);
        self.sim.run_for(3 * PARAMS.period).unwrap();
        requests
    }

    /// A relay's denial that does not settle it is an error, which leads a driver to the next relay.
    fn look_everywhere(&mut self, commission: &mut Commission) {
        for relay in 0..4 {
            commission.look();
            let answer = self.run(commission, relay);
            assert!(matches!(answer, Ok(_) | Err(AnswerError::Refused(Refusal::Busy))), "{answer:?}");
        }
    }

    fn stand_still(&mut self) {
        (0..4).for_each(|host| self.sim.restart(host, 120_000));
        self.sim.run_for(120_000).unwrap();
        self.sim.heal().unwrap();
    }
}

/// The tag shows whether its member has voted.
#[test]
fn a_tag_leaves_only_while_the_log_shows_the_request_pending() {
    let mut scene = Scene::new();
    let (network, poll) = (scene.election.network, scene.election.id);
    let [mut timely, mut late] =
        [0, 1].map(|voter| Commission::retire(&network, &scene.election.voters[voter], poll));
    assert!(matches!(scene.submit(&mut timely), Err(AnswerError::Refused(Refusal::RollChange(_)))));
    assert!(!timely.is_leaving());
    for voter in 0..2 {
        scene.election.log_change(&mut scene.sim, scene.election.request(voter, None)).unwrap();
    }
    assert_eq!(scene.submit(&mut timely).unwrap().last(), Some(&scene.election.retirement(0)));
    scene.look_everywhere(&mut timely);
    assert!(timely.is_logged());

    scene.sim.log_order(Order::End(poll)).unwrap();
    assert_eq!(scene.submit(&mut late), Err(Refusal::PastDeadline.into()));
    assert!(!late.is_leaving());
}

#[test]
fn changes_number_themselves_and_are_made_once() {
    let mut scene = Scene::new();
    let mut additions = [(); 2].map(|()| scene.election.newcomer()).map(|newcomer| {
        let change = Change::Add(vec![scene.election.slot(newcomer)]);
        Commission::change(&scene.election.network, &scene.sim.stage.organiser, scene.election.id, change)
    });
    // Both take number 0 at first.
    for _ in 0..3 {
        for addition in &mut additions {
            addition.submit();
            scene.run(addition, 1).unwrap();
        }
        scene.sim.run_for(3 * PARAMS.period).unwrap();
    }
    assert!(additions.iter().all(Commission::is_logged));
    assert_eq!(scene.election.changes(&scene.sim, 1).orders, 2);
}

#[test]
fn an_order_has_expired_only_once_the_log_has_passed_its_time_without_it() {
    let mut scene = Scene::new();
    let open = |nonce| Order::open(Spec { nonce: [nonce; 16], ..scene.election.spec.clone() });
    let orders = [open(1), open(2), Order::Cancel(scene.election.id)];
    let [mut withheld, mut opening, mut cancelling] =
        orders.map(|order| Commission::new(&scene.election.network, &scene.sim.stage.organiser, order));
    withheld.submit();
    scene.step(&mut withheld, 1, |_| ()).unwrap();
    let kept = withheld.request().filter(|_| withheld.is_leaving()).unwrap();
    for logged in [&mut opening, &mut cancelling] {
        scene.submit(logged).unwrap();
    }
    scene.look_everywhere(&mut withheld);
    assert!(!withheld.has_expired());

    scene.stand_still();
    scene.look_everywhere(&mut withheld);
    assert!(withheld.has_expired());
    assert_eq!(scene.sim.ask(1, kept).unwrap(), Some(Response::Refused(Refusal::Expired)));
    for logged in [&mut opening, &mut cancelling] {
        for _ in 0..2 {
            logged.look();
            scene.step(logged, 3, hide_leaf(0)).ok();
            assert!(!logged.has_expired(), "on one relay's word");
        }
        scene.look_everywhere(logged);
        assert!(logged.is_logged());
    }
}

#[test]
fn an_organiser_who_names_a_sponsor_consents_to_no_other_that_is_quicker() {
    let mut scene = Scene::new();
    let key = keys::dealing_key(100);
    let admit = |scene: &mut Scene, host: usize| {
        let organisers = Organisers { admitted: vec![key.public()], revoked: Vec::new() };
        scene.sim.hosts[host].machine.as_mut().unwrap().sponsor(organisers);
        scene.sim.heal().unwrap();
    };
    let terms =
        Terms { organiser: key.public(), nonce: [0; 16], title: "Members".into(), is_enrolled: false };
    let mut order = Commission::new(&scene.election.network, &key, Order::Register(Box::new(terms)));
    order.prefer(2);
    admit(&mut scene, 3);
    assert_eq!(scene.submit(&mut order).err(), Some(Refusal::NotAdmitted.into()));
    admit(&mut scene, 2);
    let sent = scene.submit(&mut order).unwrap().pop();
    assert!(matches!(sent, Some(Request::TimedOrder(timed)) if timed.sponsor == 2));
}
