import type { Libp2p } from 'libp2p';
import { type NetworkInfo, type NetworkView, WarrantFetch } from './core.ts';
import type { EarlyDials } from './dial-ahead.ts';
import type { Directory } from './directory.ts';
import { hasCode, isTransient, OstrakaError } from './errors.ts';
import { Links } from './links.ts';
import type { RelayLink } from './relay-link.ts';

const FIRST_LINK_MILLIS = 8_000;
/** How long an answer may take while there is another relay to try. It doubles with each try. */
const PATIENCE_MILLIS = 1_500;
/** What a large answer is allowed on top of that: 400 kbit/s. */
const SLOW_BYTES_PER_MILLI = 50;
/** How long a relay that lied or was slow is asked only when all others have failed. */
const DISGRACE_MILLIS = 30_000;

/** A task of the core: it says what to ask, and verifies each answer. */
export interface Query {
  request(): Uint8Array | undefined;
  accept(view: NetworkView, relay: number, now: number, answer: Uint8Array): void;
}

/**
 * Runs queries against the relays in turn. No relay gets to be a client's one source, since it could
 * then hold that client back and pick out its resent ballot.
 */
export class Relays {
  readonly view: NetworkView;
  /** It follows the committee. */
  info: NetworkInfo;
  readonly #node: Libp2p;
  readonly #links: Links;
  readonly #closing = new AbortController();
  /** The relay that each series of runs asked last. */
  readonly #turns = new WeakMap<object, number>();
  readonly #disgracedUntil = new Map<number, number>();
  #isFollowing = false;

  constructor(
    node: Libp2p,
    view: NetworkView,
    directory: Directory,
    refresh: () => Promise<Directory>,
    early: EarlyDials = new Map(),
  ) {
    this.#node = node;
    this.view = view;
    this.info = view.info();
    const refreshed = async (): Promise<Directory> => {
      const fresh = await refresh();
      if (fresh.committee) view.learn(fresh.committee);
      this.follow();
      return fresh;
    };
    this.#links = new Links(node, this.info, directory, refreshed, this.signal, early);
  }

  /** Aborts when the connection is closed. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  /** The latest addresses. */
  get directory(): Directory {
    return this.#links.directory;
  }

  live(): number[] {
    return [...this.#links.open].map((link) => link.relay.id);
  }

  /** The open connection to a relay, if there is one. */
  link(relay: number): RelayLink | undefined {
    return [...this.#links.open].find((link) => link.relay.id === relay);
  }

  /** Whether it is one of those that this client keeps, or tries to keep, a connection to. */
  isChosen(relay: number): boolean {
    return this.#links.chosen.has(relay);
  }

  /** Sends a request whose answer does not matter. Resolves when that has come, or cannot. */
  async post(relay: number, request: Uint8Array): Promise<void> {
    await this.link(relay)
      ?.ask(request)
      .catch(() => undefined);
  }

  /** One try at this relay, or at the series' next. Nothing in the answer has been checked. */
  async ask(relay: number | undefined, request: Uint8Array, series: object): Promise<Uint8Array> {
    if (relay !== undefined) await this.#links.visit(relay);
    const link = relay === undefined ? this.#untried(series, new Map())[0] : this.link(relay);
    if (!link) throw new OstrakaError('unreachable', 'the relay cannot be reached');
    if (relay === undefined) this.#turns.set(series, link.relay.id);
    return link.ask(request);
  }

  /**
   * Runs the query to its end, starting with the relay after the one that this series used last.
   * A relay that lies, lags, dawdles or refuses is left for the next; when all have failed, the most
   * telling error is thrown. `answerBytes` is how large an answer may be, where that is much for a slow link.
   */
  async run(query: Query, series: object = query, answerBytes = 0): Promise<void> {
    const patience = PATIENCE_MILLIS + answerBytes / SLOW_BYTES_PER_MILLI;
    const failures = new Map<number, OstrakaError>();
    for (;;) {
      if (this.#untried(series, failures).length === 0 && failures.size < this.#links.wanted) {
        await this.#links.another(failures.size === 0 ? FIRST_LINK_MILLIS : this.info.period);
      }
      this.signal.throwIfAborted();
      const [link, spare] = this.#untried(series, failures);
      if (!link) throw mostTelling([...failures.values()]);
      this.#turns.set(series, link.relay.id);
      try {
        return await this.#runWith(link, query, spare && patience * 2 ** failures.size);
      } catch (error) {
        if (!(error instanceof OstrakaError) || hasCode(error, 'closed')) throw error;
        failures.set(link.relay.id, error);
        if (hasCode(error, 'false-answer', 'malformed', 'unreachable')) {
          this.#disgracedUntil.set(link.relay.id, performance.now() + DISGRACE_MILLIS);
        }
      } finally {
        this.follow();
      }
    }
  }

  /** Turns to the latest committee that has been proved, and asks for the proof of one that a block has named. */
  follow(): void {
    if (this.signal.aborted) return;
    if (this.view.term() > this.info.term) {
      this.info = this.view.info();
      this.#links.follow(this.info);
    }
    const term = this.view.unknownTerm();
    if (term === undefined || this.#isFollowing) return;
    this.#isFollowing = true;
    const fetch = new WarrantFetch(term);
    // After a failure, the next answer leads here again.
    void this.run(fetch)
      .catch(() => undefined)
      .finally(() => {
        this.#isFollowing = false;
        fetch.free();
      });
  }

  async close(): Promise<void> {
    this.#closing.abort(new OstrakaError('closed', 'the connection to the network was closed'));
    await this.#node.stop();
  }

  async #runWith(link: RelayLink, query: Query, patience: number | undefined): Promise<void> {
    for (let request = query.request(); request; request = query.request()) {
      const late = Promise.withResolvers<never>();
      const giveUp = (): void =>
        late.reject(new OstrakaError('unreachable', `the relay "${link.relay.name}" is slow`));
      const timer = patience === undefined ? undefined : setTimeout(giveUp, patience);
      const answer = await Promise.race([link.ask(request), late.promise]).finally(() => clearTimeout(timer));
      this.signal.throwIfAborted();
      query.accept(this.view, link.relay.id, Date.now(), answer);
    }
  }

  /** In the order to try them. */
  #untried(series: object, failures: Map<number, unknown>): RelayLink[] {
    const last = this.#turns.get(series) ?? Math.floor(Math.random() * this.info.relays.length);
    const isDisgraced = (id: number): boolean => performance.now() < (this.#disgracedUntil.get(id) ?? 0);
    const rank = ({ relay: { id } }: RelayLink): number =>
      (isDisgraced(id) ? 2 << 16 : 0) + (id <= last ? 1 << 16 : 0) + id;
    return [...this.#links.open]
      .filter((link) => !failures.has(link.relay.id))
      .sort((a, b) => rank(a) - rank(b));
  }
}

/** A refusal is unproved, so it stands only if most of the relays that were asked give it. */
function mostTelling(errors: OstrakaError[]): OstrakaError {
  const shared = (error: OstrakaError): boolean =>
    2 * errors.filter((other) => other.message === error.message).length > Math.max(errors.length, 2);
  const first = errors.find(shared) ?? errors.find(isTransient);
  const cause = errors[0]
    ? `too few relays answer (one says: ${errors[0].message})`
    : 'no relay can be reached';
  return first ?? new OstrakaError('unreachable', cause);
}
