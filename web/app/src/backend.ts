import { type Remote, wrap } from 'comlink';
import type { Api } from './worker/main.ts';

/** The worker, which runs the library and so all cryptography. */
export type Backend = Remote<Api>;

export function startBackend(onCrash: () => void): { backend: Backend; stop: () => void } {
  const worker = new Worker(new URL('./worker/main.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', onCrash);
  return { backend: wrap<Api>(worker), stop: () => worker.terminate() };
}
