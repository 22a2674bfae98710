import type { BeaconRound, RelayHealth } from 'ostraka';
import type { VNode } from 'preact';
import { Table } from '../result/Table.tsx';
import { beaconWords } from '../words/beacon.ts';

const words = beaconWords.relays;
const TONES = { connecting: '', up: 'done', behind: 'warning', down: 'error', unwatched: '' };

export function RelayTable({
  relays,
  latest,
}: {
  relays: RelayHealth[];
  latest: BeaconRound | undefined;
}): VNode {
  const row = ({ id, name, state, round, delay, falseProofs }: RelayHealth) => ({
    heading: id === latest?.leader ? words.leading(name) : name,
    cells: [
      <span key="state" class={`badge ${falseProofs ? 'error' : TONES[state]}`}>
        {falseProofs && state !== 'down' ? words.lied : words.states[state]}
      </span>,
      round ?? '–',
      delay === undefined || state === 'down' ? '–' : beaconWords.millis(delay),
    ],
  });
  return (
    <section class="card">
      <Table heading="h2" caption={words.title} columns={words.columns} rows={relays.map(row)} />
      <p class="hint">{words.meaning}</p>
    </section>
  );
}
