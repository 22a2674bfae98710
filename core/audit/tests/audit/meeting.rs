//! One meeting on whole relays, and what the file of its log proves.

use std::sync::OnceLock;

use ostraka_audit::{Check, meeting::MeetingFile};
use ostraka_crypto::{
    Digest,
    encoding::{Format, decode, encode},
    schnorr::SecretKey,
};
use ostraka_ledger::{
    Leaf,
    meeting::{
        acts::{Act, Business, Deed, Directive, Entry, Stage, Terms},
        private::Disclosure,
        rules::Proceedings,
    },
    poll::PollState,
};
use ostraka_machine::{MeetingId, PollId};
use ostraka_sim::{
    clerk::{Clerk, business, whole_meeting},
    federation::{Setup, Sim},
    keys,
    mutation::mutations,
};

/// The places of some of its entries.
const ARRIVAL: usize = 5;
const LOT: usize = 7;

fn genuine() -> MeetingFile {
    static BYTES: OnceLock<Vec<u8>> = OnceLock::new();
    let held = || {
        let (mut sim, clerk) = whole_meeting();
        clerk.file(&mut sim).to_bytes()
    };
    MeetingFile::from_bytes(BYTES.get_or_init(held)).unwrap()
}

fn failing(alter: impl FnOnce(&mut MeetingFile)) -> Option<Check> {
    let mut file = genuine();
    alter(&mut file);
    MeetingFile::verify(&file.to_file(), None).err().map(|failure| failure.check)
}

fn edit(file: &mut MeetingFile, at: usize, alter: impl FnOnce(&mut Entry)) {
    let mut entry = decode("entry", &file.entries[at]).unwrap();
    alter(&mut entry);
    file.entries[at] = encode(&entry);
}

#[test]
fn the_file_shows_the_whole_meeting() {
    let file = genuine().to_file();
    let found = MeetingFile::verify(&file, None).unwrap();
    let (log, key) = (&found.log, found.disclosure.as_ref().unwrap().key);
    let [lot, motion, _, note] = log.minutes() else { panic!() };
    let (Business::Poll(spec), Business::Note(text)) = (&motion.item.business, &note.item.business) else {
        panic!()
    };
    assert_eq!(
        (log.proceedings().stage, text.read(&key).as_str()),
        (Stage::Adjourned, "The treasurer reported.")
    );
    assert_eq!(
        (found.withdrawn, Vec::from_iter(found.rounds.into_keys())),
        ([spec.id()].into(), vec![lot.height])
    );
    let heads = [motion, note]
        .map(|it| it.electorate.headcount)
        .map(|it| (it.present.heads, it.represented.heads, it.votes));
    assert_eq!(heads, [(3, 1, 3), (2, 1, 2)]);

    assert!(MeetingFile::verify(&file, Some(log.network().id)).is_ok());
    let check = |file, network| MeetingFile::verify(file, network).err().unwrap().check;
    assert_eq!(
        [check(&file, Some(Digest::default())), check(&file[1..], None)],
        [Check::Network, Check::Format]
    );
    assert_eq!(failing(|it| it.disclosure = None), None);
}

#[test]
fn no_field_can_be_altered() {
    type Alteration = fn(&mut MeetingFile);
    let alterations: [(Alteration, Check); 21] = [
        (|it| it.genesis = keys::network(4).genesis.clone(), Check::Keys),
        (|it| it.charter = keys::dealt(4).charter(true).clone(), Check::Keys),
        (|it| it.anchor.header.time.0 += 1, Check::Seal),
        (|it| it.meeting = MeetingId::default(), Check::Meeting),
        (|it| *it.state.record.last_mut().unwrap() ^= 1, Check::Meeting),
        (|it| it.rolls.clear(), Check::Meeting),
        (|it| it.rolls[0][0].truncate(9), Check::Roll),
        (|it| *it.rolls[0][0].last_mut().unwrap() ^= 1, Check::Meeting),
        (|it| it.entries.clear(), Check::Meeting),
        (|it| drop(it.entries.pop()), Check::Meeting),
        (|it| drop(it.entries.remove(ARRIVAL)), Check::Meeting),
        (|it| it.entries.swap(ARRIVAL - 1, ARRIVAL), Check::Meeting),
        (|it| it.entries.push(it.entries[ARRIVAL].clone()), Check::Meeting),
        (|it| edit(it, ARRIVAL, |entry| entry.time.0 += 1), Check::Meeting),
        (|it| edit(it, LOT, |entry| entry.height.0 += 1), Check::Meeting),
        (|it| it.rounds[0].headers[0].height.0 += 1, Check::Lots),
        (|it| it.withdrawn[0].0 = PollId::default(), Check::Poll),
        (|it| it.withdrawn[0].1.header.time.0 += 1, Check::Poll),
        (|it| *it.withdrawn[0].2.record.last_mut().unwrap() ^= 1, Check::Poll),
        (|it| it.disclosure.as_mut().unwrap().key.0[0] ^= 1, Check::Meeting),
        (|it| it.disclosure.as_mut().unwrap().names[0].1.push('s'), Check::Meeting),
    ];
    let (found, expected): (Vec<_>, Vec<_>) =
        alterations.into_iter().map(|(alter, check)| (failing(alter), Some(check))).unzip();
    assert_eq!(found, expected);
}

#[test]
fn the_chair_cannot_rewrite_an_entry_or_pass_a_motion_off_as_withdrawn() {
    let network = MeetingFile::verify(&genuine().to_file(), None).unwrap().log.network().id;
    let chair = SecretKey::from_seed(&network, &[0; 32]);
    let rewrite = |entry: &mut Entry| {
        let Deed::Direct(_, Directive::Put(item)) = &mut entry.act.deed else { panic!() };
        let Business::Lot(lot) = &mut item.business else { panic!() };
        lot.entrants.reverse();
        entry.act = Act::new(&network, entry.act.meeting, &chair, entry.act.deed.clone());
    };
    assert_eq!(failing(|it| edit(it, LOT, rewrite)), Some(Check::Meeting));

    // A sealed block that holds the poll, as it was or uncancelled.
    let resealed = |is_cancelled: bool| {
        failing(|it| {
            let (poll, anchor, leaf) = &mut it.withdrawn[0];
            let mut state = PollState::from_bytes(&leaf.record).unwrap();
            state.orders.cancel = state.orders.cancel.filter(|_| is_cancelled);
            (anchor.header.state, *leaf) = keys::state_of(Leaf::Poll(*poll), state.to_bytes());
            anchor.seal = keys::seal_on(&network, 4, &anchor.header);
        })
    };
    assert_eq!([true, false].map(resealed), [None, Some(Check::Poll)]);
}

#[test]
fn a_disclosure_is_the_chairs_for_this_meeting_in_every_byte() {
    let file = genuine();
    let network = MeetingFile::verify(&file.to_file(), None).unwrap().log.network().id;
    let (terms, disclosure) =
        (Proceedings::from_bytes(&file.state.record).unwrap().terms, file.disclosure.unwrap());
    assert!(disclosure.is_for(&network, &terms) && !disclosure.is_for(&Digest::default(), &terms));
    assert!(!disclosure.is_for(&network, &Terms { title: "Another".into(), ..terms.clone() }));
    let forged = Disclosure::new(&network, &terms, &SecretKey::from_seed(&network, &[1; 32]), Vec::new());
    assert!(!Disclosure { key: disclosure.key, ..forged }.is_for(&network, &terms));
    let bytes = encode(&disclosure);
    for at in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[at] ^= 1;
        assert!(
            !decode::<Disclosure>("disclosure", &altered).is_ok_and(|it| it.is_for(&network, &terms)),
            "{at}"
        );
    }
}

#[test]
fn a_mutated_file_fails_or_says_the_same() {
    let file = genuine();
    let said = |file: &MeetingFile| {
        let found = MeetingFile::verify(&file.to_file(), None).ok()?;
        Some((found.log.entries().to_vec(), found.header, found.rounds, found.withdrawn, found.disclosure))
    };
    let (truth, altered) = (said(&file), mutations(&[file], 120, &mut Setup::new(4, 1).rng()));
    assert!(!altered.is_empty() && altered.iter().map(said).all(|it| it.is_none() || it == truth));
}

#[test]
fn a_motion_that_left_a_member_out_fails_the_file() {
    let mut sim = Sim::with(Setup { real: true, ..Setup::second(4, 0) }, &[]);
    let mut clerk = Clerk::of(&mut sim, 3).unwrap();
    for directive in [Directive::Arrange(Box::new(clerk.arrangements(0..3))), Directive::Open] {
        clerk.enter(&mut sim, clerk.direct(directive)).unwrap();
    }
    (0..3).for_each(|member| clerk.enter(&mut sim, clerk.member(member, 0).arrive()).unwrap());
    let motion = clerk.motion(clerk.votes().split_off(1));
    motion.open(&mut sim).unwrap();
    clerk.enter(&mut sim, clerk.direct(clerk.put(business(&motion)))).unwrap();
    sim.run_for(keys::PARAMS.period).unwrap();
    let failure = MeetingFile::verify(&clerk.file(&mut sim).to_file(), None).err().unwrap();
    assert!(failure.cause.contains("item 1 was not put to exactly"), "{failure}");
}
