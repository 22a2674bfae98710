import { type DownloadOptions, downloadRecord } from './archive.ts';
import {
  Counter,
  FingerprintFetch,
  type Form,
  PollFollower,
  type PollResult,
  type PollStatus,
  StatementsFetch,
} from './core.ts';
import { hasCode, OstrakaError } from './errors.ts';
import { fingerprintWords } from './fingerprint.ts';
import type { Relays } from './relays.ts';
import { sleep } from './util.ts';
import { Watched, type WatcherOf } from './watch.ts';

/** Of a ballot in its ring's list. A key in the ring has half as many. */
const ENTRY_BYTES = 64;

export type PollWatcher = WatcherOf<PollStatus>;

/** A poll on the log. Everything that it returns has been verified against the network id. */
export class Poll {
  readonly id: string;
  /** @internal */
  readonly follower: PollFollower;
  readonly #relays: Relays;
  readonly #watched: Watched<PollStatus>;
  readonly #listBytes: number;
  #fingerprint: Uint16Array | undefined;
  #wholeForm: Promise<Form> | undefined;

  /** With a ring, that ring's whole ballot list is followed too. `ringSize` need only be roughly right. */
  constructor(relays: Relays, id: string, ring?: number, ringSize = 0) {
    this.id = id;
    this.#relays = relays;
    this.#listBytes = ENTRY_BYTES * ringSize;
    this.follower = new PollFollower(relays.view, id, ring);
    this.#watched = new Watched(
      () => this.#look(),
      () => this.follower.beat(),
      relays.signal,
    );
  }

  /** Reads the poll's current state. */
  status(): Promise<PollStatus> {
    return this.#watched.look();
  }

  /** @internal The last status, for what cannot go out of date. */
  async known(): Promise<PollStatus> {
    return this.#watched.last ?? this.status();
  }

  /** @internal The last status while somebody watches, and otherwise a new one if the relays answer. */
  async recent(): Promise<PollStatus> {
    if (this.#watched.isWatched) return this.known();
    return this.status().catch((error: unknown) => this.#watched.last ?? Promise.reject(error));
  }

  /** @internal As `status`, but a poll that has ended is not read again. */
  async latest(): Promise<PollStatus> {
    const { last } = this.#watched;
    return last?.stage === 'closed' || last?.stage === 'cancelled' ? last : this.status();
  }

  /**
   * Six words that nobody could choose, since they depend on the beacon's round after the poll was logged. It
   * waits for that round. A poll of version 1 has none.
   */
  async fingerprint(): Promise<string | undefined> {
    if ((await this.known()).version === 1) return undefined;
    this.#fingerprint ??= await this.#fetchFingerprint();
    return fingerprintWords(this.#fingerprint);
  }

  /**
   * The form with its long statements, which a status lacks. They are fetched once and all together, so that no relay
   * learns which is wanted. For the same reason, call it when a reader opens any statement, even a short one.
   */
  wholeForm(): Promise<Form> {
    this.#wholeForm ??= this.#fetchStatements().catch((error: unknown) => {
      this.#wholeForm = undefined;
      throw error;
    });
    return this.#wholeForm;
  }

  /** Of all links that are valid now, the lightest first. Empty with equal votes. */
  async weights(): Promise<number[]> {
    await this.latest();
    return [...this.follower.weights()];
  }

  /** @internal Whether a look has just succeeded, by a clock that runs on while the device sleeps. */
  isCurrent(): boolean {
    return Math.abs(Date.now() - this.#watched.seenAt) <= 3 * this.#relays.info.period;
  }

  /** Looks once a period, or at a motion at least once a second, until the returned function is called. */
  watch(watcher: PollWatcher): () => void {
    return this.#watched.watch(watcher);
  }

  /** Waits until the relays have opened the ballots, then downloads and counts them. It checks no proofs. */
  async result(): Promise<PollResult> {
    for (;;) {
      try {
        const { stage } = await this.status();
        if (stage === 'cancelled') throw new OstrakaError('cancelled', 'the poll was cancelled');
        if (stage === 'closed') return await this.#count();
      } catch (error) {
        if (!this.#watched.last || !(error instanceof OstrakaError) || hasCode(error, 'closed', 'cancelled'))
          throw error;
      }
      await sleep(this.follower.beat(), this.#relays.signal);
    }
  }

  /** Downloads the record, for `verifyRecord` to check. The stage must be `closed`. */
  async record(options: DownloadOptions = {}): Promise<Blob> {
    options.signal?.throwIfAborted();
    if (this.#watched.last?.stage !== 'closed') await this.status();
    return downloadRecord(this.#relays, this.follower, options);
  }

  async #fetchFingerprint(): Promise<Uint16Array> {
    const fetch = new FingerprintFetch(this.follower);
    try {
      for (;;) {
        try {
          await this.#relays.run(fetch);
          return fetch.words();
        } catch (error) {
          if (!hasCode(error, 'no-round')) throw error;
        }
        await sleep(this.#relays.info.period, this.#relays.signal);
      }
    } finally {
      fetch.free();
    }
  }

  async #fetchStatements(): Promise<Form> {
    await this.known();
    const fetch = new StatementsFetch(this.follower);
    try {
      await this.#relays.run(fetch);
      return fetch.form();
    } finally {
      fetch.free();
    }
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
    // Only the first look brings the whole list.
    await this.#relays.run(this.follower, this.follower, this.#watched.last ? 0 : this.#listBytes);
    return this.follower.status();
  }
}
