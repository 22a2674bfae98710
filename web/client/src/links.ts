import type { Libp2p } from 'libp2p';
import { Backoff } from './backoff.ts';
import type { NetworkInfo, RelayInfo } from './core.ts';
import type { EarlyDials } from './dial-ahead.ts';
import type { Directory } from './directory.ts';
import { RelayLink } from './relay-link.ts';
import { CLIENT_PROTOCOL, dial, hangUp } from './transport.ts';
import { sleep } from './util.ts';

/** Enough for a route and some choice, without every phone dialling a large federation. */
export const MAX_LINKS = 12;
const FIRST_RETRY_MILLIS = 250;
const MAX_RETRY_MILLIS = 4_000;

/** Keeps connections to the relays, or to a random sample of many, until the signal aborts. */
export class Links {
  readonly open = new Set<RelayLink>();
  /** The relays that are connected or being tried. */
  readonly chosen = new Set<number>();
  directory: Directory;
  readonly #node: Libp2p;
  #info: NetworkInfo;
  readonly #refresh: () => Promise<Directory>;
  readonly #signal: AbortSignal;
  readonly #early: EarlyDials;
  readonly #waiting = new Set<AbortController>();
  /** Those not chosen. */
  #idle: RelayInfo[] = [];
  /** Those connected to for a visit. */
  readonly #visited = new Set<number>();
  #refreshedAt = Date.now();

  constructor(
    node: Libp2p,
    info: NetworkInfo,
    directory: Directory,
    refresh: () => Promise<Directory>,
    signal: AbortSignal,
    early: EarlyDials,
  ) {
    this.#node = node;
    this.#info = info;
    this.directory = directory;
    this.#refresh = refresh;
    this.#signal = signal;
    this.#early = early;
    this.follow(info);
  }

  /** How many are open when all is well. */
  get wanted(): number {
    return Math.min(MAX_LINKS, this.#info.relays.length);
  }

  /** Turns to this committee. */
  follow(info: NetworkInfo): void {
    this.#info = info;
    for (const link of this.open) if (!this.#member(link.relay.id)) link.close();
    this.#idle = info.relays
      .filter(({ id }) => !this.chosen.has(id) && !this.#visited.has(id))
      .map((relay) => ({ relay, order: Math.random() }))
      .sort((a, b) => a.order - b.order)
      .map(({ relay }) => relay);
    const staying = [...this.chosen].filter((id) => this.#member(id)).length;
    for (const relay of this.#idle.splice(0, MAX_LINKS - staying)) void this.#keepLinked(relay);
  }

  #member(id: number): RelayInfo | undefined {
    return this.#info.relays.find((relay) => relay.id === id);
  }

  /** Resolves when another connection opens, or after the time. */
  async another(millis: number): Promise<void> {
    const linked = new AbortController();
    this.#waiting.add(linked);
    await sleep(millis, linked.signal, this.#signal);
    this.#waiting.delete(linked);
  }

  /** Connects to a relay outside the sample too, for as long as that connection lasts. */
  async visit(id: number): Promise<void> {
    const place = this.#idle.findIndex((relay) => relay.id === id);
    const [relay] = place < 0 ? [] : this.#idle.splice(place, 1);
    if (!relay) return;
    this.#visited.add(id);
    const link = await this.#link(relay);
    void Promise.resolve(link?.ended).then(() => {
      this.#visited.delete(id);
      if (this.#member(id)) this.#idle.push(relay);
    });
  }

  async #link(relay: RelayInfo): Promise<RelayLink | undefined> {
    // libp2p would not join a dial that names no key, but make a second connection.
    const early = await this.#early.get(relay.id);
    this.#early.delete(relay.id);
    const addresses = this.directory.addresses[relay.id] ?? [];
    const channel = await dial(this.#node, relay, addresses, CLIENT_PROTOCOL, this.#info.maxResponse).catch(
      () => undefined,
    );
    if (early && early !== channel?.connection) hangUp(early);
    if (!channel || !this.#member(relay.id)) return void channel?.close();
    const link = new RelayLink(relay, channel);
    this.open.add(link);
    void link.ended.then(() => this.open.delete(link));
    for (const linked of this.#waiting) linked.abort();
    return link;
  }

  /** Holds one connection, and turns to an idle relay if there is one whenever it fails. */
  async #keepLinked(first: RelayInfo): Promise<void> {
    const backoff = new Backoff(FIRST_RETRY_MILLIS, MAX_RETRY_MILLIS);
    let relay = first;
    this.chosen.add(relay.id);
    while (!this.#signal.aborted) {
      const link = await this.#link(relay);
      await (link?.ended ?? this.#refreshAddresses());
      this.chosen.delete(relay.id);
      const member = this.#member(relay.id);
      if (!member) return;
      this.#idle.push(member);
      relay = this.#idle.shift() ?? member;
      this.chosen.add(relay.id);
      if (link) backoff.reset();
      else backoff.double();
      await sleep(backoff.millis, this.#signal);
    }
  }

  /** A relay may have moved, or left. */
  async #refreshAddresses(): Promise<void> {
    if (this.#signal.aborted || Date.now() - this.#refreshedAt < 2 * MAX_RETRY_MILLIS) return;
    this.#refreshedAt = Date.now();
    this.directory = await this.#refresh().catch(() => this.directory);
  }
}
