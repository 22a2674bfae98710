/** The benchmarks of core/bench: whole protocols in WASM, on a simulated network. */
import { readFileSync } from 'node:fs';
import * as wasm from '../../core/bench/pkg/ostraka.js';
import { rounded } from './measure.ts';

const NODES = 64;
/** The beacon's rounds in an epoch. */
const BATCH = 200;
const HEAP_BYTES = 2_000_000_000;

/** The whole process's time, since Linux counts one thread's only at scheduler ticks. */
const clock = {
  micros(): number {
    const { user, system } = process.cpuUsage();
    return user + system;
  },
};

wasm.initSync({ module: readFileSync(new URL('../../core/bench/pkg/ostraka_bg.wasm', import.meta.url)) });
wasm.reserve(HEAP_BYTES);

type Run = (nodes: number, cpu: typeof clock) => string;

/** A smaller run comes first, so that no node is charged for compiling the WASM. */
function warmUp(label: string, run: () => unknown): void {
  process.stderr.write(`${label}: warming up\n`);
  run();
}

function measure(label: string, nodes: number, run: Run): Record<string, number> {
  process.stderr.write(`${label}: ${nodes} nodes in turn on one core\n`);
  return rounded(JSON.parse(run(nodes, clock)));
}

function simulate(label: string, warmUpNodes: number, nodes: number, run: Run): Record<string, number> {
  warmUp(label, () => run(warmUpNodes, clock));
  return measure(label, nodes, run);
}

export function adkg(): Record<string, number> {
  return simulate('Key generation', 16, NODES, wasm.adkg);
}

export function seal(): Record<string, number> {
  return simulate('Block seals', 4, NODES, wasm.seal);
}

export function beaconCost(): Record<string, number> {
  return simulate('Breeze and threshold BLS', 4, 31, (nodes, cpu) => wasm.beaconCost(nodes, BATCH, cpu));
}

export function beaconProofs(): Record<string, number> {
  return simulate('Batched proofs', 4, 100, (nodes, cpu) => wasm.beaconProofs(nodes, BATCH, cpu));
}

/** Names such as `simulated16RoundsPerMinute`. */
export function beaconRates(): Record<string, number> {
  const label = 'The beacon on the log';
  const run: Run = (nodes, cpu) => wasm.beaconRate(nodes, BATCH, cpu);
  warmUp(label, () => run(4, clock));
  const figures = [16, 31, 61, 91].flatMap((nodes) =>
    Object.entries(measure(label, nodes, run)).map(([name, value]) => [`simulated${nodes}${name}`, value]),
  );
  return Object.fromEntries(figures);
}
