import type { Draw, DrawInfo, DrawState } from 'ostraka';
import { sleep } from 'ostraka/transport';
import { type Failure, failureOf } from '../failure.ts';

/** Absence is not proved, so a draw that the relays deny is asked for again. */
const RETRY_MILLIS = 5_000;

export interface DrawSight {
  info: DrawInfo;
  state: DrawState | undefined;
  trouble: Failure | undefined;
}

/** Tells what is known of a draw until it is decided, or the returned function is called. */
export function followDraw(draw: Draw, see: (sight: DrawSight) => void): () => void {
  const stopping = new AbortController();
  const { signal } = stopping;
  const onLook = (state: DrawState | undefined, error: unknown): void =>
    see({ info: draw.info, state, trouble: error ? failureOf(error) : undefined });
  const follow = async (): Promise<void> => {
    while (!signal.aborted) {
      try {
        await draw.result({ onLook, signal });
        return;
      } catch (error) {
        if (!signal.aborted) onLook(undefined, error);
      }
      await sleep(RETRY_MILLIS, signal);
    }
  };
  void follow();
  return () => stopping.abort();
}
