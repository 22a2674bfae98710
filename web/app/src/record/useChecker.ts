import { useEffect, useMemo, useState } from 'preact/hooks';
import { type Backend, startBackend } from '../backend.ts';

/** A worker for checking a record, started on first use. A voter's own has too little of the core for that. */
export function useChecker(): { checker: () => Backend; hasCrashed: boolean } {
  const [hasCrashed, setCrashed] = useState(false);
  const { checker, stop } = useMemo(() => {
    let started: ReturnType<typeof startBackend> | undefined;
    return {
      checker(): Backend {
        started ??= startBackend(() => setCrashed(true));
        return started.backend;
      },
      stop: (): void => started?.stop(),
    };
  }, []);
  useEffect(() => stop, []);
  return { checker, hasCrashed };
}
