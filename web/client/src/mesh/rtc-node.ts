import { RTCPeerConnection as Polyfill } from 'node-datachannel/polyfill';
import { holdCandidates } from '../patches/datachannel-candidates.ts';
import type { DialPatch } from '../patches/dials.ts';

export { holdWebRtc } from '../patches/datachannel-exit.ts';

/** The class that @libp2p/webrtc uses in Node. */
export const PeerConnection = Polyfill as unknown as typeof RTCPeerConnection | undefined;

export const PLATFORM_PATCHES: DialPatch[] = [holdCandidates];
