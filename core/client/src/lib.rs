//! What voters, organisers and members run. It takes nothing on a relay's word.
//!
//! Each thing that a client can want of the log is an [`Query`]. [`room`] is a member's seat in a meeting.

mod answer;
mod archive;
mod committee;
mod count;
mod download;
mod drawing;
mod link;
mod organiser;
mod poll_follower;
mod query;
mod reader;
mod register_follower;
pub mod room;
mod room_follower;
mod round;
mod task;

pub use answer::AnswerError;
pub use archive::Archive;
pub use committee::{CommitteeQuery, CommitteeState, WarrantFetch};
pub use count::Count;
pub use drawing::{Drawing, Sighting};
pub use link::Link;
pub use organiser::{Commission, NewRoll};
pub use poll_follower::{PollFollower, Standing, VoteError};
pub use query::Query;
pub use reader::{Reader, Source};
pub use register_follower::{Enrolling, RegisterFollower};
pub use room_follower::{Posting, RoomFollower};
pub use round::RoundFetch;
