//! The scenarios, one to a file.

pub mod bft;
pub mod poll;
pub mod twins;

use ostraka_protocol::committee::RelayId;
use rand::seq::SliceRandom;

use crate::{
    Rng, Verdict,
    federation::{Setup, Sim},
};

/// Returns the finished simulation, unless a promise was broken.
pub type Scenario = fn(Setup) -> Verdict<Sim>;

pub const SCENARIOS: [(&str, Scenario); 3] = [("bft", bft::run), ("twins", twins::run), ("poll", poll::run)];

/// t relays, at random.
fn corrupt(setup: &Setup, rng: &mut Rng) -> Vec<RelayId> {
    let mut ids: Vec<RelayId> = (0..setup.relays).collect();
    ids.shuffle(rng);
    ids.truncate(setup.tolerated());
    ids
}
