import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { inOrder, latecomers, Members, Presence } from '../room/Presence.tsx';
import { mayMoveOn } from '../room/stage.ts';
import { Check } from '../ui/Field.tsx';
import { figure, plural } from '../ui/format.ts';
import { roomWords } from '../words/index.ts';
import { type Chairing, Order } from './useChairOrders.tsx';

/** Who is here, and seating them. A seating takes only those who answered, so it always follows a roll call. */
export function RollCall(props: Chairing): VNode {
  const { scene, orders } = props;
  const { status } = scene;
  const isDue = latecomers(status).length > 0 || status.seating?.itemsLeft === 0;
  return (
    <Presence scene={scene}>
      {status.isCalled ? (
        <Seating {...props} />
      ) : (
        <>
          <div class="actions">
            <Order orders={orders} spot="roll" primary={isDue} order={{ type: 'call' }}>
              Call the roll to reseat
            </Order>
          </div>
          <p class="hint">
            A roll call shows who is still here, and disturbs no vote. Seat the room again when people have
            come or gone.
          </p>
        </>
      )}
      {orders.fate('roll')}
    </Presence>
  );
}

function Seating({ scene, orders }: Chairing): VNode {
  const { status, stage, names, limits } = scene;
  const [passedOver, setPassedOver] = useState<number[]>([]);
  const chosen = status.present.filter((member) => !passedOver.includes(member));
  const absent = Array.from({ length: status.members }, (_, member) => member).filter(
    (member) => !status.present.includes(member),
  );
  const excess = chosen.length - limits.maxSeats;
  const choose = (member: number, isChosen: boolean): void =>
    setPassedOver(isChosen ? passedOver.filter((other) => other !== member) : [...passedOver, member]);
  return (
    <>
      {absent.length > 0 && (
        <details class="absent">
          <summary>Not checked in: {figure(absent.length)}</summary>
          <Members members={absent} names={names} />
        </details>
      )}
      {status.present.length > limits.minSeats && (
        <details open={status.present.length > limits.maxSeats}>
          <summary>Choose whom to seat</summary>
          <div class="picks">
            {inOrder(status.present, names).map((member) => (
              <Check
                key={member}
                label={roomWords.member(member, names)}
                value={chosen.includes(member)}
                onChange={(isChosen) => choose(member, isChosen)}
              />
            ))}
          </div>
        </details>
      )}
      <div class="actions">
        <Order
          orders={orders}
          spot="roll"
          primary
          barred={chosen.length < limits.minSeats || excess > 0 || !mayMoveOn(stage)}
          order={{ type: 'seat', members: chosen }}
        >
          {chosen.length < limits.minSeats ? 'Seat the room' : `Seat ${plural(chosen.length, 'member')}`}
        </Order>
        {status.present.length > 0 && (
          <Order orders={orders} spot="roll" order={{ type: 'call' }}>
            Call the roll again
          </Order>
        )}
      </div>
      <p class="hint">
        {excess > 0
          ? `A room has at most ${limits.maxSeats} seats. Untick ${figure(excess)} more, who can still watch.`
          : !mayMoveOn(stage)
            ? 'You can seat the room once the present item is over.'
            : chosen.length < Math.min(limits.minSeats, status.present.length)
              ? `Tick at least ${limits.minSeats} members.`
              : 'Only the seated can vote, and more than two thirds of them must stay. If someone has left since checking in, call the roll again first.'}
      </p>
    </>
  );
}
