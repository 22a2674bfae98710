import type { PollStatus, RunoffOptions } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { USUAL_SECONDS } from '../chair/MotionEditor.tsx';
import { explained } from '../failure.ts';
import type { Issued } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Check, Field } from '../ui/Field.tsx';
import { listOf } from '../ui/format.ts';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { useTask } from '../ui/useTask.ts';
import { useTyped } from '../ui/useTyped.ts';
import { splitPrompt } from '../voter/prompt.ts';
import { editorWords, electionWords, sharedWords } from '../words/organiser/index.ts';
import type { DueRunoff, RunoffState } from '../worker/runoffs.ts';
import type { OrganiserContext } from './context.ts';
import { duplicate } from './Duplicate.tsx';
import { newDraft, time, timeZone } from './draft.ts';
import { RollExposure } from './Exposure.tsx';
import { deadlineFault } from './faults.ts';
import { MailProblem } from './MailProblem.tsx';
import { mayGoByMostVotes, runoffTitle } from './runoff-terms.ts';

const words = electionWords.runoff;

interface Props {
  context: OrganiserContext;
  /** Of a poll that is counted or cancelled. */
  status: PollStatus;
  /** Leads to a poll or a draft. */
  go: (place: string) => void;
}

/** Offers the run-off if one is due, or leads to it. */
export function Runoff(props: Props): VNode | null {
  const { context, status, go } = props;
  const [looks, setLooks] = useState(0);
  const { value: state, failure } = useTask<RunoffState>(
    () => context.service.runoffs.review(status.id),
    [status.id, looks],
  );
  const drafting = useAction();
  const look = (): void => setLooks(looks + 1);
  if (failure && status.form.questions.some(({ kind, rule }) => rule && 'seats' in kind)) {
    return (
      <>
        <Refused title={words.unknown} failure={failure} />
        <button type="button" onClick={look}>
          {sharedWords.again}
        </button>
      </>
    );
  }
  if (!state || state.type === 'none') return null;

  const offer = (): VNode => {
    if (state.type === 'made') {
      return (
        <>
          <p>{words.made}</p>
          {state.isKept && (
            <button type="button" onClick={() => go(state.poll)}>
              {words.open}
            </button>
          )}
        </>
      );
    }
    const title = runoffTitle(state.title, state.round, context.limits);
    if (state.register)
      return (
        <RunoffForm
          {...props}
          register={state.register}
          title={title}
          questions={state.questions}
          onDeclined={look}
        />
      );
    const draft = async (): Promise<void> =>
      go(await duplicate(context, status, await context.service.runoffs.formOf(status.id, { title })));
    return (
      <>
        <p>{state.isErased ? words.gone : words.unlinked}</p>
        <Refused title={words.failed} failure={drafting.failure} />
        <button type="button" aria-disabled={drafting.busy} onClick={() => drafting.run(draft)}>
          {words.draft}
        </button>
      </>
    );
  };
  return (
    <section class="card" aria-label={words.title}>
      <h2>{words.title}</h2>
      {offer()}
    </section>
  );
}

interface FormProps extends Props {
  register: Issued;
  title: string;
  questions: DueRunoff['questions'];
  onDeclined: () => void;
}

/** Everything has a default, so one press is enough. */
function RunoffForm({ context, status, register, title, questions, go, onDeclined }: FormProps): VNode {
  const { service, limits } = context;
  const { id, isBrief } = status;
  const [typed, setTyped] = useTyped(`runoff/${id}`, { closesAt: newDraft().closesAt, mostVotes: false });
  const [making, declining] = [useAction(), useAction()];
  const make = async (): Promise<void> => {
    const options: RunoffOptions = { title, mostVotes: typed.mostVotes };
    const when: { seconds: number } | { closesAt: number } = isBrief
      ? { seconds: register.motion?.seconds ?? USUAL_SECONDS }
      : { closesAt: time(typed.closesAt, 'closes') };
    go(
      await explained(service.runoffs.make(id, register, options, when), () =>
        'closesAt' in when ? deadlineFault(when, limits, Date.now()) : undefined,
      ),
    );
  };
  return (
    <>
      <p>
        {words.due} {!isBrief && (register.isMailed ? words.mailed : words.unmailed)}
      </p>
      <p>{words.asks}</p>
      <ul class="points">
        {questions.map(({ prompt, candidates }, at) => (
          <li key={at}>
            <bdi>{splitPrompt(prompt).heading}</bdi> <br />
            <strong dir="auto">{listOf(candidates)}</strong>
          </li>
        ))}
      </ul>
      {!isBrief && (
        <Field
          type="datetime-local"
          label={editorWords.terms.closes}
          hint={sharedWords.zone(timeZone())}
          value={typed.closesAt}
          onChange={(closesAt) => setTyped({ ...typed, closesAt })}
        />
      )}
      {mayGoByMostVotes(status.form) && (
        <Check
          label={words.mostVotes}
          value={typed.mostVotes}
          onChange={(mostVotes) => setTyped({ ...typed, mostVotes })}
        />
      )}
      {typed.mostVotes && <p class="hint">{words.lots}</p>}
      <RollExposure isFolded context={context} issued={register} />
      <Refused title={words.failed} failure={making.failure} />
      <MailProblem refused={words.decline.failed} failure={declining.failure} />
      {making.busy && <Busy>{words.busy}</Busy>}
      <div class="actions">
        <button type="button" class="primary" aria-disabled={making.busy} onClick={() => making.run(make)}>
          {words.hold}
        </button>
        {register.isForRounds && register.isMailed && (
          <Confirm
            label={words.decline.label}
            question={words.decline.question}
            yes={words.decline.yes}
            onConfirm={() => declining.run(() => service.runoffs.finish(register).then(onDeclined))}
          >
            {words.decline.text}
          </Confirm>
        )}
      </div>
    </>
  );
}
