import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Failure, failureOf } from '../failure.ts';
import { useAlarm } from '../meeting/useClock.ts';
import { amendIssued, forgetIssued, forgetOrder, type Issued } from '../storage/organiser.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { pollWords } from '../words/organiser/index.ts';
import type { OrganiserContext } from './context.ts';
import { type GivenOrder, isExpired, isRefusal, type Order, type Purpose } from './order.ts';

const words = pollWords.orders;

/** An order that takes longer is called unconfirmed. */
const USUAL_MILLIS = 10_000;

/**
 * The part of the page that an order came from, which is where its fate is shown. One from an earlier visit is
 * shown at `top`.
 */
export type Spot = string | number;

/** Resolves when the log shows the order. */
type Give = (order: Order, purpose: Purpose) => Promise<void>;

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
      const purpose = given ? pollWords.purposes[given.purpose] : '';
      if (busy && Date.now() >= lateAt) return <Unconfirmed title={words.late(purpose)} />;
      if (busy) return <Busy>{words.busy}</Busy>;
      if (!given) return <Refused title={words.notGiven} failure={failure} />;
      return failure ? <Refused title={words[verdictOn(failure)](purpose)} failure={failure} /> : null;
    },
  };
}

function verdictOn(failure: Failure): 'expired' | 'refused' | 'unconfirmed' {
  if (isExpired(failure)) return 'expired';
  return isRefusal(failure) ? 'refused' : 'unconfirmed';
}

export function Unconfirmed({ title }: { title: string }): VNode {
  return (
    <div role="alert">
      <Notice tone="warning" title={title}>
        <p>{words.lateText}</p>
      </Notice>
    </div>
  );
}
