//! Breeze: batched verifiable secret sharing for a randomness beacon, on ristretto255.
//!
//! These are the parts of Meng et al., "Rondo: Scalable and Reconfiguration-Friendly Randomness
//! Beacon", sections V and VI, that need no messages. In the order of use:
//!
//! 1. A dealer makes a [`Batch`], and sends each party the [`Commitment`] and its [`Shares`].
//! 2. Parties [acknowledge](Commitment::acknowledge) them, and the dealer
//!    [publishes](Batch::publish) a [`Dealing`], which encrypts the shares of those who did not.
//! 3. Those [open](Dealing::open) it. One who gets a [`Complaint`] instead needs a [`Recovery`].
//! 4. Over t + 1 agreed dealings, all [sum the commitments](round_commitments) and their [`Values`].
//! 5. Each round, a [`Reconstructor`] turns summed shares into an output and a [`RoundProof`].
//!
//! With at most t faulty parties, every honest party gets its shares of a valid dealing, each round
//! has one output, and nobody can predict it before an honest party releases its share.
//! Each file states its own departures from the paper.

mod batch;
mod commitment;
mod dealing;
mod generators;
pub mod inner_product;
mod interpolation;
mod parcel;
mod recovery;
mod round;
mod setup;
mod sizes;
pub mod tree;

pub use batch::Batch;
pub use commitment::{Commitment, Row, Shares, Values};
pub use dealing::{Contents, Dealing, Opened};
pub use generators::Generators;
pub use parcel::Parcel;
pub use recovery::{Recovery, WrongShares};
pub use round::{Reconstructed, Reconstructor, RoundProof, round_commitments};
pub use setup::Setup;
pub use sizes::{MAX_BATCH, MAX_PARTIES, MIN_PARTIES, Sizes};

pub use crate::sharing::{Party, envelope::Complaint};
use crate::{
    Transcript,
    sharing::{Ristretto, Scalar},
};

/// One polynomial's value at one party's position. It is never printed.
pub type Share = Scalar<Ristretto>;

/// Endless bytes from a transcript.
fn stream(transcript: Transcript) -> impl Iterator<Item = u8> {
    (0u32..).flat_map(move |block| transcript.clone().with("block", &block).squeeze::<1024>("stream"))
}
