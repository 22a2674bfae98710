import type { Amount, Headcount as Figures } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import { Meter } from '../ui/Meter.tsx';
import { meetingWords } from '../words/meeting/index.ts';
import type { Scene } from './scene.ts';

const words = meetingWords.headcount;

/** Those by proxy, the weight and the quorum, as far as there are any. */
export function headcountLines(
  { present, represented, quorum, counted, isQuorate }: Figures,
  members: Amount,
  weighed = words.weight,
): { more: string[]; quorum: string | undefined } {
  const needs = [
    quorum.heads > 0 && words.needs(counted.heads, quorum.heads),
    quorum.weight > 0 && words.needsWeight(counted.weight, quorum.weight),
  ].filter(Boolean);
  return {
    more: [
      ...(represented.heads > 0 ? [words.represented(represented.heads)] : []),
      ...(members.weight !== members.heads
        ? [weighed(present.weight + represented.weight, members.weight)]
        : []),
    ],
    quorum:
      needs.length > 0 ? `${isQuorate ? words.quorate : words.inquorate}: ${needs.join('; ')}` : undefined,
  };
}

/** How many are present, and whether they are a quorum. */
export function Headcount({
  scene: { headcount, members },
  children,
}: {
  scene: Scene;
  children?: ComponentChildren;
}): VNode | null {
  if (!headcount || !members) return null;
  const { more, quorum } = headcountLines(headcount, members);
  return (
    <section class="card presence" aria-label={words.name}>
      <div role="status">
        <p class="figure">{words.present(headcount.present.heads, members.heads)}</p>
        <Meter share={(headcount.present.heads + headcount.represented.heads) / members.heads} />
        {more.map((line) => (
          <p key={line}>{line}</p>
        ))}
        {quorum && <p class={headcount.isQuorate ? 'quorum reached' : 'quorum'}>{quorum}</p>}
      </div>
      {children}
    </section>
  );
}
