import type { Connection } from '@libp2p/interface';
import type { Libp2p } from 'libp2p';
import { Backoff } from '../backoff.ts';
import type { RelayInfo } from '../core.ts';
import { type Channel, dial, SEAT_PROTOCOL } from '../transport.ts';
import { fromHex, sleep } from '../util.ts';
import { Pulse } from './pulse.ts';
import type { MeshPlan } from './types.ts';

const MAX_ANCHORS = 4;
const FIRST_RETRY_MILLIS = 250;
const MAX_RETRY_MILLIS = 4_000;
/** A connection that ends sooner counts as a failure, as when two tabs hold one seat. */
const SETTLED_MILLIS = 10_000;
/** An answer is one byte, but this also sizes the buffer for those that come together after a stall. */
const MAX_ANSWER = 64;
const PING = Uint8Array.of(0);

/** Holds a reservation on each of the room's relays, until the signal aborts. */
export class Anchors {
  readonly #open = new Set<Connection>();
  readonly #node: Libp2p;
  readonly #plan: MeshPlan;
  readonly #closing: AbortSignal;

  constructor(node: Libp2p, plan: MeshPlan, closing: AbortSignal) {
    this.#node = node;
    this.#plan = plan;
    this.#closing = closing;
  }

  /** `onAnchor` is called whenever another relay has seated us. */
  start(onAnchor: () => void): void {
    for (const relay of relaysOf(this.#plan)) void this.#keepAnchored(relay, onAnchor);
  }

  /** Successive numbers go round the relays that have seated us. Undefined while none has. */
  pick(turn: number): Connection | undefined {
    return [...this.#open][turn % this.#open.size];
  }

  async #keepAnchored(relay: RelayInfo, onAnchor: () => void): Promise<void> {
    const addresses = this.#plan.directory.addresses[relay.id] ?? [];
    const backoff = new Backoff(FIRST_RETRY_MILLIS, MAX_RETRY_MILLIS);
    while (!this.#closing.aborted) {
      const channel = await dial(this.#node, relay, addresses, SEAT_PROTOCOL, MAX_ANSWER).catch(
        () => undefined,
      );
      const since = Date.now();
      if (channel) await this.#hold(channel, onAnchor);
      if (Date.now() - since > SETTLED_MILLIS) backoff.reset();
      await sleep(backoff.double(), this.#closing);
    }
  }

  async #hold(channel: Channel, onAnchor: () => void): Promise<void> {
    const close = (): void => channel.close();
    const pulse = new Pulse(() => channel.trySend(PING), close);
    this.#closing.addEventListener('abort', close);
    try {
      this.#closing.throwIfAborted();
      channel.send(fromHex(this.#plan.room));
      await channel.read();
      this.#open.add(channel.connection);
      onAnchor();
      for (;;) {
        pulse.heard();
        await channel.read();
      }
    } catch {
      // The relay has stopped, or refused: it may be a block behind.
    }
    this.#closing.removeEventListener('abort', close);
    this.#open.delete(channel.connection);
    pulse.stop();
    close();
  }
}

/** All seats of a room choose the same relays, and rooms spread over a large federation. */
function relaysOf({ room, relays }: MeshPlan): RelayInfo[] {
  const sorted = relays.toSorted((a, b) => a.id - b.id);
  const first = Number.parseInt(room.slice(0, 8), 16) % sorted.length;
  return [...sorted.slice(first), ...sorted.slice(0, first)].slice(0, MAX_ANCHORS);
}
