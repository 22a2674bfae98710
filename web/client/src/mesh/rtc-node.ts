import { cleanup } from 'node-datachannel';
import { RTCPeerConnection as Polyfill } from 'node-datachannel/polyfill';

/** The class that @libp2p/webrtc uses in Node. */
export const PeerConnection = Polyfill as unknown as typeof RTCPeerConnection | undefined;

/**
 * Holds back the dialler's candidates until it has the answer. If the far side's checks come first, a
 * busy machine often sees node-datachannel close the connection as soon as the answer is applied.
 */
export function mendDialler(connection: RTCPeerConnection): void {
  const dispatch = connection.dispatchEvent.bind(connection);
  const apply = connection.setRemoteDescription.bind(connection);
  const answered = Promise.withResolvers<void>();
  connection.dispatchEvent = (event): boolean => {
    if (event.type !== 'icecandidate') return dispatch(event);
    void answered.promise.then(() => dispatch(event));
    return true;
  };
  connection.setRemoteDescription = (answer): Promise<void> => apply(answer).then(answered.resolve);
}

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
