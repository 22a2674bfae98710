/** Bare libp2p nodes on loopback, for comparing the library with and without a patch. */
import { noise } from '@libp2p/noise';
import { createLibp2p, type Libp2pOptions } from 'libp2p';
import { libp2pOptions } from 'ostraka/transport';
import { onTestFinished, vi } from 'vitest';

export const LISTEN = { addresses: { listen: ['/ip4/127.0.0.1/tcp/0/ws'] } };

/** It lasts until the test ends. */
export async function startNode(options: Libp2pOptions = {}) {
  const node = await createLibp2p({ ...libp2pOptions(), connectionEncrypters: [noise()], ...options });
  onTestFinished(() => node.stop());
  return node;
}

export const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 30_000, interval: 5 });
