import { setMaxListeners } from '@libp2p/interface';

/** Runs a few jobs at a time. A slow one gives up its turn, so that absent seats do not hold up the rest. */
export class Turns {
  readonly #waiting: (() => void)[] = [];
  readonly #turnMillis: () => number;
  #free: number;

  constructor({ atOnce, turnMillis }: { atOnce: number; turnMillis: () => number }) {
    this.#free = atOnce;
    this.#turnMillis = turnMillis;
  }

  async run<T>(job: () => Promise<T>): Promise<T> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    const turn = Promise.withResolvers<void>();
    const timer = setTimeout(turn.resolve, this.#turnMillis());
    void turn.promise.then(() => {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free++;
    });
    try {
      return await job();
    } finally {
      clearTimeout(timer);
      turn.resolve();
    }
  }
}

/** Runs the job with a signal that aborts after the time, or with `closing`. */
export async function within<T>(
  millis: number,
  closing: AbortSignal,
  job: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  closing.throwIfAborted();
  const limit = controller();
  const abort = (): void => limit.abort();
  const timer = setTimeout(abort, millis);
  closing.addEventListener('abort', abort);
  try {
    return await job(limit.signal);
  } finally {
    clearTimeout(timer);
    closing.removeEventListener('abort', abort);
  }
}

/** One whose signal may have any number of listeners without a warning from Node. */
export function controller(): AbortController {
  const made = new AbortController();
  setMaxListeners(Number.POSITIVE_INFINITY, made.signal);
  return made;
}
