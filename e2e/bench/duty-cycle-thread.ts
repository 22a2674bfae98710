/** Lets some processes run for a millisecond at a time, and keeps them stopped in between. */
import { constants, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';

const RUN_MILLIS = 1;

export interface DutyCycle {
  pids: number[];
  slowdown: number;
  /** Set to 1 to leave them running, and end. */
  ended: Int32Array;
  /** Holds the longest stop so far, in milliseconds. */
  longestStop: Float64Array;
}

const { pids, slowdown, ended, longestStop }: DutyCycle = workerData;
const living = new Set(pids);

/** Gives the time that passed, which on a busy machine is more than was asked for. */
function hold(signal: NodeJS.Signals, millis: number): number {
  const start = performance.now();
  for (const pid of living) {
    try {
      process.kill(pid, signal);
    } catch {
      living.delete(pid);
    }
  }
  Atomics.wait(ended, 0, 0, millis);
  return performance.now() - start;
}

try {
  // On Linux it is this thread's alone.
  setPriority(constants.priority.PRIORITY_HIGHEST);
} catch {
  // Without the privilege the cycle is coarser, as the longest stop shows.
}
parentPort.postMessage('started');
let owed = 0;
while (Atomics.load(ended, 0) === 0) {
  const stop = owed > 0 ? hold('SIGSTOP', owed) : 0;
  longestStop[0] = Math.max(longestStop[0], stop);
  owed += (slowdown - 1) * hold('SIGCONT', RUN_MILLIS) - stop;
}
