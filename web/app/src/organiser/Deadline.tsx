import type { PollStatus } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SAFE_CROWD } from '../result/exposure.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Field } from '../ui/Field.tsx';
import { figure, plural } from '../ui/format.ts';
import { Busy } from '../ui/Notice.tsx';
import { time, zoneHint } from './draft.ts';
import type { Orders } from './useOrders.tsx';

const MINUTE_MILLIS = 60_000;

/** Closing, extending and cancelling, while a poll runs. */
export function Deadline({ orders, status }: { orders: Orders; status: PollStatus }): VNode | null {
  const { id: poll, stage, voters, voted, isBrief, closesAt, minimum } = status;
  const [typed, setTyped] = useState('');
  const [isEnded, setEnded] = useState(false);
  const end = (type: 'close' | 'cancel', purpose: string): void =>
    orders.run(poll, (give) => give({ type, poll }, purpose).then(() => setEnded(true)));
  const move = (to: () => number): void =>
    orders.run(poll, async (give) => give({ type: 'extend', poll, closesAt: to() }, 'extend the deadline'));
  const extend = (event: Event): void => {
    event.preventDefault();
    move(() => time(typed, 'closes'));
  };
  if (orders.busy || (stage !== 'open' && stage !== 'scheduled')) return orders.fate(poll);
  // Until the status shows it, so that the buttons do not come back for a moment.
  if (isEnded) return <Busy>The relays have confirmed it…</Busy>;
  return (
    <>
      <div class="actions">
        <Confirm
          label="Close voting now"
          question="Close voting?"
          yes="Close voting"
          onConfirm={() => end('close', 'close voting')}
        >
          {plural(voters - voted, 'voter has', 'voters have')} not voted. A closed poll cannot be reopened
          {status.version > 1 && voted < minimum ? (
            <>
              .{' '}
              <strong>
                It has {plural(voted, 'ballot')} and needs {figure(minimum)}, so nothing will be opened and
                there will be no result.
              </strong>
            </>
          ) : (
            <>
              , and everyone with a link will see the result.
              {voted > 0 && voted < SAFE_CROWD && ' With so few ballots, it may show how people voted.'}
            </>
          )}
        </Confirm>
        {isBrief && (
          <button type="button" onClick={() => move(() => closesAt + MINUTE_MILLIS)}>
            One more minute
          </button>
        )}
      </div>
      {orders.fate(poll)}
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
              onConfirm={() => end('cancel', 'cancel the poll')}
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
