import type { ChairOrder } from 'ostraka';
import type { VNode } from 'preact';
import type { Scene } from '../meeting/scene.ts';
import type { OrganiserContext } from '../organiser/context.ts';
import { quorumIn } from '../organiser/numbers.ts';
import type { Purpose } from '../organiser/order.ts';
import { type Orders, type Spot, useOrders } from '../organiser/useOrders.tsx';
import type { Issued } from '../storage/organiser.ts';
import type { Direction } from '../worker/chairing.ts';

const PURPOSES: Record<Exclude<Direction['type'], 'room'> | ChairOrder['type'], Purpose> = {
  arrange: 'update the meeting',
  open: 'open the meeting',
  mark: 'record the attendance',
  grant: 'record the proxy',
  revoke: 'end the proxy',
  motion: 'put the motion',
  lot: 'draw the lots',
  hands: 'minute it',
  note: 'minute it',
  adjourn: 'adjourn',
  call: 'call the roll',
  seat: 'seat the room',
  put: 'put the motion',
  draw: 'draw the lots',
  hasten: 'close the vote early',
  withdraw: 'withdraw the motion',
};

/** Resolves when the log shows it. */
export type Direct = (direction: Direction) => Promise<void>;

/** Gives the chair's orders one at a time, since each builds on the last. */
export interface ChairOrders extends Orders {
  direct(spot: Spot, task: (direct: Direct) => Promise<unknown>): void;
}

/** What every part of the chair's page works with. */
export interface Chairing {
  context: OrganiserContext;
  issued: Issued;
  scene: Scene;
  orders: ChairOrders;
  /** Called when what this browser keeps of the meeting has changed. */
  onChanged: () => void;
}

export function useChairOrders(context: OrganiserContext, issued: Issued): ChairOrders {
  const orders = useOrders(context, issued);
  return {
    ...orders,
    direct: (spot, task) =>
      orders.run(spot, (give) =>
        task(async (asked) => {
          const direction = issued.meeting ? asked : inOwnRoom(issued, asked);
          const { type } = direction.type === 'room' ? direction.order : direction;
          await give(await context.service.meetings.prepare(issued.id, direction), PURPOSES[type]);
        }),
      ),
  };
}

/** A room that stands alone takes its orders itself. Its quorum is a number of ballots, which each motion states. */
function inOwnRoom({ id: room, motion }: Issued, direction: Direction): Direction {
  if (direction.type === 'adjourn') return { type: 'room', room, order: { type: 'adjourn' } };
  if (direction.type === 'lot') {
    const { title, entrants, winners } = direction;
    return { type: 'room', room, order: { type: 'draw', title, entrants, winners } };
  }
  if (direction.type !== 'motion') return direction;
  const { form, seconds, follows, opensRegardless } = direction;
  const [amends, quorum] = [
    follows?.kind === 'amendment' ? follows.of : undefined,
    quorumIn(motion?.quorum ?? ''),
  ];
  return { type: 'room', room, order: { type: 'put', form, seconds, quorum, amends, opensRegardless } };
}

interface OrderProps {
  orders: ChairOrders;
  spot: Spot;
  direction: Direction;
  primary?: boolean;
  /** Shown, but not yet allowed. */
  barred?: boolean;
  children: string;
}

export function Order({ orders, spot, direction, primary, barred, children }: OrderProps): VNode {
  return (
    <button
      type="button"
      class={primary ? 'primary' : undefined}
      aria-disabled={orders.busy || barred}
      onClick={() => !barred && orders.direct(spot, (direct) => direct(direction))}
    >
      {children}
    </button>
  );
}
