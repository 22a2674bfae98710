//! A whole meeting with t Byzantine or absent seats: check-in, a seating, a motion and a lot.
//!
//! Every run has skewed clocks and reloads, and most have a relay that is dead, falters or colludes. Half
//! are timely while the ballots are agreed on. In the others seats reload then too, and in half of those
//! the network also splits, loses messages and delays them by seconds.

use std::collections::{BTreeMap, BTreeSet};

use ostraka_agreement::avcp::label_of;
use ostraka_crypto::{Digest, encoding::Format};
use ostraka_ledger::room::{
    ItemNumber,
    acts::{Counted, Directive, Outcome},
};
use ostraka_machine::Time;
use rand::{RngExt, seq::IndexedRandom};

use super::{Figures, corrupt};
use crate::{
    Rng, Verdict,
    assembly::Conduct,
    ceremony::Conditions,
    ensure,
    federation::Setup,
    room::{
        Cue, Mail, Mishap, RELAYS, Room,
        log::{OPTIONS, lot, motion},
        rogue::{Milestone, Vice},
        twin::Twin,
    },
    sabotage::Sabotage,
    world::HostId,
};

pub const MODELLED: &str = "the relays' consensus and beacon (one ordered log under the real rules), \
                            and the seats' connections (no greetings)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Climate {
    /// No seat reloads but the two that always do, while the motion is open.
    Still,
    Timely,
    Reloading,
    Stormy,
}

impl Climate {
    fn is_timely(self) -> bool {
        matches!(self, Self::Still | Self::Timely)
    }
}

pub fn run(setup: Setup) -> Verdict<Figures> {
    let mut rng = setup.rng();
    let climate =
        [Climate::Timely, Climate::Reloading, Climate::Timely, Climate::Stormy][setup.seed as usize % 4];
    // In one run in seven all t are absent throughout, so every honest seat is needed for every step.
    let is_sparse = setup.seed % 7 == 6;
    let rogue = |seat: u16| {
        (seat.into(), if is_sparse { vec![Vice::Absence(Milestone::Seated, 0)] } else { vices(&mut rng) })
    };
    let rogues: BTreeMap<_, _> = corrupt(&setup, &mut setup.rng()).into_iter().map(rogue).collect();
    let mut room = Room::assemble(setup, rogues.clone(), rng);
    let served = *room.honest().choose(&mut room.rng).unwrap();
    let mishaps =
        [Mishap::Dead(room.rng.random_range(0..RELAYS)), Mishap::Faltering(served), Mishap::Colluding];
    room.stage.mishap = mishaps.get(room.rng.random_range(0..4)).copied();
    if setup.trace {
        eprintln!("{climate:?}, {:?}, rogues {rogues:?}", room.stage.mishap);
    }
    hold(&mut room, climate)
}

/// At most one for each part of a meeting.
fn vices(rng: &mut Rng) -> Vec<Vice> {
    use Milestone::*;
    let after = *[Seated, Keyed, Sealed, Mixed, Decided].choose(rng).unwrap();
    let parts: [(f64, &[Vice]); 9] = [
        (0.25, &[Vice::Absence(after, *[0, 0, 5, 40].choose(rng).unwrap())]),
        (0.3, &Sabotage::ALL.map(Vice::Sabotage)),
        (0.6, &[Vice::BadDealing, Vice::BadDealing, Vice::JunkDealing, Vice::FalseComplaint]),
        (0.85, &[Vice::DoubleVote, Vice::DoubleVote, Vice::PacketScheduler, Vice::Copy]),
        (0.5, &[Conduct::Equivocator, Conduct::Equivocator, Conduct::Muddler].map(Vice::Conduct)),
        (0.5, &[Vice::BadOpening]),
        (0.5, &[Vice::BadShare]),
        (0.5, &[Vice::BadAggregate]),
        (0.5, &[Vice::Forgery]),
    ];
    let pick = |(odds, choices): (f64, &[Vice])| rng.random_bool(odds).then(|| *choices.choose(rng).unwrap());
    parts.into_iter().filter_map(pick).collect()
}

/// The meeting itself, whoever is in it.
pub fn hold(room: &mut Room, climate: Climate) -> Verdict<Figures> {
    disturb(room, climate, None)?;
    let seating = room.seat()?;
    disturb(room, climate, None)?;
    room.settle(seating)?;
    let votes_first: bool = room.rng.random();
    for is_motion in [votes_first, !votes_first] {
        if is_motion {
            vote(room, climate)?;
        } else {
            let item = room.direct(Directive::Draw(lot()))?;
            disturb(room, climate, None)?;
            room.settle(item)?;
        }
    }
    let (items, mut figures) =
        (room.stage.log.borrow().room_log.agenda().len(), room.stage.audit.figures.clone());
    figures.extend(room.stage.plot.borrow().figures.clone());
    figures.insert("certificates", items as u64);
    figures.insert(if climate.is_timely() { "timelyRuns" } else { "untimelyRuns" }, 1);
    figures.extend(room.stage.mishap.map(|mishap| match mishap {
        Mishap::Dead(_) => ("runsWithADeadRelay", 1),
        Mishap::Faltering(_) => ("runsWithAFalteringRelay", 1),
        Mishap::Colluding => ("runsWithAColludingRelay", 1),
    }));
    Ok(figures)
}

/// A few spells of crashes and, in a stormy climate, bad weather. Then some of the seats link again.
fn disturb(room: &mut Room, climate: Climate, spared: Option<HostId>) -> Verdict {
    let mut mortals = room.honest();
    mortals.retain(|host| Some(*host) != spared);
    for _ in (0..3).filter(|_| climate != Climate::Still) {
        let pace = if climate == Climate::Stormy { room.stage.conditions.worsen(&mut room.rng) } else { 200 };
        let span = room.rng.random_range(1..4 * pace);
        room.run_for(span)?;
        if room.rng.random_ratio(1, 3) {
            let (host, downtime) =
                (*mortals.choose(&mut room.rng).unwrap(), *[1, 100, 3_000].choose(&mut room.rng).unwrap());
            room.crash(host, downtime);
            room.stage.audit.count("reloads", 1);
        } else if climate == Climate::Stormy && room.rng.random_ratio(1, 4) {
            let relay = room.stage.seats() + room.rng.random_range(0..usize::from(RELAYS));
            room.crash(relay, 100);
            room.stage.audit.count("relayRestarts", 1);
        }
    }
    room.stage.conditions = Conditions::calm(room.hosts.len());
    for host in room.honest().into_iter().filter(|_| climate == Climate::Stormy) {
        let peer = *mortals.choose(&mut room.rng).unwrap();
        if let Some(session) = room.attendee(host).and_then(|it| it.session()).filter(|_| peer != host) {
            room.step(host, Cue::Mail(peer as u16, Mail::Dial(session.seating.number)))?;
            room.stage.audit.count("relinks", 1);
        }
    }
    Ok(())
}

fn vote(room: &mut Room, climate: Climate) -> Verdict {
    // Earlier crashes are over by the time that people choose.
    room.run_for(4_000)?;
    let (honest, is_hastened) = (room.honest(), room.rng.random_ratio(1, 3));
    let item = room.direct(Directive::Put(motion(if is_hastened { 600 } else { 9 })))?;
    room.await_motion(item)?;
    let probe = *honest.choose(&mut room.rng).unwrap();
    room.stage.probe = Some(probe);
    room.reload(probe, 1)?;
    room.await_motion(item)?;

    // Some choose nothing, and some change their minds.
    let mut choices = BTreeMap::new();
    for _ in 0..2 {
        for host in 0..room.stage.seats() {
            let option = room.rng.random_range(0..OPTIONS * 3 / 2);
            if option < OPTIONS {
                choices.extend(room.choose(host, item, option)?.map(|answers| (host, answers)));
            }
        }
    }
    let other = *honest.iter().find(|host| **host != probe).unwrap();
    room.reload(other, 100)?;
    room.stage.audit.count("reloads", 2);
    if is_hastened {
        room.direct(Directive::Hasten)?;
    }
    let close: Time = room.minute(item).item.closes_at;
    room.run_for((close - 400).since(room.now))?;
    if climate.is_timely() {
        room.await_that("a decision", |room| room.stage.audit.decisions.contains_key(&item))?;
    }
    disturb(room, climate, Some(probe))?;
    let Outcome::Counted(counted) = room.settle(item)? else { unreachable!("the rules refuse it") };
    check_count(room, climate, item, &counted, &choices)?;
    check_tracing(room, climate, item)?;
    check_independence(room, item, probe, &counted.labels)
}

/// The count is the honest choices that were decided, and at most one answer for each rogue.
fn check_count(
    room: &mut Room,
    climate: Climate,
    item: ItemNumber,
    Counted { labels, answers, .. }: &Counted,
    choices: &BTreeMap<HostId, Vec<u8>>,
) -> Verdict {
    let (honest, hall) = (room.honest(), &mut room.stage);
    let mut signers = hall.plot.borrow().made.clone();
    let slips = hall.audit.slips.range((item, 0)..(item + 1, 0));
    signers.extend(slips.map(|((_, host), slip)| (slip.label.unwrap(), Some(*host as u16))));
    let voters: BTreeSet<HostId> =
        labels.iter().filter_map(|label| Some((*signers.get(label)?)?.into())).collect();
    ensure(voters.len() == labels.len(), "validity", || format!("{} ballots by {voters:?}", labels.len()))?;

    let mut others = answers.clone();
    for host in honest.iter().filter(|host| voters.contains(host)) {
        let choice = choices.get(host).cloned().unwrap_or(vec![0]);
        let place = others.iter().position(|answers| *answers == choice);
        ensure(place.is_some(), "miscount", || format!("{answers:?} lacks {choice:?} of seat {host}"))?;
        others.swap_remove(place.unwrap());
    }
    ensure(others.len() <= hall.setup.tolerated(), "miscount", || format!("{others:?} were added"))?;
    let dropped = honest.iter().filter(|host| !voters.contains(host)).count();
    ensure(!climate.is_timely() || dropped == 0, "lost-ballot", || format!("only {voters:?} count"))?;
    hall.audit.count("ballots", labels.len());
    hall.audit.count("ballotsOfRogues", others.len());
    hall.audit.count("droppedInUntimelyRuns", dropped);
    Ok(())
}

/// Only double voters are traced, and in a timely run all whose ballots both left the mix for honest seats.
fn check_tracing(room: &mut Room, climate: Climate, item: ItemNumber) -> Verdict {
    let (pairs, audit) = (room.stage.plot.borrow().pairs.clone(), &mut room.stage.audit);
    let traced: Vec<u16> = audit.traced.iter().filter(|(on, _)| *on == item).map(|(_, seat)| *seat).collect();
    ensure(traced.iter().all(|seat| pairs.contains_key(seat)), "slander", || {
        format!("{traced:?} were traced")
    })?;
    for (seat, pair) in pairs {
        if climate.is_timely() && pair.iter().all(|ballot| audit.mixed.contains(&label_of(ballot))) {
            ensure(traced.contains(&seat), "untraced", || format!("seat {seat} voted twice"))?;
            audit.count("doubleVotesMixedInTimelyRuns", 1);
        }
    }
    audit.count("traced", traced.len());
    Ok(())
}

fn check_independence(room: &mut Room, item: ItemNumber, probe: HostId, decided: &[Digest]) -> Verdict {
    let (tape, audit) = (room.stage.tape.clone().unwrap(), &mut room.stage.audit);
    let own = audit.slips.get(&(item, probe)).and_then(|slip| slip.label);
    let mut slips =
        audit.slips.range((item, 0)..(item + 1, 0)).filter(|((_, host), _)| audit.is_honest(*host));
    let (_, other) =
        slips.find(|(_, slip)| slip.label != own && decided.contains(&slip.label.unwrap())).unwrap();
    for twin in [Twin::Owning(other.to_bytes()), Twin::Choosing(vec![OPTIONS as u8])] {
        let (label, messages) = tape.borrow().compare(item, &twin)?;
        ensure(own.is_none() || label != own, "vacuous", || "the twin had the same ballot".into())?;
        audit.count("twins", 1);
        audit.count("messagesOfTwinsCompared", messages);
    }
    Ok(())
}
