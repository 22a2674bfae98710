import type { BallotStore } from './ballot-store.ts';
import { ballotNumber } from './core.ts';
import { fromHex, randomHex, toHex } from './util.ts';

/** What one device keeps for one link in one poll, shared by its tabs. The first ballot is never replaced. */
export class StoredBallots {
  first: Uint8Array | undefined;
  readonly #store: BallotStore;
  readonly #key: string;
  #recast: Uint8Array | undefined;

  constructor(store: BallotStore, key: string) {
    this.#store = store;
    this.#key = key;
  }

  /** It is the same object until there is a later ballot. */
  get latest(): Uint8Array | undefined {
    return this.#recast ?? this.first;
  }

  /** Takes in what other tabs have stored. */
  async read(): Promise<void> {
    const first = this.first ?? (await this.#store.get(this.#key));
    this.first ??= first;
    this.#takeRecast(first && (await this.#store.get(`recast/${this.#key}`)));
  }

  /** Runs the task on a fresh reading, while no other tab runs one. */
  change<T>(task: () => Promise<T>): Promise<T> {
    return this.#store.lock(this.#key, async () => {
      await this.read();
      return task();
    });
  }

  /**
   * The secret that signs recasts, which is durable when this resolves. It is random, since whoever has the link
   * could otherwise overwrite the vote. Call it within {@link change}.
   */
  async device(): Promise<string> {
    const kept = await this.#store.get(`device/${this.#key}`);
    if (kept) return toHex(kept);
    const secret = randomHex(32);
    await this.#store.put(`device/${this.#key}`, fromHex(secret));
    return secret;
  }

  async keepFirst(ballot: Uint8Array): Promise<void> {
    await this.#store.put(this.#key, ballot);
    this.first ??= ballot;
  }

  async keepRecast(ballot: Uint8Array): Promise<void> {
    await this.#store.put(`recast/${this.#key}`, ballot);
    this.#takeRecast(ballot);
  }

  /** A slow reading may end after a later recast was kept. */
  #takeRecast(ballot: Uint8Array | undefined): void {
    if (ballot && (!this.#recast || ballotNumber(ballot) > ballotNumber(this.#recast))) this.#recast = ballot;
  }
}
