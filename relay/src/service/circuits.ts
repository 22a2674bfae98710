/** Circuit relay v2, for the seats of a room only. It carries their WebRTC signalling, or else their messages. */
import { type CircuitRelayService, circuitRelayServer } from '@libp2p/circuit-relay-v2';
import type { Connection, ConnectionGater, PeerId, Stream, StreamMiddleware } from '@libp2p/interface';
import type { Libp2p } from 'libp2p';
import { limitBacklog, reserve, setStreamLimit } from 'ostraka/patches';
import { Channel, MAX_CIRCUITS, SEAT_PROTOCOL, toHex } from 'ostraka/transport';
import { trafficLimit } from './traffic-limit.ts';

/** In all rooms together. */
export const MAX_SEATS = 2_048;
/** Of one circuit, both ways together. Its seats then dial another. */
const CIRCUIT_LIMIT = { data: 64n << 20n, duration: 12 * 3_600_000 };
/** What may wait for one seat on all its circuits: a seating of 100 sends it up to 30 MB. */
const MAX_BACKLOG = 48 << 20;
/** A seat pings every few seconds, but a hidden tab's timers may run only once a minute. */
const IDLE_MILLIS = 150_000;
/** Allows four pings a second. */
const PING_BYTES_PER_SECOND = 16 << 10;
const ROOM_BYTES = 32;
const YES = Uint8Array.of(1);

const HOP_PROTOCOL = '/libp2p/circuit/relay/0.2.0/hop';
const STOP_PROTOCOL = '/libp2p/circuit/relay/0.2.0/stop';

/** `key` is the raw Ed25519 key of the peer's libp2p identity. */
export type IsSeated = (room: Uint8Array, key: Uint8Array) => boolean;

interface Reservation {
  connection: Connection;
  room: Uint8Array;
  key: Uint8Array;
}

/**
 * A peer gets its reservation by naming its room, and holds it for as long as that stream lasts. libp2p's
 * own reservations are refused. Nothing about a seat is logged.
 */
export class Circuits {
  /** By peer id. */
  readonly #reservations = new Map<string, Reservation>();
  readonly #isSeated: IsSeated;
  #server: CircuitRelayService | undefined;

  /** For the node. */
  readonly gater: ConnectionGater = {
    denyInboundRelayReservation: () => true,
    denyOutboundRelayedConnection: (from, to) => !this.#shareRoom(from, to),
  };

  /** For the node. */
  readonly service: ReturnType<typeof circuitRelayServer> = (components) => {
    this.#server = circuitRelayServer({
      maxInboundHopStreams: MAX_CIRCUITS,
      maxOutboundStopStreams: MAX_CIRCUITS,
    })(components);
    return this.#server;
  };

  constructor(isSeated: IsSeated) {
    this.#isSeated = isSeated;
  }

  get seats(): number {
    return this.#reservations.size;
  }

  includes(connection: Connection): boolean {
    return this.#reservations.get(connection.remotePeer.toString())?.connection === connection;
  }

  async listen(node: Libp2p): Promise<void> {
    await node.handle(SEAT_PROTOCOL, (stream, connection) => this.#serve(node, stream, connection), {
      maxInboundStreams: 1,
    });
    const guard: StreamMiddleware = (stream, connection, next) => {
      if (!this.includes(connection)) throw new Error('not a seat');
      limitBacklog(stream, connection, MAX_BACKLOG);
      next(stream, connection);
    };
    for (const protocol of [HOP_PROTOCOL, STOP_PROTOCOL]) node.use(protocol, guard);
  }

  /** Asks again, so that a seating that is over gets no new circuits. */
  #shareRoom(from: PeerId, to: PeerId): boolean {
    const [a, b] = [this.#reservations.get(from.toString()), this.#reservations.get(to.toString())];
    if (!a || !b || a === b || toHex(a.room) !== toHex(b.room)) return false;
    return this.#isSeated(a.room, a.key) && this.#isSeated(b.room, b.key);
  }

  async #serve(node: Libp2p, stream: Stream, connection: Connection): Promise<void> {
    const channel = new Channel(connection, stream, ROOM_BYTES, 1 << 10);
    const peer = connection.remotePeer;
    const idle = setTimeout(() => channel.close(), IDLE_MILLIS).unref();
    const budget = trafficLimit(PING_BYTES_PER_SECOND);
    try {
      const room = new Uint8Array(await channel.read());
      if (room.length !== ROOM_BYTES || peer.type !== 'Ed25519' || !this.#isSeated(room, peer.publicKey.raw))
        throw new Error('not a seat');
      // A reloaded tab's old connection may look alive, and libp2p would send its circuits there.
      for (const old of node.getConnections(peer)) if (old !== connection) old.abort(new Error('replaced'));
      if (this.seats >= MAX_SEATS || stream.status !== 'open') throw new Error('no place');
      this.#reserve({ connection, room, key: peer.publicKey.raw }, stream);
      while (channel.backlog <= 1 << 10) {
        channel.send(YES);
        await budget.pace(0);
        await channel.read();
        idle.refresh();
      }
    } catch {
      // The peer was refused, has left, or has broken a rule.
    }
    clearTimeout(idle);
    channel.close();
  }

  /** Until the stream ends, which also ends the circuits to this seat. */
  #reserve(reservation: Reservation, stream: Stream): void {
    const { connection } = reservation;
    const peer = connection.remotePeer.toString();
    // Other clients keep the node's limit of a few streams.
    setStreamLimit(connection, 1 + MAX_CIRCUITS);
    this.#reservations.set(peer, reservation);
    const end = this.#server && reserve(this.#server, connection, CIRCUIT_LIMIT);
    stream.addEventListener('close', () => {
      end?.();
      if (this.#reservations.get(peer) === reservation) this.#reservations.delete(peer);
    });
  }
}
