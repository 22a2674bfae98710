import { PeerConnection, PLATFORM_PATCHES } from '#peer-connection';
import { patchDials } from '../patches/dials.ts';
import { failWithConnection } from '../patches/webrtc-failed-dial.ts';
import { repeatMissedEvents } from '../patches/webrtc-missed-events.ts';

let isPatched = false;

/** Returns whether WebRTC can be tried here, and if so patches it for libp2p. */
export function prepareWebRtc(configuration: RTCConfiguration): boolean {
  if (!PeerConnection) return false;
  try {
    new PeerConnection(configuration).close();
    if (!isPatched)
      patchDials(PeerConnection.prototype, [repeatMissedEvents, failWithConnection, ...PLATFORM_PATCHES]);
    isPatched = true;
    return true;
  } catch {
    return false;
  }
}
