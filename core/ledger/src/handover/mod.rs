//! Changing the committee: Rondo's joins and leaves (Meng et al., section VII), with the network's keys
//! handed over. All of it is on the log, and the old committee carries on meanwhile.
//!
//! 1. Operators with a quorum of the stake approve one [`Plan`].
//! 2. Each of its relays logs a fresh transport key.
//! 3. Old relays reshare their shares to those keys. A dealing is logged only if it is of the dealer's true
//!    shares, and the first that cover t + 1 parties are chosen.
//! 4. Each new relay stores its new shares and acknowledges them; or it proves that a dealer cheated it, and the
//!    next dealing takes that one's place.
//! 5. The new term is fixed for the epoch after next. In its first block, old shares are erased.
//!
//! Steps 2 and 4 wait a little for everybody, and then go on with a quorum that includes every newcomer. So t + 1
//! honest relays always hold the new shares, and one that was absent gets its own in the next handover. A step
//! that outlasts the plan's patience ends the attempt.
//!
//! Departures: the paper takes requests only in an epoch's first block. And the log stands in for the reliable
//! broadcast and the share recovery of an ACSS: a dealer that cheats is dropped, not corrected.

mod attempt;
mod mandate;
mod plan;
mod upgrade;
mod versions;
pub mod work;

pub use attempt::{Attempt, Move, Stage, Step};
pub(crate) use mandate::KeptApproval;
pub use mandate::Mandate;
pub use plan::{Amendment, Approval, Approved, Entrant, Plan, SignedApproval, Succession};
pub use upgrade::{Raise, Upgrade};
pub use versions::Proposal;

pub const MAX_DEALING_BYTES: usize = 512 << 10;
/// No poll closes so soon in a term. Meanwhile the old relays pass on the ballots that they still owe.
pub const SETTLING_BLOCKS: u64 = 20;
