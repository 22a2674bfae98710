/**
 * libp2p's limits begin only once a socket is a WebSocket. Until then the listener of `@libp2p/websockets` holds any
 * number for any time, and shows them to nobody. Nor does it listen for a failure to accept one.
 */
import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { ListenerPatch } from './listener.ts';

export interface SocketWatcher {
  /** Called before libp2p sees it. */
  onSocket(socket: Socket): void;
  /** It is becoming a WebSocket. With TLS, this is the socket on top of the one that was accepted. */
  onUpgrade(socket: Socket): void;
  onAcceptFailure(error: Error): void;
}

export function watchSockets({ onSocket, onUpgrade, onAcceptFailure }: SocketWatcher): ListenerPatch {
  return ({ server, wsServer }) => {
    server.prependListener('connection', onSocket);
    server.once('listening', () => server.on('error', onAcceptFailure));
    wsServer.on('headers', (_, { socket }: IncomingMessage) => onUpgrade(socket));
  };
}
