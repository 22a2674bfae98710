export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** For text already known to be hex. */
export function fromHex(hex: string): Uint8Array {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

export function randomHex(bytes: number): string {
  return toHex(crypto.getRandomValues(new Uint8Array(bytes)));
}

/** Resolves after the time, or as soon as a signal aborts. */
export function sleep(millis: number, ...signals: (AbortSignal | undefined)[]): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      for (const signal of signals) signal?.removeEventListener('abort', done);
      resolve();
    };
    const timer = setTimeout(done, signals.some((signal) => signal?.aborted) ? 0 : millis);
    for (const signal of signals) signal?.addEventListener('abort', done);
  });
}

/** A machine's wake-ups. Each fires once, and never before its time by `clock`. */
export class Alarms {
  readonly #timers = new Set<ReturnType<typeof setTimeout>>();
  readonly #clock: () => number;
  readonly #ring: () => void;

  constructor(clock: () => number, ring: () => void) {
    this.#clock = clock;
    this.#ring = ring;
  }

  set(at: number): void {
    // Short waits, so that a clock that is set forward is noticed.
    const timer = setTimeout(
      () => {
        this.#timers.delete(timer);
        if (this.#clock() < at) this.set(at);
        else this.#ring();
      },
      Math.min(Math.max(0, at - this.#clock()), 60_000),
    );
    this.#timers.add(timer);
  }

  clear(): void {
    for (const timer of this.#timers) clearTimeout(timer);
    this.#timers.clear();
  }
}

/** Calls each listener. One that throws is reported as an uncaught error, and the rest still hear. */
export function tell<Args extends unknown[]>(
  listeners: Iterable<(...args: Args) => void>,
  ...args: Args
): void {
  for (const listener of [...listeners]) {
    try {
      listener(...args);
    } catch (error) {
      queueMicrotask(() => {
        throw error;
      });
    }
  }
}

export function aborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) =>
    signal.aborted ? resolve() : signal.addEventListener('abort', () => resolve()),
  );
}

/** Runs the task after the events that are waiting. Browsers hold timers back, above all in hidden tabs. */
export const soon: (task: () => void) => void = globalThis.setImmediate ?? byMessage();

function byMessage(): (task: () => void) => void {
  const tasks: (() => void)[] = [];
  let channel: MessageChannel | undefined;
  return (task) => {
    if (!channel) {
      channel = new MessageChannel();
      channel.port1.onmessage = () => tasks.shift()?.();
    }
    tasks.push(task);
    channel.port2.postMessage(0);
  };
}
