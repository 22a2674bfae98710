import type { PollStatus } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SAFE_CROWD } from '../result/exposure.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Field } from '../ui/Field.tsx';
import { plural } from '../ui/format.ts';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { time, zoneHint } from './draft.ts';
import type { Office } from './office.ts';

const MINUTE_MILLIS = 60_000;

/** Closing, extending and cancelling, while a poll runs. */
export function Deadline({ office: { desk }, status }: { office: Office; status: PollStatus }): VNode | null {
  const { id, stage, voters, voted, isBrief, closesAt } = status;
  const [typed, setTyped] = useState('');
  const { busy, failure, run } = useAction();
  // Busy until the status shows it, so that the buttons do not come back for a moment.
  const end = (order: Promise<void>): Promise<never> => order.then(() => new Promise(() => undefined));
  const extend = (event: Event): void => {
    event.preventDefault();
    run(async () => desk.extend(id, time(typed, 'closes')));
  };
  if (stage !== 'open' && stage !== 'scheduled') return null;
  if (busy) return <Busy>Telling the relays…</Busy>;
  return (
    <>
      <div class="actions">
        <Confirm
          label="Close voting now"
          question="Close voting?"
          yes="Close voting"
          onConfirm={() => run(() => end(desk.close(id)))}
        >
          {plural(voters - voted, 'voter has', 'voters have')} not voted. A closed poll cannot be reopened,
          and everyone with a link will see the result.
          {voted > 0 && voted < SAFE_CROWD && ' With so few ballots, it may show how people voted.'}
        </Confirm>
        {isBrief && (
          <button type="button" onClick={() => run(() => desk.extend(id, closesAt + MINUTE_MILLIS))}>
            One more minute
          </button>
        )}
      </div>
      <Refused
        title={
          failure?.code === 'timeout' ? 'Not confirmed. It may still take effect.' : 'Nothing was changed'
        }
        failure={failure}
      />
      <details>
        <summary>Extend or cancel</summary>
        <form noValidate onSubmit={extend}>
          <Field
            type="datetime-local"
            label="New deadline"
            hint={`${zoneHint()} Voters and the record will show the change.`}
            value={typed}
            onChange={setTyped}
          />
          <div class="actions">
            <button type="submit">Extend the deadline</button>
            <Confirm
              label="Cancel the poll"
              question="Cancel this poll for good?"
              yes="Cancel it for good"
              no="Keep it"
              onConfirm={() => run(() => end(desk.cancel(id)))}
            >
              Its {plural(voted, 'ballot')} will not be counted, and every voter’s page will say that you
              cancelled it.
            </Confirm>
          </div>
        </form>
      </details>
    </>
  );
}
