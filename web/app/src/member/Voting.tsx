import type { AgendaItem, Answer, Form } from 'ostraka';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type Failure, failureOf } from '../failure.ts';
import { Countdown } from '../meeting/Countdown.tsx';
import { Amended } from '../meeting/Floor.tsx';
import { labelOf } from '../meeting/naming.ts';
import { Doubts } from '../meeting/Outcome.tsx';
import type { Item } from '../meeting/scene.ts';
import { isLong } from '../meeting/wording.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Prose } from '../ui/Prose.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { AllQuestions } from '../voter/AllQuestions.tsx';
import { blankAnswer, isBlank } from '../voter/answers.ts';
import { voterWords } from '../words/index.ts';
import { memberWords } from '../words/meeting/index.ts';
import type { Attending } from './attending.ts';
import { Confirmed } from './Confirmed.tsx';
import { ballotOn } from './Receipt.tsx';
import { Repeated } from './Repeated.tsx';

const { voting: words, confirming } = memberWords;

interface Props extends Attending {
  item: Item;
  inRoom: AgendaItem;
  form: Form;
  /** A change was made on screen, but after the close. */
  onLate: () => void;
}

/** An open motion. Every change is stored at once, and the last is cast at the close, unless the member confirms it sooner. */
export function Voting({ backend, attendee, scene, item, inRoom, form, onLate }: Props): VNode {
  const ballot = ballotOn(attendee, inRoom);
  const blanks = form.questions.map(({ kind }) => blankAnswer(kind));
  const [answers, setAnswers] = useState(ballot?.choice ?? blanks);
  const sealing = useAction();
  const [saving, setSaving] = useState<{ busy?: boolean; failure?: Failure }>({});
  const [latest, stored] = [useRef(answers), useRef(answers)];

  const choose = (changed: Answer[]): void => {
    latest.current = changed;
    setAnswers(changed);
    setSaving({ busy: true });
    backend.choose(inRoom.number, changed).then(
      () => {
        stored.current = changed;
        if (latest.current === changed) setSaving({});
      },
      (error: unknown) => {
        const failure = failureOf(error);
        if (failure.code === 'too-late') onLate();
        if (latest.current !== changed) return;
        // Text stays to be mended. Anything else shows what will be cast.
        setAnswers(
          changed.map((answer, at) => (answer.type === 'text' ? answer : (stored.current[at] ?? answer))),
        );
        setSaving({ failure });
      },
    );
  };

  const { title } = item;
  const isEmpty = answers.every(isBlank);
  // What is confirmed is what was stored, so that must be what the screen shows.
  const canConfirm = attendee.room.version > 1 && !isEmpty && !saving.busy && !saving.failure;
  return (
    <div class={isLong(title) ? 'voting long' : 'voting'}>
      <Screen title={title} context={labelOf(item)}>
        <Amended scene={scene} item={item} />
        <Prose text={form.description} />
        <Countdown item={inRoom} skew={scene.skew} />
        <Doubts item={item} />
        <Repeated scene={scene} item={item} />
        {ballot?.code ? (
          <Confirmed ballot={ballot} />
        ) : (
          <>
            <AllQuestions
              form={form}
              heading={title}
              answers={answers}
              seed={`${inRoom.id}/${attendee.member}`}
              onAnswers={choose}
            />
            <Refused title={words.refused} failure={saving.failure} />
            <div role="status">
              {!saving.failure && (
                <Notice
                  tone={isEmpty || saving.busy ? 'plain' : 'done'}
                  title={saving.busy ? words.saving : isEmpty ? words.none : words.saved}
                >
                  <p>{isEmpty ? words.blank : words.change}</p>
                </Notice>
              )}
            </div>
            <Refused title={confirming.failed} failure={sealing.failure} />
            <div class="actions">
              {canConfirm && (
                <Confirm
                  {...confirming.ask}
                  onConfirm={() => sealing.run(() => backend.confirm(inRoom.number))}
                >
                  {confirming.ask.text}
                </Confirm>
              )}
              <button type="button" class="quiet" aria-disabled={isEmpty} onClick={() => choose(blanks)}>
                {voterWords.question.clear}
              </button>
            </div>
          </>
        )}
      </Screen>
    </div>
  );
}
