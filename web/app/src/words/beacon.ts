/** The beacon's dashboard. It is not on a voter's path, so it uses the protocol's terms. */
import type { FalseProofs, RelayHealth } from 'ostraka';
import { figure, listOf, plural, span } from '../ui/format.ts';

const millis = (value: number): string =>
  Math.abs(value) < 10_000 ? `${figure(value)} ms` : `${figure(value / 1_000)} s`;

const states: Record<RelayHealth['state'], string> = {
  connecting: 'Connecting',
  up: 'Up',
  behind: 'Behind',
  down: 'Down',
  unwatched: 'Not asked',
};

export const beaconWords = {
  title: 'Randomness beacon',
  what: (period: number): string =>
    `The relays make a new random value every ${period === 1_000 ? 'second' : `${period / 1_000} seconds`}, which no single relay can predict or steer. This device checks each round’s proof before showing it.`,
  millis,
  latest: { title: 'Latest round', waiting: 'Waiting for a round that passes the checks…' },
  round: {
    name: (round: number): string => `Round ${round}`,
    verified: 'Verified',
    time: 'Time',
    leader: 'Leader',
    epoch: 'Epoch',
    inEpoch: (epoch: number, place: number, rounds: number): string =>
      `${epoch} (round ${place} of ${rounds})`,
    dealers: 'Dealers',
  },
  latency: {
    title: 'Latency',
    none: 'No round has been timed yet.',
    summary: (rounds: number, median: number, most: number): string =>
      `Median ${millis(median)}, at most ${millis(most)}, over the last ${plural(rounds, 'round')}.`,
    meaning:
      'A bar is the time at which a round first arrived here, minus its block’s time. Any error in this device’s clock is part of it.',
  },
  relays: {
    title: 'Relays',
    columns: ['Relay', 'State', 'Round', 'Delay'],
    states,
    lied: 'False proof',
    leading: (name: string): string => `${name} ★`,
    meaning: 'Each relay is asked for every round, and each answer is checked. ★ led the latest round.',
  },
  recent: { title: 'Recent rounds', none: 'None yet.', renew: 'Show the latest rounds' },
  lookup: {
    title: 'Look up a round',
    label: 'Round number',
    submit: 'Look up',
    invalid: 'A round is a whole number from 1 on.',
    fetching: 'Fetching the round and checking its proof…',
    retrying: (cause: string): string => `Still trying: ${cause}.`,
    future: {
      title: (round: number): string => `Round ${round} has not happened yet`,
      text: (latest: number, wait: number | undefined): string =>
        `The beacon is at round ${latest}, ${wait === undefined ? 'and this one is overdue' : `so it is due in ${span(wait)}`}. It will appear here by itself.`,
    },
  },
  proof: {
    summary: 'The proof',
    how: (shares: number): string =>
      `The relays’ seal fixes the block, and the block fixes a commitment to the sum of the dealers’ secret polynomials. These ${shares} Breeze shares give a polynomial that matches it. The value is a hash of the network, the round and that polynomial’s secret.`,
    share: (relay: string): string => `Share of ${relay}`,
    commitment: 'Commitment',
    block: (height: number): string => `Hash of block ${height}`,
    seal: (height: number): string => `Seal on block ${height}`,
    copy: 'Copy the whole proof',
  },
  alarms: {
    stall: {
      title: 'The beacon has stalled',
      silence: (silence: number): string => `No new round for ${span(silence)}.`,
      text: (last: number | undefined, down: string[]): string =>
        [
          last === undefined ? 'No relay has proved a round.' : `The last was round ${last}.`,
          down.length > 0
            ? `Not answering: ${listOf(down)}.`
            : 'The relays are connected, but prove nothing new.',
          'This page carries on by itself when rounds return.',
        ].join(' '),
    },
    cutOff: {
      title: 'Cannot reach any relay',
      text: 'What this page shows is out of date. Check that you are online. It keeps trying by itself.',
    },
    lie: {
      title: (relay: string): string => `The relay “${relay}” served a false proof`,
      last: ({ count, round, cause }: FalseProofs): string =>
        `${plural(count, 'answer')} failed, the last for ${round === undefined ? 'its latest round' : `round ${round}`}: ${cause}.`,
      text: 'Nothing that fails the checks is shown on this page. Tell whoever runs the network.',
    },
    conflict: {
      title: (round: number): string => `Round ${round} has two different values`,
      text: (relays: string[]): string =>
        `${listOf(relays)} each proved one. That takes more corrupt relays than the network tolerates. Do not rely on this beacon.`,
    },
  },
  network: {
    id: 'Network id',
    fromLink: 'Every round is checked against this id, which is from your link.',
    fromHost:
      'Every round is checked against this id, which this site supplied. Compare it with one that you trust.',
    pin: 'A link that names this network',
  },
};
