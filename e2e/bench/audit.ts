/** The whole audit of a yes/no poll's record in WASM as shipped, beside Semaphore v4 in the same process. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyRecord } from 'ostraka';
import { kept, TARGET } from './kept.ts';
import { rounded } from './measure.ts';
import { semaphoreMillis } from './peers/semaphore.ts';

const [SMALL, LARGE] = [1_000, 10_000];
const TURNS = 7;

type Turn = Record<'small' | 'large' | 'alone' | 'paired' | 'weighted', number>;

function recordOf(ballots: number, ...kind: 'weighted'[]): Uint8Array {
  const file = kept(`${[ballots, ...kind].join('-')}-version-2.ostraka`, (path) =>
    execFileSync(join(TARGET, 'release/ostraka-record'), [String(ballots), path, ...kind]),
  );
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
  const [small, large, withWeights] = [recordOf(SMALL), recordOf(LARGE), recordOf(SMALL, 'weighted')];
  await measure(small, SMALL, 1);
  const turns: Turn[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    const [few, many] = [await measure(small, SMALL, 1), await measure(large, LARGE, 1)];
    const paired = await measure(large, LARGE, 2);
    const { cpu: weighted } = await measure(withWeights, SMALL, 1);
    turns.push({ weighted, small: few.cpu, large: many.cpu, alone: many.wall, paired: paired.wall });
  }
  // Ratios are taken within a turn, since a shared machine's speed drifts.
  const median = (figure: (turn: Turn) => number): number =>
    turns.map(figure).sort((a, b) => a - b)[TURNS >> 1];
  const perBallot = median((turn) => turn.large) / LARGE;
  const peer = await semaphoreMillis(LARGE, 1);
  return rounded({
    speedup: peer.verify / perBallot,
    growth: median((turn) => turn.large / turn.small),
    twoWorkerGain: median((turn) => turn.alone / turn.paired),
    millisPerBallot: perBallot,
    weightedMillisPerBallot: median((turn) => turn.weighted) / SMALL,
    secondsAt1000: median((turn) => turn.small) / 1_000,
    secondsAt10000: median((turn) => turn.large) / 1_000,
    twoWorkerSeconds: median((turn) => turn.paired) / 1_000,
    recordMegabytes: large.length / 1e6,
    semaphoreVerifyMillis: peer.verify,
  });
}
