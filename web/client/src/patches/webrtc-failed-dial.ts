/** The dialler of `@libp2p/webrtc` overlooks that its connection has failed, and waits for the `init` channel to open. */
import type { Dial } from './dials.ts';

export function failWithConnection({ connection, channel }: Dial): void {
  connection.addEventListener('connectionstatechange', () => {
    if (connection.connectionState !== 'failed' && connection.connectionState !== 'closed') return;
    // Later, when libp2p has begun to wait.
    setTimeout(() => {
      channel.dispatchEvent(new Event('error'));
      channel.close();
    });
  });
}
