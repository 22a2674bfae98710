/** `@libp2p/websockets` aborts with the close code 1006, which no WebSocket may send. So the socket stays open. */
import type { Connection } from '@libp2p/interface';
import type { Servers } from './listener.ts';

/** In place of `connection.abort`. */
export function hangUp(connection: Connection): void {
  connection.close().catch((error: Error) => connection.abort(error));
}

/** For the connections that libp2p aborts by itself. */
export function terminateOnAbort({ wsServer: { options } }: Servers): void {
  options.WebSocket = class extends options.WebSocket {
    override close(code?: number, reason?: string): void {
      if (code === 1006) this.terminate();
      else super.close(code, reason);
    }
  };
}
