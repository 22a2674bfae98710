/** The whole audit of a yes/no poll's record in WASM as shipped, beside Semaphore v4 in the same process. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { verifyRecord } from 'ostraka';
import { rounded } from './measure.ts';
import { semaphoreMillis } from './peers/semaphore.ts';

const [SMALL, LARGE] = [1_000, 10_000];
const TURNS = 3;

/** Signing takes minutes, so a record is kept. */
function recordOf(ballots: number): Uint8Array {
  const target = process.env.CARGO_TARGET_DIR ?? 'target';
  const file = join(target, 'records', `${ballots}.ostraka`);
  if (!existsSync(file)) {
    process.stderr.write(`Signing ${ballots} ballots, once\n`);
    mkdirSync(join(target, 'records'), { recursive: true });
    execFileSync(join(target, 'release/ostraka-record'), [String(ballots), `${file}.part`]);
    renameSync(`${file}.part`, file);
  }
  return readFileSync(file);
}

async function measure(record: Uint8Array, ballots: number, threads: number) {
  process.stderr.write(`Auditing ${ballots} ballots on ${threads} threads\n`);
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  const { result, close } = await verifyRecord(record, { threads });
  const [{ user, system }, wall] = [process.cpuUsage(cpu), performance.now() - start];
  close();
  if (result.tally.ballots !== ballots) throw new Error('the record lacks ballots');
  return { cpu: (user + system) / 1_000, wall };
}

export async function audit(): Promise<Record<string, number>> {
  const [small, large] = [recordOf(SMALL), recordOf(LARGE)];
  await measure(small, SMALL, 1);
  const turns: Record<'small' | 'large' | 'alone' | 'paired', number>[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const [few, many] = [await measure(small, SMALL, 1), await measure(large, LARGE, 1)];
    turns.push({
      small: few.cpu,
      large: many.cpu,
      alone: many.wall,
      paired: (await measure(large, LARGE, 2)).wall,
    });
  }
  const median = (figure: keyof (typeof turns)[number]): number =>
    turns.map((turn) => turn[figure]).sort((a, b) => a - b)[TURNS >> 1];
  const peer = await semaphoreMillis(LARGE, 1);
  return rounded({
    speedup: peer.verify / (median('large') / LARGE),
    growth: median('large') / median('small'),
    twoWorkerGain: median('alone') / median('paired'),
    millisPerBallot: median('large') / LARGE,
    secondsAt1000: median('small') / 1_000,
    secondsAt10000: median('large') / 1_000,
    twoWorkerSeconds: median('paired') / 1_000,
    recordMegabytes: large.length / 1e6,
    semaphoreVerifyMillis: peer.verify,
  });
}
