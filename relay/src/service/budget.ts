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

  /** Returns how many milliseconds to wait until the spending is affordable, if that is above 0. */
  spend(bytes: number): number {
    const now = performance.now();
    this.#evenAt = Math.max(this.#evenAt, now) + (MESSAGE_BYTES + bytes) / this.#bytesPerMilli;
    return this.#evenAt - now - 2_000;
  }
}
