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

function renamed(figures: Record<string, number>, rename: (name: string) => string): Record<string, number> {
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [rename(name), value]));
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
export function beaconRates(sizes = [16, 31, 61, 91], batch = BATCH): Record<string, number> {
  const label = 'The beacon on the log';
  const run: Run = (nodes, cpu) => wasm.beaconRate(nodes, batch, cpu);
  warmUp(label, () => run(4, clock));
  const figures = sizes.flatMap((nodes) =>
    Object.entries(measure(label, nodes, run)).map(([name, value]) => [`simulated${nodes}${name}`, value]),
  );
  return Object.fromEntries(figures);
}

/** Names such as `seconds100`, and with t seats absent `seconds100Absent`. */
export function room(): Record<string, number> {
  warmUp('A motion', () => wasm.room(16, 0, clock));
  const motion = (seats: number, absent: number) =>
    renamed(
      measure(`A motion, ${absent} absent`, seats, (nodes, cpu) => wasm.room(nodes, absent, cpu)),
      (name) => `${name}${seats}${absent > 0 ? 'Absent' : ''}`,
    );
  return { ...motion(100, 0), ...motion(50, 0), ...motion(16, 0), ...motion(100, 33) };
}

/** With a prefix, names such as `silentMillis`. */
function aggregate(prefix: string, nodes: number, faults: wasm.Faults, signatures: wasm.Signatures) {
  const label = `Handel ${prefix}`.trim();
  warmUp(label, () => wasm.handel(16, wasm.Faults.Invalid, wasm.Signatures.Real, clock));
  return renamed(
    measure(label, nodes, (count, cpu) => wasm.handel(count, faults, signatures, cpu)),
    (name) => (prefix ? prefix + name.charAt(0).toUpperCase() + name.slice(1) : name),
  );
}

export function handel(faults: 'None' | 'Silent' | 'Invalid'): Record<string, number> {
  const prefix = faults === 'None' ? '' : faults.toLowerCase();
  return aggregate(prefix, 4_000, wasm.Faults[faults], wasm.Signatures.Modelled);
}

/** Real signatures, and the model at the same size. */
export function realHandel(): Record<string, number> {
  return {
    ...aggregate('real128', 128, wasm.Faults.None, wasm.Signatures.Real),
    ...aggregate('modelled128', 128, wasm.Faults.None, wasm.Signatures.Modelled),
  };
}
