import { crc32 } from 'node:zlib';
import type { Connection, Stream } from '@libp2p/interface';
import type { Libp2p } from 'libp2p';
import type { NetworkInfo } from 'ostraka/core';
import { Channel, CLIENT_PROTOCOL, hangUp } from 'ostraka/transport';
import { originOf } from './addresses.ts';
import { type Circuits, MAX_SEATS } from './circuits.ts';
import type { Engine } from './engine.ts';
import { connectionLimit, FairQueue } from './fair-queue.ts';
import { MAX_CONNECTIONS } from './node.ts';
import type { Peers } from './peers.ts';
import { trafficLimit } from './traffic-limit.ts';

/** Requests and answers together: some 300 mix packets a second, where a page sends one or two. */
const BYTES_PER_SECOND = 4 << 20;
/** A connection that opens no stream in this time is closed. */
const GREETING_MILLIS = 15_000;

/** So is one that asks nothing for this long. The library reconnects. */
const IDLE_MILLIS = 300_000;
/** The remaining connections are kept for seats and relays. */
const MAX_CLIENTS = MAX_CONNECTIONS - MAX_SEATS - 512;

/** Serves voters and organisers. Nothing about who they are is stored or logged. */
export class Clients {
  readonly #served = new Set<Connection>();
  readonly #info: NetworkInfo;
  readonly #engine: Engine;

  readonly #queue: FairQueue;
  readonly #origins = new WeakMap<Connection, string>();

  constructor(info: NetworkInfo, engine: Engine, limit: number | undefined) {
    this.#queue = new FairQueue(connectionLimit(limit));
    this.#info = info;
    this.#engine = engine;
  }

  get connected(): number {
    return this.#served.size;
  }

  async listen(node: Libp2p, peers: Peers, circuits: Circuits): Promise<void> {
    await node.handle(CLIENT_PROTOCOL, (stream, connection) => this.#serve(stream, connection), {
      maxInboundStreams: 1,
    });
    node.addEventListener('connection:open', ({ detail: connection }) => {
      if (peers.includes(connection) || !this.#enter(connection)) return;
      const hasGreeted = (): boolean =>
        this.#served.has(connection) || circuits.includes(connection) || peers.includes(connection);
      setTimeout(() => hasGreeted() || hangUp(connection), GREETING_MILLIS).unref();
    });
    node.addEventListener('connection:close', ({ detail: connection }) => {
      const origin = this.#origins.get(connection);
      if (origin && this.#origins.delete(connection)) this.#queue.leave(origin);
    });
  }

  /** Returns the connection's origin, or hangs up if that has too many. */
  #enter(connection: Connection): string | undefined {
    const origin = originOf(connection.remoteAddr.toString());
    if (this.#origins.has(connection)) return origin;
    if (connection.status !== 'open' || !this.#queue.enter(origin)) return void hangUp(connection);
    this.#origins.set(connection, origin);
    return origin;
  }

  /** One request at a time. A malformed or oversized one, or unread answers, end the connection. */
  async #serve(stream: Stream, connection: Connection): Promise<void> {
    const channel = new Channel(connection, stream, this.#info.maxRequest);
    const origin = this.#enter(connection);
    if (!origin || this.connected >= MAX_CLIENTS) return channel.close();
    const budget = trafficLimit(BYTES_PER_SECOND);
    const idle = setTimeout(() => channel.close(), IDLE_MILLIS).unref();
    this.#served.add(connection);
    try {
      while (channel.backlog <= 2 * this.#info.maxResponse) {
        const request = await channel.read();
        idle.refresh();
        const response = await this.#queue.run(origin, () => this.#engine.ask(request, crc32(origin)));
        channel.send(response);
        await budget.pace(request.length + response.length);
      }
    } catch {
      // The client has left, or broken a rule.
    }
    clearTimeout(idle);
    this.#served.delete(connection);
    channel.close();
  }
}
