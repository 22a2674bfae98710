/** Follows relays' memory through a run. Resident memory is what a host pays for, and what survives a collection shows a small leak. */
import { readFileSync } from 'node:fs';
import { sleep } from 'ostraka/transport';
import type { LocalRelay } from '../../relay/src/local/network.ts';
import type { Held } from './heap-probe.ts';
import { rounded } from './measure.ts';
import { kilobytesOf, peakBytesOf } from './processes.ts';
import { mean, median, slope } from './statistics.ts';

/** The relays' `NODE_OPTIONS` must have these. */
export const PROBE_OPTIONS = `--expose-gc --import ${new URL('./heap-probe.ts', import.meta.url)}`;

const WINDOWS = 6;
const WARM_UP_WINDOWS = 2;
const SAMPLES_PER_WINDOW = 100;
const HOUR_MILLIS = 3_600_000;
const PROBE_MILLIS = 30_000;

type Sample = [hour: number, megabytes: number];

interface Watched {
  relay: LocalRelay;
  windows: Sample[][];
}

/** Nothing while the relay is down. */
function megabytes({ pid }: LocalRelay, bytesOf: (pid: number) => number): number[] {
  try {
    return pid ? [bytesOf(pid) / 1e6].filter(Number.isFinite) : [];
  } catch {
    return [];
  }
}

/** Nothing if the relay does not answer. */
async function probe(relay: LocalRelay): Promise<Held[]> {
  const told = (): string[] => readFileSync(relay.logFile, 'utf8').match(/(?<=^held ).*}$/gm) ?? [];
  const before = told().length;
  if (!(await relay.health(PROBE_MILLIS)) || !relay.pid) return [];
  process.kill(relay.pid, 'SIGUSR2');
  for (const end = performance.now() + PROBE_MILLIS; performance.now() < end; await sleep(250)) {
    const line = told()[before];
    if (line) return [JSON.parse(line)];
  }
  return [];
}

/**
 * Names such as `residentMegabytes1`, which is of the first sixth of the time. A collection shrinks the heap, so only
 * every other relay is probed, and the plain figures are of those left alone. Each is a mean over its relays.
 */
export async function watchMemory(relays: LocalRelay[], millis: number): Promise<Record<string, number>> {
  const [began, figures] = [performance.now(), {} as Record<string, number>];
  const watched = relays.map((relay): Watched => ({ relay, windows: [] }));
  const [alone, probed] = [watched.filter((_, at) => at % 2 === 0), watched.filter((_, at) => at % 2 === 1)];
  for (let window = 0; window < WINDOWS; window++) {
    for (const { windows } of watched) windows.push([]);
    for (let count = 1; count <= SAMPLES_PER_WINDOW; count++) {
      const due = began + (millis * (window + count / SAMPLES_PER_WINDOW)) / WINDOWS;
      await sleep(Math.max(0, due - performance.now()));
      const hour = (performance.now() - began) / HOUR_MILLIS;
      for (const { relay, windows } of watched)
        for (const resident of megabytes(relay, (pid) => 1_024 * kilobytesOf(pid, 'Rss')))
          windows[window]?.push([hour, resident]);
    }
    const usual = ({ windows }: Watched): number => median((windows[window] ?? []).map(([, it]) => it));
    const held = (await Promise.all(probed.map(({ relay }) => probe(relay)))).flat();
    const latest = {
      residentMegabytes: mean(alone.map(usual)),
      probedResidentMegabytes: mean(probed.map(usual)),
      liveHeapMegabytes: mean(held.map((it) => it.heapUsed / 1e6)),
      externalMegabytes: mean(held.map((it) => it.external / 1e6)),
    };
    for (const [name, value] of Object.entries(latest)) figures[`${name}${window + 1}`] = value;
    const each = watched.map(usual).map(Math.round);
    process.stderr.write(`Window ${window + 1}: ${JSON.stringify(rounded(latest))}, by relay ${each}\n`);
  }
  const growth = ({ windows }: Watched): number => slope(windows.slice(WARM_UP_WINDOWS).flat());
  return {
    ...figures,
    residentMegabytesPerHour: mean(alone.map(growth)),
    probedResidentMegabytesPerHour: mean(probed.map(growth)),
    steepestResidentMegabytesPerHour: Math.max(...watched.map(growth)),
    peakMegabytes: Math.max(...relays.flatMap((relay) => megabytes(relay, peakBytesOf))),
  };
}
