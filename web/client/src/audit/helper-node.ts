import { parentPort } from 'node:worker_threads';
import { help } from './share.ts';

await help(
  (hear) => parentPort?.on('message', hear),
  (reply) => parentPort?.postMessage(reply),
);
