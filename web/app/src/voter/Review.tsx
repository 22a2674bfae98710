import type { Answer, Form, Kind } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import type { Failure } from '../failure.ts';
import { kindView } from '../kinds/index.ts';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { voterWords } from '../words/index.ts';
import { isBlank } from './answers.ts';
import { castingWords, type Occasion } from './occasion.ts';

const words = voterWords.review;

interface Props {
  form: Form;
  answers: Answer[];
  occasion: Occasion | undefined;
  failure: Failure | undefined;
  onChange: (index: number) => void;
  onCast: () => void;
  children: ComponentChildren;
}

export function Review({ form, answers, occasion, failure, onChange, onCast, children }: Props): VNode {
  const casting = castingWords(occasion);
  const blanks = answers.filter(isBlank).length;
  return (
    <Screen title={words.title} context={form.title}>
      <p class="lead">{casting.notCast}</p>
      <ol class="rows review">
        {form.questions.map(({ prompt, kind }, index) => (
          <li key={index}>
            <div>
              <h2 dir="auto">{prompt}</h2>
              <Given kind={kind} answer={answers[index]} />
            </div>
            <button
              type="button"
              class="quiet"
              aria-label={words.changeNamed(index + 1)}
              onClick={() => onChange(index)}
            >
              {words.change}
            </button>
          </li>
        ))}
      </ol>
      {blanks > 0 && (
        <Notice tone="warning">
          <p>{words.blanks(blanks, answers.length)}</p>
        </Notice>
      )}
      <p>{casting.final}</p>
      <Refused title={casting.refused} failure={failure} />
      <div class="actions">
        <button type="button" class="primary" onClick={onCast}>
          {casting.cast}
        </button>
      </div>
      {children}
    </Screen>
  );
}

function Given({ kind, answer }: { kind: Kind; answer: Answer | undefined }): VNode {
  if (!answer || isBlank(answer)) return <p class="blank">{words.blank}</p>;
  const view = kindView(kind);
  return <view.Given kind={kind} answer={answer} />;
}
