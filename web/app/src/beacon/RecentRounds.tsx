import type { Arrival } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { beaconWords } from '../words/beacon.ts';

const words = beaconWords.recent;
const ROWS = 6;

interface Props {
  rounds: Arrival[];
  hrefOf: (round: number) => string;
}

/** A finger gives no warning before it lands, so no row moves by itself. New ones go below, until the list is full. */
export function RecentRounds({ rounds, hrefOf }: Props): VNode {
  const [shown, setShown] = useState<Arrival[]>([]);
  const newer = rounds.filter(({ round }) => round > (shown.at(-1)?.round ?? 0));
  useEffect(() => {
    if (shown.length < ROWS && newer.length > 0) setShown([...shown, ...newer.toReversed()].slice(0, ROWS));
  });
  return (
    <section class="card" aria-label={words.title}>
      <h2>{words.title}</h2>
      {shown.length === 0 && <p class="empty">{words.none}</p>}
      <ol class="recent">
        {shown.map(({ round, randomness }) => (
          <li key={round}>
            <a href={hrefOf(round)}>
              <span>{round}</span>
              <code>{randomness}</code>
              <span class="badge done">{beaconWords.round.verified}</span>
            </a>
          </li>
        ))}
      </ol>
      {shown.length === ROWS && (
        <button type="button" onClick={() => setShown(rounds.slice(0, ROWS).toReversed())}>
          {words.renew}
        </button>
      )}
    </section>
  );
}
