/** The beacon on four real relay processes, at the least period. */
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { LocalNetwork } from '../../relay/src/local/network.ts';
import { readHome } from '../../relay/src/service/config.ts';
import { rounded } from './measure.ts';

const OPTIONS = { relays: 4, period: 10, epochBlocks: 200 };
/** By this round the relays have stored the next epoch's shares, and have warmed up. */
const FIRST = 50;
/** Whole epochs, so that both ends hold the same passing records. */
const ROUNDS = 2 * OPTIONS.epochBlocks;
const STALL_MILLIS = 60_000;
const DAY_SECONDS = 86_400;

interface Sighting {
  round: number;
  at: number;
}

/** Resolves when every relay has published this round, with the least that one has. */
async function reach(network: LocalNetwork, wanted: number): Promise<Sighting> {
  for (let last: Sighting = { round: 0, at: performance.now() }; ; await sleep(100)) {
    const healths = await Promise.all(network.relays.map((relay) => relay.health()));
    const seen = { round: Math.min(...healths.map((health) => health?.round ?? 0)), at: performance.now() };
    if (seen.round >= wanted) return seen;
    if (seen.round > last.round) last = seen;
    if (seen.at > last.at + STALL_MILLIS) throw new Error(`the beacon stalled after round ${last.round}`);
  }
}

/** Of a stopped relay, with nothing left in the write-ahead log. */
function databaseBytes(folder: string): number {
  const path = readHome(folder).database;
  const database = new DatabaseSync(path);
  database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  database.close();
  return statSync(path).size;
}

/** Runs the relays up to a round. They stop to be weighed, so that nothing is left in a write-ahead log. */
async function runTo(dir: string, round: number): Promise<{ from: Sighting; to: Sighting; bytes: number }> {
  const network = await LocalNetwork.start(dir, OPTIONS);
  const watch = async () => ({ from: await reach(network, 1), to: await reach(network, round) });
  const span = await watch().finally(() => network.stop());
  const bytes = network.relays.reduce((sum, relay) => sum + databaseBytes(relay.folder), 0);
  return { ...span, bytes: bytes / network.relays.length };
}

export async function beaconOnRelays(): Promise<Record<string, number>> {
  process.stderr.write(`Four relay processes: ${FIRST + ROUNDS} rounds\n`);
  const dir = mkdtempSync(join(tmpdir(), 'ostraka-bench-'));
  try {
    const before = await runTo(dir, FIRST);
    const { from, to, bytes } = await runTo(dir, before.to.round + ROUNDS);
    const bytesPerRound = (bytes - before.bytes) / (to.round - before.to.round);
    return rounded({
      realRoundsPerMinute: (60_000 * (to.round - from.round)) / (to.at - from.at),
      realRounds: to.round - from.round,
      realLoadAverage: loadavg()[0] ?? Number.NaN,
      diskBytesPerRound: bytesPerRound,
      diskMegabytesPerDayAt1s: (bytesPerRound * DAY_SECONDS) / 1e6,
      diskMegabytesPerDayAt3s: (bytesPerRound * DAY_SECONDS) / 3e6,
    });
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
