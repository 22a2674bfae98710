import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { mayMoveOn } from '../room/stage.ts';
import { plural } from '../ui/format.ts';
import { LotForm } from './LotForm.tsx';
import { MotionForm } from './MotionForm.tsx';
import type { Chairing } from './useChairOrders.tsx';

/** From this many items left, the chair is told. */
const FEW_ITEMS = 5;

interface Props extends Chairing {
  amends: number | undefined;
  onAmends: (item: number | undefined) => void;
}

/** The next item. It can be typed while another is under way, so both forms stay mounted. */
export function Business(props: Props): VNode {
  const { scene, orders, amends } = props;
  const [isLot, setLot] = useState(false);
  useEffect(() => {
    if (amends !== undefined) setLot(false);
  }, [amends]);
  const { isReady = false, itemsLeft = 0 } = scene.status.seating ?? {};
  const hindrance = (): string | undefined => {
    if (!isReady) return 'You can put it once the room is seated.';
    if (itemsLeft === 0) return 'This seating has used up its items. Call the roll and seat the room again.';
    return mayMoveOn(scene.stage) ? undefined : 'You can put it once the present item is over.';
  };
  const barred = hindrance();
  return (
    <section class="card business" aria-label="Next item">
      <div class="heading">
        <h2>{isLot ? 'Draw lots' : amends === undefined ? 'Put a motion' : 'Put an amendment'}</h2>
        <button type="button" class="quiet" onClick={() => setLot(!isLot)}>
          {isLot ? 'Put a motion instead' : 'Draw lots instead'}
        </button>
      </div>
      <div hidden={isLot}>
        <MotionForm {...props} barred={barred !== undefined} />
      </div>
      <div hidden={!isLot}>
        <LotForm {...props} barred={barred !== undefined} onDrawn={() => setLot(false)} />
      </div>
      {orders.fate('business')}
      {barred && <p class="hint">{barred}</p>}
      {!barred && itemsLeft <= FEW_ITEMS && (
        <p class="hint">After {plural(itemsLeft, 'more item')} the room must be seated again.</p>
      )}
    </section>
  );
}
