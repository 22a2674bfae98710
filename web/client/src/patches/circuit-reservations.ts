/**
 * A reservation of `@libp2p/circuit-relay-v2` outlives a disconnect. And a twice renewed one still expires, with
 * all its circuits, since `retimeable-signal` cancels only its first timer. So a relay refuses those, and writes its
 * own into the server's table.
 */
import type { CircuitRelayService, RelayReservation } from '@libp2p/circuit-relay-v2';
import { type Connection, setMaxListeners } from '@libp2p/interface';

/** Returns the function that ends the reservation and its circuits. A later one of the same peer stays. */
export function reserve(
  { reservations }: CircuitRelayService,
  { remotePeer, remoteAddr }: Connection,
  limit: NonNullable<RelayReservation['limit']>,
): () => void {
  const ended = new AbortController();
  setMaxListeners(Number.POSITIVE_INFINITY, ended.signal);
  const signal = Object.assign(ended.signal, { reset: () => undefined, clear: () => undefined });
  reservations.set(remotePeer, { addr: remoteAddr, expiry: new Date(8.64e15), limit, signal });
  return () => {
    ended.abort();
    if (reservations.get(remotePeer)?.signal === signal) reservations.delete(remotePeer);
  };
}
