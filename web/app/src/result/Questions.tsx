import type { Count, Form, Kind, QuestionResult, Tally } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { kindView } from '../kinds/index.ts';
import { Notice } from '../ui/Notice.tsx';
import { resultWords as words } from '../words/index.ts';
import { CountResult, type Lots } from './CountResult.tsx';
import { SAFE_CROWD, unanimousOptions } from './exposure.ts';
import { Texts } from './Texts.tsx';

interface Props {
  form: Form;
  tally: Tally;
  lots: Lots;
  /** The heading above. A prompt that repeats it is not shown again. */
  heading?: string;
}

/** Every question's result, with a warning where it gives choices away. */
export function Questions({ form, tally, lots, heading }: Props): VNode {
  const id = useId();
  const { quorum, leftOut } = tally;
  const noQuorum = quorum?.reached === false && <p class="figure">{words.quorum.title}</p>;
  const turnout = quorum && (
    <p>
      {quorum.reached
        ? words.quorum.reached(quorum.needed)
        : words.quorum.missed(quorum.needed, tally.ballots)}
    </p>
  );
  if (tally.ballots === 0)
    return (
      <>
        {noQuorum}
        {turnout}
        <p class="empty">{words.noBallots}</p>
      </>
    );
  const read = tally.ballots - tally.spoiled;
  const told = (kind: Kind, result: QuestionResult, doubt: ComponentChildren): VNode => {
    switch (result.type) {
      case 'texts':
        return (
          <>
            {noQuorum}
            {doubt}
            <Texts texts={result.texts} blank={result.blank} />
          </>
        );
      case 'count': {
        const count = { ...result.count, options: kindView(kind).options(kind) };
        return (
          <>
            <CountResult count={count} kind={kind} lots={lots}>
              {doubt}
            </CountResult>
            {read > 1 && <Unanimous count={count} />}
          </>
        );
      }
    }
  };
  return (
    <>
      <p class="muted">{words.counted(tally.ballots, tally.spoiled)}</p>
      {turnout}
      {read > 0 && read < SAFE_CROWD && (
        <Notice tone="warning" title={words.exposed.title}>
          <p>{words.exposed.few(read)}</p>
        </Notice>
      )}
      {form.questions.map(({ prompt, kind }, index) => {
        const result = tally.questions[index];
        const doubt = leftOut?.couldChange[index] && (
          <Notice tone="warning">
            <p>{words.leftOut(leftOut.ballots)}</p>
          </Notice>
        );
        return (
          <article key={index} class="card" aria-labelledby={`${id}-${index}`}>
            <h3 id={`${id}-${index}`} dir="auto" hidden={prompt === heading}>
              {prompt}
            </h3>
            {result && told(kind, result, doubt)}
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
