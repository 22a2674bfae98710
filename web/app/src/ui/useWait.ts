import { useMemo } from 'preact/hooks';
import { useAlarm } from '../meeting/useClock.ts';

/** What is due may come this much later without being held up. */
const GRACE_MILLIS = 5_000;

/**
 * What is left of a wait that was reckoned from the log. It runs down even if the log stands still, and gives
 * nothing once it is overdue.
 */
export function useWait(millis: number): number | undefined {
  const due = useMemo(() => Date.now() + millis, [millis]);
  const left = due - Date.now();
  const isOverdue = left < -GRACE_MILLIS;
  useAlarm(isOverdue ? Infinity : due - 1_000 * (Math.ceil(left / 1_000) - 1));
  return isOverdue ? undefined : Math.max(0, left);
}
