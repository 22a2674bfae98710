import type { Form, PollStatus, Tally } from 'ostraka';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useTask } from '../ui/useTask.ts';
import { resultWords as words } from '../words/result.ts';
import { CountResult } from './CountResult.tsx';
import { Texts } from './Texts.tsx';

interface Props {
  backend: Backend;
  /** Of a closed poll. */
  status: PollStatus;
  /** Shows who voted twice, for whoever can tell from their keys. */
  nameTraced?: (keys: string[]) => VNode;
}

export function Result({ backend, status, nameTraced }: Props): VNode {
  const { value, failure } = useTask(() => backend.result(status.id), [backend, status.id]);
  // Each status has a new copy of the same form, and a large result is slow to draw again.
  const questions = useMemo(() => value && <Questions form={status.form} tally={value.tally} />, [value]);
  return (
    <section class="result">
      <h2>{words.title}</h2>
      {!value && !failure && <Busy>{words.counting}</Busy>}
      <Refused title={words.failed} failure={failure} />
      {value && value.traced.length > 0 && nameTraced?.(value.traced)}
      {questions}
    </section>
  );
}

function Questions({ form, tally }: { form: Form; tally: Tally }): VNode {
  if (tally.ballots === 0) return <p class="empty">{words.noBallots}</p>;
  return (
    <>
      <p class="muted">{words.counted(tally.ballots, tally.spoiled)}</p>
      {form.questions.map(({ prompt, kind }, index) => {
        const result = tally.questions[index];
        return (
          <article key={index} class="card" aria-labelledby={`result-${index}`}>
            <h3 id={`result-${index}`} dir="auto">
              {prompt}
            </h3>
            {result?.type === 'texts' && <Texts texts={result.texts} blank={result.blank} />}
            {result?.type === 'count' && <CountResult count={result.count} yesNo={kind.type === 'yesNo'} />}
          </article>
        );
      })}
    </>
  );
}
