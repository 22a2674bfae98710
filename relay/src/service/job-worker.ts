/** A worker thread that runs the core's jobs. */
import { parentPort } from 'node:worker_threads';
import { JobRunner, load } from 'ostraka/core';

await load();
const runner = new JobRunner();
parentPort?.on('message', (work: Uint8Array) => parentPort?.postMessage(runner.run(work)));
