//! A relay brings the log into line with its operator's mailer and organisers.

use std::rc::Rc;

use ostraka_crypto::schnorr::PublicKey;
use ostraka_ledger::{Leaf, Notice, OrganiserState, Transaction, makers::Mailers};
use ostraka_relay::{Input, Organisers, Relay};
use ostraka_sim::{
    federation::{Setup, Sim},
    keys,
};
use ostraka_wire::PeerMessage;

fn key(number: u16) -> PublicKey {
    keys::dealing_key(100 + number).public()
}

fn relay(sim: &mut Sim, host: usize) -> &mut Relay {
    sim.hosts[host].machine.as_mut().unwrap()
}

#[test]
fn a_mailer_is_admitted_replaced_and_withdrawn_and_waits_for_the_second_rules() {
    let logged = |sim: &Sim| sim.leaf::<Mailers>(2, Leaf::Mailers).unwrap_or_default().of(1).key;
    for (setup, is_logged) in [(Setup::second(4, 0), true), (Setup::new(4, 0), false)] {
        let mut sim = Sim::with(setup, &[]);
        sim.heal().unwrap();
        for mailer in [Some(key(0)), Some(key(1)), None] {
            relay(&mut sim, 1).admit_mailer(mailer);
            sim.heal().unwrap();
            let now = sim.now;
            assert_eq!(logged(&sim), mailer.filter(|_| is_logged).map(|key| *key.bytes()));
            assert!(relay(&mut sim, 1).status(now).ready);
        }
    }
}

#[test]
fn a_revocation_outlasts_an_admission_that_was_still_on_its_way() {
    let mut sim = Sim::with(Setup::second(4, 0), &[]);
    sim.heal().unwrap();
    relay(&mut sim, 2).sponsor(Organisers { admitted: vec![key(0)], revoked: Vec::new() });
    relay(&mut sim, 1).sponsor(Organisers { admitted: Vec::new(), revoked: vec![key(0)] });
    sim.heal().unwrap();

    let notice = Box::new(Notice::Admit(key(0)));
    let signature = keys::signer(1, false).sign(&notice.statement(&sim.stage.network.id, 1));
    let late = Rc::new(Transaction::Notice { relay: 1, notice, signature });
    sim.step(0, Input::Received(1, PeerMessage::Pending(vec![late]))).unwrap();
    (0..2).for_each(|_| sim.heal().unwrap());
    let offers = sim.leaf::<OrganiserState>(2, Leaf::Organiser(*key(0).bytes())).unwrap().offers.unwrap();
    assert_eq!((offers.standing, offers.withdrawn), ([2].into(), [1].into()));
}
