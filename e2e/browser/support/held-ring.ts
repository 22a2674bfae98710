import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { HOST } from '../../../relay/src/local/folder.ts';
import type { Testnet } from '../../support/testnet.ts';
import { standIns } from './faults.ts';

/** Its keys are 32 kB. */
export const LARGE_RING = 1_024;
/** More than a poll's summary takes, and less than those keys. */
const PASSED_BYTES = 24_000;

interface Hold {
  /** Resolves once a page has asked for its ring, and so has read the summary. */
  asked: Promise<void>;
  /** Drops the connections, and new ones too until the hold ends. */
  cut(): void;
}

/** A page opened meanwhile gets only the first bytes from each relay, and the rest afterwards. */
export async function withRingHeld({ local }: Testnet, during: (hold: Hold) => Promise<void>): Promise<void> {
  const all = local.directory.addresses;
  const asked = Promise.withResolvers<void>();
  const relays = new Set<Socket>();
  let [isHolding, isCut] = [true, false];
  const cut = (): void => {
    isCut = true;
    for (const relay of relays) relay.destroy();
  };

  const front = async (address: string): Promise<string> => {
    const port = Number(/tcp\/(\d+)/.exec(address)[1]);
    const server = createServer((page) => {
      if (isHolding && isCut) return void page.destroy();
      const relay = connect(port, HOST);
      relays.add(relay);
      page.pipe(relay);
      relay.on('data', (bytes: Buffer) => {
        if (!isHolding || relay.bytesRead <= PASSED_BYTES) return void page.write(bytes);
        relay.pause().unshift(bytes);
        asked.resolve();
      });
      for (const socket of [page, relay])
        socket.on('error', () => undefined).on('close', () => [page, relay].map((end) => end.destroy()));
    });
    // It outlives the hold, since the page keeps its connections.
    await once(server.listen(0, HOST).unref(), 'listening');
    const standIn = address.replace(`tcp/${port}`, `tcp/${(server.address() as AddressInfo).port}`);
    standIns.push(standIn);
    return standIn;
  };

  const fronts = Object.entries(all).map(async ([id, [address]]) => [id, [await front(address)]]);
  local.directory.addresses = Object.fromEntries(await Promise.all(fronts));
  try {
    await during({ asked: asked.promise, cut });
  } finally {
    local.directory.addresses = all;
    isHolding = false;
    for (const relay of relays) relay.resume();
  }
}
