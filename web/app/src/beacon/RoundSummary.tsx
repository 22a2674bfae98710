import type { BeaconRound } from 'ostraka';
import type { VNode } from 'preact';
import { type Fact, FactList } from '../ui/Facts.tsx';
import { instant, listOf } from '../ui/format.ts';
import { beaconWords } from '../words/beacon.ts';

const words = beaconWords.round;

interface Props {
  /** Only the WASM makes one, after every check. */
  round: BeaconRound;
  epochRounds: number;
  nameOf: (id: number) => string;
}

export function RoundSummary({ round, epochRounds, nameOf }: Props): VNode {
  const facts: Fact[] = [
    [words.time, instant(round.time)],
    [words.leader, nameOf(round.leader)],
    [words.epoch, words.inEpoch(round.epoch, round.round - round.epoch * epochRounds, epochRounds)],
    [words.dealers, listOf(round.dealers.map(nameOf))],
  ];
  return (
    <>
      <p class="round-line">
        <span class="figure">{words.name(round.round)}</span> <span class="badge done">{words.verified}</span>
      </p>
      <p class="randomness">{round.randomness}</p>
      <FactList facts={facts} look="pairs" />
    </>
  );
}
