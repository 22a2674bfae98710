/** Slows every thread of Chromium's renderers. DevTools' own throttle reaches no worker. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Browser } from '@playwright/test';
import type { DutyCycle } from './duty-cycle-thread.ts';

const STEPS = 8_000_000;
const RUNS = 9;

/** A page or a worker. */
interface Thread {
  evaluate(task: (steps: number) => number[], steps: number): Promise<number[]>;
}

export interface Slowing extends AsyncDisposable {
  /** How coarse it has been. One stop can lengthen a task by this much. */
  longestStopMillis(): number;
}

/** Of the renderers that the browser has now, until it is disposed of. */
export async function slowRenderers(browser: Browser, slowdown: number): Promise<Slowing> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const pids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const ended = new Int32Array(new SharedArrayBuffer(4));
  const longestStop = new Float64Array(new SharedArrayBuffer(8));
  const workerData: DutyCycle = { pids, slowdown, ended, longestStop };
  const thread = new Worker(new URL('./duty-cycle-thread.ts', import.meta.url), { workerData });
  await once(thread, 'message');
  return {
    longestStopMillis: () => longestStop[0],
    async [Symbol.asyncDispose]() {
      Atomics.store(ended, 0, 1);
      await once(thread, 'exit');
    },
  };
}

/** The least wall time of a fixed sum on that thread, since other work only adds to it. */
export async function sumMillis(thread: Thread): Promise<number> {
  const sum = (steps: number): number[] => {
    const start = performance.now();
    let value = 1;
    for (let step = 0; step < steps; step++) value = (Math.imul(value, value) + step) | 0;
    // The value is returned so that the loop cannot be left out.
    return [performance.now() - start, value];
  };
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push((await thread.evaluate(sum, STEPS))[0]);
  return Math.min(...times);
}
