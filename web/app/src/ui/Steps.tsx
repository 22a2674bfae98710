import type { VNode } from 'preact';

import { commonWords } from '../words/index.ts';

interface Props {
  steps: string[];
  current: number;
  /** Said of the current step, in place of "under way". */
  detail?: string | undefined;
}

export function Steps({ steps, current, detail }: Props): VNode {
  return (
    <ol class="steps">
      {steps.map((step, at) => {
        const state = at < current ? 'done' : at === current ? 'now' : 'later';
        return (
          <li key={step} class={state} aria-current={at === current && 'step'}>
            {step} <span class="hint">{(at === current && detail) || commonWords.steps[state]}</span>
          </li>
        );
      })}
    </ol>
  );
}
