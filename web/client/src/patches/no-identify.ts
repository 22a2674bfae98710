/** libp2p's circuit and WebRTC transports insist on identify, but only use it to discover relays. Ours are listed. */
import { serviceCapabilities } from '@libp2p/interface';

/** A service that claims to be identify, and does nothing. */
export function noIdentify(): object {
  return { [serviceCapabilities]: ['@libp2p/identify'] };
}
