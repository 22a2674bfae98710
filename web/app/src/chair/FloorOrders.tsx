import type { Remote } from 'comlink';
import type { Chair, ItemBusiness } from 'ostraka';
import type { VNode } from 'preact';
import { useAlarm } from '../room/useClock.ts';
import { type Chairing, Order } from './gavel.tsx';
import { USUAL_SECONDS } from './MotionEditor.tsx';

/** What the chair can do about the item before the meeting. */
export function FloorOrders({
  scene,
  gavel,
  amend,
}: Chairing & { amend: (item: number) => VNode }): VNode | null {
  const { item, stage, status, skew } = scene;
  // An order takes a third of the notice to be logged, and must leave the whole notice.
  const lastCall = (item?.closesAt ?? 0) - (4 * status.notice) / 3 - skew;
  useAlarm(lastCall);
  if (!item) return null;
  const { business } = item;
  const isStuck = stage === 'overdue' || stage === 'stalled';
  const here = { gavel, spot: 'floor' } as const;
  return (
    <>
      <div class="actions">
        {stage === 'voting' && Date.now() < lastCall && (
          <>
            <Order {...here} primary give={(chair) => chair.hasten()}>
              {`Close early, in ${Math.ceil(status.notice / 1_000)} seconds`}
            </Order>
            <Order {...here} give={(chair) => chair.withdraw()}>
              Withdraw
            </Order>
          </>
        )}
        {(isStuck || stage === 'slow') && (
          <Order {...here} primary={isStuck && !status.isCalled} give={(chair) => chair.callRoll()}>
            Call the roll
          </Order>
        )}
        {(stage === 'overdue' || item.fate === 'withdrawn') && (
          <Order {...here} give={(chair) => repeat(chair, business)}>
            Put it again
          </Order>
        )}
        {business.type === 'motion' && stage === 'between' && amend(item.number)}
      </div>
      {gavel.fate('floor')}
    </>
  );
}

export async function repeat(chair: Remote<Chair>, business: ItemBusiness): Promise<void> {
  if (business.type === 'lot') await chair.draw(business);
  if (business.type === 'motion') await chair.put({ ...business, seconds: USUAL_SECONDS });
}
