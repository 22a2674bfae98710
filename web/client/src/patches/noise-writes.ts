/**
 * `@libp2p/noise` writes a message and its length as two buffers, and `@libp2p/websockets` sends each buffer as a
 * WebSocket message of its own. This joins small writes. The far end needs no patch.
 */
import type { ConnectionEncrypter, MessageStream } from '@libp2p/interface';
import { noise } from '@libp2p/noise';
import { soon } from '../util.ts';

/** Smaller writes wait for others, until together they are this large. */
const CORK_BYTES = 32 << 10;

export function corkedNoise(): (components: Parameters<ReturnType<typeof noise>>[0]) => ConnectionEncrypter {
  return (components) => {
    const inner = noise()(components);
    const { secureInbound, secureOutbound } = inner;
    inner.secureInbound = (stream, options) => secureInbound.call(inner, cork(stream), options);
    inner.secureOutbound = (stream, options) => secureOutbound.call(inner, cork(stream), options);
    return inner;
  };
}

/** Joins what is written in one turn of the event loop, and in the turns that were already waiting. */
export function cork<Stream extends MessageStream>(stream: Stream): Stream {
  const [send, close] = [stream.send.bind(stream), stream.close.bind(stream)];
  let [held, bytes]: [Uint8Array[], number] = [[], 0];

  const flush = (): void => {
    const [parts, joined] = [held, new Uint8Array(bytes)];
    [held, bytes] = [[], 0];
    let at = 0;
    for (const part of parts) {
      joined.set(part, at);
      at += part.length;
    }
    try {
      if (at > 0) send(joined);
    } catch {
      // The stream has ended, which its listeners hear.
    }
  };
  stream.send = (data): boolean => {
    if (bytes + data.byteLength > CORK_BYTES) flush();
    if (data.byteLength > CORK_BYTES || stream.status !== 'open') return send(data);
    if (held.length === 0) soon(flush);
    held.push(data.subarray());
    bytes += data.byteLength;
    return !stream.writableNeedsDrain;
  };
  stream.close = (options): Promise<void> => {
    flush();
    return close(options);
  };
  return stream;
}
