/** What a local network's relays have spent, and how their log has kept time. */
import { type Testnet, until } from '../../support/testnet.ts';
import { cpuMillisOf, peakBytesOf } from '../processes.ts';

const PATIENCE_MILLIS = 60_000;

const pidsOf = ({ local }: Testnet): number[] => local.relays.map(({ pid }) => Number(pid));

/** Gives each relay's CPU time from now on, over all its threads and with the kernel's. */
export function meter(net: Testnet): () => number[] {
  const before = pidsOf(net).map(cpuMillisOf);
  return () => pidsOf(net).map((pid, at) => cpuMillisOf(pid) - before[at]);
}

export function peakMegabytes(net: Testnet): number {
  return Math.max(...pidsOf(net).map(peakBytesOf)) / 1e6;
}

export async function shedPackets({ local }: Testnet): Promise<number> {
  const healths = await Promise.all(local.relays.map((relay) => relay.health(PATIENCE_MILLIS)));
  return healths.reduce((sum, health) => sum + (health?.shedPackets ?? Number.NaN), 0);
}

/** Gives the longest time between two blocks from now on, in periods. It goes by their dates, so a busy observer adds nothing. */
export async function gapWatch({ local, client }: Testnet): Promise<() => Promise<number>> {
  const [relay] = local.relays;
  const latest = async (): Promise<number> => (await relay.health(PATIENCE_MILLIS))?.round ?? latest();
  const first = await latest();
  return async () => {
    // A stall at the end shows only in the block after it.
    const [last, times] = [(await latest()) + 1, [] as number[]];
    await until(async () => (await latest()) >= last);
    for (let round = first; round <= last; round++)
      times.push((await (await fetch(`${relay.url}/beacon/${round}`)).json()).time);
    return Math.max(...times.slice(1).map((time, at) => time - times[at])) / client.period;
  };
}
