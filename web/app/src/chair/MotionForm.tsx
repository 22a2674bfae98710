import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { refusal } from '../failure.ts';
import { type DraftQuestion, kindOf, newQuestion } from '../organiser/draft.ts';
import { KindFields } from '../organiser/KindFields.tsx';
import { formOf } from '../room/wording.ts';
import { Field, Select } from '../ui/Field.tsx';
import { plural } from '../ui/format.ts';
import { roomWords } from '../words/room.ts';
import type { Chairing } from './gavel.tsx';

export const USUAL_SECONDS = 60;
const DURATIONS = [15, 30, USUAL_SECONDS, 120, 300, 600, 1_800];

interface Props extends Chairing {
  barred: boolean;
  amends: number | undefined;
  onAmends: (item: number | undefined) => void;
}

/** Type and press Enter. Everything else has a default. */
export function MotionForm({ office, scene, gavel, barred, amends, onAmends }: Props): VNode {
  const [question, setQuestion] = useState(newQuestion([]));
  const [seconds, setSeconds] = useState(USUAL_SECONDS);
  const element = useRef<HTMLFormElement>(null);
  const change = (changes: Partial<DraftQuestion>): void => setQuestion((old) => ({ ...old, ...changes }));
  const amended = scene.status.agenda[amends ?? -1];
  useEffect(() => {
    if (amended) element.current?.querySelector('input')?.focus();
  }, [amends]);

  const put = (event: Event): void => {
    event.preventDefault();
    if (barred) return;
    gavel.order('business', async (chair) => {
      if (!question.prompt.trim()) throw refusal('invalid-input', 'Type the motion first.');
      const form = formOf(question.prompt, kindOf(question, 0), office.limits.titleChars);
      await chair.put({ form, seconds, amends });
      setQuestion((now) => (now === question ? newQuestion([]) : now));
      element.current?.querySelector('details')?.removeAttribute('open');
      onAmends(undefined);
    });
  };
  const durations = DURATIONS.filter((each) => 1_000 * each >= scene.status.notice);
  return (
    <form ref={element} noValidate onSubmit={put}>
      {amended && (
        <p>
          It amends item {amended.number}: <bdi>{roomWords.title(amended)}</bdi>{' '}
          <button type="button" class="quiet" onClick={() => onAmends(undefined)}>
            Make it a motion of its own
          </button>
        </p>
      )}
      <Field
        label="Motion"
        hint="The wording is public."
        value={question.prompt}
        onChange={(prompt) => change({ prompt })}
      />
      <details>
        <summary>
          {question.type === 'yesNo' ? 'Answers: yes, no or abstain' : 'Answers: another kind'}
        </summary>
        <KindFields limits={office.limits} question={question} onChange={change} />
      </details>
      <div class="submit">
        <Select
          label="Time to vote"
          value={`${seconds}`}
          choices={durations.map((each) => [
            `${each}`,
            each < 60 ? plural(each, 'second') : plural(each / 60, 'minute'),
          ])}
          onChange={(chosen) => setSeconds(Number(chosen))}
        />
        <button type="submit" class="primary" aria-disabled={barred || gavel.busy}>
          Put to the vote
        </button>
      </div>
    </form>
  );
}
