/** `node-datachannel` keeps the process alive for any channel whose end it missed. */
import { cleanup } from 'node-datachannel';

let holders = 0;

/**
 * Returns a function to call once, when done with WebRTC. The last holder shuts the library down, which also closes
 * peer connections that other code in the process made with it. It starts again on its next use.
 */
export function holdWebRtc(): () => void {
  holders++;
  return () => {
    if (--holders === 0) cleanup();
  };
}
