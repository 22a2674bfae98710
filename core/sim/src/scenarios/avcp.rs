//! Agreement on a room's ballots with t Byzantine or absent seats. They vote twice, copy a ciphertext,
//! or have their ballot reach only some seats, at about the end of the grace period.

use rand::{RngExt, seq::IndexedRandom};

use super::{Figures, corrupt};
use crate::{
    Verdict,
    assembly::{Conduct, GRACE, Meeting},
    ensure,
    federation::Setup,
};

pub fn run(setup: Setup) -> Verdict<Figures> {
    let mut rng = setup.rng();
    let (corrupt, seats) = (corrupt(&setup, &mut rng), usize::from(setup.relays));
    let conducts =
        [Conduct::Silent, Conduct::Equivocator, Conduct::Equivocator, Conduct::Muddler, Conduct::Plain];
    let mut conduct =
        |seat| if corrupt.contains(&seat) { *conducts.choose(&mut rng).unwrap() } else { Conduct::Honest };
    let mut meeting = Meeting::convene(setup, (0..setup.relays).map(&mut conduct).collect());
    let is_timely: bool = rng.random();
    if !is_timely {
        meeting.stage.calm_from = meeting.now + rng.random_range(0..120_000);
    }

    // Each ballot with its signer, if it is valid; when it leaves the mix; and for whom.
    let (honest, everyone) = (meeting.honest(), Vec::from_iter(0..seats));
    let mut cast: Vec<_> = honest
        .iter()
        .map(|&seat| (meeting.ballot(seat), Some(seat), rng.random_range(0..100), everyone.clone()))
        .collect();
    let mut blatant = Vec::new();
    for seat in corrupt.into_iter().map(usize::from) {
        let (some, others): (Vec<_>, Vec<_>) = everyone.iter().partition(|_| rng.random_ratio(2, 3));
        let late = GRACE + rng.random_range(0..400);
        match rng.random_range(0..6) {
            0 => {}
            1 => cast.push((meeting.copy(seat, &cast[0].0), None, 0, everyone.clone())),
            2 => cast.extend([some, others].map(|to| (meeting.ballot(seat), Some(seat), 0, to))),
            3 => {
                cast.extend([0, 0].map(|at| (meeting.ballot(seat), Some(seat), at, everyone.clone())));
                blatant.push(seat as u16);
            }
            4 => cast.push((meeting.ballot(seat), Some(seat), late, some)),
            _ => cast.push((meeting.ballot(seat), Some(seat), late, everyone.clone())),
        }
    }
    cast.sort_by_key(|(_, _, at, _)| *at);
    let start = meeting.now;
    for (ballot, _, at, to) in &cast {
        meeting.run_for((start + *at).since(meeting.now))?;
        meeting.mix(ballot, to.iter().copied())?;
    }
    let decided = meeting.conclude()?;

    let signer = |ballot: &Vec<u8>| {
        cast.iter().find(|(known, ..)| known == ballot).and_then(|(_, signer, ..)| *signer)
    };
    let mut signers: Vec<_> = decided.iter().map(signer).collect();
    signers.sort_unstable();
    let is_valid =
        signers.is_sorted_by(|a, b| a < b) && !signers.contains(&None) && signers.len() >= honest.len();
    ensure(is_valid, "validity", || format!("the decided ballots are by {signers:?}"))?;
    let dropped = honest.iter().filter(|seat| !signers.contains(&Some(**seat))).count();
    ensure(!is_timely || dropped == 0, "lost-ballot", || format!("only {signers:?} were decided"))?;
    let traced = &meeting.stage.traced;
    ensure(blatant.iter().all(|seat| traced.contains(seat)), "untraced", || {
        format!("{traced:?}, not {blatant:?}")
    })?;

    let rounds = honest.iter().filter_map(|&host| Some(meeting.hosts[host].machine.as_ref()?.rounds())).max();
    Ok(Figures::from([
        ("ballots", decided.len() as u64),
        ("traced", traced.len() as u64),
        ("droppedOnSlowNetworks", dropped as u64),
        ("runsOfThreeRoundsOrMore", u64::from(rounds > Some(2))),
    ]))
}
