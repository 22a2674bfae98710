import { proxy } from 'comlink';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { type Backend, startBackend } from '../backend.ts';

interface Whole {
  /** Once it is connected. */
  whole: Backend | undefined;
  start(): Promise<Backend>;
  hasCrashed: boolean;
}

/** A second worker, with the whole core, started on first use. A member's own has too little for rooms and minutes. */
export function useWhole(own: Backend, register: string, isNeeded: boolean): Whole {
  const [state, setState] = useState<{ whole?: Backend; hasCrashed?: boolean }>({});
  const { start, stop } = useMemo(() => {
    const crash = (): void => setState({ hasCrashed: true });
    let worker: ReturnType<typeof startBackend> | undefined;
    let connecting: Promise<void> | undefined;
    const connect = async ({ backend }: ReturnType<typeof startBackend>): Promise<void> => {
      const fragment = await own.publicFragment('register', register);
      await backend.connect(
        fragment,
        new URL('.', location.href).href,
        proxy(() => undefined),
      );
      setState({ whole: backend });
    };
    return {
      async start(): Promise<Backend> {
        worker ??= startBackend(crash);
        connecting ??= connect(worker);
        connecting.catch(crash);
        await connecting;
        return worker.backend;
      },
      stop: (): void => worker?.stop(),
    };
  }, []);
  useEffect(() => stop, []);
  useEffect(() => void (isNeeded && start().catch(() => undefined)), [isNeeded]);
  return { whole: state.whole, start, hasCrashed: state.hasCrashed ?? false };
}
