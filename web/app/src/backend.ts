import { type Remote, wrap } from 'comlink';
import { takeWorker } from './launch.ts';
import type { Api } from './worker/api.ts';

/** The worker, which runs the library and so all cryptography. */
export type Backend = Remote<Api>;

export function startBackend(onCrash: () => void): { backend: Backend; stop: () => void } {
  const { worker, port, crashed } = takeWorker();
  void crashed.then(onCrash);
  return { backend: wrap<Api>(port), stop: () => worker.terminate() };
}
