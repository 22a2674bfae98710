import { setImmediate } from 'node:timers/promises';
import { sleep } from 'ostraka/transport';

/** What any message costs on top of its length, so that small ones are limited too. */
const MESSAGE_BYTES = 4_096;

/** A token bucket for one connection, which holds two seconds' worth. */
export class Budget {
  readonly #bytesPerMilli: number;
  /** When all that was spent will have been earned. */
  #evenAt = 0;

  constructor(bytesPerSecond: number) {
    this.#bytesPerMilli = bytesPerSecond / 1_000;
  }

  /** Waits until the spending is affordable, and always lets other connections have a turn. */
  async spend(bytes: number): Promise<void> {
    const now = performance.now();
    this.#evenAt = Math.max(this.#evenAt, now) + (MESSAGE_BYTES + bytes) / this.#bytesPerMilli;
    const wait = this.#evenAt - now - 2_000;
    await (wait > 0 ? sleep(wait) : setImmediate());
  }
}
