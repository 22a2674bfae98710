import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { whole } from '../organiser/draft.ts';
import { Field } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { roomWords } from '../words/index.ts';
import type { Chairing } from './useChairOrders.tsx';

const NEW_LOT = { title: '', entrants: '', winners: '1' };

export function LotForm({
  context,
  scene,
  orders,
  barred,
  onDrawn,
}: Chairing & { barred: boolean; onDrawn: () => void }): VNode {
  const [lot, setLot] = useState(NEW_LOT);
  const bound = (field: keyof typeof lot) => ({
    value: lot[field],
    onChange: (value: string) => setLot((old) => ({ ...old, [field]: value })),
  });
  const { lotEntrants } = scene.limits;
  const draw = (event: Event): void => {
    event.preventDefault();
    if (barred) return;
    orders.run('business', async (give) => {
      const entrants = await context.service.entrants(lot.entrants);
      const winners = whole(
        lot.winners,
        `Give a number of winners from 1 to ${entrants.length}.`,
        lotEntrants,
      );
      await give({ type: 'draw', title: lot.title.trim(), entrants, winners });
      setLot(NEW_LOT);
      onDrawn();
    });
  };
  const seats = (scene.status.seating?.seats ?? []).map((member) => roomWords.member(member));
  return (
    <form noValidate onSubmit={draw}>
      <Field label="What the lots are for" {...bound('title')} />
      <Field
        type="lines"
        secret
        label="Entrants"
        hint={`One on each line, up to ${lotEntrants}.`}
        {...bound('entrants')}
      />
      <button type="button" class="quiet" onClick={() => bound('entrants').onChange(seats.join('\n'))}>
        Enter everyone seated, by member number
      </button>
      <Notice tone="warning">
        <p>
          The entrants’ names go on the public log, and stay there. Use numbers or initials if that matters.
        </p>
      </Notice>
      <div class="submit">
        <Field type="count" label="Number to draw" {...bound('winners')} />
        <button type="submit" class="primary" aria-disabled={barred || orders.busy}>
          Draw the lots
        </button>
      </div>
    </form>
  );
}
