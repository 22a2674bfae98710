/** Loaded into a process with `--import`. On SIGUSR2 it collects its garbage, and logs what its main thread still holds. */
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';

export interface Held {
  /** JavaScript's live objects. */
  heapUsed: number;
  /** Buffers, and the core's WASM memory. */
  external: number;
}

async function tell(): Promise<void> {
  // Finalisers run between the two, and free more.
  globalThis.gc?.();
  await sleep(50);
  globalThis.gc?.();
  const held: Held = process.memoryUsage();
  process.stdout.write(`held ${JSON.stringify(held)}\n`);
}

if (isMainThread) process.on('SIGUSR2', () => void tell());
