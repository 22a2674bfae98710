import { proxy } from 'comlink';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Backend, startBackend } from './backend.ts';
import { type Failure, failureOf } from './failure.ts';
import { keepPages } from './offline/keep.ts';
import { warmFormats } from './ui/format.ts';
import { Crashed, Waiting } from './ui/Problem.tsx';

interface Props<T> {
  /** Connects the worker to a network, once. `from` is the address of the pages. */
  open: (backend: Backend, from: string, onTrouble: (trouble: Failure) => void) => Promise<T>;
  /** Whether the page has more to fetch first, and calls `keepPages` itself. */
  keepsLater?: (opened: T) => boolean;
  children: (backend: Backend, opened: T) => VNode;
}

/** Gives a page a worker of its own, and stands in for the page until that is connected. */
export function Connected<T>({ open, keepsLater, children }: Props<T>): VNode {
  const [session, setSession] = useState<{ backend: Backend; opened: T }>();
  const [failure, setFailure] = useState<Failure>();
  const [crashed, setCrashed] = useState(false);

  useEffect(() => {
    const { backend, stop } = startBackend(() => setCrashed(true));
    open(backend, new URL('.', location.href).href, proxy(setFailure)).then(
      (opened) => {
        setSession({ backend, opened });
        if (!keepsLater?.(opened)) keepPages();
      },
      (error: unknown) => setFailure(failureOf(error)),
    );
    warmFormats();
    return stop;
  }, []);

  return (
    <>
      {crashed && <Crashed />}
      {session ? children(session.backend, session.opened) : !crashed && <Waiting failure={failure} />}
    </>
  );
}
