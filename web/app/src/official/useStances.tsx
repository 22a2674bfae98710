import type { MeasureProgress } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useLasting } from '../meeting/useClock.ts';
import { isRefusal } from '../organiser/order.ts';
import { Unconfirmed } from '../organiser/useOrders.tsx';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { officialWords, pollWords } from '../words/organiser/index.ts';

const words = officialWords.stance;

const USUAL_MILLIS = 10_000;

/** Sends one agreement, proposal or withdrawal at a time. Nothing is kept: after a reload the log shows what it took. */
export interface Stances {
  busy: boolean;
  /** `done` says what it did, unless that was to decide the measure. */
  run(task: () => Promise<MeasureProgress | undefined> | Promise<void>, done: string): void;
  fate: VNode;
}

export function useStances(look: () => Promise<void>): Stances {
  const { busy, failure, run } = useAction();
  const [done, setDone] = useState('');
  const isLate = useLasting(busy, USUAL_MILLIS);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (busy || failure) element.current?.scrollIntoView({ block: 'nearest' });
  }, [busy, failure]);
  return {
    busy,
    run: (task, text) =>
      run(async () => {
        setDone('');
        const progress = await task();
        await look();
        setDone(progress && progress.missing === 0 ? words.decided : text);
      }),
    fate: (
      <div ref={element}>
        {busy && (isLate ? <Unconfirmed title={words.late} /> : <Busy>{pollWords.orders.busy}</Busy>)}
        <Refused
          title={failure && isRefusal(failure) ? pollWords.orders.notGiven : words.unconfirmed}
          failure={failure}
        />
        {done && (
          <Notice tone="done">
            <p>{done}</p>
          </Notice>
        )}
      </div>
    ),
  };
}
