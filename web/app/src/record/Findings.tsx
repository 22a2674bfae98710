/** What a check found. */
import type { Audited } from 'ostraka';
import type { VNode } from 'preact';
import type { Failure } from '../failure.ts';
import { Extensions } from '../result/Turnout.tsx';
import { sentence } from '../ui/format.ts';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { recordWords as words } from '../words/index.ts';

export function Ticks({ points }: { points: string[] }): VNode {
  return (
    <ul class="ticks" aria-label={words.checked.label}>
      {points.map((point) => (
        <li key={point}>{point}</li>
      ))}
    </ul>
  );
}

export function Checked({ audited }: { audited: Audited }): VNode {
  const { ballots } = audited.result.tally;
  return (
    <>
      <Ticks points={words.checked.points(audited.voters, ballots)} />
      <Extensions extensions={audited.extensions} />
      <p>{words.closed(audited.closedAt, audited.plannedClose)}</p>
      <details>
        <summary>{words.checked.how}</summary>
        <p>{words.checked.technical(ballots, audited.shuffles)}</p>
        <p>{words.checked.limits}</p>
      </details>
    </>
  );
}

/** A false record names its failing step. Any other failure says nothing about the record. */
export function Failed({ failure }: { failure: Failure }): VNode {
  if (failure.code !== 'false-record') return <Refused title={words.unfinished} failure={failure} />;
  const [step = '', ...cause] = failure.message.split(': ');
  return (
    <Notice tone="error" title={words.failed.step(step)}>
      <p>{sentence(cause.join(': '))}</p>
      <p>{step === 'format' ? words.failed.formatAdvice : words.failed.advice}</p>
    </Notice>
  );
}
