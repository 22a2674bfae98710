//! Bytes that must never change, and that the files in `e2e/fixtures` do not hold.

use ostraka_crypto::encoding::{Format, decode, encode};
use ostraka_ledger::{
    Refusal,
    handover::{Proposal, Raise, Succession, Upgrade},
};
use ostraka_machine::{Height, RulesVersion};

#[test]
fn refusals_keep_their_numbers() {
    let numbered =
        [(Refusal::Logged, 0), (Refusal::Busy, 17), (Refusal::NoRound, 19), (Refusal::Extension, 30)];
    for (refusal, number) in numbered {
        assert_eq!((encode(&refusal), decode("refusal", &[number])), (vec![number], Ok(refusal)));
    }
}

#[test]
fn a_raise_and_the_leaf_that_holds_it_keep_their_bytes() {
    let (to, from) = (RulesVersion(2), Height(7));
    assert_eq!(Proposal::Rules(Raise { to, from }).to_bytes(), [2, 2, 0, 7, 0, 0, 0, 0, 0, 0, 0]);
    let first =
        Succession { numbers: Vec::new(), serial: 5, approvals: [].into(), attempt: None, upgrade: None };
    let common = [0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0];
    assert_eq!(first.to_bytes(), [&[1][..], &common].concat());
    let second = Succession { upgrade: Some(Upgrade { before: RulesVersion(1), to, from }), ..first };
    assert_eq!(second.to_bytes(), [&[2][..], &common, &[1, 0, 2, 0, 7, 0, 0, 0, 0, 0, 0, 0]].concat());
}
