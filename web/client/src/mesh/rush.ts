import { sleep } from '../util.ts';

const LOOK_MILLIS = 250;

/**
 * The time in which a whole room dials at once. On slow devices fixed waits would end dials that were about to succeed,
 * and begin others beside them, until none did. So the waits follow how long dials have taken.
 */
export class Rush {
  readonly #met = new Set<number>();
  readonly #others: number;
  readonly #mostMillis: number;
  #slowest = 0;
  #metAt: number | undefined;

  constructor(others: number, mostMillis: number) {
    this.#others = others;
    this.#mostMillis = mostMillis;
  }

  /** A dial that began then has succeeded. */
  dialled(since: number): void {
    if (this.#met.size < this.#others) this.#slowest = Math.max(this.#slowest, Date.now() - since);
    this.#metAt ??= Date.now();
  }

  /** Only a seat's first link counts, so none can prolong the rush. */
  meet(seat: number): void {
    if (!this.#met.has(seat)) this.#metAt = Date.now();
    this.#met.add(seat);
  }

  /** A wait that is usually this long. */
  patience(usual: number): number {
    return Math.max(usual, Math.min(2 * this.#slowest, this.#mostMillis));
  }

  /** Resolves when every seat has been linked, or no new one for a while. */
  async over(closing: AbortSignal): Promise<void> {
    while (
      !closing.aborted &&
      this.#met.size < this.#others &&
      Date.now() < (this.#metAt ?? 0) + this.patience(0)
    )
      await sleep(LOOK_MILLIS, closing);
  }
}
