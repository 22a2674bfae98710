import { sleep } from './util.ts';

export interface Rate {
  burst: number;
  perSecond: number;
  /** What any spending costs on top of its amount, so that small messages are limited too. */
  overhead?: number;
}

/** It starts full. */
export class TokenBucket {
  readonly #millisEach: number;
  readonly #burstMillis: number;
  readonly #overhead: number;
  /** When all that was spent will have been earned. */
  #evenAt = 0;

  constructor({ burst, perSecond, overhead = 0 }: Rate) {
    this.#millisEach = 1_000 / perSecond;
    this.#burstMillis = burst * this.#millisEach;
    this.#overhead = overhead;
  }

  /** Returns the milliseconds until the spending is affordable. */
  spend(amount: number): number {
    const now = performance.now();
    this.#evenAt = Math.max(this.#evenAt, now) + (this.#overhead + amount) * this.#millisEach;
    return Math.max(0, this.#evenAt - now - this.#burstMillis);
  }

  /** Spends, and waits until that is affordable or the signal aborts. */
  async pace(amount: number, signal?: AbortSignal): Promise<void> {
    const wait = this.spend(amount);
    if (wait > 0) await sleep(wait, signal);
  }

  /** Spends one, if that is affordable now. */
  take(): boolean {
    const before = this.#evenAt;
    if (this.spend(1) === 0) return true;
    this.#evenAt = before;
    return false;
  }
}
