import type { Extension, PollStatus } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import { Meter } from '../ui/Meter.tsx';
import { resultWords } from '../words/index.ts';
import { Counting } from './Counting.tsx';

const words = resultWords.turnout;

export function Turnout({ status, children }: { status: PollStatus; children?: ComponentChildren }): VNode {
  const { voted, voters, traced, stage, tally, extensions } = status;
  return (
    <section class="card turnout" aria-label={words.label}>
      <p class="figure">{words.voted(voted, voters)}</p>
      <Meter share={voted / voters} />
      <p class={stage === 'closing' || stage === 'counting' ? 'busy' : 'muted'} role="status">
        {words.stage(status)}
      </p>
      <Extensions extensions={extensions} />
      {tally && <Counting tally={tally} />}
      {traced > 0 && <p>{words.traced(traced)}</p>}
      {children}
    </section>
  );
}

export function Extensions({ extensions }: { extensions: Extension[] }): VNode {
  return (
    <>
      {extensions.map((extension) => (
        <p key={extension.to} class="muted">
          {words.extended(extension)}
        </p>
      ))}
    </>
  );
}
