/** `@libp2p/yamux` has one limit on streams for all of a node's connections, but a seat needs more than a voter. */
import type { Connection } from '@libp2p/interface';

export function setStreamLimit(connection: Connection, maxInboundStreams: number): void {
  (connection as unknown as { muxer: { maxInboundStreams: number } }).muxer.maxInboundStreams =
    maxInboundStreams;
}
