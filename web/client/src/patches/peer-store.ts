/**
 * libp2p writes a record of every peer that opens a stream, and drops an expired one only when it is read. Each voter
 * is a new peer that never returns, so a relay would keep all their identities and times, in some 3 kB each.
 */
import type { Libp2p, PeerId } from '@libp2p/interface';

/** Keeps records only of peers that are connected or tagged. */
export function forgetDeparted(node: Libp2p): void {
  const review = async (peer: PeerId): Promise<void> => {
    if (node.getConnections(peer).length > 0) return;
    try {
      if ((await node.peerStore.get(peer)).tags.size === 0) await node.peerStore.delete(peer);
    } catch {
      // It has no record.
    }
  };
  node.addEventListener('peer:disconnect', ({ detail: peer }) => void review(peer));
  // A stream's record may be written after its connection has closed.
  node.addEventListener('peer:update', ({ detail: { peer } }) => void review(peer.id));
}
