/**
 * libp2p's Noise and Yamux, with fewer packets. As they come, Noise sends each length as a WebSocket
 * message of its own and Yamux answers every frame with a window update, so one small message through
 * a circuit costs about nine. Both ends may use either version.
 */
import type { ConnectionEncrypter, MessageStream, StreamMuxerFactory } from '@libp2p/interface';
import { noise } from '@libp2p/noise';
import { yamux } from '@libp2p/yamux';
import { soon } from '../util.ts';

/** Smaller writes wait for others, until together they are this large. */
const CORK_BYTES = 32 << 10;
/** Of Yamux's streams. In the others it has flags to send. */
const ESTABLISHED = 3;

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

interface YamuxInternals {
  _newStream(...args: unknown[]): {
    state: number;
    recvWindow: number;
    recvWindowCapacity: number;
    sendWindowUpdate(): void;
  };
}

/** Renews a stream's window when half of it is used, as the Go implementation does. */
export function quietYamux(maxInboundStreams: number): () => StreamMuxerFactory {
  return () => {
    const factory = yamux({ maxInboundStreams })();
    const create = factory.createStreamMuxer.bind(factory);
    factory.createStreamMuxer = (connection): ReturnType<typeof create> => {
      const muxer = create(connection);
      const internals = muxer as unknown as YamuxInternals;
      const newStream = internals._newStream.bind(muxer);
      internals._newStream = (...args): ReturnType<typeof newStream> => {
        const stream = newStream(...args);
        const renew = stream.sendWindowUpdate.bind(stream);
        stream.sendWindowUpdate = (): void => {
          if (stream.state !== ESTABLISHED || stream.recvWindowCapacity <= stream.recvWindow / 2) renew();
        };
        return stream;
      };
      return muxer;
    };
    return factory;
  };
}
