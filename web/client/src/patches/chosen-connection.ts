/**
 * libp2p's dial queue answers with any connection that it has, and the circuit and WebRTC transports go by way of
 * the oldest. After a peer's reload that one is dead. So dials go straight to a transport, which is shown only the
 * connection that we chose.
 */
import type { Connection, PeerId, Transport, Upgrader } from '@libp2p/interface';
import type { Multiaddr } from '@multiformats/multiaddr';
import { replacing } from './components.ts';

export class ChosenConnections {
  readonly #byPeer = new Map<string, Connection>();
  #upgrader: Upgrader | undefined;

  /** What to make a transport from. */
  shownIn<Components extends { upgrader: Upgrader }>(components: Components): Components {
    this.#upgrader = components.upgrader;
    const getConnections = (peer: PeerId): unknown[] => [this.#byPeer.get(peer.toString())];
    return replacing(components, { connectionManager: { getConnections } });
  }

  dial(transport: Transport, via: Connection, address: Multiaddr, signal: AbortSignal): Promise<Connection> {
    if (!this.#upgrader) throw new Error('libp2p did not make its transports');
    this.#byPeer.set(via.remotePeer.toString(), via);
    return transport.dial(address, { upgrader: this.#upgrader, signal });
  }
}
