//! The counting methods. Each has a file that implements `method::CountingMethod`, and a line in `registry`.

mod irv;
mod lots;
mod method;
mod per_option;
mod registry;
mod result;
mod runoff;
mod schulze;
mod stage;
mod stv;
mod swing;
mod tie;
mod totals;

pub use irv::IrvFigures;
pub(crate) use lots::Lots;
pub(crate) use method::{Ballots, OneSeat};
pub use registry::{Figures, Method};
pub use result::Count;
pub use schulze::SchulzeFigures;
pub use stage::{Action, Stage};
pub use stv::StvFigures;
pub(crate) use swing::Swing;
pub use tie::{Resolution, Tie, TiePurpose};
pub use totals::TotalsFigures;
