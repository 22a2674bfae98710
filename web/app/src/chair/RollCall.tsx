import type { VNode } from 'preact';
import { Headcount } from '../meeting/Headcount.tsx';
import { inOrder, nameOf } from '../meeting/naming.ts';
import { isUnderWay } from '../meeting/scene.ts';
import { Check } from '../ui/Field.tsx';
import { useTyped } from '../ui/useTyped.ts';
import { chairWords } from '../words/organiser/index.ts';
import { Names } from './Attendance.tsx';
import { type Chairing, Order } from './chairing.tsx';

const words = chairWords.roll;

/** Who is in a room that stands alone. Its chair seats those who have answered a roll call. */
export function RollCall({ context, scene, orders }: Chairing): VNode | null {
  const [passedOver, setPassedOver] = useTyped<number[]>('seating', []);
  if (!scene.room) return null;
  const [{ id: room, isCalled, present, seating }, { minSeats, maxSeats }] = [
    scene.room.status,
    context.roomLimits,
  ];
  const chosen = present.filter((member) => !passedOver.includes(member));
  const waiting = isCalled ? [] : present.filter((member) => !seating?.seats.includes(member));
  const fits = chosen.length >= minSeats && chosen.length <= maxSeats;
  const choose = (member: number, isChosen: boolean): void =>
    setPassedOver(isChosen ? passedOver.filter((other) => other !== member) : [...passedOver, member]);
  const here = { orders, spot: 'roll' } as const;
  return (
    <Headcount scene={scene}>
      <Names members={isCalled || !seating ? present : seating.seats} names={scene.names} />
      {waiting.length > 0 && (
        <>
          <h3>{words.waiting(waiting.length)}</h3>
          <Names members={waiting} names={scene.names} />
        </>
      )}
      {isCalled && present.length > maxSeats && (
        <fieldset class="picks" aria-label={words.pick}>
          {inOrder(present, scene.names).map((member) => (
            <Check
              key={member}
              label={nameOf(member, scene.names)}
              value={chosen.includes(member)}
              onChange={(isChosen) => choose(member, isChosen)}
            />
          ))}
        </fieldset>
      )}
      <div class="actions">
        {isCalled && (
          <Order
            {...here}
            primary
            barred={!fits || isUnderWay(scene.floor)}
            direction={{ type: 'room', room, order: { type: 'seat', members: chosen } }}
          >
            {words.connect(chosen.length)}
          </Order>
        )}
        <Order {...here} direction={{ type: 'room', room, order: { type: 'call' } }}>
          {words.call}
        </Order>
      </div>
      <p class="hint">{isCalled && !fits ? words.size(minSeats, maxSeats) : words.hint}</p>
      {orders.fate('roll')}
    </Headcount>
  );
}
