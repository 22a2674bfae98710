import { Worker } from 'node:worker_threads';
import type { Thread, ThreadListener } from './share.ts';

export function startThread({ onReply, onDeath }: ThreadListener): Thread {
  const worker = new Worker(new URL('./helper-node.ts', import.meta.url));
  worker.on('message', onReply).on('error', onDeath).on('exit', onDeath);
  return { post: (question) => worker.postMessage(question), stop: () => void worker.terminate() };
}
