import { proxy } from 'comlink';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import type { PollSummary, RegisterSight } from '../worker/registers.ts';

/** How long after its close a motion is still what a meeting looks at. */
const MOTION_MILLIS = 3_600_000;

/** `current` is the poll that a page shows unless another is chosen. */
export function useRegister(
  backend: Backend,
  register: string,
): RegisterSight & { current: PollSummary | undefined } {
  const [sight, setSight] = useState<RegisterSight>({ polls: [], skew: 0 });
  useEffect(() => {
    const watching = backend.watchRegister(register, proxy(setSight));
    return () => void watching.then((unwatch) => unwatch());
  }, [backend, register]);
  const isCurrent = ({ isBrief, stage, closesAt }: PollSummary): boolean =>
    isBrief ? Date.now() + sight.skew < closesAt + MOTION_MILLIS : stage === 'open';
  return { ...sight, current: sight.polls.findLast(isCurrent) ?? sight.polls.at(-1) };
}
