/**
 * When a circuit arrives, the transport of `@libp2p/circuit-relay-v2` first asks the relay for a reservation, unless
 * it asked for one itself. Our relays reserve when they seat us, and refuse such requests.
 */
import { replacing } from './components.ts';

export function withoutReserving<Components extends object>(components: Components): Components {
  return replacing(components, { transportManager: { listen: async () => undefined } });
}
