import type { DialPatch } from '../patches/dials.ts';

/** The class that @libp2p/webrtc uses in a page. Some browsers and extensions remove it. */
export const PeerConnection: typeof RTCPeerConnection | undefined = globalThis.RTCPeerConnection;

/** Browsers need nothing more. */
export const PLATFORM_PATCHES: DialPatch[] = [];

/** A page has nothing to shut down. */
export function holdWebRtc(): () => void {
  return () => undefined;
}
