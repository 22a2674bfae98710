import {
  type Disclosing,
  MeetingFileFetch,
  MeetingFollower,
  MeetingPosting,
  type MeetingStatus,
} from '../core.ts';
import { isNotOnLog, OstrakaError } from '../errors.ts';
import { putOnLog } from '../orders.ts';
import type { Relays } from '../relays.ts';
import { Watched, type WatcherOf } from '../watch.ts';

/** A meeting of a register's members. Every signature and rule in what it returns has been checked. */
export class Meeting {
  readonly id: string;
  /** @internal */
  readonly follower: MeetingFollower;
  readonly #relays: Relays;
  readonly #watched: Watched<MeetingStatus>;
  #revision = 0;

  /** @internal Use `Network.meeting`. */
  constructor(relays: Relays, id: string) {
    this.id = id;
    this.follower = new MeetingFollower(id);
    this.#relays = relays;
    this.#watched = new Watched(() => this.#look(), relays.info.period / 2, relays.signal);
  }

  /** Reads its current state. It is the same object for as long as nothing happens. */
  status(): Promise<MeetingStatus> {
    return this.#watched.look();
  }

  /** Looks twice a period, until the returned function is called. */
  watch(watcher: WatcherOf<MeetingStatus>): () => void {
    return this.#watched.watch(watcher);
  }

  /** @internal While somebody watches, it makes no request of its own. */
  async keepUp(): Promise<void> {
    if (!this.#watched.isWatched || !this.#watched.last) await this.status();
  }

  /** @internal Hands the act to these relays until the log shows it. `look` brings the follower up to date. */
  async post(
    act: string,
    relays = this.#relays,
    look: () => Promise<unknown> = () => this.status(),
  ): Promise<void> {
    const posting = new MeetingPosting(act);
    await putOnLog(relays, posting, () => this.#shows(posting, look)).finally(() => posting.free());
  }

  /** @internal Throws `refused` if another act has taken its turn. */
  async holds(act: string): Promise<boolean> {
    const posting = new MeetingPosting(act);
    return this.#shows(posting, () => this.status()).finally(() => posting.free());
  }

  /** @internal The log as it was last read, with its proofs. */
  async file(disclosing?: Disclosing): Promise<Uint8Array> {
    const fetch = new MeetingFileFetch(this.#relays.view, this.follower, disclosing);
    try {
      await this.#relays.run(fetch);
      return fetch.file();
    } finally {
      fetch.free();
    }
  }

  async #shows(posting: MeetingPosting, look: () => Promise<unknown>): Promise<boolean> {
    await look().catch((error: unknown) => {
      if (!isNotOnLog(error)) throw error;
    });
    const fate = posting.fate(this.follower);
    if (fate === 'overtaken')
      throw new OstrakaError('refused', 'another order came first, perhaps from another page', {
        reason: { type: 'overtaken' },
      });
    return fate === 'logged';
  }

  async #look(): Promise<MeetingStatus> {
    this.follower.lookAgain();
    await this.#relays.run(this.follower);
    const [revision, { last }] = [this.follower.revision(), this.#watched];
    if (last && revision === this.#revision) return last;
    this.#revision = revision;
    return this.follower.status();
  }
}
