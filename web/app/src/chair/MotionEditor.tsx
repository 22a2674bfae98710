import type { Form } from 'ostraka';
import type { VNode } from 'preact';
import { explained, objection } from '../failure.ts';
import { formOf } from '../meeting/wording.ts';
import { type DraftQuestion, questionOf } from '../organiser/draft.ts';
import { formFault } from '../organiser/faults.ts';
import { KindFields } from '../organiser/KindFields.tsx';
import { QuorumField } from '../organiser/RuleFields.tsx';
import { amendMeeting } from '../storage/meetings.ts';
import { amendIssued, type Issued } from '../storage/organiser.ts';
import { Field, Select } from '../ui/Field.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { chairWords, electionWords, weightWords } from '../words/organiser/index.ts';
import { duration } from '../words/organiser/time.ts';
import type { Presiding } from './Business.tsx';
import { PresentExposure } from './PresentExposure.tsx';

const words = chairWords.motion;
export const USUAL_SECONDS = 60;
const DURATIONS = [30, USUAL_SECONDS, 120, 300, 600, 1_800];

/** The time to vote that the chair chose last. */
export const secondsIn = ({ motion }: Issued): number =>
  Math.max(motion?.seconds ?? USUAL_SECONDS, ...DURATIONS.slice(0, 1));

/** Type and press Enter. Everything else has a default, and the time stays for the next motion. */
export function MotionEditor({
  barred,
  isWeighted,
  ...props
}: Presiding & { barred: boolean; isWeighted: boolean }): VNode {
  const { context, issued, scene, orders, putting, drafting, onChanged } = props;
  const { kind, question, text, amends, agenda, isQuoting } = drafting.draft;
  const { backend, limits, owner, meetingLimits } = context;
  const [version, seconds, saving] = [
    scene.status ? 2 : (scene.room?.status.version ?? 2),
    secondsIn(issued),
    useAction(),
  ];
  const change = (changes: Partial<DraftQuestion>): void =>
    drafting.change({ question: { ...question, ...changes } });
  const keep = (changes: Partial<Issued['motion']>): void =>
    // If storage fails, so does the order, which says so.
    void amendIssued(owner, issued.id, {
      motion: { seconds, quorum: '', ...issued.motion, ...changes },
    }).then(onChanged, () => undefined);

  const checked = async (): Promise<Form> => {
    if (!question.prompt.trim()) throw objection(words.empty);
    const form = formOf(
      questionOf(isWeighted ? question : { ...question, by: 'weight' }, 0),
      limits.titleChars,
      text,
    );
    const asked = { ...form, weighted: isWeighted };
    await explained(backend.checkAnswers(asked), () => formFault(asked, limits, version));
    return form;
  };
  const store = async (form: Form): Promise<void> => {
    if (agenda === undefined && (issued.meeting?.agenda.length ?? 0) >= meetingLimits.items)
      throw objection(chairWords.agenda.full(meetingLimits.items));
    await amendMeeting(owner, issued.id, (kept) => ({
      agenda: kept.agenda.toSpliced(agenda ?? kept.agenda.length, 1, form),
    }));
    onChanged();
  };
  const prepare = (): void => saving.run(() => checked().then(store).then(drafting.clear));
  const put = (): void =>
    putting.put({
      spot: 'business',
      async make() {
        const form = await checked();
        // The agenda knows an item by its wording, which may have been amended.
        if (agenda !== undefined) await store(form);
        return {
          type: 'motion',
          form,
          seconds,
          follows: amends === undefined ? undefined : { kind: 'amendment', of: amends },
        };
      },
      onPut: drafting.clear,
    });
  const isEarly = scene.stage === 'convened';
  const submit = (event: Event): void => {
    event.preventDefault();
    if (isEarly) prepare();
    else if (!barred) put();
  };
  const textField = (
    <Field
      type="lines"
      label={electionWords.texts.motion}
      hint={electionWords.texts.markup}
      value={text}
      onChange={(text) => drafting.change({ text })}
    />
  );
  const fields = (
    <>
      {version > 1 && !isQuoting && textField}
      <KindFields {...{ isWeighted, limits, version, question }} onChange={change} />
      {!scene.status && (
        <QuorumField value={issued.motion?.quorum ?? ''} onChange={(quorum) => keep({ quorum })} />
      )}
    </>
  );
  const isUsual = question.type === 'yesNo' && question.majority === 'simple' && (isQuoting || !text.trim());
  const adding = agenda === undefined ? chairWords.agenda.add : chairWords.agenda.save;
  return (
    <form noValidate onSubmit={submit}>
      <Field
        label={kind === 'election' ? words.election : words.label}
        hint={words.hint}
        value={question.prompt}
        onChange={(prompt) => change({ prompt })}
      />
      {isQuoting && textField}
      {kind === 'election' ? (
        <KindFields {...{ isWeighted, limits, version, question }} onChange={change} />
      ) : (
        <details>
          <summary>
            {isUsual ? words.usual : words.unusual}
            {isWeighted && question.majority !== 'none' && weightWords.motion.by[question.by]}
          </summary>
          {fields}
        </details>
      )}
      {!isEarly && (
        <>
          {isWeighted && <PresentExposure {...props} />}
          <div class="terms">
            <Select
              label={words.time}
              value={`${seconds}`}
              choices={DURATIONS.map((each) => [`${each}`, duration(each)])}
              onChange={(chosen) => keep({ seconds: Number(chosen) })}
            />
            {putting.engineField}
          </div>
        </>
      )}
      <Refused title={chairWords.agenda.failed} failure={saving.failure} />
      <div class="actions">
        <button type="submit" class="primary" aria-disabled={isEarly ? saving.busy : barred || orders.busy}>
          {isEarly ? adding : words.put}
        </button>
        {!isEarly && issued.meeting && amends === undefined && (
          <button type="button" aria-disabled={saving.busy} onClick={prepare}>
            {adding}
          </button>
        )}
      </div>
    </form>
  );
}
