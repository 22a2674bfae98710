/** Verifying one BLS signature in WASM, beside mcl-wasm in the same process. */
import { readFileSync } from 'node:fs';
import { Bls, initSync } from '../../core/bench/pkg/ostraka.js';
import { cpuMillis, rounded } from './measure.ts';
import { mcl } from './peers/mcl.ts';

const SIGNATURES = 50;
const TURNS = 5;

export async function bls(): Promise<Record<string, number>> {
  initSync({ module: readFileSync(new URL('../../core/bench/pkg/ostraka_bg.wasm', import.meta.url)) });
  const statements = Array.from({ length: SIGNATURES }, () => crypto.getRandomValues(new Uint8Array(32)));
  const sides = { ours: new Bls(1), mcl: await mcl() };
  const best = { ours: Infinity, mcl: Infinity };
  // In turns, so that a busy moment does not fall on one side alone.
  for (let turn = 0; turn < TURNS; turn++) {
    for (const name of ['ours', 'mcl'] as const) {
      const side = sides[name];
      const signed = statements.map((statement) => [statement, side.sign(statement)] as const);
      if (side.verify(new Uint8Array(32), signed[0][1])) throw new Error(`${name} accepts a false signature`);
      const millis = await cpuMillis(name, 3, () => signed.every((pair) => side.verify(...pair)));
      best[name] = Math.min(best[name], millis / SIGNATURES);
    }
  }
  return rounded({ verifySpeedup: best.mcl / best.ours, verifyMillis: best.ours, mclVerifyMillis: best.mcl });
}
