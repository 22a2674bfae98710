/** What `ostraka serve` takes while nobody votes: the packaged command with its defaults, and all of its processes. Linux only. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { sleep } from 'ostraka/transport';
import { rounded } from './measure.ts';
import { cpuMillisOf, kilobytesOf } from './processes.ts';

/** For the first backup to end, and for idle threads to stop. */
const SETTLING_SECONDS = 60;
/** One epoch of the beacon, so that its dealings count once. */
const SECONDS = Number(process.env.OSTRAKA_SECONDS ?? 600);

export async function idle(): Promise<Record<string, number>> {
  const dir = mkdtempSync(join(tmpdir(), 'ostraka-bench-'));
  const args = ['scripts/ostraka.mjs', 'serve', '--dir', dir, '--url', 'http://127.0.0.1:8700', '--json'];
  const began = performance.now();
  const server = spawn(process.execPath, args, {
    env: { ...process.env, NODE_OPTIONS: '' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [line] = await once(createInterface(server.stdout), 'line');
    const startSeconds = (performance.now() - began) / 1_000;
    const pids: number[] = [server.pid, ...JSON.parse(line).relays.map(({ pid }: { pid: number }) => pid)];
    const sum = (of: (pid: number) => number): number => pids.reduce((total, pid) => total + of(pid), 0);
    const stored = (): number => statSync(join(dir, 'relay-0', 'relay.sqlite')).size;
    await sleep(SETTLING_SECONDS * 1_000);
    const [before, storedBefore] = [sum(cpuMillisOf), stored()];
    let [resident, proportional] = [0, 0];
    for (let second = 0; second < SECONDS; second += 5) {
      await sleep(5_000);
      resident = Math.max(
        resident,
        sum((pid) => kilobytesOf(pid, 'Rss')),
      );
      proportional = Math.max(
        proportional,
        sum((pid) => kilobytesOf(pid, 'Pss')),
      );
    }
    return rounded({
      startSeconds,
      percentOfCore: (100 * (sum(cpuMillisOf) - before)) / 1_000 / SECONDS,
      peakResidentMegabytes: (resident * 1_024) / 1e6,
      peakProportionalMegabytes: (proportional * 1_024) / 1e6,
      relayKilobytesPerMinute: ((stored() - storedBefore) / 1_000 / SECONDS) * 60,
    });
  } finally {
    server.kill();
    await once(server, 'exit');
    rmSync(dir, { recursive: true });
  }
}
