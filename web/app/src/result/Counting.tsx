import type { TallyProgress } from 'ostraka';
import type { VNode } from 'preact';
import { Steps } from '../ui/Steps.tsx';
import { resultWords } from '../words/index.ts';

const words = resultWords.tally;

/** How far the relays have come with the count. */
export function Counting({ tally: { needed, shuffles, openings } }: { tally: TallyProgress }): VNode {
  const current = shuffles < needed ? 0 : openings < needed ? 1 : 2;
  const done = [shuffles, openings][current];
  return (
    <>
      <Steps
        steps={words.steps}
        current={current}
        detail={done === undefined ? undefined : words.relays(done, needed)}
      />
      <details>
        <summary>{words.how}</summary>
        <p>{words.explained(needed)}</p>
      </details>
    </>
  );
}
