/**
 * `@libp2p/webrtc` makes a peer connection for every signalling stream before it asks any gater, and a page gets
 * only so many.
 */
import type { PeerId } from '@libp2p/interface';
import type { WebRTCTransportComponents } from '#webrtc';
import { replacing } from './components.ts';

export function withSignallingGate(
  components: WebRTCTransportComponents,
  accepts: (peer: PeerId) => boolean,
): WebRTCTransportComponents {
  const { registrar } = components;
  const gated: Pick<typeof registrar, 'handle' | 'unhandle'> = {
    unhandle: (protocol) => registrar.unhandle(protocol),
    handle: (protocol, handler, options) =>
      registrar.handle(
        protocol,
        (stream, connection) =>
          accepts(connection.remotePeer)
            ? handler(stream, connection)
            : stream.abort(new Error('too many upgrades')),
        options,
      ),
  };
  return replacing(components, { registrar: gated });
}
