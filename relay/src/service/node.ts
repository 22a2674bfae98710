/** The relay's libp2p node. */
import type { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { isIPv6, type ListenOptions, type Server, type Socket } from 'node:net';
import type { Listener, Transport } from '@libp2p/interface';
import { webSockets } from '@libp2p/websockets';
import { createLibp2p, type Libp2p } from 'libp2p';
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
/** Noise never sends more than 64 KiB at once. */
const MAX_WEBSOCKET_FRAME = 128 << 10;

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
  const node = await createLibp2p({
    ...shared,
    start: false,
    privateKey: await transportKey(keys),
    addresses: { listen: [tls ? addressOf(config).replace(/ws$/, 'tls/ws') : addressOf(config)] },
    transports: [(components) => guarded(webSockets({ ...(tls && { https: tls }) })(components), sockets)],
    connectionGater: { ...shared.connectionGater, ...circuits?.gater },
    ...(circuits && { services: { circuits: circuits.service } }),
    connectionManager: {
      maxConnections: MAX_CONNECTIONS,
      inboundConnectionThreshold: CONNECTIONS_PER_SECOND_PER_HOST,
      maxIncomingPendingConnections: MAX_CONNECTIONS,
    },
  });
  await circuits?.listen(node);
  return node;
}

interface ServerSocket extends EventEmitter {
  close(code?: number, reason?: string): void;
  terminate(): void;
}

interface ListenerInternals {
  server: Server;
  wsServer: EventEmitter & {
    options: { maxPayload: number; WebSocket: new (...args: unknown[]) => ServerSocket };
  };
}

/**
 * libp2p's listener has no options for these, so they are set on its servers:
 * - one address could hold any number of sockets that never finish a handshake, for any time;
 * - on `::` it would refuse IPv4, which the HTTP port takes;
 * - it would buffer a frame of 100 MiB;
 * - it does not listen for socket errors, so one invalid frame would end the process;
 * - it aborts with the close code 1006, which `ws` refuses to send, leaving the socket open.
 */
function guarded(transport: Transport, sockets: FairQueue): Transport {
  const createListener = transport.createListener.bind(transport);
  transport.createListener = (listenerOptions): Listener => {
    const listener = createListener(listenerOptions);
    const { server, wsServer } = listener as unknown as ListenerInternals;
    server.prependListener('connection', (socket: Socket) => {
      const origin = originOfSocket(socket);
      if (sockets.enter(origin)) socket.once('close', () => sockets.leave(origin));
      else socket.destroy();
    });
    limitOpening(server, wsServer);
    const listen = server.listen.bind(server);
    server.listen = ((where: ListenOptions) => listen({ ...where, ipv6Only: false })) as Server['listen'];
    server.once('listening', () => server.on('error', logAcceptFailure));
    const { options } = wsServer;
    options.maxPayload = MAX_WEBSOCKET_FRAME;
    options.WebSocket = class extends options.WebSocket {
      constructor(...args: unknown[]) {
        super(...args);
        this.on('error', () => this.terminate());
      }

      override close(code?: number, reason?: string): void {
        if (code === 1006) this.terminate();
        else super.close(code, reason);
      }
    };
    return listener;
  };
  return transport;
}

/** libp2p's own limits begin only once a socket is a WebSocket. */
function limitOpening(server: Server, wsServer: EventEmitter): void {
  const places = new Places<Socket>(MAX_OPENING_SOCKETS, (socket) => socket.destroy());
  const releases = new Map<string, () => void>();
  server.on('connection', (socket: Socket) => {
    if (socket.destroyed) return;
    const ends = endsOf(socket);
    const deadline = setTimeout(() => socket.destroy(), REQUEST_MILLIS).unref();
    const release = (): void => {
      clearTimeout(deadline);
      places.leave(socket);
      if (releases.get(ends) === release) releases.delete(ends);
    };
    releases.set(ends, release);
    places.take(socket, originOfSocket(socket));
    socket.once('close', release);
  });
  wsServer.on('headers', (_, { socket }: IncomingMessage) => releases.get(endsOf(socket))?.());
}
