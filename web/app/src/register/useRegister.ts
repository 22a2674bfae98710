import { proxy } from 'comlink';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import type { PollSummary, RegisterSight } from '../worker/registers.ts';
import { beforeMeeting } from './current.ts';

/** `current` is the poll that is before the meeting. */
export function useRegister(
  backend: Backend,
  register: string,
): RegisterSight & { current: PollSummary | undefined } {
  const [sight, setSight] = useState<RegisterSight>({ polls: [], skew: 0 });
  useEffect(() => {
    const watching = backend.watchRegister(register, proxy(setSight));
    return () => void watching.then((unwatch) => unwatch());
  }, [backend, register]);
  return { ...sight, current: beforeMeeting(sight.polls, Date.now() + sight.skew) };
}
