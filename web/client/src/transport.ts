/** What clients and relays share of libp2p, as `ostraka/transport`. */
import { publicKeyFromRaw } from '@libp2p/crypto/keys';
import type { Connection, PeerId, Stream } from '@libp2p/interface';
import { peerIdFromPublicKey } from '@libp2p/peer-id';
import { lpStream } from '@libp2p/utils';

import { multiaddr } from '@multiformats/multiaddr';
import type { Libp2p, Libp2pOptions } from 'libp2p';
import type { RelayInfo } from './core.ts';
import { corkedNoise } from './patches/noise-writes.ts';
import { hangUp } from './patches/websocket-abort.ts';
import { webSocketsWithPaths } from './patches/websocket-paths.ts';
import { quietYamux } from './patches/yamux-window.ts';
import { fromHex } from './util.ts';

export { Backoff } from './backoff.ts';
export {
  type Directory,
  fetchDirectory,
  findDirectory,
  type MailerEntry,
  parseDirectory,
  viewOf,
} from './directory.ts';
export { messageOf } from './errors.ts';
export { fetchText, fieldsOf } from './http.ts';
export { isTooDeep, MAX_JSON_DEPTH, parseInput, placeOfJsonError } from './json.ts';
export { hangUp } from './patches/websocket-abort.ts';
export { decodeText } from './text.ts';
export { TokenBucket } from './token-bucket.ts';
export { Alarms, aborted, fromHex, randomHex, sleep, toHex } from './util.ts';

/** Requests from a client, answered in order. */
export const CLIENT_PROTOCOL = '/ostraka/client/1';
/** Messages from one relay to another. Each direction has a stream of its own. */
export const RELAY_PROTOCOL = '/ostraka/relay/1';
/** A seat names its room. The relay answers with a byte if it is seated, and with one for each ping after. */
export const SEAT_PROTOCOL = '/ostraka/seat/1';
/** To or from one seat on one relay: twice a room of 100, as old circuits linger while new ones open. */
export const MAX_CIRCUITS = 256;

export const DIAL_MILLIS = 8_000;
const PREFIX_BYTES = 4;

export function libp2pOptions(): Libp2pOptions {
  return {
    transports: [webSocketsWithPaths()],
    connectionEncrypters: [corkedNoise()],
    streamMuxers: [quietYamux(4)],
    // Only listed relays are ever dialled, and they may be on loopback or a private network.
    connectionGater: { denyDialMultiaddr: () => false },
    // Our own traffic shows whether a peer is alive; a busy one must not be dropped for a late ping.
    connectionMonitor: { enabled: false },
  };
}

export function peerIdOf(relay: Pick<RelayInfo, 'transport'>): PeerId {
  return peerIdFromPublicKey(publicKeyFromRaw(fromHex(relay.transport)));
}

/** Addresses are only hints: Noise proves that the far end holds the relay's key. */
export async function dial(
  node: Libp2p,
  relay: Pick<RelayInfo, 'transport' | 'addresses'>,
  addresses: string[],
  protocol: string,
  maxIncoming: number,
): Promise<Channel> {
  const signal = AbortSignal.timeout(DIAL_MILLIS);
  const targets = [...new Set([...addresses, ...relay.addresses])].map((address) =>
    multiaddr(`${address}/p2p/${peerIdOf(relay)}`),
  );
  const connection = await node.dial(targets, { signal });
  try {
    return new Channel(connection, await connection.newStream(protocol, { signal }), maxIncoming);
  } catch (error) {
    hangUp(connection);
    throw error;
  }
}

/** Messages on a stream, each after its length as four big-endian bytes. */
export class Channel {
  readonly connection: Connection;
  readonly #stream: Stream;
  readonly #frames: ReturnType<typeof lpStream<Stream>>;

  constructor(connection: Connection, stream: Stream, maxIncoming: number, maxUnread = 4 * maxIncoming) {
    this.connection = connection;
    this.#stream = stream;
    this.#frames = lpStream(stream, {
      maxDataLength: maxIncoming,
      maxBufferSize: maxUnread,
      maxLengthLength: PREFIX_BYTES,
      lengthEncoder: prefix,
      // Throws the RangeError that asks for another byte.
      lengthDecoder: (bytes) => bytes.getUint32(0),
    });
  }

  /** Bytes that the far end has not taken yet. */
  get backlog(): number {
    return this.#stream.writeBufferLength;
  }

  /** Rejects when the stream ends, and on a length above the limit. */
  async read(): Promise<Uint8Array> {
    return (await this.#frames.read()).subarray();
  }

  /** Throws if the stream has ended. */
  send(message: Uint8Array): void {
    const frame = new Uint8Array(PREFIX_BYTES + message.length);
    frame.set(prefix(message.length));
    frame.set(message, PREFIX_BYTES);
    this.#stream.send(frame);
  }

  /** Returns false if the stream has ended. */
  trySend(message: Uint8Array): boolean {
    try {
      this.send(message);
      return true;
    } catch {
      return false;
    }
  }

  /** Ends the stream and its connection. */
  close(): void {
    this.#stream.abort(new Error('the channel was closed'));
    hangUp(this.connection);
  }
}

function prefix(length: number): Uint8Array {
  const bytes = new Uint8Array(PREFIX_BYTES);
  new DataView(bytes.buffer).setUint32(0, length);
  return bytes;
}
