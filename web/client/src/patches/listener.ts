/** Reaches the servers inside a listener of `@libp2p/websockets`, for the patches that need them. */
import type { EventEmitter } from 'node:events';
import type { Server } from 'node:net';
import type { Listener, Transport } from '@libp2p/interface';

/** Of the package `ws`. */
interface ServerSocket extends EventEmitter {
  close(code?: number, reason?: string): void;
  terminate(): void;
}

export interface Servers {
  server: Server;
  wsServer: EventEmitter & {
    options: { maxPayload: number; WebSocket: new (...args: unknown[]) => ServerSocket };
  };
}

export type ListenerPatch = (servers: Servers) => void;

export function patchListeners(transport: Transport, patches: ListenerPatch[]): Transport {
  const createListener = transport.createListener.bind(transport);
  transport.createListener = (options): Listener => {
    const listener = createListener(options);
    for (const patch of patches) patch(listener as unknown as Servers);
    return listener;
  };
  return transport;
}
