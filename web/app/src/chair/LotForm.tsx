import type { VNode } from 'preact';
import { objection, refusal } from '../failure.ts';
import { nameOf } from '../meeting/naming.ts';
import { titleFault } from '../organiser/faults.ts';
import { wholeIn } from '../organiser/numbers.ts';
import { Field } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useTyped } from '../ui/useTyped.ts';
import { chairWords } from '../words/organiser/index.ts';
import type { Presiding } from './Business.tsx';

const words = chairWords.lot;
const NEW_LOT = { title: '', entrants: '', winners: '1' };

export function LotForm({
  context,
  scene,
  orders,
  putting,
  drafting,
  barred,
}: Presiding & { barred: boolean }): VNode {
  const [lot, setLot] = useTyped('lot', NEW_LOT);
  const bound = (field: keyof typeof lot) => ({
    value: lot[field],
    onChange: (value: string) => setLot((old) => ({ ...old, [field]: value })),
  });
  const draw = (event: Event): void => {
    event.preventDefault();
    if (barred) return;
    putting.put({
      spot: 'business',
      async make() {
        const entrants = await context.service.entrants(lot.entrants);
        const [title, winners = 0] = [lot.title.trim(), wholeIn(lot.winners)];
        const fault = titleFault(title, context.limits);
        if (fault) throw refusal('invalid-input', 'the lots need a title of one short line', fault);
        if (winners < 1 || winners > entrants.length) throw objection(words.badWinners(entrants.length));
        return { type: 'lot', title, entrants, winners };
      },
      onPut() {
        setLot(NEW_LOT);
        drafting.change({ kind: drafting.draft.question.type === 'yesNo' ? 'motion' : 'election' });
      },
    });
  };
  const present =
    scene.status?.members.flatMap(({ isPresent }, at) => (isPresent ? at : [])) ??
    scene.room?.status.seating?.seats ??
    [];
  return (
    <form noValidate onSubmit={draw}>
      <Field label={words.title} {...bound('title')} />
      <Field
        type="lines"
        secret
        label={words.entrants}
        hint={words.entrantsHint(context.roomLimits.lotEntrants)}
        {...bound('entrants')}
      />
      <button
        type="button"
        class="quiet"
        onClick={() => bound('entrants').onChange(present.map((member) => nameOf(member)).join('\n'))}
      >
        {words.everyone}
      </button>
      <Notice tone="warning">
        <p>{words.public}</p>
      </Notice>
      <Field type="count" label={words.winners} {...bound('winners')} />
      {drafting.draft.kind === 'lot' && putting.engineField}
      <div class="actions">
        <button type="submit" class="primary" aria-disabled={barred || orders.busy}>
          {words.draw}
        </button>
      </div>
    </form>
  );
}
