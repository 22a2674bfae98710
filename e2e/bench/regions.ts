/** The simulator's delays, as in core/bench/src/regions.rs: the eleven AWS regions of Bégassat et al., "Handel", table I. */

/** Milliseconds from each region to those after it. London is the last. */
const ROUND_TRIPS = [
  [81, 216, 126, 165, 138, 97, 64, 164, 131, 141], // Oregon
  [182, 181, 232, 195, 167, 13, 88, 80, 75], // Virginia
  [152, 62, 223, 123, 194, 111, 122, 113], // Mumbai
  [97, 133, 35, 184, 259, 254, 264], // Seoul
  [169, 69, 218, 162, 174, 171], // Singapore
  [105, 210, 282, 269, 271], // Sydney
  [156, 235, 222, 234], // Tokyo
  [101, 78, 87], // Canada
  [24, 13], // Frankfurt
  [12], // Ireland
];
const REGIONS = ROUND_TRIPS.length + 1;
const LOCAL_ROUND_TRIP = 2;

/** Half the round trip between two nodes, which take the regions in turn. */
export function delayMillis(from: number, to: number): number {
  const [a, b] = [from % REGIONS, to % REGIONS];
  return (ROUND_TRIPS[Math.min(a, b)]?.[Math.abs(a - b) - 1] ?? LOCAL_ROUND_TRIP) / 2;
}
