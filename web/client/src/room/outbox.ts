import type { Journal, JournalChange } from './seat-store.ts';

/** Holds back what a seat sends until every write before it is durable. Writes are grouped. */
export class Outbox {
  readonly #journal: Journal;
  readonly #fail: (error: unknown) => void;
  #changes: JournalChange[] = [];
  #held: (() => void)[] = [];
  #isFlushing = false;

  /** After a failed write nothing leaves again. */
  constructor(journal: Journal, fail: (error: unknown) => void) {
    this.#journal = journal;
    this.#fail = fail;
  }

  /** One step's writes, and what is to follow them. */
  push(changes: JournalChange[], sends: (() => void)[]): void {
    this.#changes.push(...changes);
    this.#held.push(...sends);
    if (!this.#isFlushing) this.#flush().catch(this.#fail);
  }

  async #flush(): Promise<void> {
    this.#isFlushing = true;
    while (this.#changes.length + this.#held.length > 0) {
      const [changes, held] = [this.#changes, this.#held];
      [this.#changes, this.#held] = [[], []];
      if (changes.length > 0) await this.#journal.write(changes);
      for (const send of held) send();
    }
    this.#isFlushing = false;
  }
}
