import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Failure, failureOf } from '../failure.ts';
import { useAlarm } from '../room/useClock.ts';
import { amendIssued, forgetIssued, forgetOrder, type Issued } from '../storage/organiser.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import type { OrganiserContext } from './context.ts';
import { type GivenOrder, isExpired, isRefusal, type Order } from './order.ts';

/** An order that takes longer is called unconfirmed. */
const USUAL_MILLIS = 10_000;

/**
 * The part of the page that an order came from, which is where its fate is shown. One from an earlier visit is
 * shown at `top`.
 */
export type Spot = string | number;

/** Resolves when the log shows the order. `purpose` completes "Your order to". */
type Give = (order: Order, purpose: string) => Promise<void>;

/** Gives one order at a time, so that pressing again while its fate is unknown does nothing. */
export interface Orders {
  busy: boolean;
  run(spot: Spot, task: (give: Give) => Promise<unknown>): void;
  fate(spot: Spot): VNode | null;
}

/** For the page of one poll, register or meeting. It goes on with an order that an earlier visit left unsettled. */
export function useOrders({ service, owner }: OrganiserContext, { id, order: left }: Issued): Orders {
  const { busy, failure, run } = useAction();
  const [{ spot, given }, setLast] = useState<{ spot: Spot; given?: GivenOrder }>({ spot: 'top' });
  const isShown = useRef(true);
  const lateAt = (given?.givenAt ?? Infinity) + USUAL_MILLIS;
  useAlarm(lateAt);

  const settle = async (spot: Spot, given: GivenOrder): Promise<void> => {
    setLast({ spot, given });
    await service.settle(id, given).catch(async (error: unknown) => {
      if (!isShown.current) throw error;
      await forgetOrder(owner, id, given);
      if (given.order.type === 'put' && isRefusal(failureOf(error)))
        await forgetIssued(owner, given.order.poll);
      throw error;
    });
  };
  useLayoutEffect(() => {
    if (left) run(() => settle('top', left));
    return () => {
      isShown.current = false;
    };
  }, []);

  return {
    busy,
    run: (spot, task) =>
      run(() => {
        setLast({ spot });
        return task(async (order, purpose) => {
          const given = { order, purpose, givenAt: Date.now() };
          await amendIssued(owner, id, { order: given });
          await settle(spot, given);
        });
      }),
    fate(asked) {
      if (asked !== spot) return null;
      const subject = `Your order to ${given?.purpose}`;
      if (busy && Date.now() >= lateAt) return <Unconfirmed subject={subject} />;
      if (busy) return <Busy>Telling the relays…</Busy>;
      if (!given) return <Refused title="That was not done" failure={failure} />;
      return failure ? <Refused title={`${subject} ${verdictOn(failure)}`} failure={failure} /> : null;
    },
  };
}

function verdictOn(failure: Failure): string {
  if (isExpired(failure)) return 'was not done';
  return isRefusal(failure) ? 'was refused' : 'is not confirmed';
}

export function Unconfirmed({ subject }: { subject: string }): VNode {
  return (
    <div role="alert">
      <Notice tone="warning" title={`${subject} is not confirmed yet`}>
        <p>It may have taken effect, or may still. This page finds out by itself, also after a reload.</p>
      </Notice>
    </div>
  );
}
