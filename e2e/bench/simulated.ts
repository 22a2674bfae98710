/** The benchmarks of core/bench: whole protocols in WASM, on a simulated network. */
import { readFileSync } from 'node:fs';
import * as wasm from '../../core/bench/pkg/ostraka.js';
import { rounded } from './measure.ts';

const NODES = 64;
const HEAP_BYTES = 2_000_000_000;

/** The whole process's time, since Linux counts one thread's only at scheduler ticks. */
const clock = {
  micros(): number {
    const { user, system } = process.cpuUsage();
    return user + system;
  },
};

/** A smaller run comes first, so that no node is charged for compiling the WASM. */
function simulate(
  label: string,
  warmUpNodes: number,
  run: (nodes: number, cpu: typeof clock) => string,
): Record<string, number> {
  wasm.initSync({ module: readFileSync(new URL('../../core/bench/pkg/ostraka_bg.wasm', import.meta.url)) });
  wasm.reserve(HEAP_BYTES);
  process.stderr.write(`${label}: warming up\n`);
  run(warmUpNodes, clock);
  process.stderr.write(`${label}: ${NODES} nodes in turn on one core\n`);
  return rounded(JSON.parse(run(NODES, clock)));
}

export function adkg(): Record<string, number> {
  return simulate('Key generation', 16, wasm.adkg);
}

export function seal(): Record<string, number> {
  return simulate('Block seals', 4, wasm.seal);
}
