import type { PollStatus } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import type { Backend } from '../backend.ts';
import { Questions } from '../result/Questions.tsx';
import { Countdown } from '../room/Countdown.tsx';
import { isLong, wordingOf } from '../room/wording.ts';
import { Fingerprint } from '../ui/Fingerprint.tsx';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useTask } from '../ui/useTask.ts';
import { resultWords, roomWords } from '../words/index.ts';

interface Props {
  backend: Backend;
  network: string;
  status: PollStatus;
  skew: number;
  children?: ComponentChildren;
}

/** A poll as it stands before a meeting. */
export function PollFloor({ backend, network, status, skew, children }: Props): VNode {
  const { id, form, stage, isBrief, opensAt, closesAt } = status;
  const { value, failure } = useTask(
    async () => (stage === 'closed' ? backend.result(id) : undefined),
    [id, stage],
  );
  const title = wordingOf(form);
  const course = (): VNode => {
    if (stage === 'open' && isBrief) return <Countdown item={{ putAt: opensAt, closesAt }} skew={skew} />;
    if (['scheduled', 'open', 'cancelled'].includes(stage))
      return <p class="lead">{resultWords.turnout.stage(status)}</p>;
    if (failure) return <Refused title={resultWords.failed} failure={failure} />;
    if (!value) return <Busy>{resultWords.turnout.stage({ ...status, stage: 'counting' })}</Busy>;
    return (
      <div class="result outcome">
        <Questions
          form={form}
          tally={value.tally}
          poll={value}
          lots={{ network, round: value.lots.round }}
          heading={title}
        />
      </div>
    );
  };
  return (
    <section class="floor" aria-label={roomWords.floor.name}>
      <h2 dir="auto" class={isLong(title) ? 'long' : undefined}>
        {title}
      </h2>
      {course()}
      <Fingerprint backend={backend} status={status} />
      {children}
    </section>
  );
}
