import { type DownloadOptions, downloadRecord } from './archive.ts';
import { Counter, Follower, type PollResult, type PollStatus } from './core.ts';
import { hasCode, OstrakaError } from './errors.ts';
import type { Relays } from './relays.ts';
import { sleep, tell } from './util.ts';

/** Called after each look at the log, with the error if it failed. Looking goes on either way. */
export type Watcher = (status: PollStatus | undefined, error: OstrakaError | undefined) => void;

/** A poll on the log. Everything that it returns has been verified against the network id. */
export class Poll {
  readonly id: string;
  /** @internal */
  readonly follower: Follower;
  readonly #relays: Relays;
  readonly #watchers = new Set<Watcher>();
  #watching: AbortController | undefined;
  #looking: Promise<PollStatus> | undefined;
  #last: PollStatus | undefined;
  #seenAt = 0;

  /** With a ring, that ring's whole ballot list is followed too. */
  constructor(relays: Relays, id: string, ring?: number) {
    this.id = id;
    this.#relays = relays;
    this.follower = new Follower(relays.view, id, ring);
  }

  /** Reads the poll's current state. */
  status(): Promise<PollStatus> {
    this.#looking ??= this.#look().finally(() => {
      this.#looking = undefined;
    });
    return this.#looking;
  }

  /** @internal The last status, for what cannot go out of date. */
  async known(): Promise<PollStatus> {
    return this.#last ?? this.status();
  }

  /** @internal Whether a look has just succeeded, by a clock that runs on while the device sleeps. */
  isCurrent(): boolean {
    return Math.abs(Date.now() - this.#seenAt) <= 3 * this.#relays.info.period;
  }

  /** Looks once a period, whatever it sees, until the returned function is called. */
  watch(watcher: Watcher): () => void {
    this.#watchers.add(watcher);
    if (!this.#watching) {
      this.#watching = new AbortController();
      void this.#keepLooking(AbortSignal.any([this.#watching.signal, this.#relays.signal]));
    }
    return () => {
      this.#watchers.delete(watcher);
      if (this.#watchers.size > 0) return;
      this.#watching?.abort();
      this.#watching = undefined;
    };
  }

  /** Waits until the relays have opened the ballots, then downloads and counts them. It checks no proofs. */
  async result(): Promise<PollResult> {
    for (;;) {
      try {
        if ((await this.status()).stage === 'closed') return await this.#count();
      } catch (error) {
        if (!this.#last || !(error instanceof OstrakaError) || hasCode(error, 'closed')) throw error;
      }
      await sleep(this.#relays.info.period, this.#relays.signal);
    }
  }

  /** Downloads the record, for `verifyRecord` to check. The stage must be `closed`. */
  async record(options: DownloadOptions = {}): Promise<Blob> {
    options.signal?.throwIfAborted();
    if (this.#last?.stage !== 'closed') await this.status();
    return downloadRecord(this.#relays, this.follower, options);
  }

  async #count(): Promise<PollResult> {
    const counter = new Counter(this.follower);
    try {
      await this.#relays.run(counter);
      return counter.result();
    } finally {
      counter.free();
    }
  }

  async #look(): Promise<PollStatus> {
    this.follower.lookAgain();
    await this.#relays.run(this.follower);
    this.#last = this.follower.status();
    this.#seenAt = Date.now();
    return this.#last;
  }

  async #keepLooking(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const beat = sleep(this.#relays.info.period, signal);
      const failure = await this.status().then(
        () => undefined,
        (error: unknown) => {
          if (error instanceof OstrakaError) return error;
          throw error;
        },
      );
      if (!signal.aborted) tell(this.#watchers, this.#last, failure);
      await beat;
    }
  }
}
