import { cleanup } from 'node-datachannel';
import { RTCPeerConnection as Polyfill } from 'node-datachannel/polyfill';

/** The class that @libp2p/webrtc uses in Node. */
export const PeerConnection = Polyfill as unknown as typeof RTCPeerConnection | undefined;

let holders = 0;

/**
 * Returns a function to call once, when done with WebRTC. node-datachannel keeps the process alive for
 * any channel whose end it missed, so the last holder shuts it down. That also closes peer connections
 * that other code in the process made with it. It starts again on its next use.
 */
export function holdWebRtc(): () => void {
  holders++;
  return () => {
    if (--holders === 0) cleanup();
  };
}
