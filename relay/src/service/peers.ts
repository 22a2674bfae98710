import type { Connection, Stream } from '@libp2p/interface';
import type { Libp2p } from 'libp2p';
import { OstrakaError } from 'ostraka';
import type { NetworkInfo, RelayInfo } from 'ostraka/core';
import { Channel, type Directory, dial, hangUp, peerIdOf, RELAY_PROTOCOL, sleep } from 'ostraka/transport';
import { Budget } from './budget.ts';
import type { Outlet } from './engine.ts';
import { log } from './log.ts';

const BYTES_PER_SECOND = 32 << 20;
/** A peer that leaves this much unread is reconnected. The protocols retransmit. */
const MAX_BACKLOG = 16 << 20;
const REDIAL_MILLIS = 300;
const SHUN_MILLIS = 5_000;

type Receiver = (from: number, message: Uint8Array) => void;

/** Links to the other relays of the committee. Messages to one that is not connected are dropped. */
export class Peers implements Outlet {
  readonly #node: Libp2p;
  readonly #info: NetworkInfo;
  /** By peer id. */
  readonly #others: Map<string, RelayInfo>;
  readonly #outgoing = new Map<number, Channel>();
  readonly #shunnedUntil = new Map<number, number>();
  readonly #closing = new AbortController();

  constructor(node: Libp2p, info: NetworkInfo, me: number) {
    this.#node = node;
    this.#info = info;
    const others = info.relays.filter((relay) => relay.id !== me);
    this.#others = new Map(others.map((relay) => [peerIdOf(relay).toString(), relay]));
  }

  get connected(): number {
    return this.#outgoing.size;
  }

  includes(connection: Connection): boolean {
    return this.#others.has(connection.remotePeer.toString());
  }

  async listen(receive: Receiver): Promise<void> {
    const budgets = new Map(
      [...this.#others.values()].map((relay) => [relay.id, new Budget(BYTES_PER_SECOND)]),
    );
    await this.#node.handle(
      RELAY_PROTOCOL,
      (stream, connection) => this.#read(stream, connection, budgets, receive),
      {
        maxInboundStreams: 2,
      },
    );
  }

  async connect(directory: Directory): Promise<void> {
    for (const relay of this.#others.values()) {
      // When connections run out, libp2p drops those of the lowest value first.
      await this.#node.peerStore.merge(peerIdOf(relay), { tags: { committee: { value: 100 } } });
      void this.#keepLinked(relay, directory.addresses[relay.id] ?? []);
    }
  }

  send(to: number, message: Uint8Array): void {
    const channel = this.#outgoing.get(to);
    try {
      if (channel && channel.backlog > MAX_BACKLOG) channel.close();
      else channel?.send(message);
    } catch {
      channel?.close();
    }
  }

  broadcast(message: Uint8Array): void {
    for (const to of this.#outgoing.keys()) this.send(to, message);
  }

  /** Hangs up, and does not listen to the relay for a while. */
  shun(id: number): void {
    this.#shunnedUntil.set(id, performance.now() + SHUN_MILLIS);
    const relay = this.#info.relays.find((relay) => relay.id === id);
    for (const connection of relay ? this.#node.getConnections(peerIdOf(relay)) : []) hangUp(connection);
  }

  close(): void {
    this.#closing.abort();
  }

  async #read(
    stream: Stream,
    connection: Connection,
    budgets: Map<number, Budget>,
    receive: Receiver,
  ): Promise<void> {
    const channel = new Channel(connection, stream, this.#info.maxPeerMessage);
    const id = this.#others.get(connection.remotePeer.toString())?.id ?? -1;
    const budget = budgets.get(id);
    try {
      while (budget) {
        const message = await channel.read();
        if (performance.now() < (this.#shunnedUntil.get(id) ?? 0)) break;
        receive(id, message);
        await budget.spend(message.length);
      }
    } catch (error) {
      if (error instanceof OstrakaError) {
        log('warn', 'misbehaviour', { relay: id, offence: error.message });
        this.shun(id);
      }
    }
    channel.close();
  }

  async #keepLinked(relay: RelayInfo, addresses: string[]): Promise<void> {
    while (!this.#closing.signal.aborted) {
      const channel = await dial(this.#node, relay, addresses, RELAY_PROTOCOL, 1).catch(() => undefined);
      if (channel) {
        this.#outgoing.set(relay.id, channel);
        log('info', 'relay connected', { relay: relay.id });
        // Nothing comes back on this stream, so the read ends when the stream does.
        await channel.read().catch(() => undefined);
        channel.close();
        this.#outgoing.delete(relay.id);
        log('info', 'relay disconnected', { relay: relay.id });
      }
      await sleep(REDIAL_MILLIS, this.#closing.signal);
    }
  }
}
