import type { Count, Form, PollResult } from 'ostraka';
import type { VNode } from 'preact';
import { Notice } from '../ui/Notice.tsx';
import { resultWords as words } from '../words/result.ts';
import { CountResult } from './CountResult.tsx';
import { SAFE_CROWD, unanimousOptions } from './exposure.ts';
import { Texts } from './Texts.tsx';

interface Props {
  network: string;
  form: Form;
  result: PollResult;
}

/** Every question's result, with a warning where it gives choices away. */
export function Questions({ network, form, result: { tally, lots } }: Props): VNode {
  if (tally.ballots === 0) return <p class="empty">{words.noBallots}</p>;
  const read = tally.ballots - tally.spoiled;
  return (
    <>
      <p class="muted">{words.counted(tally.ballots, tally.spoiled)}</p>
      {read > 0 && read < SAFE_CROWD && (
        <Notice tone="warning" title={words.exposed.title}>
          <p>{words.exposed.few(read)}</p>
        </Notice>
      )}
      {form.questions.map(({ prompt, kind }, index) => {
        const result = tally.questions[index];
        return (
          <article key={index} class="card" aria-labelledby={`result-${index}`}>
            <h3 id={`result-${index}`} dir="auto">
              {prompt}
            </h3>
            {result?.type === 'texts' && <Texts texts={result.texts} blank={result.blank} />}
            {result?.type === 'count' && (
              <CountResult
                count={result.count}
                yesNo={kind.type === 'yesNo'}
                lots={{ network, round: lots.round }}
              />
            )}
            {result?.type === 'count' && read > 1 && <Unanimous count={result.count} />}
          </article>
        );
      })}
    </>
  );
}

function Unanimous({ count }: { count: Count }): VNode | null {
  const options = unanimousOptions(count);
  if (options.length === 0) return null;
  return (
    <Notice tone="warning">
      <p>{words.exposed.unanimous(options)}</p>
    </Notice>
  );
}
