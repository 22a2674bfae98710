import { proxy } from 'comlink';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { failureOf } from '../failure.ts';
import type { DrawSight } from '../worker/draws.ts';

/** What has been verified of a draw, and why the latest look failed if it did. */
export function useDraw(backend: Backend, fragment: string): Partial<DrawSight> {
  const [sight, setSight] = useState<Partial<DrawSight>>({});
  useEffect(() => {
    const following = backend
      .followDraw(fragment, proxy(setSight))
      .catch((error: unknown) => setSight({ trouble: failureOf(error) }));
    return () => void following.then((stop) => stop?.());
  }, [backend, fragment]);
  return sight;
}
