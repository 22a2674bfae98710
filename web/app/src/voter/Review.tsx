import type { Answer, Form, Kind } from 'ostraka';
import type { VNode } from 'preact';
import type { Failure } from '../failure.ts';
import { kindView } from '../kinds/index.ts';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { voterWords } from '../words/index.ts';
import { isBlank } from './answers.ts';

const words = voterWords.review;

interface Props {
  form: Form;
  answers: Answer[];
  failure: Failure | undefined;
  onChange: (index: number) => void;
  onCast: () => void;
}

export function Review({ form, answers, failure, onChange, onCast }: Props): VNode {
  const blanks = answers.filter(isBlank).length;
  return (
    <Screen title={words.title} context={form.title}>
      <p class="lead">{words.notCast}</p>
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
      <p>{words.final}</p>
      <Refused title={words.refused} failure={failure} />
      <div class="actions">
        <button type="button" class="primary" onClick={onCast}>
          {words.cast}
        </button>
      </div>
    </Screen>
  );
}

function Given({ kind, answer }: { kind: Kind; answer: Answer | undefined }): VNode {
  if (!answer || isBlank(answer)) return <p class="blank">{words.blank}</p>;
  const view = kindView(kind);
  return <view.Given kind={kind} answer={answer} />;
}
