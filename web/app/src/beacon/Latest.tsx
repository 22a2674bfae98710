import type { BeaconState } from 'ostraka';
import type { VNode } from 'preact';
import { Busy } from '../ui/Notice.tsx';
import { beaconWords as words } from '../words/beacon.ts';
import type { BeaconInfo } from '../worker/beacon.ts';
import { RoundSummary } from './RoundSummary.tsx';

interface Props {
  state: BeaconState | undefined;
  info: BeaconInfo;
  nameOf: (id: number) => string;
}

export function Latest({ state, info, nameOf }: Props): VNode {
  const round = state?.rounds[0];
  return (
    <section class="card" aria-label={words.latest.title}>
      <h2>{words.latest.title}</h2>
      {round ? (
        <RoundSummary round={round} epochRounds={info.epochRounds} nameOf={nameOf} />
      ) : (
        <Busy>{words.latest.waiting}</Busy>
      )}
    </section>
  );
}
