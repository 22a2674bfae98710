/** What one relay sends to another: two streams on one connection, which is watched for silence. */
import type { Connection } from '@libp2p/interface';
import type { Libp2p } from 'libp2p';
import type { PeerInfo, Traffic } from 'ostraka/core';
import { Channel, dial, RELAY_PROTOCOL, sleep } from 'ostraka/transport';
import { isLoopback, originOf } from './addresses.ts';

/** A peer that leaves this much unread is reconnected. The protocols retransmit. */
const MAX_BACKLOG = 16 << 20;
/** Behind this much, a mix packet is dropped. One notice of a count's pieces is less. */
const MAX_PACKET_BACKLOG = 1 << 20;
/** No relay serves it. The refusal shows as well as an answer would that both directions work. */
const PROBE_PROTOCOL = '/ostraka/probe/1';

export interface Patience {
  /** Between two probes. */
  pauseMillis: number;
  answerMillis: number;
}

export const PATIENCE: Patience = { pauseMillis: 5_000, answerMillis: 15_000 };
/** No NAT stands between relays on one machine, and probes would be much of what they do while idle. */
const LOOPBACK_PAUSE_MILLIS = 60_000;

/** For a peer that the directory has at these addresses. */
export function patienceFor(addresses: string[], usual: Patience): Patience {
  const isHere = addresses.length > 0 && addresses.every((address) => isLoopback(originOf(address)));
  return isHere ? { ...usual, pauseMillis: LOOPBACK_PAUSE_MILLIS } : usual;
}

export class PeerLink {
  readonly #consensus: Channel;
  readonly #bulk: Channel;

  static async open(
    node: Libp2p,
    peer: PeerInfo,
    addresses: string[],
    patience: Patience,
  ): Promise<PeerLink> {
    const consensus = await dial(node, peer, addresses, RELAY_PROTOCOL, 1);
    const { connection } = consensus;
    try {
      const signal = AbortSignal.timeout(patience.answerMillis);
      return new PeerLink(
        consensus,
        new Channel(connection, await connection.newStream(RELAY_PROTOCOL, { signal }), 1),
      );
    } catch (error) {
      consensus.close();
      throw error;
    }
  }

  private constructor(consensus: Channel, bulk: Channel) {
    this.#consensus = consensus;
    this.#bulk = bulk;
  }

  send(message: Uint8Array, traffic: Traffic): void {
    const channel = traffic === 'consensus' ? this.#consensus : this.#bulk;
    if (traffic === 'packet' && channel.backlog > MAX_PACKET_BACKLOG) return;
    if (channel.backlog > MAX_BACKLOG || !channel.trySend(message)) this.close();
  }

  /** Resolves when the link is over, with whether it fell silent, as when a NAT forgets it. */
  async watch(patience: Patience): Promise<boolean> {
    const ending = new AbortController();
    // Nothing comes back on these streams, so a read ends when its stream does.
    for (const channel of [this.#consensus, this.#bulk])
      void channel
        .read()
        .catch(() => undefined)
        .then(() => ending.abort());
    do await sleep(patience.pauseMillis, ending.signal);
    while (!ending.signal.aborted && (await answers(this.#consensus.connection, patience, ending.signal)));
    const isSilent = !ending.signal.aborted;
    this.close();
    return isSilent;
  }

  close(): void {
    this.#consensus.close();
    this.#bulk.close();
  }
}

async function answers(
  connection: Connection,
  { answerMillis }: Patience,
  ended: AbortSignal,
): Promise<boolean> {
  const signal = AbortSignal.any([ended, AbortSignal.timeout(answerMillis)]);
  await connection
    .newStream(PROBE_PROTOCOL, { signal })
    .then((stream) => stream.close({ signal }))
    .catch(() => undefined);
  return !signal.aborted;
}
