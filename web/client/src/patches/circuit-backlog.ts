/**
 * While a circuit's stream is full, `@libp2p/circuit-relay-v2` queues what arrives for it without bound and out of
 * sight. A stream that always asks for more holds that queue itself, where it can be measured.
 */
import type { Connection, Stream } from '@libp2p/interface';

/** Aborts the stream when more than `maxBytes` wait on all of its connection's streams. */
export function limitBacklog(stream: Stream, connection: Connection, maxBytes: number): void {
  const send = stream.send.bind(stream);
  const backlog = (): number => connection.streams.reduce((sum, each) => sum + each.writeBufferLength, 0);
  stream.send = (data): boolean => {
    if (!send(data) && backlog() > maxBytes) stream.abort(new Error('the seat does not read'));
    return true;
  };
}
