//! A version 2 record against the t + 1 relays that hold the seal, and against all relays together.

use std::{rc::Rc, sync::LazyLock};

use ostraka_audit::record::{Fate, Head};
use ostraka_consensus::roster::Tenure;
use ostraka_crypto::{encoding::Format, schnorr::SecretKey};
use ostraka_ledger::{
    Leaf, Order, RollCounts, SignedOrder,
    ballot::{Ballot, VoterKeys},
    changes::{Change, LoggedChange, NewSlot, Retirement},
    handover::Approval,
    makers::Maker,
    poll::{Outage, PollState, SafeguardState},
};
use ostraka_machine::Time;
use ostraka_sim::{
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED},
    mutation::mutate,
    records::{Forgery, audit, download, failure, frames, join},
    succession::{amendment, change},
};

const DEADLINE: Time = Time(FOUNDED.0 + 60_000);
const UNSIGNED: &str = "close: too few relays signed its final lists and orders";

struct Held {
    election: Election,
    organiser: SecretKey,
    /// It pins the founders, and was counted in term 1.
    record: Vec<u8>,
    /// Of a poll that pins term 1, with one ballot.
    later: Vec<u8>,
}

/// One ring of five. Voters 0 to 2 vote, 1 recasts, a sixth is added and votes, and 0 is replaced. Then the deadline is
/// extended, the log stands still across it, the committee is renewed, and the organiser ends the poll.
static HELD: LazyLock<Held> = LazyLock::new(|| {
    let mut sim = Sim::with(Setup { real: true, ..Setup::second(4, 0) }, &[]);
    let mut election = Election::plan(&sim, 5, 8, DEADLINE);
    election.open(&mut sim).unwrap();
    let firsts = [0, 1, 2].map(|voter| election.ballot(&mut sim, voter, 0));
    firsts.iter().for_each(|ballot| election.send(&mut sim, ballot).unwrap());
    let recast = election.recast(&mut sim, &firsts[1], 1);
    election.send(&mut sim, &recast).unwrap();
    let added = election.add(&mut sim).unwrap();
    election.vote(&mut sim, added, 1).unwrap();
    election.replace(&mut sim, 0).unwrap();
    sim.log_order(Order::Extend(election.id, DEADLINE + 30_000)).unwrap();
    (0..4).for_each(|host| sim.restart(host, 100_000));
    sim.run_for(100_000).unwrap();
    sim.heal().unwrap();
    change(&mut sim, amendment(&[], &[], &[]));
    election.finish(&mut sim).unwrap();

    let later = Election::plan(&sim, 5, 8, sim.now + 600_000);
    later.open(&mut sim).unwrap();
    later.vote(&mut sim, 0, 0).unwrap();
    later.finish(&mut sim).unwrap();
    let [record, later] = [&election, &later].map(|poll| download(&mut sim, poll));
    Held { election, organiser: sim.stage.organiser.clone(), record, later }
});

fn safeguards(poll: &mut PollState) -> &mut SafeguardState {
    poll.safeguards.as_mut().unwrap()
}

#[track_caller]
fn assert_fails(record: &[u8], expected: &str) {
    let cause = audit(record).err().map(|failure| failure.to_string()).unwrap_or_default();
    assert!(cause.starts_with(expected), "{cause:?} is not {expected:?}");
}

/// With another head, under a genuine seal. Every other frame stays.
fn resealed(record: &[u8], edit: impl FnOnce(&mut Head, &mut PollState)) -> Vec<u8> {
    let (mut all, Forgery { mut head, mut state, .. }) = (frames(record), Forgery::of(record));
    edit(&mut head, &mut state);
    (head.anchor.header.state, head.poll) = keys::state_of(Leaf::Poll(head.spec.id()), state.to_bytes());
    head.anchor.seal = keys::seal_on(&HELD.election.network, 4, &head.anchor.header);
    all[0] = head.to_bytes();
    join(&all)
}

#[test]
fn a_record_shows_each_change_each_move_of_the_deadline_and_each_ballots_fate() {
    let (whole, later) = (audit(&HELD.record).unwrap(), audit(&HELD.later).unwrap());
    let fate = |ballot: &Ballot| whole.entries[&ballot.contents.entry().contents].fate;
    assert_eq!(
        Vec::from_iter(Forgery::of(&HELD.record).rings[0].iter().map(fate)),
        [Fate::Struck, Fate::Recast, Fate::Counted, Fate::Counted, Fate::Counted]
    );
    assert_eq!(whole.outcome.roll, RollCounts { added: 1, replaced: 1, struck: 1, ..RollCounts::default() });
    assert_eq!((whole.outcome.tally.ballots, whole.logged_changes.len()), (3, 3));
    assert_eq!(whole.state.deadline_moves(&whole.spec).len(), 2);
    assert!(
        whole.certifiers.len() >= 3 && whole.fingerprint.is_some() && whole.fingerprint != later.fingerprint
    );
    assert_eq!(Vec::from_iter(later.entries.values().map(|entry| entry.fate)), [Fate::Unopened]);
    assert_eq!((later.shuffles, later.outcome.tally.ballots), (0, 0));
}

/// Each fraud passes with a quorum's signatures, so the certificate alone stands against it.
#[test]
fn the_seals_holders_cannot_shorten_a_list_hide_a_change_or_name_other_shufflers() {
    let frauds: [fn(&mut Forgery); 4] = [
        |f| drop(f.rings[0].remove(3)),
        |f| {
            f.rings[0].pop();
            f.state.rings[0].voted -= 1;
        },
        |f| {
            f.changes.truncate(1);
            let state = safeguards(&mut f.state);
            (state.counts, state.editions) = (RollCounts { added: 1, ..RollCounts::default() }, vec![1]);
        },
        |f| f.shufflers = vec![3, 2],
    ];
    for (case, fraud) in frauds.into_iter().enumerate() {
        let forged = |certifiers: &[u16]| {
            let mut forgery = Forgery { certifiers: certifiers.to_vec(), ..Forgery::of(&HELD.record) };
            fraud(&mut forgery);
            forgery.record()
        };
        assert_eq!(failure(&forged(&[0, 1, 2])), None, "case {case}");
        assert_fails(&forged(&[0, 1]), UNSIGNED);
        assert_fails(&forged(&[]), UNSIGNED);
    }
}

#[test]
fn the_seals_holders_cannot_hide_an_extension_or_edit_the_final_state() {
    assert_eq!(failure(&resealed(&HELD.record, |_, _| ())), None);
    let edits: [fn(&mut PollState); 7] = [
        |poll| {
            poll.orders.extensions.clear();
            safeguards(poll).outages[0].until = poll.closes_at;
        },
        |poll| safeguards(poll).outages[0].from = FOUNDED,
        |poll| safeguards(poll).opened += 1,
        |poll| poll.closed.as_mut().unwrap().height -= 1,
        |poll| poll.closed.as_mut().unwrap().tally.shuffles.reverse(),
        |poll| safeguards(poll).certified.as_mut().unwrap().certificate.signers = [0, 1].into(),
        |poll| poll.sponsor ^= 1,
    ];
    for edit in edits {
        assert_fails(&resealed(&HELD.record, |_, poll| edit(poll)), UNSIGNED);
    }
    assert!(failure(&resealed(&HELD.later, |_, poll| safeguards(poll).certified = None)).is_some());
}

#[test]
fn the_seals_holders_cannot_invent_a_committee() {
    let (network, invented) = (HELD.election.network, Rc::new(keys::genesis(5).committee));
    let unapproved = "keys: no quorum approved the committee of term 1";
    let approved_by = |relays: &[u16]| {
        resealed(&HELD.record, |head, _| {
            let mandate = &mut head.mandates[0];
            mandate.plan.committee = invented.clone();
            let approval =
                Approval { serial: mandate.plan.serial, plan: mandate.plan.to_bytes(), until: DEADLINE };
            let sign =
                |&relay: &u16| approval.clone().sign(&network, relay, &keys::beacon_secret(relay).key());
            if !relays.is_empty() {
                mandate.approvals =
                    relays.iter().map(sign).map(|it| (it.relay, (DEADLINE, it.signature))).collect();
            }
        })
    };
    for relays in [&[][..], &[0, 1], &[0, 1, 4]] {
        assert_fails(&approved_by(relays), unapproved);
    }
    assert_fails(&resealed(&HELD.record, |head, _| head.mandates[0].plan.serial += 1), unapproved);
    assert_fails(&resealed(&HELD.record, |head, _| head.mandates.clear()), "keys: it does not name");

    let warranted = resealed(&HELD.later, |head, _| {
        let warrant = &mut head.warrants[0];
        let tenure =
            Tenure { committee: invented.clone(), ..Tenure::from_bytes(&warrant.tenure.record).unwrap() };
        (warrant.anchor.header.state, warrant.tenure) = keys::state_of(Leaf::Tenure(1), tenure.to_bytes());
        warrant.anchor.seal = keys::seal_on(&network, 4, &warrant.anchor.header);
    });
    assert_fails(&warranted, "keys: this is not the committee that the poll names");
}

#[test]
fn all_relays_together_cannot_forge_a_change_a_recast_or_an_outage() {
    let Held { election, organiser, record, .. } = &*HELD;
    let ordered = |f: &mut Forgery, number: u32, change: Change| {
        let order = Order::Change { poll: election.id, number, change: change.clone() };
        let signature = Box::new(SignedOrder::new(&election.network, organiser, order).signature);
        let LoggedChange::Ordered { time, .. } = f.changes[number as usize] else { panic!() };
        f.changes[number as usize] = LoggedChange::Ordered { time, change, signature };
    };
    let second_step = |f: &mut Forgery, edit: &dyn Fn(&mut Time, &mut Retirement, &mut bool)| {
        let LoggedChange::Retired { time, retirement, was_struck } = &mut f.changes[2] else { panic!() };
        edit(time, retirement, was_struck);
    };
    let recast = |f: &Forgery, device| {
        let (key, keys) = (f.head.charter.keys.ballot, VoterKeys { device, ..election.keys(0) });
        f.rings[0][1].recast((election.network, key), &election.answers(0), keys, &mut Setup::new(4, 1).rng())
    };
    type Fraud<'a> = &'a dyn Fn(&mut Forgery);
    let frauds: [(Fraud, &str); 18] = [
        (&|f| f.changes.swap(0, 1), "changes to the roll: number 1: the organiser did not order it"),
        (
            &|f| ordered(f, 0, Change::Add(vec![election.slot(3)])),
            "changes to the roll: number 1: this key is on the roll",
        ),
        (
            &|f| ordered(f, 0, Change::Add(vec![NewSlot { maker: Maker::Mailer, ..election.slot(5) }])),
            "changes to the roll: number 1: a key lacks its proof, or the mailer's signature",
        ),
        (&|f| drop(f.changes.remove(1)), "changes to the roll: number 2: the organiser has not asked"),
        (
            &|f| second_step(f, &|time, _, _| *time = Time::MAX),
            "changes to the roll: number 3: it is out of order, or after the deadline",
        ),
        (
            &|f| {
                second_step(f, &|_, it, _| {
                    it.tag = Retirement::new(&election.network, election.id, &election.voters[2]).tag
                })
            },
            "changes to the roll: number 3: this is not the tag of that key",
        ),
        (
            &|f| {
                second_step(f, &|_, _, was_struck| *was_struck = false);
                safeguards(&mut f.state).counts.struck = 0;
            },
            "changes to the roll: the struck ballots are not those of the retired links",
        ),
        (&|f| safeguards(&mut f.state).counts.added = 0, "changes to the roll: they are not the ones"),
        (&|f| f.rings[0][3] = recast(f, &election.voters[1]), "ballot list: ballot 4 of ring 1 is neither"),
        (
            &|f| f.rings[0] = [&f.rings[0][..], &[recast(f, &election.devices[0])]].concat(),
            "ballot list: ballot 6 of ring 1 is neither",
        ),
        (&|f| f.rings[0].swap(1, 3), "ballot list: ballot 2 of ring 1 is neither"),
        (
            &|f| {
                let proof = f.rings[0][3].proof.clone();
                let other = Ballot { proof, ..recast(f, &election.devices[0]) };
                f.rings[0][3] = other.through_door(&election.network, election.door.as_ref());
            },
            "ring signatures: ballot 4 of ring 1",
        ),
        (
            &|f| f.rings[0][2] = f.rings[0][2].clone().through_door(&election.network, None),
            "ring signatures: ballot 3 of ring 1",
        ),
        (&|f| safeguards(&mut f.state).minimum = 1, "poll: its state does not follow"),
        (&|f| safeguards(&mut f.state).door = None, "poll: its state does not follow"),
        (&|f| f.fingerprint = Some(f.lots.clone()), "lots: this is not the round that followed the opening"),
        (
            &|f| safeguards(&mut f.state).outages[0] = Outage { from: DEADLINE, until: DEADLINE + 74_000 },
            "close: the log did not stand still",
        ),
        (
            &|f| {
                for _ in 0..3 {
                    let deadline = f.state.deadline_moves(&f.head.spec).last().unwrap().to;
                    safeguards(&mut f.state)
                        .outages
                        .push(Outage { from: deadline - 1, until: deadline + 99_000 });
                }
            },
            "close: standstills moved the deadline too often",
        ),
    ];
    for (fraud, expected) in frauds {
        let mut forgery = Forgery::of(record);
        fraud(&mut forgery);
        assert_fails(&forgery.record(), expected);
    }
}

#[test]
fn a_frame_altered_dropped_or_repeated_is_refused() {
    let (all, rng) = (frames(&HELD.record), &mut Setup::new(4, 1).rng());
    for index in (0..all.len()).cycle().take(6 * all.len()).chain([0; 60]) {
        let mut changed = all.clone();
        changed[index] = mutate(&all[index], rng);
        assert!(changed == all || failure(&join(&changed)).is_some(), "frame {index}");
    }
    for index in 0..all.len() {
        let (mut dropped, mut repeated) = (all.clone(), all.clone());
        dropped.remove(index);
        repeated.insert(index, all[index].clone());
        assert!([dropped, repeated].iter().all(|frames| failure(&join(frames)).is_some()), "frame {index}");
    }
}
