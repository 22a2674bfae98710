//! An organiser consents to its sponsor, and no relay can shut it out by claiming its key first.

use ostraka_ledger::{Notice, Order, OrganiserState, Refusal, register::Terms};
use ostraka_machine::RulesVersion;
use ostraka_sim::keys;

use crate::judge::{Judge, opened, secret};

fn register(nonce: u8) -> Order {
    let (organiser, title) = (secret("secretary").public(), "Members".into());
    Order::Register(Box::new(Terms { organiser, nonce: [nonce; 16], title, is_enrolled: false }))
}

#[test]
fn a_relay_that_claims_a_key_first_can_take_back_only_its_own_admission() {
    let (sim, _) = opened(4, 4);
    let (judge, organiser) = (Judge::of(&sim), secret("secretary"));
    let [admit, revoke] =
        [Notice::Admit, Notice::Revoke].map(|notice| move || notice(secret("secretary").public()));
    let mut block = judge.next(&sim);
    block.notice(3, admit()).unwrap();
    block.notice(3, revoke()).unwrap();
    assert_eq!(block.notice(3, admit()), Err(Refusal::Logged));
    [2, 1].into_iter().for_each(|relay| block.notice(relay, admit()).unwrap());
    for sponsor in [0, 3] {
        assert_eq!(block.order_by(&organiser, sponsor, register(0)), Err(Refusal::NotAdmitted));
    }
    block.order_by(&organiser, 1, register(0)).unwrap();
    assert_eq!(block.draft.organiser(*organiser.public().bytes()).unwrap().admitted_by, 1);

    assert_eq!(block.notice(0, admit()), Err(Refusal::Logged));
    assert_eq!(block.notice(0, revoke()), Err(Refusal::NotOwner));
    block.notice(2, revoke()).unwrap();
    assert_eq!(block.order_by(&organiser, 1, register(1)), Ok(()));
    block.notice(1, revoke()).unwrap();
    assert_eq!(block.notice(0, admit()), Err(Refusal::Logged));
    assert_eq!(block.order_by(&organiser, 1, register(2)), Err(Refusal::Revoked));
}

#[test]
fn the_first_relay_to_claim_an_orphan_does_not_own_it() {
    let (committee, departed) = (keys::genesis(4).committee, 9);
    for admitted_under in [RulesVersion::FIRST, RulesVersion::SECOND] {
        let mut orphan = OrganiserState::new(departed, admitted_under);
        orphan.consent(departed).unwrap();
        orphan.admit(3, &committee, RulesVersion::SECOND).unwrap();
        orphan.revoke(3, &committee).unwrap();
        assert_eq!(orphan.admit(1, &committee, RulesVersion::SECOND), Ok(()));
        assert_eq!((orphan.is_revoked, orphan.admitters()), (false, [1].into()));
    }
}
