//! A deterministic simulator: the relays' own code, in virtual time, on a hostile network.
//!
//! A scenario, a committee size and a seed determine a run, so a failure replays exactly.

pub mod amending;
pub mod assembly;
pub mod behaviour;
pub mod bugs;
pub mod ceremony;
pub mod clerk;
pub mod decoders;
pub mod disk;
pub mod election;
pub mod federation;
pub mod fraud;
pub mod keys;
pub mod memo;
pub mod mutation;
pub mod overseeing;
pub mod records;
pub mod rigging;
pub mod room;
pub mod sabotage;
pub mod scenarios;
pub mod succession;
pub mod usurping;
pub mod weather;
pub mod weighting;
pub mod witness;
pub mod world;

pub type Rng = rand_chacha::ChaCha8Rng;

/// A broken promise of the protocol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// A short name, such as `fork` or `stall`.
    pub kind: &'static str,
    pub detail: String,
}

pub type Verdict<T = ()> = Result<T, Violation>;

pub fn ensure(condition: bool, kind: &'static str, detail: impl FnOnce() -> String) -> Verdict {
    if condition { Ok(()) } else { Err(Violation { kind, detail: detail() }) }
}
