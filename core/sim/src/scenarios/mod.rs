//! The scenarios, one to a file.

pub mod adkg;
pub mod avcp;
pub mod beacon;
pub mod bft;
pub mod churn;
pub mod handel;
pub mod meeting;
pub mod motion;
pub mod officials;
pub mod poll;
pub mod roll;
pub mod room;
pub mod sums;
pub mod tally;
pub mod twins;
pub mod upgrade;

use std::collections::BTreeMap;

use ostraka_machine::RelayId;
use rand::seq::SliceRandom;

use crate::{
    Rng, Verdict,
    federation::{Setup, Sim},
};

/// Returns the finished simulation, unless a promise was broken.
pub type Scenario = fn(Setup) -> Verdict<Sim>;

/// What a sound run counted, by name. Figures add up over runs.
pub type Figures = BTreeMap<&'static str, u64>;

pub type Measured = fn(Setup) -> Verdict<Figures>;

pub const SCENARIOS: [(&str, Measured); 16] = [
    ("bft", |setup| bft::run(setup).map(|sim| log_figures(&sim))),
    ("twins", |setup| twins::run(setup).map(|sim| log_figures(&sim))),
    ("poll", |setup| poll::run(setup).map(|sim| log_figures(&sim))),
    ("roll", roll::run),
    ("officials", officials::run),
    ("sums", sums::run),
    ("motion", motion::run),
    ("meeting", meeting::run),
    ("adkg", adkg::run),
    ("avcp", avcp::run),
    ("handel", handel::run),
    ("room", room::run),
    ("churn", churn::run),
    ("upgrade", upgrade::run),
    ("tally", |setup| tally::run(setup).map(tally::figures)),
    ("beacon", |setup| beacon::run(setup).map(beacon::figures)),
];

fn log_figures(sim: &Sim) -> Figures {
    let views = sim.honest().into_iter().map(|host| sim.stage.players[host].view).max();
    Figures::from([
        ("blocks", sim.stage.log.len() as u64),
        ("viewChanges", views.map_or(0, u64::from)),
        ("slowShares", sim.stage.slow_shares),
    ])
}

/// t relays, at random.
fn corrupt(setup: &Setup, rng: &mut Rng) -> Vec<RelayId> {
    let mut ids: Vec<RelayId> = (0..setup.relays).collect();
    ids.shuffle(rng);
    ids.truncate(setup.tolerated());
    ids
}
