//! The sizes, spans and quotas that the log holds everybody to.

use ostraka_consensus::{block::MAX_TRANSACTION_BYTES, genesis::Params};
use ostraka_machine::{Millis, RulesVersion};

pub const MIN_RING_SIZE: u16 = 4;
pub const MAX_RINGS: u32 = 512;
pub const MAX_POLL_DAYS: u64 = 366;
pub const MAX_EXTENSIONS: u32 = 16;
/// How often a standstill of the log may move one poll's deadline.
pub const MAX_OUTAGES: usize = 3;

pub const MAX_RECASTS: u8 = 8;
/// Of one poll. Replacements count as both.
pub const MAX_ADDED_KEYS: u32 = 4_096;
pub const MAX_RETIREMENTS: u32 = 2_048;
pub const MAX_KEYS_PER_ADDITION: usize = 64;
pub const MAX_DRAW_DAYS: u64 = 366;
pub const MIN_ROLL: u32 = 2;
pub const MAX_ROLL: u32 = 100_000;
pub const MAX_ORGANISERS_PER_RELAY: u32 = 1_000;
pub const MAX_ROLLS_PER_ORGANISER: u32 = 10_000;
pub const MAX_KEYS_PER_ORGANISER: u32 = 2_000_000;
pub const MAX_STATEMENT_BYTES_PER_ORGANISER: u32 = 200_000_000;
pub const MAX_POLLS_PER_ORGANISER: u32 = 10_000;
pub const MAX_UNCLOSED_PER_ORGANISER: u32 = 200;
pub const MAX_DRAWS_PER_ORGANISER: u32 = 10_000;
pub const MAX_ROOMS_PER_ORGANISER: u32 = 1_000;

pub const MAX_OFFICIALS: usize = 7;
pub const MAX_OFFICIAL_CHARS: usize = 100;
/// How long an official's agreement waits for the others', and a decision to retire a link for the organiser.
pub const AGREEMENT_LIFE: Millis = 7 * 86_400_000;
/// Of one official, or the organiser, with one board.
pub const MAX_STANDING_STANCES: usize = 32;
/// Of the same, while the organiser is revoked. It is enough to end every open poll of a register.
pub const MAX_LATE_STANCES: u32 = 256;
/// What a decision to retire a link takes of the organiser's quota of keys, since it stays in the state as they do.
pub const KEYS_PER_PERMIT: u32 = 16;

/// The keys in each chunk of a roll but the last.
pub const CHUNK_KEYS: u32 = 2048;

/// How many pieces of a post one notice may carry. A quarter of a block is always left for the rest.
pub fn pieces_per_notice(params: &Params, rules: RulesVersion) -> u32 {
    let fitting = (MAX_TRANSACTION_BYTES / 4 * 3) as u32 / params.chunk;
    if rules == RulesVersion::FIRST { 1 } else { fitting.clamp(1, 3) }
}

/// From the block that is current when an order is first sent. A leader that leaves it out is replaced within it.
pub fn order_life(params: &Params) -> Millis {
    45_000 + 15 * params.period
}

/// The furthest ahead that an order may expire.
pub fn max_order_life(params: &Params) -> Millis {
    10 * order_life(params)
}

/// Of a weighted ballot. A block holds one for each of its batches.
pub const MAX_WEIGHTED_BALLOT_BYTES: usize = 32_000;
pub const MAX_PACKETS_PER_BALLOT: usize = 8;
/// A weighted poll's voters times the bytes of a ballot's cells, which one job holds to add them up.
pub const MAX_SUMMED_BYTES: u32 = 64 << 20;
/// Of a definition with weights, so that one request holds the order to open it.
pub const MAX_WEIGHTED_SPEC_BYTES: usize = 500_000;

/// The bytes of a ballot that each of its packets holds, if it needs several. The rest of a packet names the poll and
/// all the parts, under the door's signature.
pub fn part_bytes(params: &Params) -> usize {
    (params.payload as usize).saturating_sub(108 + 32 * MAX_PACKETS_PER_BALLOT).max(1)
}

/// For a ballot of this length. In one packet, a version and a kind come before it.
pub fn packets_for(bytes: usize, params: &Params) -> usize {
    if 2 + bytes <= params.payload as usize { 1 } else { bytes.div_ceil(part_bytes(params)) }
}
