import { startForger } from '../../support/forger.ts';
import type { Testnet } from '../../support/testnet.ts';

/** Every address at which a test has stood in for a relay. */
export const standIns: string[] = [];

/** With two of four relays stopped, nothing can be logged. */
export async function withLogHalted({ local }: Testnet, during: () => Promise<void>) {
  const stopped = local.relays.slice(0, 2);
  await Promise.all(stopped.map((relay) => relay.stop()));
  try {
    await during();
  } finally {
    for (const relay of stopped) relay.start();
    await Promise.all(local.relays.map((relay) => relay.ready()));
  }
}

/** A page opened meanwhile learns the addresses of only a few relays. The log goes on. */
export async function withReachable({ local }: Testnet, relays: number, during: () => Promise<void>) {
  const all = local.directory.addresses;
  local.directory.addresses = Object.fromEntries(Object.entries(all).slice(0, relays));
  try {
    await during();
  } finally {
    local.directory.addresses = all;
  }
}

/** A page opened meanwhile gets false shares from this relay. Afterwards it finds the true relay. */
export async function withForger(net: Testnet, relay: number, during: () => Promise<void>) {
  const forger = await startForger(net, relay);
  const { directory } = net.local;
  const all = directory.addresses;
  standIns.push(forger.address);
  directory.addresses = { ...all, [relay]: [forger.address] };
  try {
    await during();
  } finally {
    directory.addresses = all;
    await forger.stop();
  }
}
