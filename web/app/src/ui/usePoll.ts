import { proxy } from 'comlink';
import type { PollStatus } from 'ostraka';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import type { Failure } from '../failure.ts';

interface Sight {
  status?: PollStatus | undefined;
  trouble?: Failure | undefined;
}

/** The poll's last verified status, and why the latest look failed if it did. */
export function usePoll(backend: Backend, poll: string): Sight {
  const [sight, setSight] = useState<Sight>({});
  useEffect(() => {
    const see = (status: Sight['status'], trouble: Sight['trouble']): void => setSight({ status, trouble });
    const watching = backend.watch(poll, proxy(see));
    return () => void watching.then((unwatch) => unwatch());
  }, [backend, poll]);
  return sight;
}
