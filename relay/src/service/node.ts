/** The relay's libp2p node. */
import { isIPv6, type Socket } from 'node:net';
import { createLibp2p, type Libp2p } from 'libp2p';
import {
  forgetDeparted,
  limitFrames,
  patchListeners,
  type SocketWatcher,
  takeBothFamilies,
  terminateOnAbort,
  terminateOnError,
  watchSockets,
  webSocketsWithPaths,
} from 'ostraka/patches';
import { libp2pOptions } from 'ostraka/transport';
import { originOfSocket } from './addresses.ts';
import { type Circuits, MAX_SEATS } from './circuits.ts';
import type { RelayConfig, RelayHome } from './config.ts';
import { connectionLimit, FairQueue } from './fair-queue.ts';
import { logAcceptFailure, REQUEST_MILLIS } from './http.ts';
import { type RelayKeys, transportKey } from './keys.ts';
import { Places } from './places.ts';
import { endsOf } from './visitors.ts';

export const MAX_CONNECTIONS = 4_096 + MAX_SEATS;
/** A meeting's phones share one address and arrive together. */
const CONNECTIONS_PER_SECOND_PER_HOST = 512;
/** Relays may share an address with clients, and are known only after their handshake. */
const SPARE_SOCKETS = 64;
/** Of all addresses together, those that are not WebSockets yet. */
const MAX_OPENING_SOCKETS = 2_048;

export function addressOf({ host, port }: Pick<RelayConfig, 'host' | 'port'>): string {
  return `/${isIPv6(host) ? 'ip6' : 'ip4'}/${host}/tcp/${port}/ws`;
}

/** The node is not started, so that its protocols can be registered before anyone connects. */
export async function createNode(
  config: RelayConfig,
  keys: RelayKeys,
  circuits?: Circuits,
  tls?: RelayHome['tls'],
): Promise<Libp2p> {
  const shared = libp2pOptions();
  const limit = connectionLimit(config.connectionsPerAddress);
  const sockets = new FairQueue((origin) => limit(origin) + SPARE_SOCKETS);
  const patches = [
    watchSockets(limitSockets(sockets)),
    takeBothFamilies,
    limitFrames,
    terminateOnError,
    terminateOnAbort,
  ];
  const node = await createLibp2p({
    ...shared,
    start: false,
    privateKey: await transportKey(keys),
    addresses: { listen: [tls ? addressOf(config).replace(/ws$/, 'tls/ws') : addressOf(config)] },
    transports: [
      (components) =>
        patchListeners(webSocketsWithPaths({ ...(tls && { https: tls }) })(components), patches),
    ],
    connectionGater: { ...shared.connectionGater, ...circuits?.gater },
    ...(circuits && { services: { circuits: circuits.service } }),
    connectionManager: {
      maxConnections: MAX_CONNECTIONS,
      inboundConnectionThreshold: CONNECTIONS_PER_SECOND_PER_HOST,
      maxIncomingPendingConnections: MAX_CONNECTIONS,
    },
  });
  forgetDeparted(node);
  await circuits?.listen(node);
  return node;
}

/** Limits each address's sockets, and the number and the time of those that are not WebSockets yet. */
function limitSockets(sockets: FairQueue): SocketWatcher {
  const opening = new Places<Socket>(MAX_OPENING_SOCKETS, (socket) => socket.destroy());
  const releases = new Map<string, () => void>();
  return {
    onSocket(socket) {
      const [origin, ends] = [originOfSocket(socket), endsOf(socket)];
      if (!sockets.enter(origin)) return void socket.destroy();
      const deadline = setTimeout(() => socket.destroy(), REQUEST_MILLIS).unref();
      const release = (): void => {
        clearTimeout(deadline);
        opening.leave(socket);
        if (releases.get(ends) === release) releases.delete(ends);
      };
      releases.set(ends, release);
      opening.take(socket, origin);
      socket.once('close', () => {
        release();
        sockets.leave(origin);
      });
    },
    onUpgrade: (socket) => releases.get(endsOf(socket))?.(),
    onAcceptFailure: logAcceptFailure,
  };
}
