import type { Libp2p } from 'libp2p';
import type { NetworkInfo, NetworkView, RelayInfo } from './core.ts';
import type { Directory } from './directory.ts';
import { hasCode, isTransient, OstrakaError } from './errors.ts';
import { RelayLink } from './relay-link.ts';
import { CLIENT_PROTOCOL, dial } from './transport.ts';
import { sleep } from './util.ts';

/** Enough for a route and some choice, without every phone dialling a large federation. */
const MAX_LINKS = 10;
const FIRST_LINK_MILLIS = 8_000;
const MAX_RETRY_MILLIS = 4_000;

/** A task of the core: it says what to ask, and verifies each answer. */
export interface Errand {
  request(): Uint8Array | undefined;
  accept(view: NetworkView, relay: number, now: number, answer: Uint8Array): void;
  restart?(): void;
}

/** Keeps connections to the relays, and runs errands against whichever one answers truly. */
export class Relays {
  readonly view: NetworkView;
  readonly info: NetworkInfo;
  readonly #node: Libp2p;
  readonly #refresh: () => Promise<Directory>;
  readonly #closing = new AbortController();
  /** In order of preference. A relay that fails goes to the back. */
  #links: RelayLink[] = [];
  #linked = Promise.withResolvers<void>();
  #directory: Directory;
  #refreshedAt = Date.now();

  constructor(node: Libp2p, view: NetworkView, directory: Directory, refresh: () => Promise<Directory>) {
    this.#node = node;
    this.view = view;
    this.info = view.info();
    this.#directory = directory;
    this.#refresh = refresh;
    const idle = this.info.relays
      .map((relay) => ({ relay, order: Math.random() }))
      .sort((a, b) => a.order - b.order)
      .map(({ relay }) => relay);
    for (const relay of idle.splice(0, MAX_LINKS)) void this.#keepLinked(relay, idle);
  }

  /** Aborts when the connection is closed. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  live(): number[] {
    return this.#links.map((link) => link.relay.id);
  }

  /** Turns to another relay for the next errands. */
  rotate(): void {
    this.#links.push(...this.#links.splice(0, 1));
  }

  /** Sends a request whose answer does not matter. */
  post(relay: number, request: Uint8Array): void {
    const link = this.#links.find((link) => link.relay.id === relay);
    link?.ask(request).catch(() => undefined);
  }

  /**
   * Runs the errand to its end. A relay that lies, lags or refuses is left for the next; when all
   * have failed, the most telling error is thrown.
   */
  async run(errand: Errand): Promise<void> {
    const failures = new Map<RelayLink, OstrakaError>();
    for (let link = await this.#untried(failures); link; link = await this.#untried(failures)) {
      try {
        for (let request = errand.request(); request; request = errand.request()) {
          const answer = await link.ask(request);
          this.signal.throwIfAborted();
          errand.accept(this.view, link.relay.id, Date.now(), answer);
        }
        return;
      } catch (error) {
        if (!(error instanceof OstrakaError) || hasCode(error, 'closed')) throw error;
        failures.set(link, error);
        if (this.#links.includes(link))
          this.#links = [...this.#links.filter((other) => other !== link), link];
        errand.restart?.();
      }
    }
    throw mostTelling([...failures.values()]);
  }

  async close(): Promise<void> {
    this.#closing.abort(new OstrakaError('closed', 'the connection to the network was closed'));
    await this.#node.stop();
  }

  async #untried(failures: Map<RelayLink, unknown>): Promise<RelayLink | undefined> {
    const find = (): RelayLink | undefined => this.#links.find((link) => !failures.has(link));
    if (!find() && failures.size < Math.min(MAX_LINKS, this.info.relays.length)) {
      // More relays may be about to connect.
      const done = new AbortController();
      const patience = failures.size === 0 ? FIRST_LINK_MILLIS : this.info.period;
      await Promise.race([
        this.#linked.promise,
        sleep(patience, AbortSignal.any([done.signal, this.signal])),
      ]);
      done.abort();
    }
    this.signal.throwIfAborted();
    return find();
  }

  /** Holds one connection, and turns to an idle relay if there is one whenever it fails. */
  async #keepLinked(first: RelayInfo, idle: RelayInfo[]): Promise<void> {
    for (
      let relay = first, pause = 250;
      !this.signal.aborted;
      pause = Math.min(2 * pause, MAX_RETRY_MILLIS)
    ) {
      const addresses = this.#directory.addresses[relay.id] ?? [];
      const channel = await dial(this.#node, relay, addresses, CLIENT_PROTOCOL, this.info.maxResponse).catch(
        () => undefined,
      );
      if (channel) {
        const link = new RelayLink(relay, channel);
        this.#links.push(link);
        this.#linked.resolve();
        this.#linked = Promise.withResolvers();
        await link.ended;
        this.#links = this.#links.filter((other) => other !== link);
        pause = 250;
      } else {
        await this.#refreshAddresses();
      }
      idle.push(relay);
      relay = idle.shift() ?? relay;
      await sleep(pause, this.signal);
    }
  }

  /** A relay may have moved. */
  async #refreshAddresses(): Promise<void> {
    if (this.signal.aborted || Date.now() - this.#refreshedAt < 2 * MAX_RETRY_MILLIS) return;
    this.#refreshedAt = Date.now();
    this.#directory = await this.#refresh().catch(() => this.#directory);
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
