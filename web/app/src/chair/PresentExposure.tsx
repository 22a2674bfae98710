import type { VNode } from 'preact';
import { nameOf } from '../meeting/naming.ts';
import { FoldedExposure, isAnyone, useCheck } from '../organiser/Exposure.tsx';
import type { Exposed } from '../worker/exposures.ts';
import type { Chairing } from './chairing.tsx';

type Weighed = { name: string; weight: number }[];

/** Whom exact totals would give away, among those who would vote now. */
export function PresentExposure({ context, scene: { status, names } }: Chairing): VNode | null {
  const { members = [], proxies = [] } = status ?? {};
  const givers = proxies
    .filter(({ state, holder }) => state === 'inForce' && members[holder]?.hasDevice)
    .map(({ giver }) => giver);
  const people = members.flatMap(({ hasDevice, weight }, at) =>
    hasDevice || givers.includes(at) ? { name: nameOf(at, names), weight } : [],
  );
  return people.length < context.limits.minVoters ? null : (
    <Check key={JSON.stringify(people)} context={context} people={people} />
  );
}

function Check({ context, people }: Pick<Chairing, 'context'> & { people: Weighed }): VNode | null {
  const exposed = useCheck<Exposed>(() => context.service.meetings.exposed(people)).value;
  return exposed && isAnyone(exposed) ? <FoldedExposure {...exposed} /> : null;
}
