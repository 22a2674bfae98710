/**
 * `@libp2p/yamux` answers every frame of data with a window update, which doubles the packets of small messages.
 * The far end needs no patch.
 */
import type { StreamMuxerFactory } from '@libp2p/interface';
import { yamux } from '@libp2p/yamux';

/** Of Yamux's streams. In the others it has flags to send. */
const ESTABLISHED = 3;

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
