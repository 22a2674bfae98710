/** Real relay processes on loopback, each of which reaches the others through proxies with the simulator's delays. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Directory } from 'ostraka/transport';
import { HOST, type LocalOptions, prepareFolder } from '../../relay/src/local/folder.ts';
import { LocalRelay } from '../../relay/src/local/network.ts';
import { CONFIG_FILE, NETWORK_FILE } from '../../relay/src/service/config.ts';
import type { Health } from '../../relay/src/service/health.ts';
import { writeJson } from '../../relay/src/service/json.ts';
import { addressOf } from '../../relay/src/service/node.ts';
import { scratchFolder } from '../support/testnet.ts';
import { type Carried, startDelayProxy } from './delay-proxy.ts';
import { patiently } from './patience.ts';
import { cpuMillisOf } from './processes.ts';
import { delayMillis } from './regions.ts';
import { mean } from './statistics.ts';

export interface WideNetwork {
  id: string;
  organiser: string;
  relays: LocalRelay[];
  /** By relay: the addresses for whoever is in its region. */
  directories: Directory[];
  /** By all the proxies. */
  carried: Carried;
  /** Multiplies the delays from now on, and deals the regions from the leader on, which is in Oregon as in the simulator. */
  setDelays(factor: number): Promise<void>;
  /** The highest that a relay is in. */
  view(): Promise<number>;
  /** The mean over the relays. */
  cpuMillis(): number;
}

/** Resolves when every relay is ready. The network lasts as long as the stack. */
export async function startWideNetwork(
  stack: AsyncDisposableStack,
  options: LocalOptions,
): Promise<WideNetwork> {
  const dir = stack.adopt(scratchFolder(), (made) => rmSync(made, { recursive: true, force: true }));
  const { id, organiser, directory, relays: homes } = await prepareFolder(dir, options);
  const carried: Carried = { bytes: 0, chunks: 0, lateMillis: 0 };
  const delays = { factor: 1, leader: 0 };
  const placeOf = (relay: number): number => (relay + homes.length - delays.leader) % homes.length;

  const directories: Directory[] = [];
  for (const [from, { folder, config }] of homes.entries()) {
    const addresses: Directory['addresses'] = {};
    for (const [to, home] of homes.entries()) {
      const delay = (): number => delays.factor * delayMillis(placeOf(from), placeOf(to));
      const { port } = stack.use(await startDelayProxy(home.config.port, delay, carried));
      addresses[to] = [addressOf({ host: HOST, port })];
    }
    directories.push({ ...directory, addresses });
    writeJson(join(folder, NETWORK_FILE), { ...directory, addresses });
    writeJson(join(folder, CONFIG_FILE), { ...config, network: NETWORK_FILE });
  }

  const relays = homes.map((home) => new LocalRelay(home));
  stack.defer(async () => void (await Promise.all(relays.map((relay) => relay.stop()))));
  for (const relay of relays) relay.start();
  // In turn, since asking them all would take time from the founding.
  for (const relay of relays) {
    const isRunning = (): boolean => relay.pid !== undefined;
    await patiently(() => relay.ready(), isRunning);
  }

  const latest = async (): Promise<Health> => {
    const healths = await Promise.all(relays.map((relay) => relay.health(60_000)));
    const silent = relays[healths.indexOf(undefined)];
    if (silent) throw new Error(`a relay does not answer: ${silent.lastWords()}`);
    return (healths as Health[]).reduce((most, next) => (next.view > most.view ? next : most));
  };
  return {
    id,
    organiser,
    relays,
    directories,
    carried,
    setDelays: async (factor) => void Object.assign(delays, { factor, leader: (await latest()).leader }),
    view: async () => (await latest()).view,
    cpuMillis: () => mean(relays.map(({ pid }) => cpuMillisOf(pid as number))),
  };
}
