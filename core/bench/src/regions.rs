//! The eleven AWS regions of Bégassat et al., "Handel", table I. Nodes take them in turn.

use ostraka_machine::RelayId;

use crate::Micros;

pub const REGIONS: usize = ROUND_TRIPS.len() + 1;

/// Milliseconds from each region to those after it. London is the last.
const ROUND_TRIPS: [&[u64]; 10] = [
    &[81, 216, 126, 165, 138, 97, 64, 164, 131, 141], // Oregon
    &[182, 181, 232, 195, 167, 13, 88, 80, 75],       // Virginia
    &[152, 62, 223, 123, 194, 111, 122, 113],         // Mumbai
    &[97, 133, 35, 184, 259, 254, 264],               // Seoul
    &[169, 69, 218, 162, 174, 171],                   // Singapore
    &[105, 210, 282, 269, 271],                       // Sydney
    &[156, 235, 222, 234],                            // Tokyo
    &[101, 78, 87],                                   // Canada
    &[24, 13],                                        // Frankfurt
    &[12],                                            // Ireland
];

/// Within a region. The table has no figure for it.
const LOCAL_ROUND_TRIP: u64 = 2;

/// Half the round trip.
pub fn delay(from: RelayId, to: RelayId) -> Micros {
    let [from, to] = [from, to].map(|node| usize::from(node) % REGIONS);
    let round_trip = match from.abs_diff(to) {
        0 => LOCAL_ROUND_TRIP,
        apart => ROUND_TRIPS[from.min(to)][apart - 1],
    };
    round_trip * 500
}
