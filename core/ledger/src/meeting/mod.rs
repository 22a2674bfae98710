//! A meeting of a register's members: who is present, who holds whose proxy, and each item in order.
//!
//! A member checks in with keys that their device has just made: one for themselves, and one for each proxy that they
//! hold. A motion is a poll or a room's item on exactly the keys that are present, so no link is ever handed over.
//!
//! Relays and readers apply the same [`rules`] to the [`acts`]. Relays do constant work for a check-in, and so do not
//! know the electorate. Every reader works that out from the [`attendance`], and its [`meeting_log`] marks an item that
//! was put to anybody else. Names, the place and notes are on the log only as [`private`] texts.

pub mod acts;
pub mod attendance;
pub mod meeting_log;
pub mod private;
pub mod rules;

/// The highest cap on one holder's proxies.
pub const MAX_PROXIES: u8 = 20;
pub const MAX_ITEMS: u16 = 1_000;
/// How often the roll, the quorum or the like may be stated.
pub const MAX_ARRANGEMENTS: u16 = 1_000;
/// Of one member: check-ins, departures and reports.
pub const MAX_MEMBERS_ACTS: u8 = 250;
/// Of all the chair's acts, and again of all the members'.
pub const MAX_MEETING_BYTES: u32 = 32 << 20;
/// Of one entry. It holds the weights of the largest roll.
pub const MAX_ENTRY_BYTES: usize = 512 << 10;
const _: () = assert!(MAX_ENTRY_BYTES <= crate::shelf::MAX_PIECE_BYTES);
/// Of a name or the place; and of a note or the wording of a show of hands.
pub const MAX_NAME_CHARS: usize = 256;
pub const MAX_NOTE_CHARS: usize = 4_096;

/// A place in the order of business, from 1.
pub type ItemNumber = u16;
