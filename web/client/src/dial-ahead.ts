/** Shakes hands with the relays while the core, which alone can tell their keys, is still on its way. */
import type { Connection } from '@libp2p/interface';
import { multiaddr } from '@multiformats/multiaddr';
import type { Libp2p } from 'libp2p';
import type { Directory } from './directory.ts';
import { DIAL_MILLIS } from './transport.ts';

/** By the relay's number in `network.json`. None rejects. */
export type EarlyDials = Map<number, Promise<Connection | undefined>>;

/**
 * It opens no stream. A later `dial` takes up such a connection only if Noise has proved the relay's key on it.
 * With more than `most` relays it dials none, since they are sampled from the proved committee.
 */
export function dialAhead(node: Libp2p, { addresses }: Directory, most: number): EarlyDials {
  const relays = Object.entries(addresses);
  const dial = (targets: string[]): Promise<Connection | undefined> =>
    node
      .dial(
        targets.map((target) => multiaddr(target)),
        { signal: AbortSignal.timeout(DIAL_MILLIS) },
      )
      .catch(() => undefined);
  return new Map(relays.length > most ? [] : relays.map(([id, targets]) => [Number(id), dial(targets)]));
}
