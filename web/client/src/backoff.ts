/** The pause before trying again, which doubles up to a limit. */
export class Backoff {
  readonly #firstMillis: number;
  readonly #maxMillis: number;
  #millis: number;

  constructor(firstMillis: number, maxMillis: number) {
    this.#firstMillis = firstMillis;
    this.#maxMillis = maxMillis;
    this.#millis = firstMillis;
  }

  get millis(): number {
    return this.#millis;
  }

  /** Doubles the pause, and returns what it was. */
  double(): number {
    const millis = this.#millis;
    this.#millis = Math.min(2 * millis, this.#maxMillis);
    return millis;
  }

  reset(): void {
    this.#millis = this.#firstMillis;
  }
}
