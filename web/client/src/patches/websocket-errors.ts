/** The listener of `@libp2p/websockets` does not listen for a WebSocket's errors, so one invalid frame ends the process. */
import type { Servers } from './listener.ts';

export function terminateOnError({ wsServer: { options } }: Servers): void {
  options.WebSocket = class extends options.WebSocket {
    constructor(...args: unknown[]) {
      super(...args);
      this.on('error', () => this.terminate());
    }
  };
}
