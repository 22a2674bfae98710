/** The list of counting methods. */
import type { Method } from 'ostraka';
import { schulze } from './schulze.tsx';
import { stages } from './stages.tsx';
import { totals } from './totals.tsx';
import type { MethodView } from './view.ts';

const METHODS: { [M in Method]: MethodView<M> } = {
  plurality: totals,
  approval: totals,
  irv: stages,
  stv: stages,
  schulze,
  schulzeSkipUnranked: schulze,
};

export function methodView<M extends Method>(method: M): MethodView<M> {
  return METHODS[method];
}
