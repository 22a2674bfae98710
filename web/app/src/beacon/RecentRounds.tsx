import type { Arrival } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { beaconWords } from '../words/beacon.ts';

const words = beaconWords.recent;
const ROWS = 6;

interface Props {
  rounds: Arrival[];
  hrefOf: (round: number) => string;
}

/** The list holds still under a mouse or the keyboard's focus, so that a round can be chosen. */
export function RecentRounds({ rounds, hrefOf }: Props): VNode {
  const [held, setHeld] = useState<Arrival[]>();
  const hold = (): void => setHeld(held ?? rounds);
  const release = (): void => setHeld(undefined);
  return (
    <section class="card" aria-label={words.title}>
      <h2>
        {words.title} {held && <span class="tag">{words.held}</span>}
      </h2>
      {rounds.length === 0 && <p class="empty">{words.none}</p>}
      <ol class="recent" onPointerEnter={hold} onPointerLeave={release} onFocusIn={hold} onFocusOut={release}>
        {(held ?? rounds).slice(0, ROWS).map(({ round, randomness }) => (
          <li key={round}>
            <a href={hrefOf(round)}>{round}</a>
            <code>{randomness}</code>
            <span class="badge done">{beaconWords.round.verified}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
